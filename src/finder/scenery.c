// Gives the layers as cells.
#include "finder/job.h"

#include "base/wide.h"

enum { BLOCK = LANES };

static Lanes depths_at(const Analysis *analysis, int at) {
    Lanes depths = {0};
    if (!analysis->owners)
        return depths;
    for (int depth = 1; depth < analysis->layer_count; depth++)
        depths |= lanes_are(analysis->owners + at, analysis->order[depth]) & lanes_of(depth);
    return lanes_choose(lanes_are(analysis->sides + at, SIDE_IN_FRONT), lanes_of(IN_FRONT), depths);
}

// Notes how deep the ground at each pixel lies, and for each block which depths it has.
WIDE static bool measure_depths(const Job *job) {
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

static bool shows_at_all(const Job *job, int depth) {
    return shows_near(job, depth, (Box){0, 0, job->grid.width, job->grid.height});
}

static bool is_hindmost(const Job *job, int depth) {
    while (depth && !shows_at_all(job, depth - 1))
        depth--;
    return !depth;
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
    compose_layer(job, slot, depth, is_hindmost(job, depth),
                  box_grown(view, QUAD_CONTEXT_MARGIN, QUAD_CONTEXT_MARGIN));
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
    if (analysis->owners && !shows_at_all(job, 0))
        return true;
    compose_layer(job, STILL, 0, true, (Box){0, 0, grid.width, grid.height});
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
    // Of the front, it is only asked whether it shows at all, so any block will do.
    if (shows_at_all(job, 0) && steady_put_in_front(job))
        BUFFER_ITEMS(job->drawing->blocks, uint16_t)[0] |= 1 << IN_FRONT;
    compose_begin(job);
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
    if (!job->analysis->owners || !shows_at_all(job, IN_FRONT))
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
