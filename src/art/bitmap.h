// Pixels in memory, and PNG files of them.
#pragma once

#include "base/output.h"
#include "stream/quad.h"

typedef struct {
    Colour *pixels;
    int width, height;
    int stride; // pixels from one row to the next
} Bitmap;

static inline Colour *bitmap_row(const Bitmap *bitmap, int y) {
    return bitmap->pixels + (ptrdiff_t)y * bitmap->stride;
}

// Borrows the bitmap's pixels.
static inline Bitmap bitmap_part(const Bitmap *bitmap, Box box) {
    return (Bitmap){bitmap_row(bitmap, box.top) + box.left, box.right - box.left,
                    box.bottom - box.top, bitmap->stride};
}

// Gives a zeroed or allocated bitmap this size. What it shows afterwards is undefined.
bool bitmap_resize(Bitmap *bitmap, int width, int height, Error *error);
// As much as `to` has room for.
void bitmap_copy(const Bitmap *from, const Bitmap *to);
// Resizes `to`.
bool bitmap_duplicate(Bitmap *to, const Bitmap *from, Error *error);
// Shrinks by the mean of what each pixel covers, and enlarges bilinearly.
bool bitmap_resample(Bitmap *bitmap, int width, int height, Error *error);
void bitmap_free(Bitmap *bitmap);
// False if either has no pixels.
bool bitmap_equal(const Bitmap *a, const Bitmap *b);

// Reads any kind of PNG into a zeroed bitmap.
bool bitmap_read_png(Bitmap *bitmap, const char *path, Error *error);
// The same from memory. `name` is for messages. More than `most_pixels` are refused before any is
// decoded.
bool bitmap_decode_png(Bitmap *bitmap, const void *bytes, size_t size, const char *name,
                       uint64_t most_pixels, Error *error);
// It has an alpha channel only if the picture needs one. `name` is for messages.
bool bitmap_print_png(const Bitmap *bitmap, FILE *stream, const char *name, Error *error);
// The same, as a file of `picture_kind`.
bool bitmap_write_png(const Bitmap *bitmap, const char *path, Error *error);

extern const OutputKind picture_kind;
