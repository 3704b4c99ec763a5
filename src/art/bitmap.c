#include "art/bitmap.h"

#include <stdlib.h>
#include <string.h>

bool bitmap_resize(Bitmap *bitmap, int width, int height, Error *error) {
    if (!is_image_side(width) || !is_image_side(height)) {
        error_set(error, ERROR_LIMIT, "a picture of %d by %d pixels: sides are 1 to %d", width,
                  height, IMAGE_MAX_SIDE);
        return false;
    }
    if (bitmap->pixels && bitmap->width == width && bitmap->height == height)
        return true;
    Colour *pixels = malloc((size_t)width * height * sizeof *pixels);
    if (!pixels)
        return error_no_memory(error);
    free(bitmap->pixels);
    *bitmap = (Bitmap){pixels, width, height, width};
    return true;
}

void bitmap_copy(const Bitmap *from, const Bitmap *to) {
    for (int y = 0; y < to->height; y++)
        memcpy(bitmap_row(to, y), bitmap_row(from, y), sizeof(Colour) * to->width);
}

bool bitmap_duplicate(Bitmap *to, const Bitmap *from, Error *error) {
    if (!bitmap_resize(to, from->width, from->height, error))
        return false;
    bitmap_copy(from, to);
    return true;
}

void bitmap_free(Bitmap *bitmap) {
    free(bitmap->pixels);
    *bitmap = (Bitmap){0};
}

bool bitmap_equal(const Bitmap *a, const Bitmap *b) {
    bool same = a->pixels && b->pixels && a->width == b->width && a->height == b->height;
    for (int y = 0; same && y < a->height; y++)
        same = memcmp(bitmap_row(a, y), bitmap_row(b, y), sizeof(Colour) * a->width) == 0;
    return same;
}
