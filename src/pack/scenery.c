#include "pack/scenery.h"

#include "base/numbers.h"
#include "pack/values.h"

enum { MOST_CELLS = 4096 };

int scenery_layer(const Quad *quad) {
    const Image *image = quad->image;
    if (!image || quad->angle ||
        quad->flags & (QUAD_ADDITION | QUAD_FINISHED | QUAD_PACK_ONLY | QUAD_SILHOUETTE) ||
        quad->size.x != (float)image->width || quad->size.y != (float)image->height)
        return NO_SCENERY;
    if (quad->motion == CLASS_TERRAIN)
        return quad->camera;
    return quad->motion == CLASS_RESIDUAL ? STILL_LAYER : NO_SCENERY;
}

bool values_of_picture(Bitmap *values, const Scene *scene) {
    if (!values_clear(values, scene->width, scene->height))
        return false;
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++)
        if (quad->image && is_from_picture(quad) && !(quad->flags & QUAD_PACK_ONLY))
            values_add(values, quad->image, quad_corner(quad), 0, quad->clip);
    return true;
}

static const Image *blank_image(const Image **kept, ImageFormat format, Colour colour, Point size) {
    const Image *old = *kept;
    if (old && old->format == format && old->width == size.x && old->height == size.y &&
        (format == IMAGE_INDEXED || image_colours(old)[0] == colour))
        return old;
    Colour pixels[RESIDUAL_CELL * RESIDUAL_CELL];
    for (int i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = format == IMAGE_DIRECT ? colour : 0;
    image_release(old);
    return *kept = image_create(format, size.x, size.y, pixels);
}

static void add_blank(Blanks *blanks, const Scene *scene, ImageFormat format, Point corner) {
    Point size = {min_int(RESIDUAL_CELL, scene->width - corner.x),
                  min_int(RESIDUAL_CELL, scene->height - corner.y)};
    const Image **kept = &blanks->images[(size.x < RESIDUAL_CELL) + 2 * (size.y < RESIDUAL_CELL)];
    Quad quad =
        quad_at(blank_image(kept, format, scene->backdrop, size), (float)corner.x, (float)corner.y);
    quad.motion = CLASS_RESIDUAL;
    quad.home = corner;
    if (quad.image)
        buffer_append(&blanks->quads, &quad, sizeof quad);
}

Scene blanks_add(Blanks *blanks, const Scene *scene) {
    int across = round_up(scene->width, RESIDUAL_CELL) / RESIDUAL_CELL,
        cells = across * (round_up(scene->height, RESIDUAL_CELL) / RESIDUAL_CELL);
    const Quad *quad = scene->quads, *end = quad + scene->quad_count;
    blanks->quads.size = blanks->count = 0;
    if (quad == end || scenery_layer(quad) != STILL_LAYER || cells > MOST_CELLS ||
        scene->quad_count + cells > SCENE_CAPACITY)
        return *scene;
    bool is_drawn[MOST_CELLS] = {0}, has_indices = false;
    for (; quad < end && scenery_layer(quad) == STILL_LAYER; quad++) {
        unsigned cell =
            (unsigned)(quad->home.y / RESIDUAL_CELL * across + quad->home.x / RESIDUAL_CELL);
        is_drawn[cell % MOST_CELLS] = true;
        has_indices |= quad->image->format == IMAGE_INDEXED;
    }
    has_indices &= scene->colour_count && scene->palette[0] == scene->backdrop;
    for (int cell = 0; cell < cells; cell++)
        if (!is_drawn[cell])
            add_blank(blanks, scene, has_indices ? IMAGE_INDEXED : IMAGE_DIRECT,
                      (Point){cell % across * RESIDUAL_CELL, cell / across * RESIDUAL_CELL});
    int count = BUFFER_COUNT(blanks->quads, Quad);
    Scene whole = *scene;
    if (count && buffer_append(&blanks->quads, scene->quads, sizeof(Quad) * scene->quad_count)) {
        whole.quads = BUFFER_ITEMS(blanks->quads, Quad);
        whole.quad_count += blanks->count = count;
    }
    return whole;
}

void blanks_free(Blanks *blanks) {
    for (int i = 0; i < COUNT_OF(blanks->images); i++)
        image_release(blanks->images[i]);
    buffer_free(&blanks->quads);
}
