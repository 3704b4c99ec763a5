#include "finder/figures.h"

#include <stdlib.h>

enum {
    LONGEST_REST = 6,   // pictures, and as many again for each move; then it is ground
    LARGEST_UNION = 64, // pixels along a side
    WORK_PLANES = 7,
    LEAST_CUT = 40, // one pixel in so many must change without a reason
};

static void list_planes(Work *work, uint16_t **planes[WORK_PLANES]) {
    uint16_t **all[WORK_PLANES] = {&work->seeds, &work->parts,  &work->claims, &work->expected,
                                   &work->marks, &work->target, &work->scratch};
    memcpy(planes, all, sizeof all);
}

static void free_planes(Work *work) {
    uint16_t **planes[WORK_PLANES];
    list_planes(work, planes);
    for (int i = 0; i < WORK_PLANES; i++) {
        plane_free(work->grid, *planes[i]);
        *planes[i] = NULL;
    }
    work->grid = (Grid){0};
}

static bool fit_planes(Work *work, Grid grid) {
    uint16_t **planes[WORK_PLANES];
    if (grids_are_equal(work->grid, grid))
        return true;
    free_planes(work);
    list_planes(work, planes);
    work->grid = grid;
    for (int i = 0; i < WORK_PLANES; i++) {
        if (!(*planes[i] = plane_create(grid))) {
            free_planes(work);
            return false;
        }
        plane_fill(grid, *planes[i], planes[i] == &work->target ? TONE_UNSEEN : 0);
    }
    return true;
}

Work *work_create(void) {
    return calloc(1, sizeof(Work));
}

void work_destroy(Work *work) {
    if (!work)
        return;
    free_planes(work);
    buffer_free(&work->corners);
    buffer_free(&work->list);
    buffer_free(&work->costs);
    buffer_free(&work->bids);
    patches_free(&work->patches);
    free(work);
}

// It is a cut if most of the detail of either picture has no place in the other.
static bool is_cut(const Work *work) {
    const Grid grid = work->grid;
    int lost = 0, found = 0, detail = 0;
    EACH_LANES(at, grid) {
        Lanes next = lanes_load(work->next + at),
              is_edge = (next != lanes_load(work->next + at + 1)) & (next != TONE_UNSEEN);
        if (!lanes_any(is_edge))
            continue;
        detail += lanes_count(is_edge);
        found += lanes_count(is_edge & lanes_have(work->target + at, TARGET_FOREIGN) &
                             lanes_are(work->claims + at, 0));
    }
    EACH(int, at, work->corners) {
        lost += is_unexplained(work, *at) ||
                (work->parts[*at] && !figure_numbered(work->result, work->parts[*at])->is_followed);
    }
    int least = grid.width * grid.height / LEAST_CUT;
    return (found > least && 2 * found > detail) ||
           (2 * lost > least && 2 * lost > BUFFER_COUNT(work->corners, int));
}

static bool go_together(const Figure *a, const Figure *b) {
    return b->presence == FIGURE_SEEN && b->is_followed && points_equal(a->step, b->step) &&
           (points_equal(a->last_step, b->last_step) || !a->age || !b->age) &&
           boxes_overlap(box_grown(a->box, 2, 2), b->box) &&
           box_longer_side(box_around(a->box, b->box)) <= LARGEST_UNION;
}

static void join_figures(Work *work) {
    Analysis *result = work->result;
    EACH(Figure, figure, result->figures) {
        if (figure->presence != FIGURE_SEEN || !figure->is_followed ||
            points_equal(figure->step, figure_ride(result, figure)))
            continue;
        EACH(Figure, other, result->figures) {
            if (other == figure || other->dot_count > figure->dot_count ||
                !go_together(figure, other))
                continue;
            figure->is_sure |= other->is_sure;
            figure->moves = max_int(figure->moves, other->moves);
            figure_join(work, figure, other);
        }
    }
}

