#include "pack/layout.h"

#include <string.h>

bool layout_stack(const Layout *layout, Bitmap *art, Point size, Error *error) {
    int count = layout->extra_frames + 1, width = art->width / count;
    if (count == 1)
        return size.x == width || bitmap_resample(art, size.x, size.y, error);
    Bitmap stack = {0}, frame = {0};
    bool done = bitmap_resize(&stack, size.x, size.y * count, error);
    for (int i = 0; done && i < count; i++) {
        done = bitmap_duplicate(
                   &frame,
                   &(Bitmap){art->pixels + (ptrdiff_t)i * width, width, art->height, art->stride},
                   error) &&
               (size.x == width || bitmap_resample(&frame, size.x, size.y, error));
        if (done)
            bitmap_copy(&frame,
                        &(Bitmap){bitmap_row(&stack, i * size.y), size.x, size.y, stack.stride});
    }
    bitmap_free(&frame);
    bitmap_free(art);
    *art = stack;
    return done;
}

const Image *layout_original(const Layout *layout, const Image *image) {
    if (layout_is_plain(layout))
        return image_retain(image);
    Point size = layout_size(layout, image->width, image->height);
    size_t rows = (size_t)size.y * (layout->extra_frames + 1);
    uint8_t *pixels = malloc(rows * size.x);
    if (!pixels)
        return NULL;
    memset(pixels, IMAGE_CLEAR, rows * size.x);
    for (size_t top = layout->margin.top; top < rows; top += size.y)
        for (size_t y = 0; y < (size_t)image->height; y++)
            memcpy(pixels + (top + y) * size.x + layout->margin.left,
                   image->pixels + y * image->width, image->width);
    const Image *stack = image_create(IMAGE_INDEXED, size.x, (int)rows, pixels);
    free(pixels);
    return stack;
}
