#include "stream/image_pool.h"

enum { SWEEP_SLACK = 2 << 20 };

static size_t cost_of(const Image *image) {
    return sizeof *image + image_byte_size(image);
}

const Image *image_pool_get(ImagePool *pool, ImageFormat format, int width, int height,
                            const void *pixels) {
    const Image *image = key_map_get(&pool->images, image_key(format, width, height, pixels));
    if (image)
        return image;
    image = image_create(format, width, height, pixels);
    if (!image || !key_map_put(&pool->images, image->key, (void *)image)) {
        image_release(image);
        return NULL;
    }
    pool->bytes += cost_of(image);
    return image;
}

static bool drop_any(void *image, void *pool) {
    ((ImagePool *)pool)->bytes -= cost_of(image);
    image_release(image);
    return true;
}

static bool drop_unused(void *image, void *pool) {
    return atomic_load(&((Image *)image)->references) == 1 && drop_any(image, pool);
}

void image_pool_sweep(ImagePool *pool) {
    if (pool->bytes < pool->bytes_after_sweep * 2 + SWEEP_SLACK)
        return;
    key_map_sweep(&pool->images, drop_unused, pool);
    pool->bytes_after_sweep = pool->bytes;
}

void image_pool_free(ImagePool *pool) {
    key_map_sweep(&pool->images, drop_any, pool);
    key_map_free(&pool->images);
    *pool = (ImagePool){0};
}
