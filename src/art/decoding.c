#include "art/decoding.h"

#include "art/colour.h"

bool decoding_admits(const char *name, int width, int height, uint64_t most_pixels, Error *error) {
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE)
        return error_set(error, ERROR_LIMIT, "%s is %d by %d pixels, past the limit of %d a side",
                         name, width, height, IMAGE_MAX_SIDE);
    return (uint64_t)width * height <= most_pixels ||
           error_set(error, ERROR_LIMIT, "%s is too large, at %d by %d pixels", name, width,
                     height);
}

void decoding_premultiply(const Bitmap *bitmap) {
    for (int y = 0; y < bitmap->height; y++) {
        Colour *row = bitmap_row(bitmap, y);
        for (int x = 0; x < bitmap->width; x++) {
            const uint8_t *rgba = (const uint8_t *)&row[x];
            Colour solid = 0xff000000u | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
            row[x] = rgba[3] == 0xff ? solid : colour_fade(solid, rgba[3]);
        }
    }
}
