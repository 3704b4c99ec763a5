// Gives the layers as cells.
#include "finder/job.h"

enum { BLOCK = LANES, SIDEWAYS_FILLS = 2 };

static Lanes depths_at(const Analysis *analysis, int at) {
    Lanes depths = {0};
    if (!analysis->owners)
        return depths;
    for (int depth = 1; depth < analysis->layer_count; depth++)
        depths |= lanes_are(analysis->owners + at, analysis->order[depth]) & lanes_of(depth);
    return lanes_choose(lanes_are(analysis->sides + at, SIDE_IN_FRONT), lanes_of(IN_FRONT), depths);
}

// Notes how deep the ground at each pixel lies, and for each block which depths it has.
static bool measure_depths(const Job *job) {
    const Analysis *analysis = job->analysis;
    const Grid grid = job->grid;
    uint16_t *depths = job->drawing->depths;
    int across = round_up(grid.width, BLOCK) / BLOCK, down = round_up(grid.height, BLOCK) / BLOCK;
    job->drawing->blocks.size = 0;
    uint16_t *blocks = buffer_extend(&job->drawing->blocks, sizeof *blocks * across * down);
    if (!blocks)
        return false;
    memset(blocks, 0, job->drawing->blocks.size);
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0, at = grid_at(grid, 0, y); x < grid.width; x += LANES, at += LANES) {
            Lanes depth = depths_at(analysis, at);
            uint16_t *block = &blocks[y / BLOCK * across + x / BLOCK];
            *block |= 1 << depth[0];
            for (int lane = lanes_any(depth != depth[0]) ? 1 : LANES; lane < LANES; lane++)
                *block |= 1 << depth[lane];
            lanes_store(
                depths + at,
                depth | (lanes_are(analysis->picture->tones + at, TONE_UNSEEN) & lanes_of(HIDDEN)));
        }
    }
    EACH(Shown, shown, job->drawing->shown) {
        EACH_DOT(dot, analysis, shown->figure) {
            uint16_t *depth = &depths[grid_at(grid, dot->x, dot->y)];
            // One that goes beneath the front cannot have that beneath it.
            *depth = (shown->figure->lies_beneath && *depth == IN_FRONT ? 0 : *depth) | HIDDEN;
        }
    }
    return true;
}

