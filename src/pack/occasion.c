#include "pack/occasion.h"

#include <string.h>

static bool lies_within(Box place, Box box, Point corner) {
    Point middle =
        point_add(corner, (Point){(box.left + box.right) / 2, (box.top + box.bottom) / 2});
    return box_encloses(place, (Box){middle.x, middle.y, middle.x + 1, middle.y + 1});
}

static bool is_in_place(const Occasion *occasion, const When *when, int pack) {
    if (!when->map)
        return lies_within(when->place, occasion->box, (Point){0});
    for (const SceneryLayer *layer = occasion->places->layers;
         layer < occasion->places->layers + SCENERY_LAYERS; layer++)
        for (int i = 0; layer->shown && i < PLACES_OF_A_LAYER; i++)
            if (layer->places[i].map == map_in_set(when->map, pack))
                return lies_within(when->place, occasion->box,
                                   place_corner(layer, &layer->places[i]));
    return false;
}

// Nothing is near itself.
static bool has_neighbour(const Occasion *occasion, const When *when) {
    Box reach = box_grown(occasion->box, when->within + 1, when->within + 1);
    EACH(Neighbour, neighbour, *occasion->neighbours) {
        for (int i = 0; i < when->near_count; i++)
            if (neighbour->key == when->near[i] && boxes_overlap(reach, neighbour->box) &&
                memcmp(&neighbour->box, &occasion->box, sizeof(Box)) != 0)
                return true;
    }
    return false;
}

bool occasion_fits(const Occasion *occasion, const When *when, int layer) {
    return when_holds_in(when, occasion->conditions) &&
           (!when_is_local(when) ||
            (occasion->places && (!when->has_place || is_in_place(occasion, when, layer)) &&
             (!when->near_count || has_neighbour(occasion, when))));
}
