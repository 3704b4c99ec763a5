#include "api/stage.h"

static burnish_result create(ImageFormat format, int width, int height, const void *pixels,
                             burnish_image **image) {
    *image = NULL;
    if (width < 1 || height < 1 || !pixels)
        return BURNISH_ERROR_ARGUMENT;
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE)
        return BURNISH_ERROR_LIMIT;
    *image = (burnish_image *)image_create(format, width, height, pixels);
    return *image ? BURNISH_OK : BURNISH_ERROR_MEMORY;
}

burnish_result burnish_image_create_indexed(int width, int height, const uint8_t *indices,
                                            burnish_image **image) {
    return create(IMAGE_INDEXED, width, height, indices, image);
}

burnish_result burnish_image_create_argb(int width, int height, const uint32_t *pixels,
                                         burnish_image **image) {
    return create(IMAGE_DIRECT, width, height, pixels, image);
}

void burnish_image_release(burnish_image *image) {
    image_release((const Image *)image);
}
