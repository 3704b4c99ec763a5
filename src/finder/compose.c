// Makes a layer whole: what the picture shows of it, and what may come to show before the next.
#include "finder/job.h"

#include "base/wide.h"

enum { SIDEWAYS_FILLS = 2 };

// The next picture's ground, where no layer that has been drawn so far will cover it.
void compose_begin(const Job *job) {
    Tone *wanted = job->drawing->wanted;
    if (!job->next) {
        plane_fill(job->grid, wanted, TONE_UNSEEN);
        return;
    }
    EACH_LANES(at, job->grid) {
        Lanes is_covered = lanes_are(job->drawing->depths + at, IN_FRONT);
        if (job->next->sides)
            is_covered |= lanes_are(job->next->sides + at, SIDE_IN_FRONT);
        lanes_store(wanted + at, lanes_choose(is_covered, lanes_of(TONE_UNSEEN),
                                              lanes_load(job->next->picture->tones + at)));
    }
    EACH(Figure, figure, job->next->figures) {
        if (figure->presence != FIGURE_SEEN || figure->pictures_at_rest)
            continue;
        EACH_DOT(dot, job->next, figure) {
            wanted[grid_at(job->grid, dot->x, dot->y)] = TONE_UNSEEN;
        }
    }
}

static void fill_from(Tone *tones, const Tone *neighbours) {
    lanes_store(tones, lanes_choose(lanes_are(tones, TONE_NONE), lanes_load(neighbours),
                                    lanes_load(tones)));
}

static void fill_sideways(Tone *row, int width, Box box) {
    for (int x = box.left; x < box.right; x += LANES) {
        int unknown = lanes_bits(lanes_are(row + x, TONE_NONE));
        if (!unknown || (unknown == (1 << LANES) - 1 && row[x - 1] == TONE_NONE))
            continue;
        for (int round = 0; round < SIDEWAYS_FILLS; round++) {
            fill_from(row + x, row + x - 1);
            fill_from(row + x, row + x + 1);
        }
    }
    for (int x = -1; x >= box.left; x--)
        row[x] = row[x] == TONE_NONE ? row[x + 1] : row[x];
    for (int x = width; x < box.right; x++)
        row[x] = row[x] == TONE_NONE ? row[x - 1] : row[x];
}

// Returns whether anything is still unknown.
static bool fill_line(Tone *row, const Tone *other, Box box) {
    Lanes is_unknown = {0};
    for (int x = box.left; x < box.right; x += LANES) {
        fill_from(row + x, other + x);
        is_unknown |= lanes_are(row + x, TONE_NONE);
    }
    return lanes_any(is_unknown);
}

// A layer's ground in a later picture.
typedef struct {
    const Tone *ground; // NULL if there is none
    Point travel;       // until then
} Later;

// In the furthest of so many pictures to which the layer lasts.
static Later look_ahead(const Job *job, int slot, int pictures) {
    const Layer *layer = &job->analysis->layers[slot];
    Later later = {0};
    for (int i = 1; i <= pictures && job_reaches(job, i); i++) {
        const Layer *then = &job->chain[i]->layers[slot];
        if (!then->ground || then->birth != layer->birth)
            break;
        later = (Later){then->ground, point_subtract(then->travel, layer->travel)};
    }
    return later;
}

static bool is_in_plane(Grid grid, int x, int y) {
    return x >= -PLANE_MARGIN && x <= grid.width + PLANE_MARGIN - LANES && y >= -PLANE_MARGIN &&
           y < grid.height + PLANE_MARGIN;
}

static Lanes recall(Grid grid, Later later, int x, int y) {
    x += later.travel.x;
    y += later.travel.y;
    return later.ground && is_in_plane(grid, x, y)
               ? lanes_load(later.ground + grid_at(grid, x, y)) & TONE_BITS
               : lanes_of(TONE_NONE);
}

static Lanes or_else(Lanes tones, Lanes others) {
    return lanes_choose(tones == TONE_NONE, others, tones);
}

// Whether the layer shows next to the front in the front's own tone. Such an edge is a guess.
static Lanes borders_in_same_tone(const Job *job, int depth, int at) {
    const Tone *tones = job->analysis->picture->tones + at;
    Lanes borders = {0};
    for (int y = -1; y <= 1; y++)
        for (int beside = grid_at(job->grid, -1, y); beside <= grid_at(job->grid, 1, y); beside++)
            borders |= lanes_are(job->drawing->depths + at + beside, depth) &
                       (lanes_load(tones + beside) == lanes_load(tones));
    return borders;
}

