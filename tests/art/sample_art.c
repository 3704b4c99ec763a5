#include "art/sample_art.h"

#include "base/numbers.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

const Colour sample_palette[SAMPLE_COLOURS] = {
    0xff000000, 0xffffffff, 0xffe02020, 0xff20c040, 0xff2040e0, 0xffe0e020, 0xff802000, 0xff404040,
    0xff808080, 0xffc0c0c0, 0xff006060, 0xff20e0e0, 0xffe080a0, 0xff600080, 0xffe08000, 0xff202040};

static uint8_t *allocate_pixels(ImageFormat format, int width, int height) {
    uint8_t *pixels = calloc((size_t)width * height, image_pixel_size(format));
    if (!pixels)
        abort();
    return pixels;
}

static const Image *adopt_pixels(ImageFormat format, int width, int height, void *pixels) {
    const Image *image = image_create(format, width, height, pixels);
    free(pixels);
    if (!image)
        abort();
    return image;
}

const Image *image_from_text(int width, const char *text) {
    int height = (int)strlen(text) / width;
    uint8_t *pixels = allocate_pixels(IMAGE_INDEXED, width, height);
    for (int i = 0; i < width * height; i++)
        pixels[i] = text[i] >= '0' && text[i] <= '9' ? text[i] - '0' : IMAGE_CLEAR;
    return adopt_pixels(IMAGE_INDEXED, width, height, pixels);
}

const Image *image_of_shapes(uint64_t *seed, int width, int height, bool opaque) {
    uint8_t *pixels = allocate_pixels(IMAGE_INDEXED, width, height);
    memset(pixels, opaque ? 0 : IMAGE_CLEAR, (size_t)width * height);
    for (int shapes = 2 + width * height / 60; shapes > 0; shapes--) {
        int index = random_between(seed, 0, SAMPLE_COLOURS - 1);
        int centre_x = random_between(seed, 0, width - 1);
        int centre_y = random_between(seed, 0, height - 1);
        int radius = random_between(seed, 0, 7);
        int slope = random_between(seed, -5, 5);
        int kind = random_between(seed, 0, 3);
        for (int y = max_int(centre_y - radius, 0); y <= min_int(centre_y + radius, height - 1);
             y++) {
            for (int x = max_int(centre_x - radius, 0); x <= min_int(centre_x + radius, width - 1);
                 x++) {
                int dx = x - centre_x, dy = y - centre_y;
                bool covered[] = {dx * dx + dy * dy <= radius * radius, dy == dx * slope / 5,
                                  dx == dy * slope / 5, random_next(seed) % 8 == 0};
                if (covered[kind])
                    pixels[y * width + x] = index;
            }
        }
    }
    return adopt_pixels(IMAGE_INDEXED, width, height, pixels);
}

const Image *image_made_direct(const Image *indexed, const Colour *palette) {
    Colour *pixels = (Colour *)allocate_pixels(IMAGE_DIRECT, indexed->width, indexed->height);
    for (int i = 0; i < indexed->width * indexed->height; i++)
        pixels[i] = indexed->pixels[i] == IMAGE_CLEAR ? 0 : palette[indexed->pixels[i]];
    return adopt_pixels(IMAGE_DIRECT, indexed->width, indexed->height, pixels);
}

const Image *image_part(const Image *image, Box box) {
    int width = box.right - box.left, height = box.bottom - box.top;
    size_t size = image_pixel_size(image->format);
    uint8_t *pixels = allocate_pixels(image->format, width, height);
    for (int y = 0; y < height; y++)
        memcpy(pixels + y * size * width,
               image->pixels + ((box.top + y) * image->width + box.left) * size, width * size);
    return adopt_pixels(image->format, width, height, pixels);
}

int bitmap_difference(const Bitmap *a, const Bitmap *b) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    int worst = 0;
    for (int y = 0; y < a->height; y++) {
        const uint8_t *first = (uint8_t *)bitmap_row(a, y), *second = (uint8_t *)bitmap_row(b, y);
        for (int i = 0; i < a->width * (int)sizeof(Colour); i++)
            worst = max_int(worst, abs(first[i] - second[i]));
    }
    return worst;
}
