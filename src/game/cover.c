#include "game/cover.h"

#include "base/bytes.h"

#include <stdlib.h>
#include <zstd.h>

enum { ZSTD_LEVEL = 3, LONGEST_SIDE = 4096 };

void cover_pack(const Frame *frame, time_t date, Buffer *bytes) {
    const Image *picture = frame->picture;
    Quad quad = quad_at(picture, 0, 0);
    Buffer colours = {0};
    for (int i = 0; i < picture->width * picture->height; i++)
        put_number(&colours,
                   picture->format == IMAGE_DIRECT
                       ? image_colours(picture)[i]
                       : scene_colour(&frame->scene, &quad, picture->pixels[i]),
                   sizeof(Colour));
    put_number(bytes, (uint64_t)date, 8);
    put_number(bytes, bits_of_float(frame->scene.pixel_shape), 4);
    put_number(bytes, picture->width, 2);
    put_number(bytes, picture->height, 2);
    size_t room = ZSTD_compressBound(colours.size);
    void *packed = buffer_extend(bytes, room);
    size_t size = packed ? ZSTD_compress(packed, room, colours.bytes, colours.size, ZSTD_LEVEL) : 0;
    bytes->failed |= colours.failed || ZSTD_isError(size);
    bytes->size -= bytes->failed ? 0 : room - size;
    buffer_free(&colours);
}

bool cover_unpack(const Buffer *bytes, Cover *cover) {
    Span span = {bytes->bytes, bytes->size};
    time_t date = (time_t)get_number(&span, 8);
    float shape = float_of_bits((uint32_t)get_number(&span, 4));
    int width = (int)get_number(&span, 2), height = (int)get_number(&span, 2);
    if (span.failed || !is_pixel_shape(shape) || !width || !height || width > LONGEST_SIDE ||
        height > LONGEST_SIDE)
        return false;
    size_t size = sizeof(Colour) * width * height;
    Colour *colours = malloc(size);
    bool valid = colours && ZSTD_decompress(colours, size, span.next, span.left) == size;
    if (valid)
        *cover = (Cover){date, image_create(IMAGE_DIRECT, width, height, colours), shape};
    free(colours);
    return valid;
}
