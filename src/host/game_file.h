// A game, read whole. Hosts run a copy, so the user's file is never written.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <limits.h>

enum { FINGERPRINT_SIZE = 41 };

typedef struct {
    char path[PATH_MAX];
    Buffer contents;
    char fingerprint[FINGERPRINT_SIZE]; // the SHA-1 of the file, as sha1sum prints it
} GameFile;

bool game_file_read(GameFile *game, const char *path, Error *error);
void game_file_free(GameFile *game);