// The next picture's ground, where no layer that has been drawn so far will cover it.
static void list_wanted(const Job *job) {
    Tone *wanted = job->drawing->wanted;
    if (!job->next) {
        plane_fill(job->grid, wanted, TONE_UNSEEN);
        return;
    }
    EACH_LANES(at, job->grid) {
        Lanes is_covered = lanes_are(job->drawing->depths + at, IN_FRONT);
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

static bool shows_near(const Job *job, int depth, Box box) {
    int across = round_up(job->grid.width, BLOCK) / BLOCK;
    const uint16_t *blocks = BUFFER_ITEMS(job->drawing->blocks, uint16_t);
    box = box_intersection(box, (Box){0, 0, job->grid.width, job->grid.height});
    for (int y = box.top / BLOCK; !box_is_empty(box) && y * BLOCK < box.bottom; y++)
        for (int x = box.left / BLOCK; x * BLOCK < box.right; x++)
            if (blocks[y * across + x] >> depth & 1)
                return true;
    return false;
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
    for (int i = 1; i <= pictures && job->chain[i] && !job->chain[i - 1]->ends_in_cut; i++) {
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

// What shows is the picture's, and in front of it all is clear. What is hidden is as the next
// picture will show it, or else as the layer remembers it, or will. What nobody has seen is made up
// from what lies next to it, so that no hole can open.
static void compose(const Job *job, int slot, int depth, Box box) {
    const Layer *layer = &job->analysis->layers[slot];
    const Grid grid = job->grid;
    const Later next = look_ahead(job, slot, 1), last = look_ahead(job, slot, INT32_MAX);
    const Point step = layer->step;
    const int half = grid_at(grid, step.x / 2, step.y / 2);
    int last_gap = box.top - 1;
    const Tone *ground = layer->ground, *tones = job->analysis->picture->tones;
    const uint16_t *all_depths = job->drawing->depths;
    Tone *plane = job->drawing->plane, *all_wanted = job->drawing->wanted;
    for (int y = box.top; y < box.bottom; y++) {
        Lanes is_unknown = {0};
        for (int x = box.left, at = grid_at(grid, x, y); x < box.right; x += LANES, at += LANES) {
            Lanes shown = lanes_load(tones + at), depths = lanes_load(all_depths + at),
                  tone = shown;
            // What other quads draw must not be hidden by any layer.
            Lanes shows = (depths == lanes_of(depth)) | (shown == TONE_VOID);
            Lanes is_clear = (depths >= 0) & (depths < lanes_of(depth));
            Tone *wanted =
                all_wanted +
                (is_in_plane(grid, x + step.x, y + step.y) ? at + grid_offset(grid, step) : -LANES);
            Lanes hidden = lanes_of(TONE_CLEAR);
            if (lanes_any(~(shows | is_clear))) {
                hidden =
                    or_else(or_else(recall(grid, next, x, y), lanes_load(ground + at) & TONE_BITS),
                            recall(grid, last, x, y));
                // What only crosses a gap in the front had better look like what is in that gap.
                if (lanes_any(depths == IN_FRONT)) {
                    Lanes halfway = lanes_load(all_depths + at + half);
                    Lanes crosses = (depths == IN_FRONT) & (halfway == lanes_of(depth)) &
                                    lanes_are(wanted, TONE_UNSEEN);
                    hidden = lanes_choose(crosses, lanes_load(tones + at + half), hidden);
                }
                hidden = lanes_choose(~lanes_are(wanted, TONE_UNSEEN) & (hidden != TONE_CLEAR),
                                      lanes_load(wanted), hidden);
            }
            tone = lanes_choose(shows, tone, lanes_choose(is_clear, lanes_of(TONE_CLEAR), hidden));
            lanes_store(plane + at, tone);
            is_unknown |= tone == TONE_NONE;
            lanes_store(wanted, lanes_choose(tone == TONE_CLEAR, lanes_load(wanted),
                                             lanes_of(TONE_UNSEEN)));
        }
        if (!lanes_any(is_unknown))
            continue;
        Tone *row = plane + grid_at(grid, 0, y);
        fill_sideways(row, grid.width, box);
        if (y == box.top || fill_line(row, row - grid.stride, box))
            last_gap = y;
    }
    for (int y = min_int(last_gap, box.bottom - 2); y >= box.top; y--)
        fill_line(plane + grid_at(grid, 0, y), plane + grid_at(grid, 0, y + 1), box);
}

static bool add_moving_layer(const Job *job, int depth, Camera *cameras) {
    int slot = job->analysis->order[depth];
    const Layer *layer = &job->analysis->layers[slot];
    Camera *camera = &cameras[camera_of(slot) - 1];
    bool moves = !camera->present;
    if (moves)
        *camera = (Camera){true, {(float)-layer->travel.x, (float)-layer->travel.y}};
    int reach = 1;
    for (int other = 1; other < job->analysis->layer_count; other++)
        reach = max_int(reach, job->analysis->layers[job->analysis->order[other]].speed);
    int speed = max_int(layer->speed, 1);
    Box view = box_grown((Box){0, 0, job->grid.width, job->grid.height}, speed, speed);
    view.left -= wrap_int(view.left - layer->travel.x, CELL_SIDE);
    view.top -= wrap_int(view.top - layer->travel.y, CELL_SIDE);
    view.right = view.left + round_up(view.right - view.left, CELL_SIDE);
    view.bottom = view.top + round_up(view.bottom - view.top, CELL_SIDE);
    compose(job, slot, depth, box_grown(view, QUAD_CONTEXT_MARGIN, QUAD_CONTEXT_MARGIN));
    for (int y = view.top; y < view.bottom; y += CELL_SIDE) {
        for (int x = view.left; x < view.right; x += CELL_SIDE) {
            Box box = {x, y, x + CELL_SIDE, y + CELL_SIDE};
            Quad *quad;
            if (!shows_near(job, depth, box_grown(box, reach + 1, reach + 1)))
                continue;
            if (!cells_add_moving(job->canvas, job->grid, job->drawing->plane, box, &quad))
                return false;
            if (!quad)
                continue;
            quad->motion = CLASS_TERRAIN;
            quad->flags = QUAD_FOUND;
            quad->camera = moves ? (uint8_t)camera_of(slot) : 0;
        }
    }
    return true;
}

// Behind the moving layers it is needed only near where it shows.
static bool add_still_behind(const Job *job, Colour blank) {
    const Analysis *analysis = job->analysis;
    const Grid grid = job->grid;
    if (analysis->owners && !shows_near(job, 0, (Box){0, 0, grid.width, grid.height}))
        return true;
    compose(job, STILL, 0, (Box){0, 0, grid.width, grid.height});
    Tone *plane = job->drawing->plane;
    EACH_LANES(at, grid) {
        lanes_store(plane + at, lanes_choose(lanes_are(analysis->picture->tones + at, TONE_UNSEEN),
                                             lanes_of(TONE_VOID), lanes_load(plane + at)));
    }
    return cells_add_still(job->canvas, grid, plane, blank);
}

static void reverse_quads(Buffer *quads, int first) {
    Quad *all = BUFFER_ITEMS(*quads, Quad);
    for (int last = BUFFER_COUNT(*quads, Quad) - 1; first < last; first++, last--) {
        Quad quad = all[first];
        all[first] = all[last];
        all[last] = quad;
    }
}

bool scenery_add_behind(const Job *job, Colour blank, Camera *cameras) {
    Buffer *quads = job->canvas->quads;
    if (!measure_depths(job))
        return false;
    list_wanted(job);
    // From the front, since a layer needs to know what those before it will cover.
    int first = BUFFER_COUNT(*quads, Quad);
    for (int depth = job->analysis->layer_count - 1; depth > 0; depth--)
        if (!add_moving_layer(job, depth, cameras))
            return false;
    int still = BUFFER_COUNT(*quads, Quad);
    if (!add_still_behind(job, blank))
        return false;
    reverse_quads(quads, still);
    reverse_quads(quads, first);
    return true;
}

bool scenery_add_in_front(const Job *job) {
    const Grid grid = job->grid;
    if (!job->analysis->owners || !shows_near(job, IN_FRONT, (Box){0, 0, grid.width, grid.height}))
        return true;
    Tone *plane = job->drawing->plane;
    EACH_LANES(at, grid) {
        const uint16_t *depths = job->drawing->depths + at;
        Lanes ground = lanes_load(job->analysis->layers[STILL].ground + at) & TONE_BITS;
        Lanes beneath =
            lanes_choose(lanes_are(depths, IN_FRONT | HIDDEN), ground, lanes_of(TONE_CLEAR));
        lanes_store(plane + at,
                    lanes_choose(lanes_are(depths, IN_FRONT),
                                 lanes_load(job->analysis->picture->tones + at), beneath));
    }
    return cells_add_still(job->canvas, grid, plane, 0);
}
