// A pixel's value tells whether two of the game's images agree, whatever the palette is now. It is
// a direct image's colour, or an index plus one. A clear pixel has 0.
#pragma once

#include "art/bitmap.h"
#include "stream/quad.h"

#include <string.h>

static inline uint32_t value_at(const Image *image, int x, int y) {
    ptrdiff_t at = (ptrdiff_t)y * image->width + x;
    return image->format == IMAGE_DIRECT ? image_colours(image)[at]
                                         : (uint8_t)(image->pixels[at] + 1);
}

// Beyond the image, all is clear.
static inline uint32_t value_near(const Image *image, int x, int y) {
    return x >= 0 && y >= 0 && x < image->width && y < image->height ? value_at(image, x, y) : 0;
}

static inline uint32_t value_in(const Bitmap *values, int x, int y) {
    return x >= 0 && y >= 0 && x < values->width && y < values->height ? bitmap_row(values, y)[x]
                                                                       : 0;
}

static inline bool value_is_index(uint32_t value) {
    return value && value <= IMAGE_CLEAR;
}

static inline bool image_is_plain(const Image *image) {
    size_t size = image_pixel_size(image->format);
    return memcmp(image->pixels, image->pixels + size, image_byte_size(image) - size) == 0;
}

// False when memory runs out.
bool values_clear(Bitmap *values, int width, int height);
// Lays the image's solid pixels on `values`, within `clip`. `flips` are those of a quad.
void values_add(const Bitmap *values, const Image *image, Point corner, int flips, Box clip);
// Into a zeroed or allocated bitmap. False when memory runs out.
bool values_of(Bitmap *values, const Image *image);
// It spoils the values. NULL when memory runs out.
const Image *values_to_image(const Bitmap *values, ImageFormat format);