// What only crosses a gap in the front had better look like what is in that gap. Where the front
// has changed, it may have gone.
static Lanes under_front(const Job *job, int depth, int at, int half_step, Lanes remembered) {
    const Tone *tones = job->analysis->picture->tones + at;
    Lanes has_changed =
        (lanes_load(job->analysis->layers[STILL].ground + at) & TONE_BITS) != lanes_load(tones);
    return lanes_choose(lanes_are(job->drawing->depths + at + half_step, depth),
                        lanes_load(tones + half_step),
                        lanes_choose(has_changed | borders_in_same_tone(job, depth, at),
                                     lanes_load(tones), remembered));
}

// One layer, while it is composed.
typedef struct {
    const Tone *ground;
    int depth;
    bool is_hindmost; // nothing is drawn behind it, so a gap that it remembers would be a hole
    Point step;
    Later next, last;
} Composed;

// As the next picture will show it, or else as the layer remembers it, or will.
static Lanes hidden_tones(const Job *job, const Composed *composed, Point place, Lanes wanted) {
    const Grid grid = job->grid;
    const int at = grid_offset(grid, place),
              half_step = grid_at(grid, composed->step.x / 2, composed->step.y / 2);
    Lanes known = or_else(recall(grid, composed->next, place.x, place.y),
                          lanes_load(composed->ground + at) & TONE_BITS);
    known = or_else(known, recall(grid, composed->last, place.x, place.y));
    Lanes is_under_front = lanes_are(job->drawing->depths + at, IN_FRONT);
    if (lanes_any(is_under_front))
        known = lanes_choose(is_under_front,
                             under_front(job, composed->depth, at, half_step, known), known);
    if (composed->is_hindmost)
        known = lanes_choose(known == TONE_CLEAR, lanes_of(TONE_NONE), known);
    return lanes_choose((wanted != TONE_UNSEEN) & (known != TONE_CLEAR), wanted, known);
}

// What shows is the picture's, and in front of it all is clear. Returns whether any pixel is
// unknown.
static bool compose_line(const Job *job, const Composed *composed, int y, Box box) {
    const Grid grid = job->grid;
    const Point step = composed->step;
    const uint16_t *all_depths = job->drawing->depths;
    Tone *plane = job->drawing->plane, *all_wanted = job->drawing->wanted;
    const Tone *tones = job->analysis->picture->tones;
    Lanes is_unknown = {0};
    for (int x = box.left, at = grid_at(grid, x, y); x < box.right; x += LANES, at += LANES) {
        Lanes tone = lanes_load(tones + at), depths = lanes_load(all_depths + at);
        // What other quads draw must not be hidden by any layer.
        Lanes shows = (depths == lanes_of(composed->depth)) | (tone == TONE_VOID);
        Lanes is_clear = ~shows & (depths >= 0) & (depths < lanes_of(composed->depth));
        // Beyond the plane, a place in its margin stands in, since nothing is wanted there.
        Tone *wanted =
            all_wanted +
            (is_in_plane(grid, x + step.x, y + step.y) ? at + grid_offset(grid, step) : -LANES);
        if (lanes_any(~(shows | is_clear)))
            tone = lanes_choose(shows, tone,
                                hidden_tones(job, composed, (Point){x, y}, lanes_load(wanted)));
        tone = lanes_choose(is_clear, lanes_of(TONE_CLEAR), tone);
        lanes_store(plane + at, tone);
        lanes_store(wanted,
                    lanes_choose(tone == TONE_CLEAR, lanes_load(wanted), lanes_of(TONE_UNSEEN)));
        is_unknown |= tone == TONE_NONE;
    }
    return lanes_any(is_unknown);
}

// What nobody has seen is made up from what lies next to it, so that no hole can open.
WIDE void compose_layer(const Job *job, int slot, int depth, bool is_hindmost, Box box) {
    const Layer *layer = &job->analysis->layers[slot];
    const Composed composed = {layer->ground,
                               depth,
                               is_hindmost,
                               layer->step,
                               look_ahead(job, slot, 1),
                               look_ahead(job, slot, INT32_MAX)};
    const Grid grid = job->grid;
    Tone *plane = job->drawing->plane;
    int last_gap = box.top - 1;
    for (int y = box.top; y < box.bottom; y++) {
        if (!compose_line(job, &composed, y, box))
            continue;
        Tone *row = plane + grid_at(grid, 0, y);
        fill_sideways(row, grid.width, box);
        if (y == box.top || fill_line(row, row - grid.stride, box))
            last_gap = y;
    }
    for (int y = min_int(last_gap, box.bottom - 2); y >= box.top; y--)
        fill_line(plane + grid_at(grid, 0, y), plane + grid_at(grid, 0, y + 1), box);
}
