#include "pack/places.h"

#include "art/shelf.h"

#include <wchar.h>

enum {
    LEAST_AGREED = 24,
    LEAST_SECOND = 200, // details, for a second map or one in other colours
    CLOSE_FIT = 16,     // with at most one detail in so many amiss, no better place is looked for
    REST = 16,
};

static bool draw_layer(SceneryLayer *layer, const Scene *scene, int number) {
    if (!values_clear(&layer->values, scene->width, scene->height))
        return false;
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        if (scenery_layer(quad) != number)
            continue;
        values_add(&layer->values, quad->image, quad_corner(quad), quad->flags, quad->clip);
        layer->camera = point_subtract(quad->home, quad_corner(quad));
    }
    layer->is_solid =
        !wmemchr((const wchar_t *)layer->values.pixels, 0, (size_t)scene->width * scene->height);
    return true;
}

static bool is_sure(Location found, int details, int least) {
    return found.agreed >= least && found.agreed >= 2 * found.differing &&
           3 * found.agreed >= details;
}

// Changed colours are learnt only where they make it fit better.
static Location compare_in_any_colours(const MapIndex *index, const Bitmap *values,
                                       Location location, ColourMap *colours) {
    Location recoloured = location;
    colours->key = colours->loss = 0;
    map_index_compare(index, values, NULL, &location);
    if (location.differing <= LEAST_AGREED ||
        !map_index_learn_colours(index, values, location, colours))
        return location;
    map_index_compare(index, values, colours, &recoloured);
    if (location_merit(recoloured) > location_merit(location) &&
        recoloured.agreed >= 2 * recoloured.differing)
        return recoloured;
    colours->key = colours->loss = 0;
    return location;
}

// A picture that is much as it was would be searched in vain again.
static bool is_worth_a_search(Place *place, int details, bool is_urgent) {
    if (!is_urgent && place->rest-- > 0 && 8 * abs(details - place->details) <= details)
        return false;
    place->rest = REST;
    place->details = details;
    return true;
}

// It takes more to find a map than to stay on one, which may run out or be a plain sky for a while.
static Location choose(const MapIndex *index, const Bitmap *values, Location last, Place *place,
                       int least) {
    int details = count_details(values);
    bool had_map = last.map;
    last = compare_in_any_colours(index, values, last, &place->colours);
    if (location_merit(last) < 0)
        last = (Location){0};
    bool is_poor = 2 * last.agreed < details;
    if (details < least || (last.map && details - location_merit(last) <= details / CLOSE_FIT) ||
        !is_worth_a_search(place, details,
                           is_poor && (least == LEAST_AGREED || (had_map && !last.map))))
        return last;
    Location found = map_index_locate(index, values);
    if (is_sure(found, details, least) && location_merit(found) > location_merit(last))
        return compare_in_any_colours(index, values, found, &place->colours);
    if (!is_poor || !(found = map_index_locate_pattern(index, values)).map)
        return last;
    ColourMap colours;
    found = compare_in_any_colours(index, values, found, &colours);
    if (!is_sure(found, details, LEAST_SECOND) || location_merit(found) <= location_merit(last))
        return last;
    place->colours = colours;
    return found;
}

static Location follow(const MapIndex *index, const SceneryLayer *layer, const Bitmap *values,
                       Place *place, int least) {
    Location location =
        choose(index, values, (Location){place->map, place_corner(layer, place)}, place, least);
    place->map = location.map;
    place->agreed = location.agreed;
    place->shift = point_subtract(location.corner, layer->camera);
    return location;
}

static bool follow_layer(Places *places, const MapIndex *index, SceneryLayer *layer) {
    Place *first = &layer->places[0], *second = &layer->places[1];
    Location location = follow(index, layer, &layer->values, first, LEAST_AGREED);
    if (!location.map || !layer->is_from_picture || !index->has_several) {
        second->map = 0;
        return true;
    }
    if (!bitmap_duplicate(&places->rest, &layer->values, &(Error){0}))
        return false;
    map_index_erase(index, &places->rest, &first->colours, location);
    if (follow(index, layer, &places->rest, second, LEAST_SECOND).agreed < LEAST_AGREED ||
        second->map == first->map)
        second->map = 0;
    return true;
}

// A layer that shows too little to tell where it is gives way to another on the same map.
static void drop_if_outdone(const Places *places, Place *place) {
    for (const SceneryLayer *other = places->layers;
         place->map && place->agreed < LEAST_AGREED && other < places->layers + SCENERY_LAYERS;
         other++)
        if (other->shown && other->places->map == place->map &&
            other->places->agreed >= LEAST_AGREED)
            place->map = 0;
}

bool places_follow(Places *places, const MapIndex *index, const Scene *scene) {
    uint64_t shown[SCENERY_LAYERS] = {0};
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        int number = scenery_layer(quad);
        if (number == NO_SCENERY)
            continue;
        shown[number] = key_vary(shown[number] ^ quad->image->key,
                                 point_bits(quad->home) ^ point_bits(quad_corner(quad)) << 16);
        places->layers[number].is_from_picture = is_from_picture(quad);
    }
    for (int number = 0; number < SCENERY_LAYERS; number++) {
        SceneryLayer *layer = &places->layers[number];
        layer->has_changed = shown[number] != layer->shown;
        layer->shown = shown[number];
        if (layer->shown && layer->has_changed && (index->sheets.size || layer->is_from_picture) &&
            (!draw_layer(layer, scene, number) ||
             (index->sheets.size && !follow_layer(places, index, layer))))
            return false;
    }
    for (SceneryLayer *layer = places->layers; layer < places->layers + SCENERY_LAYERS; layer++)
        if (layer->is_from_picture)
            drop_if_outdone(places, layer->places);
    return true;
}

void places_free(Places *places) {
    for (int number = 0; number < SCENERY_LAYERS; number++)
        bitmap_free(&places->layers[number].values);
    bitmap_free(&places->rest);
    memset(places, 0, sizeof *places);
}
