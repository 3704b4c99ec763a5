#include "pack/derived.h"

#include "base/numbers.h"
#include "pack/composite.h"
#include "pack/loader.h"

#include <string.h>
#include <xxhash.h>

enum {
    BUDGET = 48 << 20,
    SCENES_KEPT = 4,
    SETTLING_SCENES = 8,
    LARGEST_ART = 1 << 23, // pixels
};

typedef struct {
    ShelfItem item;
    uint64_t round; // the last in which it was wanted
    uint64_t stamp; // of all that it was made from
    // Colours that it took from the scene, which may have been in a fade.
    uint64_t borrowed[4], made_in, last_seen;
    int steady_scenes;
    const Image *art; // NULL if no paint fits
    int colour_count;
    Colour palette[];
} Entry;

static uint64_t image_key_of(const Quad *quad) {
    return key_vary(key_vary(quad->image->key, quad->context ? quad->context->key : 0),
                    quad->palette);
}

static uint64_t place_key_of(const Quad *quad) {
    return key_vary(key_vary(image_key_of(quad), point_bits(quad->home)),
                    (uint64_t)scenery_layer(quad) << 16 | quad->flags);
}

static uint64_t box_key_of(const Quad *quad) {
    Box box = quad_box(quad, 1);
    return key_vary(point_bits((Point){box.left, box.top}),
                    point_bits((Point){quad->image->width, quad->image->height}));
}

static void discard(Derived *derived, Entry *entry) {
    shelf_remove(&derived->shelf, &entry->item);
    image_release(entry->art);
    free(entry);
}

static bool read_entry(Derived *derived, uint64_t key, Paint *paint) {
    const Entry *entry = shelf_use(&derived->shelf, key);
    if (!entry || !entry->art)
        return false;
    paint->art = image_retain(entry->art);
    paint->enlarged = true;
    paint->layout = (Layout){0};
    paint->colour_count = entry->colour_count;
    memcpy(paint->palette, entry->palette, sizeof(Colour) * entry->colour_count);
    return true;
}

static bool find_paint(PackSet *set, const Scene *scene, const Quad *quad, Paint *paint, Job *own) {
    Derived *derived = &set->derived;
    *own = pack_set_choose(set, scene, quad->image, quad->context);
    if (scenery_layer(quad) != NO_SCENERY && read_entry(derived, place_key_of(quad), paint))
        return true;
    return job_strength(*own) ? slot_paint(own->slot, paint)
                              : read_entry(derived, image_key_of(quad), paint);
}

// What the tools made of a whole still screen would hide the paint on the things in it.
bool derived_find(PackSet *set, const Scene *scene, const Quad *quad, Paint *paint) {
    Job own;
    return find_paint(set, scene, quad, paint, &own) ||
           (own.slot && !(quad->flags & QUAD_PACK_ONLY && set->derived.has_paint) &&
            slot_paint(own.slot, paint));
}

typedef struct {
    MapSheet sheet;
    bool is_map;
} Painted;

// With the lock, which the indexing itself does without.
static void list_paint(PackSet *set, Buffer *list) {
    set->derived.has_conditions = false;
    for (int number = 0; number < set->options.count; number++) {
        const Layer *layer = set->layers[number];
        for (const Slot *slot = layer->slots; slot < layer->slots + layer->pack->entry_count;
             slot++) {
            const PackEntry *entry = slot->entry;
            set->derived.has_conditions |= entry->when != NULL;
            const Image *original = key_map_get(&layer->originals, entry->key);
            Painted painted = {{original, map_in_set(entry, number), entry->corner}, entry->map};
            if (original &&
                (slot->authorship != MADE_BY_TOOLS ||
                 (entry->map && pack_has_layer_on(layer->pack, entry))) &&
                !entry->context && buffer_append(list, &painted, sizeof painted))
                image_retain(original);
        }
    }
}

static bool index_paint(Derived *derived, Buffer *list) {
    map_index_free(&derived->maps);
    part_index_free(&derived->parts);
    places_free(&derived->places);
    bool done = !list->failed;
    EACH(Painted, painted, *list) {
        done = done && (painted->is_map ? map_index_add(&derived->maps, painted->sheet)
                                        : part_index_add(&derived->parts, painted->sheet.original));
        image_release(painted->sheet.original);
    }
    return done;
}

bool derived_begin_scene(PackSet *set, const Scene *scene) {
    Derived *derived = &set->derived;
    Buffer list = {0};
    pthread_mutex_lock(&set->lock);
    bool is_stale = derived->edition != set->edition;
    derived->edition = set->edition;
    derived->round++;
    if (is_stale) {
        list_paint(set, &list);
        derived->has_paint = list.size;
    }
    for (Entry *oldest; (oldest = (Entry *)derived->shelf.oldest) &&
                        (is_stale || (derived->shelf.bytes > BUDGET &&
                                      oldest->round + SCENES_KEPT < derived->round));)
        discard(derived, oldest);
    pthread_mutex_unlock(&set->lock);
    bool done = !is_stale || index_paint(derived, &list);
    buffer_free(&list);
    const char *conditions = scene->conditions && derived->has_conditions ? scene->conditions : "";
    derived->conditions = key_vary(XXH3_64bits(conditions, strlen(conditions)), 0);
    key_map_clear(&derived->painted_boxes);
    return done &&
           (!derived->maps.sheets.size || places_follow(&derived->places, &derived->maps, scene));
}

