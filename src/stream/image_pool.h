// Gives equal pictures one Image, for as long as anything uses it. Zeroed, a pool is empty and
// ready.
#pragma once

#include "base/key_map.h"
#include "stream/image.h"

typedef struct {
    KeyMap images;
    size_t bytes, bytes_after_sweep;
} ImagePool;

// The image is the pool's until the next sweep: retain it to keep it. NULL when memory runs out.
const Image *image_pool_get(ImagePool *pool, ImageFormat format, int width, int height,
                            const void *pixels);
// Frees the images that only the pool holds, once enough have gathered to be worth a search.
void image_pool_sweep(ImagePool *pool);
void image_pool_free(ImagePool *pool);
