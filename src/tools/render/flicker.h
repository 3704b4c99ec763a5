// Games show things in every other VBL, to look half transparent. A video with fewer pictures than
// VBLs would show them always or never, so there it gets the mean of two VBLs.
#pragma once

#include "art/bitmap.h"
#include "base/buffer.h"
#include "stream/source.h"

// Zeroed, it is ready.
typedef struct {
    const Frame *shown[4]; // in the last VBLs, newest first
    Buffer cells; // a bool for each of the picture's: it flickers, or is beside one that does
    int columns, rows;
} Flicker;

// For every tick.
void flicker_follow(Flicker *flicker, const Tick *tick);
// Whether any part of the emulator's picture has been taking turns, up to the last tick.
bool flicker_find(Flicker *flicker);
// Makes `earlier` the mean of the two in those parts, and `picture` elsewhere. They have one size.
void flicker_mix(const Flicker *flicker, const Bitmap *picture, const Bitmap *earlier);
void flicker_free(Flicker *flicker);
