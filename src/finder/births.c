// Finds new layers, in the corners that none explains.
#include "finder/layers.h"

enum {
    SAMPLES = 64,
    LEAST_SUPPORT = 32, // corners
    BLOCK = 16,
    FIRST_CREDIT = 2,
};

static bool is_explained(const Work *work, int at) {
    const Analysis *result = work->result;
    Point expected =
        result->layers[work->expected[at] == NO_LAYER ? STILL : work->expected[at]].step;
    if (corner_is_kept(work, at, expected) || corner_leaves(work, at, expected))
        return true;
    for (int depth = 0; depth < result->layer_count; depth++)
        if (corner_is_kept(work, at, result->layers[result->order[depth]].step))
            return true;
    return false;
}

static bool is_on_figure(const Work *work, int at) {
    const int places[] = {at, at + 1, at + work->grid.stride};
    for (int i = 0; i < COUNT_OF(places); i++) {
        int slot = work->expected[places[i]];
        Tone ground =
            slot == NO_LAYER ? GROUND_UNKNOWN : work->result->layers[slot].ground[places[i]];
        if (work->seeds[places[i]] & SEED_MOVER ||
            (ground < TONE_CLEAR && ground != work->now[places[i]]))
            return true;
    }
    return false;
}

// Figures are left out, unless they are so much of the picture that they must be scenery after all.
static int list_unexplained(const Work *work, int *list) {
    int count = 0, plain = 0, on_figures = 0;
    EACH(int, at, work->corners) {
        if (!is_explained(work, *at))
            list[count++] = *at;
    }
    for (int i = 0; i < count; i++) {
        int at = list[i];
        if (is_on_figure(work, at)) {
            on_figures += !(work->seeds[at] & SEED_MOVER);
            continue;
        }
        list[i] = list[plain];
        list[plain++] = at;
    }
    return 4 * on_figures > BUFFER_COUNT(work->corners, int) ? count : plain;
}

// Counts the corner in the high byte of its block if it fits, and else in the low one.
static void tally(Work *work, int at, bool fits) {
    const Grid grid = work->grid;
    uint16_t *block =
        work->scratch + grid_at(grid, at % grid.stride / BLOCK, at / grid.stride / BLOCK);
    if (fits ? *block < 0xff00 : (*block & 0xff) < 0xff)
        *block += fits ? 0x100 : 1;
}

// Figures are small, and may move alike by chance. Scenery is wide or tall. Judges and clears the
// tally.
static bool is_spread_like_scenery(Work *work) {
    const Grid grid = work->grid;
    Box blocks = {0, 0, round_up(grid.width, BLOCK) / BLOCK, round_up(grid.height, BLOCK) / BLOCK};
    int support = 0, occupied = 0;
    for (int y = 0; y < blocks.bottom; y++) {
        for (int x = 0; x < blocks.right; x++) {
            uint16_t *block = work->scratch + grid_at(grid, x, y);
            int fits = *block >> 8, others = *block & 0xff;
            *block = fits >= 2 && fits >= 2 * others;
            support += *block ? fits : 0;
        }
    }
    bool is_wide = false;
    if (patches_find(&work->patches, grid, work->scratch, blocks, 1)) {
        EACH(Patch, patch, work->patches.patches) {
            occupied += patch->area;
            is_wide |= 2 * (patch->box.right - patch->box.left) >= blocks.right ||
                       3 * (patch->box.bottom - patch->box.top) >= 2 * blocks.bottom;
        }
    }
    patches_erase(&work->patches, grid, work->scratch);
    return support >= LEAST_SUPPORT && (is_wide || 5 * occupied >= blocks.right * blocks.bottom);
}

// A dither that is inverted in each picture fits a step and its opposite.
static bool is_scenery(Work *work, const int *corners, int count, Point step) {
    int fitting = 0, rivals = 0;
    for (int i = 0; i < count; i++) {
        bool fits = corner_is_kept(work, corners[i], step);
        fitting += fits;
        rivals += fits && corner_is_kept(work, corners[i], (Point){-step.x, -step.y});
        if (fits || !corner_leaves(work, corners[i], step))
            tally(work, corners[i], fits);
    }
    return is_spread_like_scenery(work) && 10 * rivals < 9 * fitting;
}

