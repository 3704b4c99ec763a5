// An .m3u file, which lists the disks of a game.
#pragma once

#include "base/file.h"
#include "stream/input.h"

typedef struct {
    char paths[MOST_DISKS][PATH_MAX];
    int count; // at least 1
} Playlist;

bool playlist_read(Playlist *playlist, const char *path, Error *error);
