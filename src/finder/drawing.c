#include "finder/drawing.h"

#include "base/numbers.h"
#include "finder/lanes.h"

#include <stdlib.h>

enum {
    BLOCK = LANES,
    FEW_BYTES = 16,
    SIDEWAYS_FILLS = 2,
    MOVES_TO_STAY = 3,      // after so many steps, a figure is one even while it stands
    LONGEST_PAUSE = 40,     // VBLs; until then it is one in any case
    IN_FRONT = LAYER_SLOTS, // the depth of the still layer's part that lies in front
    HIDDEN = 0x8000,        // in `depths`: a figure or another quad lies over it
};

typedef struct {
    const Figure *figure;
    int rank; // the lower is drawn first
} Shown;

typedef struct {
    Drawing *drawing;
    Canvas *canvas;
    const Analysis *analysis, *next;
    Grid grid;
} Job;

static int camera_of(int slot) {
    return QUAD_MAX_CAMERA + 1 - slot;
}

void drawing_free(Drawing *drawing) {
    plane_free(drawing->grid, drawing->plane);
    plane_free(drawing->grid, drawing->wanted);
    plane_free(drawing->grid, drawing->depths);
    buffer_free(&drawing->shown);
    buffer_free(&drawing->blocks);
    buffer_free(&drawing->sprite);
    *drawing = (Drawing){0};
}

static bool fit_planes(Drawing *drawing, Grid grid) {
    if (grids_are_equal(drawing->grid, grid))
        return true;
    drawing_free(drawing);
    *drawing = (Drawing){grid, plane_create(grid), plane_create(grid), plane_create(grid)};
    if (!drawing->plane || !drawing->wanted || !drawing->depths) {
        drawing_free(drawing);
        return false;
    }
    plane_fill(grid, drawing->plane, TONE_NONE);
    plane_fill(grid, drawing->wanted, TONE_UNSEEN);
    plane_fill(grid, drawing->depths, HIDDEN | NO_LAYER);
    return true;
}

// What is not shown as a figure is drawn as part of its layer, and rides on that.
static bool is_shown(const Analysis *analysis, const Figure *figure, const Figure *heir) {
    if (figure->presence != FIGURE_SEEN)
        return false;
    if (figure->is_sure || (heir && heir->confirms && figure->is_followed))
        return true;
    return figure->moves >= MOVES_TO_STAY ||
           (figure->moves && analysis->picture->vbl - figure->moved_vbl <= LONGEST_PAUSE);
}

static int compare_shown(const void *left, const void *right) {
    const Shown *a = left, *b = right;
    return a->rank != b->rank ? a->rank - b->rank
                              : (a->figure > b->figure) - (a->figure < b->figure);
}

static bool choose_figures(const Job *job) {
    Buffer *shown = &job->drawing->shown;
    KeyMap heirs = {0};
    bool done = true;
    for (int i = 0; job->next && done && i < BUFFER_COUNT(job->next->figures, Figure); i++) {
        Figure *heir = BUFFER_ITEMS(job->next->figures, Figure) + i;
        done = !heir->confirms || key_map_put(&heirs, heir->id, heir);
    }
    shown->size = 0;
    EACH(Figure, figure, job->analysis->figures) {
        if (is_shown(job->analysis, figure, key_map_get(&heirs, figure->id)))
            buffer_append(shown, &(Shown){figure, !figure->lies_beneath}, sizeof(Shown));
    }
    key_map_free(&heirs);
    if (shown->size)
        qsort(shown->bytes, BUFFER_COUNT(*shown, Shown), sizeof(Shown), compare_shown);
    return done && !shown->failed;
}

static Lanes depths_at(const Analysis *analysis, const Analysis *in_order, int at) {
    Lanes depths = {0};
    if (!analysis->owners)
        return depths;
    for (int depth = 1; depth < in_order->layer_count; depth++)
        depths |= lanes_are(analysis->owners + at, in_order->order[depth]) & lanes_of(depth);
    return lanes_choose(lanes_are(analysis->sides + at, SIDE_IN_FRONT), lanes_of(IN_FRONT), depths);
}

// Notes how deep the ground at each pixel lies, and for each block which depths it has now or next.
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
            Lanes depth = depths_at(analysis, analysis, at);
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
            *depth = (!shown->rank && *depth == IN_FRONT ? 0 : *depth) | HIDDEN;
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