static bool was_moving(const Work *work, const int *corners, int count, Point step) {
    const Grid grid = work->grid;
    for (int i = 0; work->earlier && i < 9; i++) {
        int offset = grid_at(grid, step.x + i % 3 - 1, step.y + i / 3 - 1), tried = 0, kept = 0;
        for (int j = 0; j < count; j += count / (2 * SAMPLES) + 1) {
            bool fits = corner_is_kept(work, corners[j], step);
            tried += fits;
            kept += fits && blocks_are_equal(grid, work->now + corners[j],
                                             work->earlier + corners[j] - offset);
        }
        if (offset && 3 * kept > 2 * tried)
            return true;
    }
    return false;
}

// Another room of the same tiles fits long steps here and there. So a long one must explain nearly
// all that is left, or have been taken before.
static bool is_credible(const Work *work, const int *corners, int count, Point step) {
    int kept = 0;
    for (int i = 0; i < count; i++)
        kept += corner_is_kept(work, corners[i], step) || corner_leaves(work, corners[i], step);
    return point_length(step) <= SHORT_STEP || (!work->births && 20 * kept >= 17 * count) ||
           was_moving(work, corners, count, step);
}

// What moves faster is taken to be nearer, until one is seen to cover the other.
static bool add_layer(Work *work, Point step) {
    Analysis *result = work->result;
    int slot = result->newest_slot;
    // In turns, so that a camera does not seem to go on from another layer's.
    do
        slot = slot % (LAYER_SLOTS - 1) + 1;
    while (result->layers[slot].ground || (work->before && work->before->layers[slot].ground));
    Layer *layer = &result->layers[slot];
    *layer = (Layer){plane_create(work->grid), result->picture->vbl, .step = step,
                     .last_step = step, .speed = point_length(step)};
    if (!layer->ground)
        return false;
    plane_fill(work->grid, layer->ground, GROUND_UNKNOWN);
    int depth = result->layer_count++;
    for (; depth > 1 && result->layers[result->order[depth - 1]].speed > layer->speed; depth--)
        result->order[depth] = result->order[depth - 1];
    result->order[depth] = result->newest_slot = slot;
    for (int other = 0; other < LAYER_SLOTS; other++) {
        result->layers[other].leads[slot] = 0;
        result->layers[other].credits[slot] = layer->credits[other] = FIRST_CREDIT;
    }
    work->births |= 1 << slot;
    return true;
}

static bool has_free_slot(const Work *work) {
    for (int slot = 1; slot < LAYER_SLOTS; slot++)
        if (!work->result->layers[slot].ground &&
            !(work->before && work->before->layers[slot].ground))
            return true;
    return false;
}

bool layers_add_new(Work *work, int *list) {
    int count = list_unexplained(work, list);
    for (int i = 0; i < count; i++)
        tally(work, list[i], true);
    if (!is_spread_like_scenery(work))
        return true;
    Scores scores;
    int samples = search_blocks(&scores, work->grid, work->now, work->next, list, count, SAMPLES);
    Peaks peaks =
        find_scrolls(&scores, max_int(samples * LEAST_SUPPORT / 2 / count, 5), (Point){0});
    for (int i = 0; i < peaks.count && count >= LEAST_SUPPORT && has_free_slot(work); i++) {
        Point step = peaks.shifts[i];
        if (!is_scenery(work, list, count, step) || !is_credible(work, list, count, step))
            continue;
        if (!add_layer(work, step))
            return false;
        int left = 0;
        for (int j = 0; j < count; j++)
            if (!corner_is_kept(work, list[j], step) && !corner_leaves(work, list[j], step))
                list[left++] = list[j];
        count = left;
    }
    return true;
}
