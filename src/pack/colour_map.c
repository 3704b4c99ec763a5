#include "pack/colour_map.h"

#include "art/colour.h"
#include "art/shelf.h"
#include "pack/recolour.h"

enum { LEAST_SEEN = 16 };

// That of the colour, or the free one that it would take.
static int slot_of(const ColourMap *map, Colour from) {
    unsigned slot = from * 0x9e3779b1u >> 23;
    while (map->slots[slot].from && map->slots[slot].from != from)
        slot = (slot + 1) % COLOUR_MAP_SLOTS;
    return (int)slot;
}

void colour_map_vote(ColourMap *map, Colour from, Colour to) {
    typeof(*map->slots) *slot = &map->slots[slot_of(map, from)];
    if (!slot->from && map->count == COLOUR_MAP_SLOTS * 3 / 4)
        return;
    map->count += !slot->from;
    slot->from = from;
    slot->to = slot->lead ? slot->to : to;
    slot->lead += slot->to == to ? 1 : -1;
    slot->seen++;
}

static bool is_shared(const ColourMap *map, int own) {
    for (int i = 0; i < COLOUR_MAP_SLOTS; i++)
        if (i != own && map->slots[i].from && map->slots[i].to == map->slots[own].to)
            return true;
    return false;
}

static int loss_of(const ColourRange *before, const ColourRange *after) {
    int contrast = colour_range_width(before);
    return contrast > 0 ? max_int(MIX_WHOLE - MIX_WHOLE * colour_range_width(after) / contrast, 0)
                        : 0;
}

void colour_map_settle(ColourMap *map) {
    ColourRange before = COLOUR_RANGE_EMPTY, after = before;
    int changed = 0;
    for (typeof(*map->slots) *slot = map->slots; slot < map->slots + COLOUR_MAP_SLOTS; slot++) {
        if (!slot->from)
            continue;
        slot->to = 2 * slot->lead > slot->seen ? slot->to : slot->from;
        changed += slot->to != slot->from;
        colour_range_add(&before, slot->from);
        colour_range_add(&after, slot->to);
    }
    bool is_whole = 2 * changed > map->count;
    for (int i = 0; changed && i < COLOUR_MAP_SLOTS; i++) {
        typeof(*map->slots) *slot = &map->slots[i];
        if (slot->to != slot->from && !is_whole && (slot->seen < LEAST_SEEN || is_shared(map, i)))
            slot->lead = 0;
        else if (slot->to != slot->from)
            map->key = key_vary(map->key ^ slot->from, slot->to);
    }
    for (int i = 0; i < COLOUR_MAP_SLOTS; i++)
        map->slots[i].to = map->slots[i].lead ? map->slots[i].to : map->slots[i].from;
    map->loss = is_whole ? loss_of(&before, &after) : 0;
}

Colour colour_map_get(const ColourMap *map, Colour from) {
    Colour to = map && map->key && from ? map->slots[slot_of(map, from)].to : 0;
    return to ? to : from;
}

const Image *colour_map_restore(const ColourMap *map, const Part *parts, int count,
                                const Image *image, int margin) {
    Colour *colours = malloc(image_byte_size(image));
    for (int i = 0; colours && i < image->width * image->height; i++) {
        Colour shown = colours[i] = image_colours(image)[i];
        for (const Part *part = parts; part < parts + count; part++) {
            Colour known = part_value(part, i % image->width - margin, i / image->width - margin);
            colours[i] = colour_map_get(map, known) == shown ? known : colours[i];
        }
    }
    const Image *restored =
        colours ? image_create(IMAGE_DIRECT, image->width, image->height, colours) : NULL;
    free(colours);
    return restored;
}

// Gives each pair of colours an index. Past the last, a pair takes that one.
static const Image *index_pairs(const Image *restored, const Image *shown, Colour *from,
                                Colour *to) {
    int area = shown->width * shown->height, count = 0;
    uint8_t *indices = malloc(area);
    for (int i = 0; indices && i < area; i++) {
        Colour old = image_colours(restored)[i], now = image_colours(shown)[i];
        int index = 0;
        while (index < count && (from[index] != old || to[index] != now))
            index++;
        if (now && index == count && count < IMAGE_CLEAR) {
            from[count] = old;
            to[count++] = now;
        }
        indices[i] = (uint8_t)(now ? min_int(index, IMAGE_CLEAR - 1) : IMAGE_CLEAR);
    }
    const Image *indexed =
        indices ? image_create(IMAGE_INDEXED, shown->width, shown->height, indices) : NULL;
    free(indices);
    return indexed;
}

int colour_loss_between(const Image *original, const Image *shown) {
    ColourRange before = COLOUR_RANGE_EMPTY, after = before;
    int drift = 0;
    for (int i = 0; i < shown->width * shown->height; i++) {
        Colour from = image_colours(original)[i], to = image_colours(shown)[i];
        if (!to)
            continue;
        colour_range_add(&before, from);
        colour_range_add(&after, to);
        drift |= colour_drift(from, to);
    }
    return drift == DRIFT_BOTH_WAYS ? 0 : loss_of(&before, &after);
}

const Image *colour_map_apply(const Paint *paint, const Image *restored, const Image *shown,
                              int loss) {
    Colour from[IMAGE_CLEAR] = {0}, to[IMAGE_CLEAR] = {0};
    const Image *indexed = index_pairs(restored, shown, from, to),
                *original = indexed ? layout_original(&paint->layout, indexed) : NULL,
                *mixes = original ? recolour_analyse(paint->art, original, from) : NULL,
                *art = mixes ? recolour_apply(paint->art, mixes, from, to, MIX_WHOLE - loss) : NULL;
    image_release(indexed);
    image_release(original);
    image_release(mixes);
    return art;
}
