// Arithmetic on rows of pixels. Every machine gives the same results.
#pragma once

#include "base/numbers.h"
#include "render/blit.h"

// Premultiplied `source` over `row`. A channel that would pass 255 stays there.
void row_blend(Colour *row, const Colour *source, int width);
void row_multiply(Colour *row, Colour colour, int width);
// colour_mix, pixel by pixel.
void row_mix(Colour *row, const Colour *from, const Colour *to, int weight, int width);
// Filters `source`, of `side` pixels, along a filtered axis.
void row_stretch(Colour *row, const Colour *source, int side, BlitAxis axis, int width);

// Two neighbouring pixels of a side, and the second one's share.
typedef struct {
    int first, second, weight;
} Taps;

static inline Taps taps_at(int position, int side) {
    int clamped = clamp_int(position, 0, (side - 1) * BLIT_FIXED_ONE), first = clamped >> 16;
    return (Taps){first, min_int(first + 1, side - 1), clamped >> 8 & 0xff};
}
