// Finds new layers, in the corners that none explains.
#include "finder/layers.h"

enum {
    SAMPLES = 64,
    LEAST_SUPPORT = 32, // corners
    LARGE_FIGURE = 400, // dots
    FIGURES_TRIED = 7,  // in one picture of so many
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

static bool is_large(const Work *work, uint16_t seed) {
    return seed &&
           BUFFER_ITEMS(work->before->figures, Figure)[(seed & SEED_NUMBER) - 1].dot_count >=
               LARGE_FIGURE;
}

// A large figure may be a piece of a layer that was missed at first.
static bool is_on_figure(const Work *work, int at) {
    const int places[] = {at, at + 1, at + work->grid.stride};
    for (int i = 0; i < COUNT_OF(places); i++) {
        int slot = work->expected[places[i]];
        Tone ground =
            slot == NO_LAYER ? GROUND_UNKNOWN : work->result->layers[slot].ground[places[i]];
        uint16_t seed = work->seeds[places[i]];
        if (seed & SEED_MOVER || (ground < TONE_CLEAR && ground != work->now[places[i]]))
            return !(seed & SEED_SAME && is_large(work, seed));
    }
    return false;
}

// Figures are left out, unless so much of the picture is newly foreign that it must be scenery.
static int list_unexplained(const Work *work, int *list, bool has_figures) {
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
    return has_figures || 4 * on_figures > BUFFER_COUNT(work->corners, int) ? count : plain;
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
static bool is_spread_like_scenery(Work *work, bool is_strict) {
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
    if (patches_find(&work->patches, grid, work->scratch, blocks, is_strict ? 2 : 1)) {
        EACH(Patch, patch, work->patches.patches) {
            occupied += patch->area;
            if (is_strict && 10 * patch->area < 7 * blocks.right)
                continue;
            is_wide |=
                4 * (patch->box.right - patch->box.left) >= (is_strict ? 3 : 2) * blocks.right ||
                6 * (patch->box.bottom - patch->box.top) >= (is_strict ? 6 : 4) * blocks.bottom;
        }
    }
    patches_erase(&work->patches, grid, work->scratch);
    return support >= LEAST_SUPPORT && (is_wide || 5 * occupied >= blocks.right * blocks.bottom);
}

// A dither that is inverted in each picture fits a step and its opposite.
static bool is_scenery(Work *work, const int *corners, int count, Point step, bool is_strict) {
    int fitting = 0, rivals = 0;
    for (int i = 0; i < count; i++) {
        bool fits = corner_is_kept(work, corners[i], step);
        fitting += fits;
        rivals += fits && corner_is_kept(work, corners[i], (Point){-step.x, -step.y});
        if (fits || !corner_leaves(work, corners[i], step))
            tally(work, corners[i], fits);
    }
    return is_spread_like_scenery(work, is_strict) && 10 * rivals < 9 * fitting;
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
    return point_length(step) <= SHORT_STEP || 20 * kept >= (work->births ? 12 : 17) * count ||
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

// Figures that have been going its way are part of it.
static void take_over_figures(Work *work, Point step) {
    EACH_LANES(first, work->grid) {
        EACH_LANE(at, first, ~lanes_are(work->seeds + first, 0)) {
            const Figure *figure =
                BUFFER_ITEMS(work->before->figures, Figure) + (work->seeds[at] & SEED_NUMBER) - 1;
            if (point_distance(figure->step, step) <= (is_large(work, work->seeds[at]) ? 1 : 0))
                work->seeds[at] = 0;
        }
    }
}

static bool has_free_slot(const Work *work) {
    for (int slot = 1; slot < LAYER_SLOTS; slot++)
        if (!work->result->layers[slot].ground &&
            !(work->before && work->before->layers[slot].ground))
            return true;
    return false;
}

bool layers_add_new(Work *work, int *list) {
    // Now and then the figures are tried too. Scenery that has little detail may have been taken
    // for many.
    bool has_figures = work->result->age % FIGURES_TRIED == FIGURES_TRIED - 1;
    int count = list_unexplained(work, list, has_figures);
    for (int i = 0; i < count; i++)
        tally(work, list[i], true);
    if (!is_spread_like_scenery(work, has_figures) || !count)
        return true;
    Scores scores;
    int samples = search_blocks(&scores, work->grid, work->now, work->next, list, count, SAMPLES);
    Peaks peaks =
        find_scrolls(&scores, max_int(samples * LEAST_SUPPORT / 2 / count, 5), (Point){0});
    for (int i = 0; i < peaks.count && count >= LEAST_SUPPORT && has_free_slot(work); i++) {
        Point step = peaks.shifts[i];
        if (!is_scenery(work, list, count, step, has_figures) ||
            !is_credible(work, list, count, step))
            continue;
        if (!add_layer(work, step))
            return false;
        take_over_figures(work, step);
        int left = 0;
        for (int j = 0; j < count; j++)
            if (!corner_is_kept(work, list[j], step) && !corner_leaves(work, list[j], step))
                list[left++] = list[j];
        count = left;
    }
    return true;
}
