#include "tools/packtool/maps.h"

#include "art/shelf.h"
#include "base/numbers.h"
#include "pack/part_index.h"
#include "tools/packtool/catalogue.h"

enum {
    LEAST_VBLS = 20, // a map that is shown for fewer was only being drawn
    MOST_CELLS = 1 << 20,
    MOST_FOLLOWED = 256, // cells of one thing
};

// Beyond the picture, a machine's map holds whatever was there before.
static int layer_of(const Scene *scene, const Quad *quad) {
    int layer = scenery_layer(quad);
    return layer != NO_SCENERY && max_int(quad->image->width, quad->image->height) <= SHEET_SIDE &&
                   boxes_overlap(box_intersection(quad_box(quad, 1), quad->clip),
                                 (Box){0, 0, scene->width, scene->height})
               ? layer
               : NO_SCENERY;
}

static MapTile tile_of(const Quad *quad) {
    return (MapTile){quad->image, quad->home, quad->flags & (QUAD_FLIP_X | QUAD_FLIP_Y)};
}

// Tiles that overlap mostly share a place, so that terrain which slips does not pile up.
static uint64_t place_at(Point home, const Image *image) {
    Point corner = {home.x - wrap_int(home.x, image->width),
                    home.y - wrap_int(home.y, image->height)};
    return key_vary(point_bits(corner), point_bits((Point){image->width, image->height}));
}

static uint64_t name_of(const MapTile *tile) {
    return key_vary(tile->image->key + tile->flips, point_bits(tile->home));
}

static Cell *cell_at(const Map *map, Point home, const Image *image) {
    uintptr_t number = (uintptr_t)key_map_get(&map->places, place_at(home, image));
    return number ? &BUFFER_ITEMS(map->cells, Cell)[number - 1] : NULL;
}

// A layer that was found in pictures grows pixel by pixel.
static bool holds_all_of(const MapTile *whole, const MapTile *tile) {
    Part part = part_under(whole->image, (Point){0}, tile->image, whole->flips ^ tile->flips);
    return points_equal(whole->home, tile->home) &&
           (whole->image->key == tile->image->key ? whole->flips == tile->flips
                                                  : part_explains(&part, tile->image));
}

static void free_map(Map *map) {
    EACH(Cell, cell, map->cells) {
        image_release(cell->tile.image);
    }
    buffer_free(&map->cells);
    key_map_free(&map->places);
    *map = (Map){0};
}

static bool close_map(Maps *maps, Map *map) {
    key_map_free(&map->places);
    map->number = BUFFER_COUNT(maps->closed, Map);
    if (map->vbls < LEAST_VBLS || !buffer_append(&maps->closed, map, sizeof *map))
        free_map(map);
    *map = (Map){0};
    return !maps->closed.failed;
}

// A few tiles that change are animation or damage. Where most do, this is another map. Two rooms
// may share their sky.
static bool close_changed_maps(Maps *maps, const Scene *scene) {
    int disagreement[SCENERY_LAYERS] = {0};
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        int layer = layer_of(scene, quad);
        const Cell *cell =
            layer == NO_SCENERY ? NULL : cell_at(&maps->open[layer], quad->home, quad->image);
        MapTile tile = tile_of(quad);
        if (cell && !holds_all_of(&cell->tile, &tile) && !holds_all_of(&tile, &cell->tile))
            disagreement[layer]++;
        else if (cell && !image_is_plain(tile.image))
            disagreement[layer]--;
    }
    for (int layer = 0; layer < SCENERY_LAYERS; layer++)
        if (disagreement[layer] > 0 && !close_map(maps, &maps->open[layer]))
            return false;
    return true;
}

static void keep_shown(Cell *cell) {
    image_retain(cell->shown.image);
    image_release(cell->tile.image);
    cell->tile = cell->shown;
}

// A thing of several tiles must be kept in one phase of its animation, so those beside a cell that
// has just been taken are taken too, as far as they have changed.
static void keep_whole_thing(const Map *map, Cell *first) {
    static const Point ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    Cell *queue[MOST_FOLLOWED] = {first};
    for (int next = 0, count = 1; next < count; next++) {
        MapTile from = queue[next]->tile;
        for (int i = 0; i < COUNT_OF(ways) && count < MOST_FOLLOWED; i++) {
            Cell *cell = cell_at(map,
                                 point_add(from.home, (Point){ways[i].x * from.image->width,
                                                              ways[i].y * from.image->height}),
                                 from.image);
            if (cell && cell->frame == first->frame && !holds_all_of(&cell->tile, &cell->shown)) {
                keep_shown(cell);
                queue[count++] = cell;
            }
        }
    }
}

