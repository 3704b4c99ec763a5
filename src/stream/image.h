// An immutable picture, known by its content. Images are counted references, which any thread may
// take and give back.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t Colour; // 0xAARRGGBB, premultiplied

typedef enum {
    IMAGE_INDEXED, // a byte a pixel; the frame's palette gives the colours, so fades keep the key
    IMAGE_DIRECT,  // a Colour a pixel
} ImageFormat;

enum {
    IMAGE_CLEAR = 255, // the transparent index
    IMAGE_MAX_SIDE = 16384,
};

typedef struct {
    uint64_t key; // a hash of format, size and pixels; never 0
    int width, height;
    ImageFormat format;
    bool opaque;
    uint64_t used[4]; // indexed: a bit for each index that occurs, IMAGE_CLEAR left out
    atomic_int references;
    _Alignas(Colour) uint8_t pixels[]; // rows from the top, without padding
} Image;

static inline bool is_image_side(int64_t side) {
    return side >= 1 && side <= IMAGE_MAX_SIDE;
}

static inline size_t image_pixel_size(ImageFormat format) {
    return format == IMAGE_DIRECT ? sizeof(Colour) : 1;
}

static inline size_t image_byte_size(const Image *image) {
    return (size_t)image->width * image->height * image_pixel_size(image->format);
}

static inline const Colour *image_colours(const Image *image) {
    return (const Colour *)image->pixels;
}

static inline bool image_uses(const Image *image, int index) {
    return image->used[index >> 6] >> (index & 63) & 1;
}

uint64_t image_key(ImageFormat format, int width, int height, const void *pixels);

// Copies the pixels. Sides are 1 to IMAGE_MAX_SIDE. NULL when memory runs out.
const Image *image_create(ImageFormat format, int width, int height, const void *pixels);
// Both accept NULL.
const Image *image_retain(const Image *image);
void image_release(const Image *image);
