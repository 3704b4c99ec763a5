#pragma once

#include "art/bitmap.h"

// Saves a picture as an artist's editor would, over whatever is there.
static inline bool paint_over(const Bitmap *picture, const char *path, Error *error) {
    return output_remove(path, error) && bitmap_write_png(picture, path, error);
}