static uint64_t hash_borrowed(const uint64_t borrowed[4], const Scene *scene, const Quad *quad) {
    uint64_t hash = 0;
    for (int word = 0; word < 4; word++)
        for (uint64_t left = borrowed[word]; left; left &= left - 1)
            hash = key_vary(hash, scene_colour(scene, quad, 64 * word + __builtin_ctzll(left)));
    return hash;
}

// Within one scene, the first quad that wants an entry decides.
static bool is_fresh(PackSet *set, uint64_t key, uint64_t stamp, const Scene *scene,
                     const Quad *quad) {
    Derived *derived = &set->derived;
    pthread_mutex_lock(&set->lock);
    Entry *entry = shelf_use(&derived->shelf, key);
    bool fresh = entry && entry->round == derived->round;
    if (entry && !fresh) {
        uint64_t colours = hash_borrowed(entry->borrowed, scene, quad);
        entry->steady_scenes =
            colours == entry->last_seen ? min_int(entry->steady_scenes + 1, SETTLING_SCENES) : 0;
        entry->last_seen = colours;
        entry->round = derived->round;
        fresh = entry->stamp == stamp &&
                (colours == entry->made_in || entry->steady_scenes < SETTLING_SCENES);
    }
    pthread_mutex_unlock(&set->lock);
    return fresh;
}

// One thing to derive.
typedef struct {
    const Scene *scene;
    const Quad *quad;
    uint64_t key, stamp;
    Parts parts;
    Paint paints[MOST_PARTS];
    int fetched;
} Order;

// A part whose art is bad is left out. One whose art has not arrived spoils the stamp, so that the
// next scene tries again.
static void fetch_paints(PackSet *set, Order *order) {
    Parts *parts = &order->parts;
    pthread_mutex_lock(&set->lock);
    for (int i = order->fetched; i < parts->count; i++) {
        Job job = pack_set_fetch(set, order->scene, parts->all[i].original, NULL);
        if (job.slot && slot_is_pending(job.slot))
            order->stamp = 0;
        else if (job_strength(job) && slot_paint(job.slot, &order->paints[order->fetched]))
            parts->all[order->fetched++] = parts->all[i];
    }
    parts->count = order->fetched;
    pthread_mutex_unlock(&set->lock);
}

static bool fill_order(PackSet *set, Order *order) {
    Derived *derived = &set->derived;
    Paint paint;
    uint64_t borrowed[4] = {0};
    paint.art = NULL;
    paint.colour_count = 0;
    fetch_paints(set, order);
    if (order->fetched && !derived->masks)
        derived->masks = cut_masks_create(set->options.scale);
    bool done =
        !order->fetched ||
        (derived->masks && composite_make(&(CompositeJob){order->scene, order->quad, &order->parts,
                                                          order->paints, derived->masks},
                                          &paint, borrowed));
    for (int i = 0; i < order->fetched; i++)
        image_release(order->paints[i].art);
    size_t size = sizeof(Entry) + sizeof(Colour) * paint.colour_count;
    Entry *entry = done ? malloc(size) : NULL;
    if (entry) {
        *entry = (Entry){{order->key, size + (paint.art ? image_byte_size(paint.art) : 0)},
                         derived->round,
                         order->stamp,
                         .made_in = hash_borrowed(borrowed, order->scene, order->quad),
                         .art = paint.art,
                         .colour_count = paint.colour_count};
        memcpy(entry->borrowed, borrowed, sizeof borrowed);
        memcpy(entry->palette, paint.palette, sizeof(Colour) * paint.colour_count);
        pthread_mutex_lock(&set->lock);
        Entry *old = shelf_use(&derived->shelf, order->key);
        if (old)
            discard(derived, old);
        done = shelf_add(&derived->shelf, &entry->item);
        pthread_mutex_unlock(&set->lock);
    }
    if (entry && done)
        return true;
    image_release(paint.art);
    free(entry);
    return false;
}

// A tile's own paint wins where it outranks the map's, and where the game has put it in the place
// of another. But a plain one that was cut from an imported map is a piece of some other place.
static bool tile_wins(PackSet *set, const Order *order, Job own) {
    const Image *image = order->quad->image;
    bool is_in_place = order->parts.count > 1 || part_explains(&order->parts.all[0], image);
    return job_strength(own) > job_strength(pack_set_choose(set, order->scene,
                                                            order->parts.all[0].original, NULL)) ||
           (job_strength(own) && !is_in_place &&
            (own.slot->authorship == MADE_BY_ARTIST || !image_is_plain(image)));
}

