#include "pack/standing.h"

#include "art/shelf.h"
#include "base/numbers.h"

enum { MOST_FIGURES = 128 };

static Box box_of(const StandingFigure *figure) {
    return part_box(&figure->part);
}

static int merit_of(const StandingFigure *figure, const Places *places) {
    const SceneryLayer *layer = &places->layers[figure->layer];
    Part part = part_moved(figure->part, layer->camera);
    return layer->shown ? part_merit_in(&part, &layer->values) : 0;
}

static void drop_those_gone(Standing *standing, const Places *places) {
    StandingFigure *kept = BUFFER_ITEMS(standing->figures, StandingFigure);
    size_t count = 0;
    EACH(StandingFigure, figure, standing->figures) {
        if (!places->layers[figure->layer].has_changed || merit_of(figure, places))
            kept[count++] = *figure;
    }
    standing->figures.size = count * sizeof *kept;
}

static int area_of(Box box) {
    return box_is_empty(box) ? 0 : (box.right - box.left) * (box.bottom - box.top);
}

// Two poses of one figure are much alike, and the better takes the place.
static void enter(Standing *standing, const Places *places, StandingFigure figure) {
    int merit = merit_of(&figure, places);
    if (!merit)
        return;
    EACH(StandingFigure, other, standing->figures) {
        if (other->layer != figure.layer ||
            3 * area_of(box_intersection(box_of(other), box_of(&figure))) <
                2 * min_int(area_of(box_of(other)), area_of(box_of(&figure))))
            continue;
        if (merit > merit_of(other, places))
            *other = figure;
        return;
    }
    if (BUFFER_COUNT(standing->figures, StandingFigure) < MOST_FIGURES)
        buffer_append(&standing->figures, &figure, sizeof figure);
}

static void search(Standing *standing, const PartIndex *index, const Places *places,
                   const Quad *quad) {
    Part guessed[PART_GUESSES];
    int margin = quad->context ? QUAD_CONTEXT_MARGIN : 0;
    for (int i = 0, count = part_index_guess(index, margin ? quad->context : quad->image, guessed);
         i < count; i++)
        if (!guessed[i].original->opaque)
            enter(standing, places,
                  (StandingFigure){
                      part_moved(guessed[i], (Point){margin - quad->home.x, margin - quad->home.y}),
                      scenery_layer(quad)});
}

bool standing_follow(Standing *standing, const PartIndex *index, const Places *places,
                     const Scene *scene) {
    KeyMap last = standing->searched[0], *now = &standing->searched[0];
    *now = standing->searched[1];
    standing->searched[1] = last;
    key_map_clear(now);
    drop_those_gone(standing, places);
    for (const Quad *quad = scene->quads;
         index->has_figures && quad < scene->quads + scene->quad_count; quad++) {
        int layer = scenery_layer(quad);
        if (layer == NO_SCENERY || !is_from_picture(quad))
            continue;
        uint64_t key = key_vary((quad->context ? quad->context : quad->image)->key + layer,
                                point_bits(quad->home));
        if (!key_map_get(&last, key) && !image_is_plain(quad->image))
            search(standing, index, places, quad);
        if (!key_map_put(now, key, standing))
            return false;
    }
    return !standing->figures.failed;
}

void standing_add_parts(const Standing *standing, const Quad *quad, int reach, Parts *parts) {
    Point at = quad->home;
    Box box = {at.x, at.y, at.x + quad->image->width, at.y + quad->image->height};
    EACH(StandingFigure, figure, standing->figures) {
        if (figure->layer == scenery_layer(quad) && parts->count < MOST_PARTS &&
            boxes_overlap(box_grown(box_of(figure), reach, reach), box))
            parts->all[parts->count++] = part_moved(figure->part, at);
    }
}

void standing_free(Standing *standing) {
    buffer_free(&standing->figures);
    for (int i = 0; i < COUNT_OF(standing->searched); i++)
        key_map_free(&standing->searched[i]);
}
