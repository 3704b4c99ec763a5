#include "tools/packtool/maps.h"

#include "art/shelf.h"
#include "base/numbers.h"
#include "pack/part_index.h"
#include "tools/packtool/catalogue.h"
#include "tools/packtool/pixel_votes.h"

enum {
    LEAST_VBLS = 20, // a map that is shown for fewer was only being drawn
    LEAST_SCROLL = 48,
    REST_VBLS = 10,
    MOST_CELLS = 1 << 20,
    MOST_FOLLOWED = 256, // cells of one thing
    IN_FRONT = SCENERY_LAYERS,
    LAYERS,
};

// A scene's quads, by their layers.
typedef struct {
    const Scene *scene;
    const Quad *end_of_back; // of the residual that lies behind all else
    Sighting sightings[LAYERS];
    uint64_t used[LAYERS][4];
} Layers;

// Beyond the picture, a machine's map holds whatever was there before.
static int layer_of(const Layers *layers, const Quad *quad) {
    int layer = scenery_layer(quad);
    if (layer == NO_SCENERY || max_int(quad->image->width, quad->image->height) > SHEET_SIDE ||
        !boxes_overlap(box_intersection(quad_box(quad, 1), quad->clip),
                       (Box){0, 0, layers->scene->width, layers->scene->height}))
        return NO_SCENERY;
    return layer == STILL_LAYER && quad >= layers->end_of_back ? IN_FRONT : layer;
}

