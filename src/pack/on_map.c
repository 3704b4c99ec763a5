#include "pack/on_map.h"

#include "pack/map_parts.h"

static uint64_t hash_parts(uint64_t hash, const Parts *parts) {
    for (const Part *part = parts->all; part < parts->all + parts->count; part++)
        hash = key_vary(hash ^ part->original->key, point_bits(part->corner) + part->flips);
    return hash;
}

// Of where the quad lies on the maps of all layers. 0 if none is on one.
static uint64_t hash_other_places(const Places *places, const Quad *quad) {
    uint64_t hash = 0;
    for (const SceneryLayer *layer = places->layers; layer < places->layers + SCENERY_LAYERS;
         layer++)
        for (int i = 0; layer->shown && layer->is_from_picture && i < PLACES_OF_A_LAYER; i++)
            if (layer->places[i].map)
                hash = key_vary(hash + layer->places[i].map,
                                point_bits(point_add(quad_corner(quad),
                                                     place_corner(layer, &layer->places[i]))));
    return hash;
}

// A tile's own paint wins where it outranks the map's or has conditions, and where the game has put
// it in the place of another. But a plain one that was cut from an imported map is a piece of some
// other place.
static bool tile_wins(PackSet *set, const Assembly *assembly, const Parts *parts, Job own) {
    const Image *image = assembly->quad->image;
    if (!job_strength(own) || !parts->count)
        return job_strength(own);
    pthread_mutex_lock(&set->lock);
    Job map = pack_set_choose(set, &assembly->occasion, parts->all[0].original, NULL);
    bool is_in_place = parts->count > 1 || part_explains(&parts->all[0], image),
         wins = job_strength(own) + own.has_conditions > job_strength(map) ||
                (!is_in_place && (own.authorship == MADE_BY_ARTIST || !image_is_plain(image)));
    pthread_mutex_unlock(&set->lock);
    return wins;
}

// `parts` has those in place.
static void complete_parts(const Derived *derived, const Quad *quad, const Parts *standing,
                           Parts *parts) {
    const PaintIndex *index = &derived->index;
    bool is_whole = parts->count && part_explains(&parts->all[0], quad->image);
    if (!is_whole && is_from_picture(quad))
        map_parts_of_others(&index->maps, &derived->places, quad, parts);
    if (!is_whole)
        map_parts_borrow(&index->maps, &derived->places, quad, parts);
    for (int i = 0; i < standing->count && parts->count < MOST_PARTS; i++)
        parts->all[parts->count++] = standing->all[i];
    if (!is_whole && parts->count)
        part_index_find(&index->parts, quad->image, parts);
}

// The quad as it was when the map was dumped. Release its two images.
static bool restore_colours(const ColourMap *colours, const Parts *parts, Quad *quad) {
    const Image *context = quad->context;
    if (!colours->key || quad->image->format != IMAGE_DIRECT) {
        image_retain(context);
        return image_retain(quad->image);
    }
    quad->image = colour_map_restore(colours, parts->all, parts->count, quad->image, 0);
    quad->context = context ? colour_map_restore(colours, parts->all, parts->count, context,
                                                 QUAD_CONTEXT_MARGIN)
                            : NULL;
    return quad->image && (quad->context || !context);
}

static void seek(PackSet *set, const Assembly *assembly, Job own, const Parts *standing,
                 Parts *parts, Derivation *derivation) {
    derivation->is_in_place = parts->count && part_explains(&parts->all[0], assembly->quad->image);
    if (tile_wins(set, assembly, parts, own))
        parts->count = 0;
    else
        complete_parts(&set->derived, assembly->quad, standing, parts);
    if (hash_parts(0, parts) == hash_parts(0, &derivation->parts))
        return;
    derivation->made = 0;
    pthread_mutex_lock(&set->lock);
    derivation_set_parts(derivation, parts);
    pthread_mutex_unlock(&set->lock);
}

static bool derive(PackSet *set, Assembly assembly, Job own, const Parts *standing, bool is_stale,
                   Derivation *derivation) {
    const Derived *derived = &set->derived;
    const ColourMap *colours =
        &derived->places.layers[scenery_layer(assembly.quad)].places->colours;
    Parts parts = {0};
    Quad restored = *assembly.quad;
    if (is_stale || colours->key)
        map_parts_in_place(&derived->index.maps, &derived->places, &restored, &parts);
    bool done = restore_colours(colours, &parts, &restored);
    if (done && (restored.image->key != assembly.quad->image->key || colours->loss)) {
        assembly.shown = restored.image->format == IMAGE_DIRECT ? assembly.quad->image : NULL;
        assembly.loss = colours->loss;
    }
    assembly.quad = &restored;
    uint64_t tint = done && assembly.shown ? key_vary(restored.image->key, assembly.loss) : 0;
    derivation->made *= tint == derivation->tint;
    derivation->tint = tint;
    if (done && is_stale)
        seek(set, &assembly, own, standing, &parts, derivation);
    done = done && assembly_update(set, &assembly, derivation);
    image_release(restored.image);
    image_release(restored.context);
    return done;
}

bool on_map_derive(PackSet *set, const Assembly *assembly, Job own, Derivation **derivation) {
    Derived *derived = &set->derived;
    const Quad *quad = assembly->quad;
    const Place *place = derived->places.layers[scenery_layer(quad)].places;
    Parts standing;
    standing.count = 0;
    standing_add_parts(&derived->standing, quad, derived->index.reach, &standing);
    uint64_t others = is_from_picture(quad) ? hash_other_places(&derived->places, quad) : 0;
    *derivation = NULL;
    if (!place->map && !standing.count && !others)
        return true;
    pthread_mutex_lock(&set->lock);
    Derivation *wanted = derivations_want(&derived->shelf, derivation_key_of_spot(quad));
    pthread_mutex_unlock(&set->lock);
    if (!wanted)
        return false;
    uint64_t here = hash_parts(key_vary(place->colours.key + place->map + (uintptr_t)own.slot,
                                        point_bits(point_add(quad->home, place->shift))),
                               &standing);
    uint64_t among = key_vary(here + 1, others);
    bool is_stale = wanted->sought != (wanted->is_in_place ? here : among);
    wanted->round = derived->round;
    if (!derive(set, *assembly, own, &standing, is_stale, wanted))
        return false;
    wanted->sought = wanted->is_in_place ? here : among;
    *derivation = wanted;
    return true;
}
