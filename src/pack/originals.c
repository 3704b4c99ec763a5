#include "pack/originals.h"

#include "base/bytes.h"

enum { HEAD_BYTES = 8, MOST_IMAGES = 1 << 17 };

void originals_add(Buffer *file, const Image *image) {
    size_t size = image_byte_size(image);
    if (file->size + HEAD_BYTES + size + sizeof(Colour) > ORIGINALS_MAX_BYTES)
        return;
    put_number(file, image->width, 2);
    put_number(file, image->height, 2);
    put_number(file, image_pixel_size(image->format), 4);
    buffer_append(file, image->pixels, size);
    put_number(file, 0, (int)(-size % sizeof(Colour)));
}

bool originals_parse(const Buffer *file, KeyMap *images, Error *error) {
    Span span = {file->bytes, file->size};
    for (int count = 0; span.left; count++) {
        int width = (int)get_number(&span, 2), height = (int)get_number(&span, 2);
        uint64_t depth = get_number(&span, 4);
        bool is_sound = is_image_side(width) && is_image_side(height) &&
                        (depth == 1 || depth == sizeof(Colour)) && count < MOST_IMAGES;
        size_t size = is_sound ? depth * width * height : 0;
        const uint8_t *pixels = get_bytes(&span, size + -size % sizeof(Colour));
        if (!is_sound || !pixels)
            return error_set(error, ERROR_FORMAT, "its originals are damaged");
        const Image *image =
            image_create(depth == 1 ? IMAGE_INDEXED : IMAGE_DIRECT, width, height, pixels);
        if (image && key_map_get(images, image->key)) {
            image_release(image);
        } else if (!image || !key_map_put(images, image->key, (void *)image)) {
            image_release(image);
            return error_no_memory(error);
        }
    }
    return true;
}

void originals_free(KeyMap *images) {
    for (size_t i = 0; i < images->capacity; i++)
        if (images->slots[i].key)
            image_release(images->slots[i].value);
    key_map_free(images);
}
