// Pixels in memory, and PNG files of them.
#pragma once

#include "base/error.h"
#include "stream/image.h"

typedef struct {
    Colour *pixels;
    int width, height;
    int stride; // pixels from one row to the next
} Bitmap;

static inline Colour *bitmap_row(const Bitmap *bitmap, int y) {
    return bitmap->pixels + (ptrdiff_t)y * bitmap->stride;
}

// Gives a zeroed or allocated bitmap this size. What it shows afterwards is undefined.
bool bitmap_resize(Bitmap *bitmap, int width, int height, Error *error);
void bitmap_free(Bitmap *bitmap);

// Reads any kind of PNG into a zeroed bitmap.
bool bitmap_read_png(Bitmap *bitmap, const char *path, Error *error);
// The same from memory. `name` is for messages. More than `most_pixels` are refused before any is
// decoded.
bool bitmap_decode_png(Bitmap *bitmap, const void *bytes, size_t size, const char *name,
                       uint64_t most_pixels, Error *error);
// The file appears whole or not at all. It has an alpha channel only if the picture needs one.
bool bitmap_write_png(const Bitmap *bitmap, const char *path, Error *error);
