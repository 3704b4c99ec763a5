#include "tools/packtool/pixel_votes.h"

#include "base/numbers.h"
#include "pack/values.h"

enum {
    SETTLED = 16, // the lead from which a pixel is taken to belong to the map
    FIRM = 16,    // VBLs for which it is seen
    BLOCK = 8,
    UNLIKENESS = 3,    // what a pixel that differs weighs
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

// What is there counts double, so that a coin stays which is taken after a while.
static void vote(Vote *votes, uint32_t value, int vbls) {
    if (value)
        votes->vbls = (int16_t)min_int(votes->vbls + vbls, FIRM);
    if (votes->value == value)
        votes->lead = min_int(votes->lead + 2 * vbls, INT32_MAX / 2);
    else if ((votes->lead -= vbls) < 0)
        *votes = (Vote){value, vbls, votes->vbls, votes->hidden};
}

static int number_at(const Sighting *sighting, int x, int y) {
    return (int)(foremost_at(sighting->foremost, sighting->scene, x, y) - sighting->scene->quads);
}

// `likeness` gains, for each figure, the pixels that the map has too, and loses for the others.
static bool vote_on_cell(Cell *cell, const Sighting *sighting, int vbls, int *likeness) {
    const Image *image = cell->tile.image;
    if (!cell->votes && !(cell->votes = calloc((size_t)image->width * image->height, sizeof(Vote))))
        return false;
    Point corner;
    Box box = seen_of(cell, sighting, &corner);
    cell->has_figure = false;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint32_t value;
            Seen seen = look_at(sighting, x, y, &value);
            Vote *votes = &cell->votes[(y - corner.y) * image->width + x - corner.x];
            if (seen == SEEN_OWN && vbls)
                vote(votes, value, vbls);
            if (seen == SEEN_HIDDEN)
                votes->hidden = (int16_t)min_int(votes->hidden + vbls, FIRM);
            if (seen == SEEN_FIGURE)
                likeness[number_at(sighting, x, y)] += votes->value == value ? 1 : -UNLIKENESS;
            cell->has_figure |= seen == SEEN_FIGURE;
        }
    }
    return true;
}

// A figure that sets off shows whose pixels those were, so the next vote decides them. Under any,
// the finder's guess at the ground serves until that is seen.
static void look_under_figures(const Cell *cell, const Sighting *sighting, const int *likeness) {
    Point corner;
    Box box = seen_of(cell, sighting, &corner);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint32_t value;
            Vote *votes = &cell->votes[(y - corner.y) * cell->tile.image->width + x - corner.x];
            if (look_at(sighting, x, y, &value) != SEEN_FIGURE)
                continue;
            if (votes->value == value && likeness[number_at(sighting, x, y)] > 0)
                votes->lead = 0;
            if (!votes->vbls && cell->shown.image)
                votes->value = value_near(cell->shown.image, x - corner.x, y - corner.y);
        }
    }
}

// What stays on the screen while a level rests, such as a score, must not outvote it.
static int weigh(Map *map, const Sighting *sighting, int vbls) {
    Point camera = point_subtract(sighting->first->home, quad_corner(sighting->first));
    int rested = points_equal(camera, map->camera) ? map->vbls_at_rest : 0;
    map->camera = camera;
    map->vbls_at_rest = min_int(rested + vbls, FIRM);
    return map->scrolls ? map->vbls_at_rest - rested : vbls;
}

// A cell that is all clear is no quad, so those that were in view are voted on until they leave it.
bool pixel_votes_add(Map *map, const Sighting *sighting, int vbls) {
    Cell *cells = BUFFER_ITEMS(map->cells, Cell);
    int *likeness = calloc(sighting->scene->quad_count, sizeof *likeness),
        weight = weigh(map, sighting, vbls);
    bool done = likeness;
    EACH(int, number, map->in_view) {
        done = done && vote_on_cell(&cells[*number], sighting, weight, likeness);
    }
    size_t count = 0;
    EACH(int, number, map->in_view) {
        Cell *cell = &cells[*number];
        if (done && cell->has_figure)
            look_under_figures(cell, sighting, likeness);
        cell->shown.image = NULL;
        cell->is_in_view = !box_is_empty(seen_of(cell, sighting, &(Point){0}));
        if (cell->is_in_view)
            BUFFER_ITEMS(map->in_view, int)[count++] = *number;
    }
    map->in_view.size = count * sizeof(int);
    free(likeness);
    return done;
}

static bool is_glimpse(const Vote *votes) {
    return votes->vbls < FIRM && votes->hidden == FIRM;
}

// Where another layer nearly always hides this one, the finder's slips are all that was seen of it.
static void forget_glimpses(const Cell *cell, Box block) {
    int width = cell->tile.image->width, firmness = 0;
    for (int pass = 0; pass < 2 && firmness <= 0; pass++) {
        for (int y = block.top; y < block.bottom; y++) {
            for (Vote *own = &cell->votes[y * width + block.left];
                 own < &cell->votes[y * width + block.right]; own++) {
                if (!pass)
                    firmness += !is_glimpse(own) ? 1 : own->value ? -1 : 0;
                else if (is_glimpse(own))
                    own->value = 0;
            }
        }
    }
}

// Among colours, an index has none of its own, and is left out.
static const Image *image_of(const Cell *cell, Bitmap *values) {
    const Image *shape = cell->tile.image;
    int area = shape->width * shape->height, colours = 0;
    if (!values_clear(values, shape->width, shape->height))
        return NULL;
    for (int y = 0; y < shape->height; y += BLOCK)
        for (int x = 0; x < shape->width; x += BLOCK)
            forget_glimpses(cell, box_intersection((Box){x, y, x + BLOCK, y + BLOCK},
                                                   (Box){0, 0, shape->width, shape->height}));
    for (int i = 0; i < area; i++)
        colours += cell->votes[i].value > IMAGE_CLEAR ? 1 : -value_is_index(cell->votes[i].value);
    for (int i = 0; i < area; i++)
        values->pixels[i] =
            value_is_index(cell->votes[i].value) != (colours > 0) ? cell->votes[i].value : 0;
    return values_to_image(values, colours > 0 ? IMAGE_DIRECT : IMAGE_INDEXED);
}

bool pixel_votes_count(Map *map) {
    Bitmap values = {0};
    Cell *kept = BUFFER_ITEMS(map->cells, Cell);
    bool done = true;
    size_t count = 0;
    EACH(Cell, cell, map->cells) {
        const Image *image = cell->votes ? image_of(cell, &values) : image_retain(cell->tile.image);
        done &= image != NULL;
        image_release(cell->tile.image);
        free(cell->votes);
        if (image && (!image_is_plain(image) || value_at(image, 0, 0)))
            kept[count++] = (Cell){{image, cell->tile.home, cell->tile.flips}};
        else
            image_release(image);
    }
    map->cells.size = count * sizeof(Cell);
    bitmap_free(&values);
    return done;
}
