#include "art/context.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { MARGIN = QUAD_CONTEXT_MARGIN };

const Image *context_create(const Image *image, MarginKind margin) {
    int width = image->width + 2 * MARGIN, height = image->height + 2 * MARGIN;
    size_t size = image_pixel_size(image->format);
    uint8_t *pixels = malloc((size_t)width * height * size);
    if (!pixels)
        return NULL;
    memset(pixels, image->format == IMAGE_INDEXED ? IMAGE_CLEAR : 0, (size_t)width * height * size);
    int reach = margin == MARGIN_CLEAR ? 0 : MARGIN;
    for (int y = -reach; y < image->height + reach; y++) {
        const uint8_t *from =
            image->pixels + (size_t)clamp_int(y, 0, image->height - 1) * image->width * size;
        uint8_t *to = pixels + ((size_t)(y + MARGIN) * width + MARGIN) * size;
        size_t last = (image->width - 1) * size;
        memcpy(to, from, last + size);
        for (int x = 1; x <= reach; x++) {
            memcpy(to - x * size, from, size);
            memcpy(to + last + x * size, from + last, size);
        }
    }
    const Image *context = image_create(image->format, width, height, pixels);
    free(pixels);
    return context;
}
