#include "pack/places.h"

#include "art/shelf.h"

enum {
    LEAST_AGREED = 24,
    CLOSE_FIT = 16, // with at most one detail in so many amiss, no better place is looked for
};

int scenery_layer(const Quad *quad) {
    const Image *image = quad->image;
    if (!image ||
        quad->flags & (QUAD_ADDITION | QUAD_FINISHED | QUAD_PACK_ONLY | QUAD_SILHOUETTE) ||
        quad->size.x != (float)image->width || quad->size.y != (float)image->height)
        return NO_SCENERY;
    if (quad->motion == CLASS_TERRAIN)
        return quad->camera;
    return quad->motion == CLASS_RESIDUAL ? SCENERY_LAYERS - 1 : NO_SCENERY;
}

// Returns what leads from the screen to the layer's homes.
static Point draw_layer(const Bitmap *values, const Scene *scene, int layer) {
    Point camera = {0};
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        if (scenery_layer(quad) != layer)
            continue;
        Box box = quad_box(quad, 1);
        values_add(values, quad->image, (Point){box.left, box.top}, quad->flags, quad->clip);
        camera = point_subtract(quad->home, (Point){box.left, box.top});
    }
    return camera;
}

// It takes more to find a map than to stay on one, which may run out or be a plain sky for a while.
static Location choose(const MapIndex *index, const Bitmap *values, Location last) {
    map_index_compare(index, values, &last);
    if (location_merit(last) < 0)
        last = (Location){0};
    int details = count_details(values);
    if (last.map && details - location_merit(last) <= details / CLOSE_FIT)
        return last;
    Location found = map_index_locate(index, values);
    bool is_sure = found.agreed >= LEAST_AGREED && found.agreed >= 2 * found.differing &&
                   3 * found.agreed >= details;
    return is_sure && location_merit(found) > location_merit(last) ? found : last;
}

bool places_follow(Places *places, const MapIndex *index, const Scene *scene) {
    uint64_t shown[SCENERY_LAYERS] = {0};
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        int layer = scenery_layer(quad);
        if (layer != NO_SCENERY)
            shown[layer] = key_vary(shown[layer] ^ quad->image->key, point_bits(quad->home));
    }
    for (int layer = 0; layer < SCENERY_LAYERS; layer++) {
        if (!shown[layer] || shown[layer] == places->layers[layer].shown)
            continue;
        if (!values_clear(&places->values, scene->width, scene->height))
            return false;
        Point camera = draw_layer(&places->values, scene, layer);
        Location location = choose(
            index, &places->values,
            (Location){places->layers[layer].map, point_add(camera, places->layers[layer].shift)});
        places->layers[layer].shown = shown[layer];
        places->layers[layer].map = location.map;
        places->layers[layer].shift = point_subtract(location.corner, camera);
    }
    return true;
}

void places_free(Places *places) {
    bitmap_free(&places->values);
    *places = (Places){0};
}
