#include "pack/values.h"

bool values_clear(Bitmap *values, int width, int height) {
    if (!bitmap_resize(values, width, height, &(Error){0}))
        return false;
    memset(values->pixels, 0, sizeof(Colour) * values->stride * height);
    return true;
}

void values_add(const Bitmap *values, const Image *image, Point corner, int flips, Box clip) {
    Box box = {corner.x, corner.y, corner.x + image->width, corner.y + image->height};
    Box seen =
        box_intersection(box_intersection(box, clip), (Box){0, 0, values->width, values->height});
    for (int y = seen.top; y < seen.bottom; y++) {
        int v = flips & QUAD_FLIP_Y ? box.bottom - 1 - y : y - box.top;
        Colour *row = bitmap_row(values, y);
        for (int x = seen.left; x < seen.right; x++) {
            uint32_t value =
                value_at(image, flips & QUAD_FLIP_X ? box.right - 1 - x : x - box.left, v);
            row[x] = value ? value : row[x];
        }
    }
}

bool values_of(Bitmap *values, const Image *image) {
    if (!values_clear(values, image->width, image->height))
        return false;
    values_add(values, image, (Point){0}, 0, (Box){0, 0, image->width, image->height});
    return true;
}

const Image *values_to_image(const Bitmap *values, ImageFormat format) {
    for (int i = 0; format == IMAGE_INDEXED && i < values->width * values->height; i++)
        ((uint8_t *)values->pixels)[i] = (uint8_t)(values->pixels[i] - 1);
    return image_create(format, values->width, values->height, values->pixels);
}
