// Everything a renderer needs for one picture. A scene borrows what it points to.
#pragma once

#include "stream/quad.h"

#include <math.h>

enum {
    SCENE_MAX_QUADS = 16384,                 // that a profile or a program may draw
    SCENE_CAPACITY = SCENE_MAX_QUADS + 1024, // with the residual's cells, and copies for bands
    SCENE_MAX_COLOURS = 16384,               // room for a palette in each line
    MOST_PIXEL_STRETCH = 8,
};

typedef struct {
    int width, height; // logical pixels
    Colour backdrop;   // behind all quads
    const Colour *palette;
    int colour_count;
    const Quad *quads; // back to front
    int quad_count;
    const char *conditions; // what the profile publishes (conditions.h); may be NULL
    float pixel_shape;      // how many times as wide as high a pixel is shown; 0 if it is square
    uint64_t used[4];       // the indices that any of its images uses; frame_create works this out
    double time;            // at which it is shown, for art that has frames
} Scene;

static inline bool is_pixel_shape(float shape) {
    return !shape || (shape >= 1.0f / MOST_PIXEL_STRETCH && shape <= MOST_PIXEL_STRETCH);
}

// How wide so many pixels are shown, in units of their height.
static inline int shown_width(int width, float pixel_shape) {
    return pixel_shape ? (int)fmaxf(roundf((float)width * pixel_shape), 1) : width;
}

// The colour of an index for this quad. An index past the palette is transparent.
static inline Colour scene_colour(const Scene *scene, const Quad *quad, int index) {
    int at = quad->palette + index;
    return index == IMAGE_CLEAR || at >= scene->colour_count ? 0 : scene->palette[at];
}