// Each figure of the picture before is told where it went, even if it has no heir here.
static bool mark_gone_figures(Work *work) {
    Analysis *result = work->result;
    KeyMap heirs = {0};
    bool done = true;
    EACH(Figure, figure, result->figures) {
        done = done && (figure->presence == FIGURE_GONE || key_map_put(&heirs, figure->id, work));
    }
    int kept = 0;
    EACH(Figure, figure, result->figures) {
        if (figure->presence != FIGURE_GONE)
            BUFFER_ITEMS(result->figures, Figure)[kept++] = *figure;
    }
    result->figures.size = sizeof(Figure) * kept;
    for (int number = 1; work->before && number <= BUFFER_COUNT(work->before->figures, Figure);
         number++) {
        const Figure *old = figure_numbered(work->before, number);
        Figure gone = {old->id, FIGURE_GONE, point_add(old->anchor, old->step)};
        if (old->presence != FIGURE_GONE && !key_map_get(&heirs, old->id))
            buffer_append(&result->figures, &gone, sizeof gone);
    }
    key_map_free(&heirs);
    return done;
}

// Dots that were listed anew have left their old copies behind.
static bool pack_dots(Analysis *analysis) {
    Buffer packed = {0};
    EACH(Figure, figure, analysis->figures) {
        int first = BUFFER_COUNT(packed, Dot);
        if (figure->dot_count)
            buffer_append(&packed, figure_dots(analysis, figure), sizeof(Dot) * figure->dot_count);
        figure->first_dot = first;
    }
    buffer_free(&analysis->dots);
    analysis->dots = packed;
    return !packed.failed;
}

static bool follow(Work *work) {
    Analysis *result = work->result;
    ground_foresee(work);
    if (!figures_follow(work))
        return false;
    result->ends_in_cut = is_cut(work);
    join_figures(work);
    EACH(Figure, figure, result->figures) {
        figure->is_distinct |= figure->is_alone && figure->is_followed &&
                               (figure->is_sure || figure->pictures_at_rest > 1);
        if (figure->presence == FIGURE_SEEN && figure->moves < MOVES_TO_STAY &&
            figure->pictures_at_rest > LONGEST_REST * (1 + figure->moves))
            figure_absorb(work, figure);
    }
    return true;
}

static bool run_stages(Work *work) {
    Analysis *result = work->result;
    if (!layers_carry_on(work))
        return false;
    figures_lay_seeds(work);
    if (!layers_follow(work) || !raster_find(work) || !owners_choose(work) || !depth_settle(work))
        return false;
    ground_learn(work);
    if (!ghosts_remove(work))
        return false;
    ground_open_gaps(work);
    return figures_find(work) && (work->next ? follow(work) : figures_recall(work)) &&
           !result->dots.failed && mark_gone_figures(work) && !result->figures.failed &&
           pack_dots(result);
}

Analysis *analyse(Work *work, const Analysis *before, const Analysis *draft, Picture *picture,
                  const Picture *next) {
    Analysis *result = fit_planes(work, picture->grid) ? malloc(sizeof *result) : NULL;
    if (!result)
        return NULL;
    bool is_resized = next && !grids_are_equal(picture->grid, next->grid);
    *result = (Analysis){picture_retain(picture), picture_key(next), is_resized,
                         .newest_slot = before ? before->newest_slot : STILL};
    work->before = before && !before->ends_in_cut ? before : NULL;
    work->result = result;
    result->age = work->before ? before->age + 1 : 0;
    work->earlier = before && grids_are_equal(before->picture->grid, picture->grid)
                        ? before->picture->tones
                        : NULL;
    work->last = work->before ? work->earlier : NULL;
    work->now = picture->tones;
    work->next = next && !is_resized ? next->tones : NULL;
    work->draft = draft && draft->next_key && work->next && !draft->has_births ? draft : NULL;
    work->births = 0;
    if (run_stages(work))
        return result;
    free_planes(work);
    analysis_free(result);
    return NULL;
}

void analysis_free(Analysis *analysis) {
    if (!analysis)
        return;
    Grid grid = analysis->picture->grid;
    for (int slot = 0; slot < LAYER_SLOTS; slot++)
        plane_free(grid, analysis->layers[slot].ground);
    plane_free(grid, analysis->owners);
    plane_free(grid, analysis->sides);
    buffer_free(&analysis->raster);
    buffer_free(&analysis->figures);
    buffer_free(&analysis->dots);
    picture_release(analysis->picture);
    free(analysis);
}
