#include "stream/image.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

uint64_t image_key(ImageFormat format, int width, int height, const void *pixels) {
    uint64_t shape = (uint64_t)format << 32 | (uint64_t)width << 16 | (uint64_t)height;
    uint64_t key =
        XXH3_64bits_withSeed(pixels, (size_t)width * height * image_pixel_size(format), shape);
    return key ? key : 1;
}

static void survey(Image *image) {
    size_t count = (size_t)image->width * image->height;
    if (image->format == IMAGE_DIRECT) {
        Colour common = ~0u;
        for (size_t i = 0; i < count; i++)
            common &= image_colours(image)[i];
        image->opaque = common >> 24 == 0xff;
        return;
    }
    bool seen[256] = {false};
    for (size_t i = 0; i < count; i++)
        seen[image->pixels[i]] = true;
    image->opaque = !seen[IMAGE_CLEAR];
    for (int index = 0; index < IMAGE_CLEAR; index++)
        image->used[index >> 6] |= (uint64_t)seen[index] << (index & 63);
}

const Image *image_create(ImageFormat format, int width, int height, const void *pixels) {
    size_t size = (size_t)width * height * image_pixel_size(format);
    Image *image = malloc(sizeof *image + size);
    if (!image)
        return NULL;
    *image = (Image){.key = image_key(format, width, height, pixels),
                     .width = width,
                     .height = height,
                     .format = format,
                     .references = 1};
    memcpy(image->pixels, pixels, size);
    survey(image);
    return image;
}

const Image *image_retain(const Image *image) {
    if (image)
        atomic_fetch_add(&((Image *)image)->references, 1);
    return image;
}

void image_release(const Image *image) {
    if (image && atomic_fetch_sub(&((Image *)image)->references, 1) == 1)
        free((Image *)image);
}