// What nobody has seen is made up from what lies next to it, so that no hole can open.
static void fill_unknown(const Job *job, Box box) {
    const Grid grid = job->grid;
    for (int y = box.top; y < box.bottom; y++) {
        Tone *row = job->drawing->plane + grid_at(grid, 0, y);
        for (int x = box.left; x < box.right; x += LANES) {
            for (int round = 0; round < SIDEWAYS_FILLS && lanes_any(lanes_are(row + x, TONE_NONE));
                 round++) {
                if (!lanes_any(~lanes_are(row + x - 1, TONE_NONE) |
                               ~lanes_are(row + x + 1, TONE_NONE)))
                    break;
                fill_from(row + x, row + x - 1);
                fill_from(row + x, row + x + 1);
            }
        }
        for (int x = -1; x >= box.left; x--)
            row[x] = row[x] == TONE_NONE ? row[x + 1] : row[x];
        for (int x = grid.width; x < box.right; x++)
            row[x] = row[x] == TONE_NONE ? row[x - 1] : row[x];
    }
    for (int way = 0; way < 2; way++) {
        for (int i = 1; i < box.bottom - box.top; i++) {
            Tone *row =
                job->drawing->plane + grid_at(grid, 0, way ? box.bottom - 1 - i : box.top + i);
            for (int x = box.left; x < box.right; x += LANES)
                fill_from(row + x, row + x + (way ? grid.stride : -grid.stride));
        }
    }
}

// What shows is the picture's, and in front of it all is clear. What is hidden is as the next
// picture will show it, or else as the layer remembers it.
static void compose(const Job *job, int slot, int depth, Box box) {
    const Layer *layer = &job->analysis->layers[slot];
    const Layer *later = job->next ? &job->next->layers[slot] : NULL;
    const Grid grid = job->grid;
    const bool lasts = later && later->ground && later->birth == layer->birth;
    const int offset = grid_offset(grid, layer->step);
    const Box in_reach =
        box_grown((Box){0, 0, grid.width, grid.height}, PLANE_MARGIN - LANES, PLANE_MARGIN);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left, at = grid_at(grid, x, y); x < box.right; x += LANES, at += LANES) {
            Lanes tone = lanes_load(layer->ground + at),
                  shown = lanes_load(job->analysis->picture->tones + at);
            Lanes depths = lanes_load(job->drawing->depths + at);
            Point to = {x + layer->step.x, y + layer->step.y};
            bool arrives = box_encloses(in_reach, (Box){to.x, to.y, to.x + 1, to.y + 1});
            Tone *wanted = job->drawing->wanted + (arrives ? at + offset : -LANES);
            if (lasts && arrives) {
                Lanes learnt = lanes_load(later->ground + at + offset);
                tone = lanes_choose(learnt == lanes_of(GROUND_UNKNOWN), tone, learnt);
            }
            tone &= TONE_BITS;
            tone = lanes_choose(~lanes_are(wanted, TONE_UNSEEN) & (tone != TONE_CLEAR),
                                lanes_load(wanted), tone);
            tone = lanes_choose((depths >= 0) & (depths < lanes_of(depth)), lanes_of(TONE_CLEAR),
                                tone);
            // What other quads draw must not be hidden by any layer.
            tone = lanes_choose((depths == lanes_of(depth)) | (shown == TONE_VOID), shown, tone);
            lanes_store(job->drawing->plane + at, tone);
            lanes_store(wanted, lanes_choose(tone == TONE_CLEAR, lanes_load(wanted),
                                             lanes_of(TONE_UNSEEN)));
        }
    }
    fill_unknown(job, box);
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
    if (!analysis->owners && !job->drawing->shown.size)
        return cells_add_still(job->canvas, grid, analysis->picture->tones, blank);
    compose(job, STILL, 0, (Box){0, 0, grid.width, grid.height});
    Tone *plane = job->drawing->plane;
    EACH_LANES(at, grid) {
        lanes_store(plane + at, lanes_choose(lanes_are(analysis->picture->tones + at, TONE_UNSEEN),
                                             lanes_of(TONE_VOID), lanes_load(plane + at)));
    }
    return cells_add_still(job->canvas, grid, plane, blank);
}

