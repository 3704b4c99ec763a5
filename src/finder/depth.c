// What lies in front of what. Where two layers head for the same pixel, the next picture shows
// which of them covers the other.
#include "base/numbers.h"
#include "base/wide.h"
#include "finder/work.h"

#include <string.h>

enum {
    LARGEST_PINNED = 48, // pixels along each side
    MOST_INERTIA = 24,   // votes that the last answer is worth
    MOST_LEAD = 4,
    LEAST_VOTES = 8,
    SMALLEST_SKY = 1024, // pixels
};

// In `scratch`, at a pixel of the still layer.
enum { VOTE_STILL = 1, VOTE_BEHIND = 2, VOTE_IN_FRONT = 4 };

WIDE static void mark_changes(Work *work) {
    const Analysis *result = work->result;
    int offsets[LAYER_SLOTS] = {0};
    for (int depth = 1; depth < result->layer_count; depth++)
        offsets[depth] = grid_offset(work->grid, result->layers[result->order[depth]].step);
    const Tone *next = work->next ? work->next : work->now;
    EACH_LANES(at, work->grid) {
        Lanes now = lanes_load(work->now + at), then = lanes_load(next + at);
        for (int depth = 1; depth < result->layer_count; depth++)
            then = lanes_choose(lanes_are(result->owners + at, result->order[depth]),
                                lanes_load(next + at + offsets[depth]), then);
        lanes_store(work->marks + at,
                    (now != then) & (now != TONE_UNSEEN) & (then != TONE_UNSEEN) & MARK_CHANGES);
    }
}

// `covers` counts the pixels of its second slot that its first comes over.
static void watch_pixel(Work *work, int at, int covers[LAYER_SLOTS][LAYER_SLOTS]) {
    const Analysis *result = work->result;
    int slot = result->owners[at], there = at + ground_offset(work, at);
    for (int depth = 0; depth < result->layer_count; depth++) {
        int other = result->order[depth];
        int from = there - grid_offset(work->grid, result->layers[other].step);
        if (result->owners[from] != other || work->now[from] != work->next[there])
            continue;
        work->marks[at] |= MARK_COVERED;
        if (work->births || (result->layers[slot].ground[at] & TONE_BITS) != work->now[at])
            continue;
        covers[other][slot]++;
        work->scratch[at] |= work->scratch[at] ? VOTE_BEHIND : 0;
        work->scratch[from] |= work->scratch[from] ? VOTE_IN_FRONT : 0;
    }
}

static void put_behind(Work *work, int depth) {
    int *order = work->result->order, slot = order[depth];
    layer_forget_gaps(work->grid, &work->result->layers[slot]);
    order[depth] = order[depth - 1];
    order[depth - 1] = slot;
}

static void order_layers(Work *work, int covers[LAYER_SLOTS][LAYER_SLOTS]) {
    Analysis *result = work->result;
    for (int a = 1; a < LAYER_SLOTS; a++) {
        for (int b = 1; b < LAYER_SLOTS; b++) {
            int8_t *lead = &result->layers[a].leads[b];
            int vote = (covers[a][b] > 2 * covers[b][a] + LEAST_VOTES) -
                       (covers[b][a] > 2 * covers[a][b] + LEAST_VOTES);
            *lead = (int8_t)clamp_int(*lead + vote, -MOST_LEAD, MOST_LEAD);
        }
    }
    for (int back = 1; back < result->layer_count; back++) {
        for (int front = back + 1; front < result->layer_count; front++) {
            if (result->layers[result->order[back]].leads[result->order[front]] <= 0)
                continue;
            for (int depth = front; depth > back; depth--)
                put_behind(work, depth);
            return;
        }
    }
}

// Above 0 if it lies in front. What was only taken to at a layer's birth has no say.
static int count_votes(const Work *work, const Patch *patch) {
    const uint16_t *old = work->before && !work->before->has_births ? work->before->sides : NULL;
    int votes = 0, were[SIDE_IN_FRONT + 1] = {0};
    EACH_RUN(run, &work->patches, patch) {
        for (int x = run->left, at = grid_at(work->grid, x, run->y); x < run->right; x++, at++) {
            votes += !!(work->scratch[at] & VOTE_IN_FRONT) - !!(work->scratch[at] & VOTE_BEHIND);
            were[old ? old[at] : SIDE_UNKNOWN]++;
        }
    }
    return votes + clamp_int(were[SIDE_IN_FRONT] - were[SIDE_BEHIND], -MOST_INERTIA, MOST_INERTIA);
}

static int layer_beside(const Work *work, const Run *run) {
    const uint16_t *row = work->result->owners + grid_at(work->grid, 0, run->y);
    return run->left ? row[run->left - 1] : run->right < work->grid.width ? row[run->right] : STILL;
}

// With no evidence it is in front, unless there is a sky that stands still, which is less common
// than a status bar.
static void place_patch(Work *work, const Patch *patch) {
    Analysis *result = work->result;
    int votes = count_votes(work, patch);
    bool has_sky = work->before && work->before->sky_area >= SMALLEST_SKY;
    Side side = votes < 0 || (has_sky && votes < LEAST_VOTES) ? SIDE_BEHIND : SIDE_IN_FRONT;
    bool pins =
        side == SIDE_IN_FRONT && !work->births && box_longer_side(patch->box) <= LARGEST_PINNED;
    result->sky_area += side == SIDE_BEHIND && votes < 0 ? patch->area : 0;
    EACH_RUN(run, &work->patches, patch) {
        uint16_t beneath = pins ? (uint16_t)layer_beside(work, run) : STILL;
        for (int x = run->left, at = grid_at(work->grid, x, run->y); x < run->right; x++, at++) {
            result->owners[at] = beneath;
            result->sides[at] = beneath == STILL ? side : SIDE_UNKNOWN;
            if (beneath != STILL)
                work->marks[at] =
                    MARK_PINNED |
                    (work->next && work->next[at + ground_offset(work, at)] != work->now[at]) *
                        MARK_CHANGES;
        }
    }
}

bool depth_settle(Work *work) {
    Analysis *result = work->result;
    const Grid grid = work->grid;
    mark_changes(work);
    result->has_births = work->births;
    if (!result->owners)
        return true;
    if (!(result->sides = plane_create(grid)))
        return false;
    // A sky that is covered for now is still behind.
    plane_fill_margin(grid, result->sides, SIDE_UNKNOWN);
    const uint16_t *old = work->before && !work->births ? work->before->sides : NULL;
    for (int y = 0; y < grid.height; y++) {
        for (int at = grid_at(grid, 0, y); at < grid_at(grid, grid.width, y); at += LANES) {
            Lanes is_sky = is_raster_sky(work, at, y);
            lanes_store(result->sides + at,
                        (old ? is_sky | lanes_load(old + at) : is_sky) & SIDE_BEHIND);
            lanes_store(work->scratch + at,
                        lanes_are(result->owners + at, STILL) & ~is_sky & VOTE_STILL);
        }
    }
    bool done = patches_find(&work->patches, grid, work->scratch, work_screen(work), 1);
    int covers[LAYER_SLOTS][LAYER_SLOTS] = {0};
    EACH_LANES(first, grid) {
        EACH_LANE(at, first, lanes_have(work->marks + first, MARK_CHANGES)) {
            watch_pixel(work, at, covers);
        }
    }
    order_layers(work, covers);
    if (done) {
        EACH(Patch, patch, work->patches.patches) {
            place_patch(work, patch);
        }
    }
    patches_erase(&work->patches, grid, work->scratch);
    return done;
}
