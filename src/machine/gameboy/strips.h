// A strip is a run of lines on which a layer has one scroll position: a playfield, a status bar, a
// range of hills. Each is followed from frame to frame, and is given a camera of its own.
#pragma once

#include "machine/gameboy/raster.h"

typedef struct {
    Layer layer;
    int top, bottom;
    Point scroll;
    Point step;   // since the frame before, the short way round the map
    Point stride; // its last step along each axis that was not 0, while it is on the move
    Point rest;   // frames for which it has not moved along each axis
    int camera;   // from 1; 0 if it is held still
} Strip;

// Plain data. Zeroed, it stands before the first frame.
typedef struct {
    Strip all[LAYER_COUNT * LCD_HEIGHT]; // back to front
    int count;
    Point cameras[QUAD_MAX_CAMERA]; // the sums of their strips' steps
    bool is_in_use[QUAD_MAX_CAMERA];
    bool rescrolled[LCD_HEIGHT]; // as the lines have it
} Strips;

enum { STRIP_AT_REST = 120 }; // frames; `rest` counts no further

// Goes on to the raster's frame. Returns whether any strip has moved.
bool strips_follow(Strips *strips, const Raster *raster);
