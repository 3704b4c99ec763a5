// Graphics in bit planes: big-endian words of 16 pixels, the leftmost in the top bit.
#pragma once

#include "stream/quad.h"

enum { PLANAR_MAX_PLANES = 7 };

// Offsets and strides are in bytes, and may be negative.
typedef struct {
    int64_t address; // plane 0 of the top left group of 16 pixels
    int planes;
    int64_t plane_stride, group_stride, row_stride;
    bool masked;
    int64_t mask_offset; // from a group's plane 0 to its mask
    bool mask_draws;     // a set bit draws the pixel; otherwise it keeps the screen
} PlanarLayout;

// The ST's low resolution.
static inline PlanarLayout planar_screen(int64_t address) {
    return (PlanarLayout){address, .planes = 4, .plane_stride = 2, .group_stride = 8,
                          .row_stride = 160};
}

// Whether every byte that decoding `area` reads lies in a memory of this size.
bool planar_fits(const PlanarLayout *layout, Box area, size_t memory_size);
// Writes an index, or IMAGE_CLEAR, for each pixel of `area`, which must fit.
void planar_decode(const PlanarLayout *layout, Box area, const uint8_t *memory, uint8_t *indices);
// The same for whole lines of the low resolution, and much quicker.
void planar_decode_screen(const uint8_t *screen, int lines, uint8_t *indices);
