// A blit's pixels, a row at a time: in its colour, and before the alpha test.
#pragma once

#include "render/blit.h"

enum { SAMPLER_ROWS = 2 };

// Each row of art is stretched and tinted once, however many of the blit's rows show it.
typedef struct {
    const Blit *blit;
    int width;
    Colour *rows[SAMPLER_ROWS];
    int held[SAMPLER_ROWS]; // which row of art each holds
} Sampler;

// `scratch` has SAMPLER_ROWS rows, at least as wide as the blit.
Sampler sampler_of(const Blit *blit, const Bitmap *scratch);
// Row `y`, counted from the blit's top, and valid until the next call. It is written to `spare`
// only if it is not already to be found elsewhere.
const Colour *sampler_row(Sampler *sampler, int y, Colour *spare);
// Writes all the blit's pixels to their place in `target`, without blending.
void blit_copy(const Blit *blit, const Bitmap *target, const Bitmap *scratch);
void fill_box(const Bitmap *target, Box box, Colour colour);
