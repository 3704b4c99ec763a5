// Integer arithmetic on premultiplied colours. The GL renderer's shader repeats some of it.
#pragma once

#include "base/numbers.h"
#include "stream/image.h"

enum { MIX_WHOLE = 256 };

static inline bool colour_is_opaque(Colour colour) {
    return colour >> 24 == 0xff;
}

// a * b / 255, rounded to the nearest.
static inline uint32_t level_multiply(uint32_t a, uint32_t b) {
    uint32_t product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

// Channel by channel.
static inline Colour colour_multiply(Colour a, Colour b) {
    return level_multiply(a >> 24, b >> 24) << 24 |
           level_multiply(a >> 16 & 0xff, b >> 16 & 0xff) << 16 |
           level_multiply(a >> 8 & 0xff, b >> 8 & 0xff) << 8 | level_multiply(a & 0xff, b & 0xff);
}

static inline Colour colour_fade(Colour colour, uint32_t alpha) {
    return colour_multiply(colour, alpha * 0x01010101u);
}

// `from` at a weight of 0, `to` at MIX_WHOLE.
static inline Colour colour_mix(Colour from, Colour to, uint32_t weight) {
    const uint32_t lanes = 0x00ff00ff, half = 0x00800080, rest = MIX_WHOLE - weight;
    uint32_t even = (from & lanes) * rest + (to & lanes) * weight + half;
    uint32_t odd = (from >> 8 & lanes) * rest + (to >> 8 & lanes) * weight + half;
    return (even >> 8 & lanes) | (odd & ~lanes);
}

// Of blue, green and red.
typedef struct {
    int low[3], high[3];
} ColourRange;

#define COLOUR_RANGE_EMPTY ((ColourRange){.low = {255, 255, 255}})

static inline void colour_range_add(ColourRange *range, Colour colour) {
    for (int channel = 0; channel < 3; channel++) {
        int level = (int)(colour >> 8 * channel & 0xff);
        range->low[channel] = min_int(range->low[channel], level);
        range->high[channel] = max_int(range->high[channel], level);
    }
}

// In its widest channel.
static inline int colour_range_width(const ColourRange *range) {
    return max_int(range->high[0] - range->low[0],
                   max_int(range->high[1] - range->low[1], range->high[2] - range->low[2]));
}
