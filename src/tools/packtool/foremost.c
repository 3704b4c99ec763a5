#include "tools/packtool/foremost.h"

#include "pack/values.h"

Point quad_pixel_at(const Quad *quad, Box box, int x, int y) {
    const Image *image = quad->image;
    Point size = {box.right - box.left, box.bottom - box.top},
          at = {quad->flags & QUAD_FLIP_X ? box.right - 1 - x : x - box.left,
                quad->flags & QUAD_FLIP_Y ? box.bottom - 1 - y : y - box.top};
    if (quad->motion == CLASS_BACKGROUND)
        return (Point){
            quad_repeat(at.x, quad_snap(quad->source.x, 1), (int)quad->wrap.x, image->width),
            quad_repeat(at.y, quad_snap(quad->source.y, 1), (int)quad->wrap.y, image->height)};
    if (size.x == image->width && size.y == image->height)
        return at;
    return (Point){quad_stretch(at.x, image->width, size.x),
                   quad_stretch(at.y, image->height, size.y)};
}

static bool is_solid_at(const Quad *quad, Box box, int x, int y) {
    if (!quad->image || quad->image->opaque)
        return true;
    Point pixel = quad_pixel_at(quad, box, x, y);
    uint32_t value = value_near(quad->image, pixel.x, pixel.y);
    return value_is_index(value) || value >> 24 > UINT8_MAX / 2;
}

bool foremost_find(Foremost *foremost, const Scene *scene) {
    foremost->numbers.size = 0;
    foremost->width = scene->width;
    uint16_t *numbers =
        buffer_extend(&foremost->numbers, sizeof *numbers * scene->width * scene->height);
    if (!numbers)
        return false;
    memset(numbers, 0, foremost->numbers.size);
    for (int i = scene->quad_count - 1; i >= 0; i--) {
        const Quad *quad = &scene->quads[i];
        Box box = quad_box(quad, 1),
            seen = box_intersection(box_intersection(box, quad->clip),
                                    (Box){0, 0, scene->width, scene->height});
        if (quad->flags & (QUAD_ADDITION | QUAD_PACK_ONLY) || !quad->alpha)
            continue;
        for (int y = seen.top; y < seen.bottom; y++)
            for (int x = seen.left; x < seen.right; x++)
                if (!numbers[y * scene->width + x] && is_solid_at(quad, box, x, y))
                    numbers[y * scene->width + x] = (uint16_t)(i + 1);
    }
    return true;
}

void foremost_free(Foremost *foremost) {
    buffer_free(&foremost->numbers);
}