// Returns whether any was cut out of the picture.
static bool sort_layers(Layers *layers, const Foremost *foremost) {
    const Scene *scene = layers->scene;
    const Quad *end = scene->quads + scene->quad_count;
    bool has_cuttings = false;
    for (layers->end_of_back = scene->quads;
         layers->end_of_back < end && scenery_layer(layers->end_of_back) == STILL_LAYER;)
        layers->end_of_back++;
    for (const Quad *quad = scene->quads; quad < end; quad++) {
        int layer = layer_of(layers, quad);
        if (layer == NO_SCENERY)
            continue;
        const Quad *first = layers->sightings[layer].first;
        layers->sightings[layer] = (Sighting){scene, foremost, first ? first : quad, quad};
        for (int word = 0; word < 4; word++)
            layers->used[layer][word] |= quad->image->used[word];
        has_cuttings |= is_from_picture(quad);
    }
    return has_cuttings;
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

// Machines draw a part of a tile again where it is in front of a figure.
static bool holds_all_of(const MapTile *whole, const MapTile *tile) {
    Part part = part_under(whole->image, (Point){0}, tile->image, whole->flips ^ tile->flips);
    return points_equal(whole->home, tile->home) &&
           (whole->image->key == tile->image->key ? whole->flips == tile->flips
                                                  : part_explains(&part, tile->image));
}

static void free_map(Map *map) {
    EACH(Cell, cell, map->cells) {
        image_release(cell->tile.image);
        free(cell->votes);
    }
    buffer_free(&map->in_view);
    buffer_free(&map->cells);
    key_map_free(&map->places);
    *map = (Map){0};
}

static bool close_map(Maps *maps, Map *map) {
    key_map_free(&map->places);
    map->number = BUFFER_COUNT(maps->closed, Map);
    bool done = pixel_votes_count(map);
    Box all = {0};
    EACH(Cell, cell, map->cells) {
        map->details += !image_is_plain(cell->tile.image);
        all = box_around(all, map_tile_box(&cell->tile));
    }
    // What was found to move within a screen, such as a title, is only a part of that.
    bool is_large = all.right - all.left > map->view.x + LEAST_SCROLL ||
                    all.bottom - all.top > map->view.y + LEAST_SCROLL;
    map->rank = !map->scrolls ? 1 : is_large || !map->has_votes ? 0 : 2;
    if (map->vbls < LEAST_VBLS || !buffer_append(&maps->closed, map, sizeof *map))
        free_map(map);
    *map = (Map){0};
    return done && !maps->closed.failed;
}

// A few tiles that change are animation or damage. Where most do, this is another map. Two rooms
// may share their sky.
static bool shows_other_tiles(const Map *map, const Layers *layers, int layer) {
    int disagreement = 0;
    for (const Quad *quad = layers->sightings[layer].first; quad <= layers->sightings[layer].last;
         quad++) {
        const Cell *cell =
            layer_of(layers, quad) == layer ? cell_at(map, quad->home, quad->image) : NULL;
        MapTile tile = tile_of(quad);
        if (cell && !holds_all_of(&cell->tile, &tile) && !holds_all_of(&tile, &cell->tile))
            disagreement++;
        else if (cell && !image_is_plain(tile.image))
            disagreement--;
    }
    return disagreement > 0;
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
    if (is_from_picture(quad)) {
        int index = (int)(cell - BUFFER_ITEMS(map->cells, Cell));
        bool is_listed = cell->is_in_view;
        cell->is_in_view = true;
        cell->shown = tile;
        return is_listed || buffer_append(&map->in_view, &index, sizeof index);
    }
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

static bool add_layer(Maps *maps, const PaletteLog *log, const Layers *layers, int layer,
                      int vbls) {
    const Sighting *sighting = &layers->sightings[layer];
    Map *map = &maps->open[layer];
    bool has_votes = is_from_picture(sighting->first),
         is_other =
             has_votes != map->has_votes || (has_votes ? pixel_votes_disagree(map, sighting)
                                                       : shows_other_tiles(map, layers, layer)),
         done = !is_other || close_map(maps, map);
    map->has_votes = has_votes;
    map->scrolls = sighting->first->motion == CLASS_TERRAIN;
    map->vbls = min_int(map->vbls + vbls, LEAST_VBLS);
    map->view = (Point){layers->scene->width, layers->scene->height};
    for (const Quad *quad = sighting->first; done && quad <= sighting->last; quad++)
        done = layer_of(layers, quad) != layer || is_from_picture(quad) != has_votes ||
               note_shown(map, quad, maps->frame, vbls);
    for (const Quad *quad = sighting->first; done && !has_votes && quad <= sighting->last; quad++) {
        Cell *cell = layer_of(layers, quad) == layer ? cell_at(map, quad->home, quad->image) : NULL;
        if (cell && cell->frame == maps->frame)
            settle(map, cell);
    }
    return done && (!has_votes || pixel_votes_add(map, sighting, vbls)) &&
           judge_palette(map, log, layers->scene, layers->used[layer]);
}

// Layers that have come to rest make one screen together.
static bool is_at_rest(Maps *maps, const Layers *layers, int vbls) {
    uint64_t cameras = 0;
    for (int layer = 0; layer < STILL_LAYER; layer++) {
        const Quad *first = layers->sightings[layer].first;
        if (first)
            cameras =
                key_vary(cameras, point_bits(point_subtract(first->home, quad_corner(first))));
    }
    maps->vbls_at_rest =
        min_int(vbls + (cameras == maps->cameras ? maps->vbls_at_rest : 0), REST_VBLS);
    maps->cameras = cameras;
    return maps->vbls_at_rest == REST_VBLS;
}

bool maps_add_frame(Maps *maps, const PaletteLog *log, const Frame *frame, int vbls) {
    const Scene scene = blanks_add(&maps->blanks, &frame->scene);
    Layers layers = {&scene};
    bool done = !sort_layers(&layers, &maps->foremost) || foremost_find(&maps->foremost, &scene);
    layers.sightings[STILL_LAYER].takes_all = is_at_rest(maps, &layers, vbls);
    maps->frame++;
    for (int layer = 0; done && layer < LAYERS; layer++)
        done = !layers.sightings[layer].first || add_layer(maps, log, &layers, layer, vbls);
    return done;
}

static int largest_first(const void *left, const void *right) {
    const Map *a = left, *b = right;
    int steps[] = {a->rank - b->rank, BUFFER_COUNT(b->cells, Cell) - BUFFER_COUNT(a->cells, Cell),
                   b->details - a->details, a->number - b->number};
    for (int i = 0; i < COUNT_OF(steps); i++)
        if (steps[i])
            return steps[i];
    return 0;
}

bool maps_finish(Maps *maps) {
    for (int layer = 0; layer < LAYERS; layer++)
        if (!close_map(maps, &maps->open[layer]))
            return false;
    if (maps->closed.size)
        qsort(maps->closed.bytes, BUFFER_COUNT(maps->closed, Map), sizeof(Map), largest_first);
    return true;
}

void maps_free(Maps *maps) {
    for (int layer = 0; layer < LAYERS; layer++)
        free_map(&maps->open[layer]);
    EACH(Map, map, maps->closed) {
        free_map(map);
    }
    buffer_free(&maps->closed);
    blanks_free(&maps->blanks);
    foremost_free(&maps->foremost);
}
