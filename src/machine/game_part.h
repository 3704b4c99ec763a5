// One file of a game, and the files in a ZIP.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <limits.h>

enum { FINGERPRINT_SIZE = 41 };

typedef struct {
    char name[PATH_MAX];
    Buffer contents;
    char fingerprint[FINGERPRINT_SIZE]; // of a disk
} GamePart;

// Fills an empty list with GameParts in the order of their names, less folders and hidden files.
// Free it even if this fails. `path` is for messages.
bool game_parts_unzip(Buffer *parts, const Buffer *archive, const char *path, Error *error);
void game_parts_free(Buffer *parts);
