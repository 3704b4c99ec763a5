#include "art/decoding.h"

#include "art/colour.h"

#include <math.h>

bool decoding_admits(const char *name, int width, int height, uint64_t most_pixels, Error *error) {
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE)
        return error_set(error, ERROR_LIMIT, "%s is %d by %d pixels, past the limit of %d a side",
                         name, width, height, IMAGE_MAX_SIDE);
    return (uint64_t)width * height <= most_pixels ||
           error_set(error, ERROR_LIMIT, "%s is too large, at %d by %d pixels", name, width,
                     height);
}

void decoding_premultiply(const Bitmap *bitmap, double gamma) {
    static const double usual_gamma = 1 / 2.2;
    // Many programs write the usual one, a little rounded.
    bool is_usual = gamma <= 0 || fabs(gamma / usual_gamma - 1) < 0.05;
    uint8_t levels[256];
    for (int level = 0; level < 256; level++)
        levels[level] =
            (uint8_t)(is_usual ? level : lround(255 * pow(level / 255.0, usual_gamma / gamma)));
    for (int y = 0; y < bitmap->height; y++) {
        Colour *row = bitmap_row(bitmap, y);
        for (int x = 0; x < bitmap->width; x++) {
            const uint8_t *rgba = (const uint8_t *)&row[x];
            Colour solid =
                0xff000000u | levels[rgba[0]] << 16 | levels[rgba[1]] << 8 | levels[rgba[2]];
            row[x] = rgba[3] == 0xff ? solid : colour_fade(solid, rgba[3]);
        }
    }
}
