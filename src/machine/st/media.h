// The files that an ST starts from. They are checked here, because Hatari would answer a bad one
// with a dialogue box or a bare desktop.
#pragma once

#include "machine/game_file.h"

// Refuses anything but a valid program or disk.
bool media_check(const char *name, const Buffer *contents, Error *error);
// For a program that has been checked.
bool media_check_room(const GameFile *program, size_t ram_size, Error *error);
// Appends the disk's sectors, or all of a Pasti image, which has much more than sectors.
bool media_unpack_disk(const GamePart *disk, Buffer *bytes, Error *error);
bool media_is_pasti(const GamePart *disk);
