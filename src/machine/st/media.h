// The files that an ST starts from. They are checked here, because Hatari would answer a bad one
// with a dialogue box or a bare desktop.
#pragma once

#include "machine/game_file.h"

typedef struct {
    const char *ending;
    const char *copy_name; // for a program: a name that TOS accepts, whatever the user's was
    const char *(*fault)(const uint8_t *bytes, size_t size); // NULL if there is none
} MediaKind;

// NULL, with an error, for anything but a valid game file.
const MediaKind *media_kind_of(const char *name, const Buffer *contents, Error *error);
// Appends the disk's sectors.
bool media_unpack_disk(const GamePart *disk, Buffer *sectors, Error *error);
bool media_check_tos(const char *path, bool for_ste, Error *error);
