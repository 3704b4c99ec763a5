// Gives a game's frames the bytes of RAM that packs' conditions look at. A recording keeps only
// those, since all of the RAM would give the game away. Zeroed, it watches none.
#pragma once

#include "machine/machine.h"
#include "stream/conditions.h"

typedef struct {
    WatchList list;
    char text[FRAME_CONDITIONS_SIZE]; // the bytes as conditions
    bool has_changed;                 // since the last frame
    const Frame *plain;               // that frame without them
} WatchedBytes;

// After each step that is not tentative.
bool watched_bytes_read(WatchedBytes *watched, Machine *machine, Error *error);
// Replaces the tick's frame, a reference that may be NULL, with one that has the bytes. So a byte
// that changes makes a frame, even if the picture is as it was.
bool watched_bytes_add(WatchedBytes *watched, const Tick *tick, const Frame **frame, Error *error);
void watched_bytes_free(WatchedBytes *watched);
