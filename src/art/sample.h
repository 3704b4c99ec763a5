// A pixel as the upscaler compares it. Only the upscaler's own files include this.
#pragma once

#include "stream/quad.h"

#include <math.h>
#include <string.h>

enum { ALPHA_WEIGHT = 8 }; // clear is as far from any solid colour as black is from white

typedef struct {
    int16_t luma, blue, red; // 8 to a level
    uint16_t mark; // its alpha, times 256, and its index, which keeps apart what a dark palette
                   // shows alike
} Sample;

// A whole context, with its margin.
typedef struct Samples {
    const Sample *samples;
    int width, height;
} Samples;

static inline Sample sample_of(Colour colour, int index) {
    int red = colour >> 16 & 0xff, green = colour >> 8 & 0xff, blue = colour & 0xff;
    int luma = 2 * red + 5 * green + blue;
    return (Sample){luma, (8 * blue - luma) / 2, (8 * red - luma) * 5 / 8,
                    colour >> 24 << 8 | index};
}

static inline bool same(const Sample *a, const Sample *b) {
    uint64_t first, second;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return first == second;
}

static inline bool is_solid(const Sample *sample) {
    return sample->mark >> 8 == 0xff;
}

// It has no branch, so that a loop of it can be vectorised.
static inline int distance(const Sample *a, const Sample *b) {
    int luma = a->luma - b->luma, blue = a->blue - b->blue, red = a->red - b->red;
    int first = a->mark >> 8, second = b->mark >> 8, square = luma * luma + blue * blue + red * red;
    return ((square | (a->mark ^ b->mark)) != 0) + ALPHA_WEIGHT * abs(first - second) +
           ((int)sqrtf(square) & -((first != 0) & (second != 0)));
}