static bool add_still_in_front(const Job *job) {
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

static Quad place_of(const Figure *figure, Point anchor) {
    Quad quad = quad_at(NULL, (float)anchor.x, (float)anchor.y);
    quad.id = figure->id;
    quad.size = (Vec2){0};
    quad.flags = QUAD_FOUND | QUAD_GUESSED_ID;
    return quad;
}

static bool add_figure(const Job *job, const Figure *figure) {
    Box box = figure->box;
    // Images of so few bytes can have one key in two shapes, so they are all made square. Their
    // clear edge also lets the upscaler round them.
    if ((box.right - box.left) * (box.bottom - box.top) <= FEW_BYTES) {
        int side = max_int(box.right - box.left, box.bottom - box.top) + 1;
        box = (Box){box.left, box.top, box.left + side, box.top + side};
    }
    int width = box.right - box.left, height = box.bottom - box.top;
    job->drawing->sprite.size = 0;
    Tone *tones = buffer_extend(&job->drawing->sprite, sizeof *tones * width * height);
    if (!tones)
        return false;
    for (int i = 0; i < width * height; i++)
        tones[i] = TONE_CLEAR;
    EACH_DOT(dot, job->analysis, figure) {
        tones[(dot->y - box.top) * width + dot->x - box.left] = dot->tone;
    }
    Quad quad = place_of(figure, figure->anchor);
    quad.image = cells_cut(job->canvas, tones, width, box, &(ImageFormat){IMAGE_INDEXED});
    quad.size = (Vec2){(float)width, (float)height};
    quad.origin = (Vec2){(float)(figure->anchor.x - box.left), (float)(figure->anchor.y - box.top)};
    return quad.image && buffer_append(job->canvas->quads, &quad, sizeof quad);
}

static bool add_figures(const Job *job, int rank) {
    EACH(Shown, shown, job->drawing->shown) {
        if (shown->rank == rank && !add_figure(job, shown->figure))
            return false;
    }
    return true;
}

// The timeline must know where a figure is that is not shown just now, if it was or will be.
static bool add_other_places(const Job *job) {
    const Shown *shown = BUFFER_ITEMS(job->drawing->shown, Shown);
    int count = BUFFER_COUNT(job->drawing->shown, Shown);
    EACH(Figure, figure, job->analysis->figures) {
        Quad quad = place_of(figure, figure->anchor);
        bool has_quad = false;
        for (int rank = 0; count && rank < 2; rank++)
            has_quad |=
                bsearch(&(Shown){figure, rank}, shown, count, sizeof *shown, compare_shown) != NULL;
        if (!has_quad && (figure->age || figure->presence != FIGURE_SEEN))
            buffer_append(job->canvas->quads, &quad, sizeof quad);
    }
    return !job->canvas->quads->failed;
}

static void reverse_quads(Buffer *quads, int first) {
    Quad *all = BUFFER_ITEMS(*quads, Quad);
    for (int last = BUFFER_COUNT(*quads, Quad) - 1; first < last; first++, last--) {
        Quad quad = all[first];
        all[first] = all[last];
        all[last] = quad;
    }
}

bool drawing_add(Drawing *drawing, Canvas *canvas, const Analysis *analysis, const Analysis *next,
                 Colour blank, Camera cameras[FRAME_MAX_CAMERAS]) {
    const Job job = {drawing, canvas, analysis, analysis->ends_in_cut ? NULL : next,
                     analysis->picture->grid};
    if (!fit_planes(drawing, job.grid) || !choose_figures(&job) || !measure_depths(&job))
        return false;
    list_wanted(&job);
    // From the front, since a layer needs to know what those before it will cover.
    int first = BUFFER_COUNT(*canvas->quads, Quad);
    for (int depth = analysis->layer_count - 1; depth > 0; depth--)
        if (!add_moving_layer(&job, depth, cameras))
            return false;
    int still = BUFFER_COUNT(*canvas->quads, Quad);
    if (!add_still_behind(&job, blank))
        return false;
    reverse_quads(canvas->quads, still);
    reverse_quads(canvas->quads, first);
    return add_figures(&job, 0) && add_still_in_front(&job) && add_figures(&job, 1) &&
           add_other_places(&job);
}

bool drawing_add_places(Buffer *quads, const Analysis *analysis,
                        Camera cameras[FRAME_MAX_CAMERAS]) {
    for (int depth = 1; !analysis->ends_in_cut && depth < analysis->layer_count; depth++) {
        const Layer *layer = &analysis->layers[analysis->order[depth]];
        Camera *camera = &cameras[camera_of(analysis->order[depth]) - 1];
        Point travel = point_add(layer->travel, layer->step);
        if (!camera->present)
            *camera = (Camera){true, {(float)-travel.x, (float)-travel.y}};
    }
    EACH(Figure, figure, analysis->figures) {
        Quad quad = place_of(figure, point_add(figure->anchor, figure->step));
        if (!analysis->ends_in_cut && figure->presence != FIGURE_GONE)
            buffer_append(quads, &quad, sizeof quad);
    }
    return !quads->failed;
}