static bool derive_from_map(PackSet *set, Order *order) {
    Derived *derived = &set->derived;
    const Quad *quad = order->quad;
    int layer = scenery_layer(quad), map = derived->places.layers[layer].map;
    Point corner = point_add(quad->home, derived->places.layers[layer].shift);
    order->key = place_key_of(quad);
    order->stamp = key_vary(order->stamp ^ map, map ? point_bits(corner) : 0);
    if (is_fresh(set, order->key, order->stamp, order->scene, quad))
        return true;
    Box box = {corner.x, corner.y, corner.x + quad->image->width, corner.y + quad->image->height};
    Parts *parts = &order->parts;
    EACH(MapSheet, sheet, derived->maps.sheets) {
        if (sheet->map != map || !boxes_overlap(map_sheet_box(sheet), box) ||
            parts->count == MOST_PARTS)
            continue;
        Part part = part_under(sheet->original, point_subtract(corner, sheet->corner), quad->image,
                               quad->flags);
        bool is_all = part_explains(&part, quad->image);
        part.is_map = true;
        parts->count *= !is_all;
        parts->all[parts->count++] = part;
        if (is_all)
            break;
    }
    pthread_mutex_lock(&set->lock);
    if (parts->count &&
        tile_wins(set, order, pack_set_choose(set, order->scene, quad->image, quad->context)))
        parts->count = 0;
    pthread_mutex_unlock(&set->lock);
    if (parts->count && !part_explains(&parts->all[0], quad->image))
        part_index_find(&derived->parts, quad->image, parts);
    return fill_order(set, order);
}

// Machines draw a part of a thing again where it is in front of another.
static bool take_from_beneath(PackSet *set, Order *order) {
    const Quad *quad = order->quad,
               *beneath = quad->image->opaque
                              ? NULL
                              : key_map_get(&set->derived.painted_boxes, box_key_of(quad));
    if (!beneath)
        return false;
    Part part = part_under(beneath->image, (Point){0}, quad->image, quad->flags ^ beneath->flags);
    if (!part_explains(&part, quad->image))
        return false;
    pthread_mutex_lock(&set->lock);
    order->fetched = find_paint(set, order->scene, beneath, &order->paints[0], &(Job){0});
    pthread_mutex_unlock(&set->lock);
    order->parts.all[0] = part;
    order->parts.count = order->fetched;
    return order->fetched;
}

static bool derive_from_parts(PackSet *set, Order *order) {
    order->key = image_key_of(order->quad);
    order->parts.count = order->fetched = 0;
    bool is_copy = take_from_beneath(set, order);
    order->stamp = key_vary(order->stamp, is_copy ? order->paints[0].art->key : 0);
    if (is_fresh(set, order->key, order->stamp, order->scene, order->quad)) {
        image_release(is_copy ? order->paints[0].art : NULL);
        return true;
    }
    if (!is_copy)
        part_index_find(&set->derived.parts, order->quad->image, &order->parts);
    return fill_order(set, order);
}

static bool has_paint(PackSet *set, const Scene *scene, const Quad *quad, bool *is_derived) {
    Paint paint;
    Job own;
    pthread_mutex_lock(&set->lock);
    bool found = find_paint(set, scene, quad, &paint, &own);
    Entry *placed = scenery_layer(quad) == NO_SCENERY
                        ? NULL
                        : shelf_use(&set->derived.shelf, place_key_of(quad));
    *is_derived = !job_strength(own) && !(placed && placed->art);
    pthread_mutex_unlock(&set->lock);
    if (found)
        image_release(paint.art);
    return found;
}

bool derived_make(PackSet *set, const Scene *scene, const Quad *quad) {
    Derived *derived = &set->derived;
    const Image *image = quad->image;
    int64_t scale = set->options.scale;
    if (quad->flags & (QUAD_ADDITION | QUAD_PACK_ONLY) ||
        scale * scale * image->width * image->height > LARGEST_ART ||
        scale * max_int(image->width, image->height) > IMAGE_MAX_SIDE)
        return true;
    uint64_t stamp = derived->conditions, box = box_key_of(quad);
    Order order; // too large to be cleared for each quad
    order.scene = scene;
    order.quad = quad;
    order.stamp = stamp;
    order.parts.count = order.fetched = 0;
    if (derived->maps.sheets.size && scenery_layer(quad) != NO_SCENERY &&
        !derive_from_map(set, &order))
        return false;
    bool is_derived, is_painted = has_paint(set, scene, quad, &is_derived);
    if (is_derived) {
        order.stamp = stamp;
        if (!derive_from_parts(set, &order))
            return false;
        is_painted = has_paint(set, scene, quad, &is_derived);
    }
    return !is_painted || key_map_get(&derived->painted_boxes, box) ||
           key_map_put(&derived->painted_boxes, box, (void *)quad);
}

void derived_free(Derived *derived) {
    while (derived->shelf.oldest)
        discard(derived, (Entry *)derived->shelf.oldest);
    shelf_free(&derived->shelf);
    map_index_free(&derived->maps);
    part_index_free(&derived->parts);
    places_free(&derived->places);
    key_map_free(&derived->painted_boxes);
    free(derived->masks);
}
