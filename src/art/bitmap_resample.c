#include "art/bitmap.h"

#include <stb_image_resize.h>

// The colours are premultiplied, so all four channels are alike to the filter.
bool bitmap_resample(Bitmap *bitmap, int width, int height, Error *error) {
    Bitmap resized = {0};
    if (!bitmap_resize(&resized, width, height, error))
        return false;
    bool done = stbir_resize_uint8_generic(
        (const uint8_t *)bitmap->pixels, bitmap->width, bitmap->height, 0,
        (uint8_t *)resized.pixels, width, height, 0, sizeof(Colour), STBIR_ALPHA_CHANNEL_NONE, 0,
        STBIR_EDGE_CLAMP, width < bitmap->width ? STBIR_FILTER_BOX : STBIR_FILTER_TRIANGLE,
        STBIR_COLORSPACE_LINEAR, NULL);
    bitmap_free(bitmap);
    *bitmap = resized;
    return done || error_no_memory(error);
}
