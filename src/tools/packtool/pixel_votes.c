#include "tools/packtool/pixel_votes.h"

#include "base/numbers.h"
#include "pack/values.h"

enum {
    SETTLED = 16,      // the lead from which a pixel is taken to belong to the map
    MOST_NEWS = 200,   // edges that may appear on a map that has none
    NEWS_PER_EDGE = 8, // and as many more for each that it has
};

typedef enum { SEEN_HIDDEN, SEEN_OWN, SEEN_FIGURE } Seen;

// Where a deeper layer shows, this one is seen to be clear.
static Seen look_at(const Sighting *sighting, int x, int y, uint32_t *value) {
    const Quad *quad = foremost_at(sighting->foremost, sighting->scene, x, y);
    *value = 0;
    if (!quad || quad < sighting->first)
        return SEEN_OWN;
    bool is_own = sighting->takes_all ? scenery_layer(quad) != NO_SCENERY && is_from_picture(quad)
                                      : quad <= sighting->last &&
                                            scenery_layer(quad) == scenery_layer(sighting->first);
    if (!is_own && !(quad->flags & QUAD_FOUND && quad->motion == CLASS_OBJECT))
        return SEEN_HIDDEN;
    *value = value_near(quad->image, x - (int)(quad->anchor.x - quad->origin.x),
                        y - (int)(quad->anchor.y - quad->origin.y));
    return is_own ? SEEN_OWN : SEEN_FIGURE;
}

// The part of the screen that a cell covers, and where its corner is.
static Box seen_of(const Cell *cell, const Sighting *sighting, Point *corner) {
    const Quad *first = sighting->first;
    *corner = point_add(point_subtract(cell->tile.home, first->home), quad_corner(first));
    return box_intersection((Box){corner->x, corner->y, corner->x + cell->tile.image->width,
                                  corner->y + cell->tile.image->height},
                            (Box){0, 0, sighting->scene->width, sighting->scene->height});
}

typedef struct {
    int kept, lost, gained;
} Edges;

static void count_edges(const Cell *cell, const Sighting *sighting, Edges *edges) {
    Point corner;
    Box box = seen_of(cell, sighting, &corner);
    for (int y = box.top + 1; y < box.bottom; y += 2) {
        for (int x = box.left + 1; x < box.right; x++) {
            int width = cell->tile.image->width;
            const Vote *own = &cell->votes[(y - corner.y) * width + x - corner.x],
                       *other = own - width - 1;
            uint32_t shown, beside;
            if (!own->value || !other->value || look_at(sighting, x, y, &shown) != SEEN_OWN ||
                look_at(sighting, x - 1, y - 1, &beside) != SEEN_OWN || !shown || !beside)
                continue;
            bool agrees = own->value == shown && other->value == beside;
            if (own->value == other->value)
                edges->gained += shown != beside;
            else if (agrees)
                edges->kept++;
            else
                edges->lost += min_int(own->lead, other->lead) >= SETTLED ? 1 : 0;
        }
    }
}

bool pixel_votes_disagree(const Map *map, const Sighting *sighting) {
    Edges edges = {0};
    EACH(int, number, map->in_view) {
        count_edges(&BUFFER_ITEMS(map->cells, Cell)[*number], sighting, &edges);
    }
    return edges.lost > edges.kept || edges.gained > MOST_NEWS + NEWS_PER_EDGE * edges.kept;
}

// What is there counts double, so that a coin stays which is taken after a while. A figure that
// sets off from a pixel shows whose that was.
static void vote(Vote *votes, Seen seen, uint32_t value, int vbls) {
    if (seen == SEEN_FIGURE && votes->value == value)
        votes->lead = 0;
    else if (seen == SEEN_OWN && votes->value == value)
        votes->lead = min_int(votes->lead + 2 * vbls, INT32_MAX / 2);
    else if (seen == SEEN_OWN && (votes->lead -= vbls) < 0)
        *votes = (Vote){value, vbls};
}

static bool vote_on_cell(Cell *cell, const Sighting *sighting, int vbls) {
    const Image *image = cell->tile.image;
    if (!cell->votes && !(cell->votes = calloc((size_t)image->width * image->height, sizeof(Vote))))
        return false;
    Point corner;
    Box box = seen_of(cell, sighting, &corner);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint32_t value;
            Seen seen = look_at(sighting, x, y, &value);
            Vote *votes = &cell->votes[(y - corner.y) * image->width + x - corner.x];
            vote(votes, seen, value, vbls);
            if (seen == SEEN_FIGURE && !votes->lead && cell->shown.image)
                votes->value = value_near(cell->shown.image, x - corner.x, y - corner.y);
        }
    }
    cell->shown.image = NULL;
    return true;
}

// A cell that is all clear is no quad, so those that were in view are voted on until they leave it.
bool pixel_votes_add(Map *map, const Sighting *sighting, int vbls) {
    size_t count = 0;
    EACH(int, number, map->in_view) {
        Cell *cell = &BUFFER_ITEMS(map->cells, Cell)[*number];
        if (!vote_on_cell(cell, sighting, vbls))
            return false;
        cell->is_in_view = !box_is_empty(seen_of(cell, sighting, &(Point){0}));
        if (cell->is_in_view)
            BUFFER_ITEMS(map->in_view, int)[count++] = *number;
    }
    map->in_view.size = count * sizeof(int);
    return !map->in_view.failed;
}

// Among colours, an index has none of its own, and is left out.
static const Image *image_of(const Cell *cell, Bitmap *values) {
    const Image *shape = cell->tile.image;
    int area = shape->width * shape->height, colours = 0;
    if (!values_clear(values, shape->width, shape->height))
        return NULL;
    for (int i = 0; i < area; i++)
        colours += cell->votes[i].value > IMAGE_CLEAR ? 1 : -value_is_index(cell->votes[i].value);
    for (int i = 0; i < area; i++)
        values->pixels[i] =
            value_is_index(cell->votes[i].value) != (colours > 0) ? cell->votes[i].value : 0;
    return values_to_image(values, colours > 0 ? IMAGE_DIRECT : IMAGE_INDEXED);
}

bool pixel_votes_count(Map *map) {
    Bitmap values = {0};
    bool done = true;
    size_t count = 0;
    EACH(Cell, cell, map->cells) {
        const Image *image = cell->votes ? image_of(cell, &values) : image_retain(cell->tile.image);
        done &= image != NULL;
        image_release(cell->tile.image);
        free(cell->votes);
        if (image && (!image_is_plain(image) || value_at(image, 0, 0)))
            BUFFER_ITEMS(map->cells, Cell)
        [count++] = (Cell){{image, cell->tile.home, cell->tile.flips}};
        else image_release(image);
    }
    map->cells.size = count * sizeof(Cell);
    bitmap_free(&values);
    return done;
}
