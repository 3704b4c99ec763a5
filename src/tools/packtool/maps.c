#include "tools/packtool/maps.h"

#include "art/shelf.h"
#include "base/numbers.h"
#include "tools/packtool/sheet_layout.h"

static bool read_cell(const Catalogue *catalogue, const Frame *frame, const Quad *quad,
                      Slot *cell) {
    if (quad->motion != CLASS_TERRAIN || !quad->image || !quad->context ||
        quad->flags & (QUAD_ADDITION | QUAD_FINISHED) ||
        max_int(quad->image->width, quad->image->height) > SHEET_SIDE)
        return false;
    Vec2 camera = {0, 0};
    if (quad->camera && frame->cameras[quad->camera - 1].present)
        camera = frame->cameras[quad->camera - 1].position;
    Box box = quad_box(quad, 1);
    View *view = catalogue_find_view(catalogue, quad->image->key, quad->context->key);
    *cell = (Slot){.piece = view->piece,
                   .view = view,
                   .x = box.left + quad_snap(camera.x, 1),
                   .y = box.top + quad_snap(camera.y, 1),
                   .flips = quad->flags & (QUAD_FLIP_X | QUAD_FLIP_Y)};
    return true;
}

// Tiles that overlap mostly share a place, so that terrain which slips does not pile up.
static uint64_t place_of(const Slot *cell) {
    int width = cell->piece->image->width, height = cell->piece->image->height;
    uint32_t x = cell->x - wrap_int(cell->x, width), y = cell->y - wrap_int(cell->y, height);
    return key_vary((uint64_t)x << 32 | y, (uint64_t)width << 32 | height);
}

// Names what lies in a place, as a value for a KeyMap.
static void *content_of(const Slot *cell) {
    uint64_t position = (uint64_t)(uint32_t)cell->x << 32 | (uint32_t)cell->y;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (void *)(uintptr_t)(key_vary(cell->piece->image->key, position) | 1);
}

static bool close_map(Maps *maps, Map *map) {
    key_map_free(&map->places);
    bool kept = map->has_news && buffer_append(&maps->closed, map, sizeof *map);
    if (!kept)
        buffer_free(&map->cells);
    *map = (Map){0};
    return !maps->closed.failed;
}

// A few tiles that change are animation or damage. Where most do, this is another map.
static bool close_changed_maps(Maps *maps, const Catalogue *catalogue, const Frame *frame) {
    int disagreement[COUNT_OF(maps->open)] = {0};
    for (int i = 0; i < frame->scene.quad_count; i++) {
        const Quad *quad = &frame->scene.quads[i];
        Slot cell;
        if (!read_cell(catalogue, frame, quad, &cell))
            continue;
        const void *known = key_map_get(&maps->open[quad->camera].places, place_of(&cell));
        if (known)
            disagreement[quad->camera] += known == content_of(&cell) ? -1 : 1;
    }
    for (int camera = 0; camera < COUNT_OF(maps->open); camera++)
        if (disagreement[camera] > 0 && !close_map(maps, &maps->open[camera]))
            return false;
    return true;
}

bool maps_add_frame(Maps *maps, const Catalogue *catalogue, const Frame *frame, int first_new) {
    if (!close_changed_maps(maps, catalogue, frame))
        return false;
    for (int i = 0; i < frame->scene.quad_count; i++) {
        const Quad *quad = &frame->scene.quads[i];
        Slot cell;
        if (!read_cell(catalogue, frame, quad, &cell))
            continue;
        Map *map = &maps->open[quad->camera];
        map->has_news |= cell.view->number >= first_new;
        if (!key_map_get(&map->places, place_of(&cell)) &&
            !(key_map_put(&map->places, place_of(&cell), content_of(&cell)) &&
              buffer_append(&map->cells, &cell, sizeof cell)))
            return false;
    }
    return true;
}

bool maps_lay_out(Maps *maps, Catalogue *catalogue, Error *error) {
    for (int camera = 0; camera < COUNT_OF(maps->open); camera++)
        if (!close_map(maps, &maps->open[camera]))
            return error_no_memory(error);
    KeyMap looks = {0};
    bool done = !maps->closed.size || mosaic_index_views(catalogue, &looks, error);
    EACH(Map, map, maps->closed) {
        done = done && mosaic_lay_out(catalogue, &looks, &map->cells, error);
    }
    key_map_free(&looks);
    return done;
}

void maps_free(Maps *maps) {
    for (int camera = 0; camera < COUNT_OF(maps->open); camera++) {
        buffer_free(&maps->open[camera].cells);
        key_map_free(&maps->open[camera].places);
    }
    EACH(Map, map, maps->closed) {
        buffer_free(&map->cells);
    }
    buffer_free(&maps->closed);
}