// Only the first quad in a place counts: later ones draw a part of it again.
static bool note_shown(Map *map, const Quad *quad, uint32_t frame, int vbls) {
    MapTile tile = tile_of(quad);
    Cell *cell = cell_at(map, quad->home, quad->image);
    uintptr_t number = BUFFER_COUNT(map->cells, Cell) + 1;
    if (!cell && number <= MOST_CELLS) {
        if (!buffer_append(&map->cells, &(Cell){tile}, sizeof(Cell)))
            return false;
        cell = &BUFFER_ITEMS(map->cells, Cell)[number - 1];
        uint64_t place = place_at(quad->home, image_retain(quad->image));
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        if (!key_map_put(&map->places, place, (void *)number))
            return false;
    }
    if (!cell || cell->frame == frame)
        return true;
    cell->running = vbls + (cell->latest == name_of(&tile) ? cell->running : 0);
    cell->latest = name_of(&tile);
    cell->frame = frame;
    cell->shown = tile;
    return true;
}

// A place keeps what has stayed in it for far longer than anything else.
static void settle(const Map *map, Cell *cell) {
    bool is_same = holds_all_of(&cell->tile, &cell->shown), is_new = !cell->held;
    bool replaces =
        !is_same && (cell->running > 2 * cell->held || holds_all_of(&cell->shown, &cell->tile));
    if (replaces)
        keep_shown(cell);
    if (is_same || replaces)
        cell->held = max_int(cell->held, cell->running);
    if (is_new || replaces)
        keep_whole_thing(map, cell);
}

static bool judge_palette(Map *map, const PaletteLog *log, const Scene *scene,
                          const uint64_t used[4]) {
    uint8_t indices[IMAGE_CLEAR];
    int count = 0;
    for (int index = 0; index < IMAGE_CLEAR; index++)
        if (used[index / 64] >> index % 64 & 1)
            indices[count++] = (uint8_t)index;
    Quad all = quad_at(count ? image_create(IMAGE_INDEXED, count, 1, indices) : NULL, 0, 0);
    if (all.image)
        palette_log_judge(log, scene, &all, &map->sight);
    image_release(all.image);
    return all.image || !count;
}

bool maps_add_frame(Maps *maps, const PaletteLog *log, const Frame *frame, int vbls) {
    const Scene *scene = &frame->scene;
    const Quad *end = scene->quads + scene->quad_count;
    uint64_t used[SCENERY_LAYERS][4] = {0};
    bool shows[SCENERY_LAYERS] = {0}, done = close_changed_maps(maps, scene);
    maps->frame++;
    for (const Quad *quad = scene->quads; done && quad < end; quad++) {
        int layer = layer_of(scene, quad);
        if (layer == NO_SCENERY)
            continue;
        shows[layer] = true;
        maps->open[layer].motion = quad->motion;
        for (int word = 0; word < 4; word++)
            used[layer][word] |= quad->image->used[word];
        done = note_shown(&maps->open[layer], quad, maps->frame, vbls);
    }
    for (const Quad *quad = scene->quads; done && quad < end; quad++) {
        int layer = layer_of(scene, quad);
        Cell *cell =
            layer == NO_SCENERY ? NULL : cell_at(&maps->open[layer], quad->home, quad->image);
        if (cell)
            settle(&maps->open[layer], cell);
    }
    for (int layer = 0; done && layer < SCENERY_LAYERS; layer++) {
        Map *map = &maps->open[layer];
        if (!shows[layer])
            continue;
        map->vbls = min_int(map->vbls + vbls, LEAST_VBLS);
        map->view = (Point){scene->width, scene->height};
        done = judge_palette(map, log, scene, used[layer]);
    }
    return done;
}

static int largest_first(const void *left, const void *right) {
    const Map *a = left, *b = right;
    int more = BUFFER_COUNT(b->cells, Cell) - BUFFER_COUNT(a->cells, Cell);
    return a->motion != b->motion ? (int)a->motion - (int)b->motion
           : more                 ? more
                                  : a->number - b->number;
}

bool maps_finish(Maps *maps) {
    for (int layer = 0; layer < SCENERY_LAYERS; layer++)
        if (!close_map(maps, &maps->open[layer]))
            return false;
    if (maps->closed.size)
        qsort(maps->closed.bytes, BUFFER_COUNT(maps->closed, Map), sizeof(Map), largest_first);
    return true;
}

void maps_free(Maps *maps) {
    for (int layer = 0; layer < SCENERY_LAYERS; layer++)
        free_map(&maps->open[layer]);
    EACH(Map, map, maps->closed) {
        free_map(map);
    }
    buffer_free(&maps->closed);
}
