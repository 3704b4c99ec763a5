// Arithmetic on rows of pixels. Every machine gives the same results.
#pragma once

#include "base/numbers.h"
#include "base/wide.h"
#include "render/blit.h"

typedef struct {
    // Premultiplied `source` over `row`. A channel that would pass 255 stays there.
    void (*blend)(Colour *row, const Colour *source, int width);
    void (*multiply)(Colour *row, Colour colour, int width);
    // colour_mix, pixel by pixel.
    void (*mix)(Colour *row, const Colour *from, const Colour *to, int weight, int width);
    // Filters `source`, of `side` pixels, along a filtered axis.
    void (*stretch)(Colour *row, const Colour *source, int side, BlitAxis axis, int width);
} RowFunctions;

extern const RowFunctions rows_of_16_bytes, rows_of_32_bytes, rows_of_64_bytes;
// Those with the widest vectors that this processor has.
extern const RowFunctions *rows;

// Two neighbouring pixels of a side, and the second one's share.
typedef struct {
    int first, second, weight;
} Taps;

static inline Taps taps_at(int position, int side) {
    int clamped = clamp_int(position, 0, (side - 1) * BLIT_FIXED_ONE), first = clamped >> 16;
    return (Taps){first, min_int(first + 1, side - 1), clamped >> 8 & 0xff};
}
