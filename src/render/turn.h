// The blits of a quad that is turned.
#pragma once

#include "render/blit.h"

// All in canvas pixels.
typedef struct {
    Box box; // before it is turned
    Vec2 pivot;
    float angle;
    int flips; // QUAD_FLIP_X and QUAD_FLIP_Y
} Turn;

// Holds all that it covers.
Box turn_bounds(const Turn *turn);
// `blit` has all but its geometry, and its box is the part of the canvas that may be drawn on.
void turn_emit(const Turn *turn, Blit blit, BlitSink *sink, void *context);
