// Where a layer remembers a figure that has left, the true ground seems foreign. Such a ghost has
// edges in the layer's memory, and none in the picture.
#include "finder/work.h"

typedef struct {
    int in_picture, in_memory; // pairs of pixels across its edge that have one tone
    int changing;
} Joins;

static void look_across(const Work *work, int at, int beside, Joins *joins) {
    if (work->marks[beside] & MARK_FOREIGN)
        return;
    joins->in_picture += work->now[beside] == work->now[at];
    joins->in_memory += work->now[beside] == (*ground_at(work, at) & TONE_BITS);
}

static bool is_ghost(const Work *work, const Patch *patch) {
    const int stride = work->grid.stride;
    Joins joins = {0};
    EACH_RUN(run, &work->patches, patch) {
        int first = grid_at(work->grid, run->left, run->y),
            last = first + run->right - run->left - 1;
        look_across(work, first, first - 1, &joins);
        look_across(work, last, last + 1, &joins);
        for (int at = first; at <= last; at++) {
            look_across(work, at, at - stride, &joins);
            look_across(work, at, at + stride, &joins);
            joins.changing += (work->marks[at] & (MARK_CHANGES | MARK_COVERED)) == MARK_CHANGES;
        }
    }
    return joins.in_picture > 2 * joins.in_memory + 1 && 4 * joins.changing <= patch->area;
}

// Patches of one tone are tried, since a ghost often touches the figure that left it.
bool ghosts_remove(Work *work) {
    bool any = false;
    EACH_LANES(at, work->grid) {
        Lanes is_foreign = lanes_have(work->marks + at, MARK_FOREIGN);
        lanes_store(work->scratch + at, is_foreign & (lanes_load(work->now + at) + 1));
        any |= lanes_any(is_foreign);
    }
    if (!any)
        return true;
    bool done = patches_find(&work->patches, work->grid, work->scratch, work_screen(work), 1);
    patches_erase(&work->patches, work->grid, work->scratch);
    for (int i = 0; done && work->next && i < BUFFER_COUNT(work->patches.patches, Patch); i++) {
        Patch *patch = BUFFER_ITEMS(work->patches.patches, Patch) + i;
        patch->value = is_ghost(work, patch) ? 0 : patch->value;
    }
    for (int i = 0; done && i < BUFFER_COUNT(work->patches.patches, Patch); i++) {
        const Patch *patch = BUFFER_ITEMS(work->patches.patches, Patch) + i;
        for (const Run *run = patch->value ? NULL : patch_run(&work->patches, patch->first_run);
             run; run = patch_run(&work->patches, run->next)) {
            for (int x = run->left, at = grid_at(work->grid, x, run->y); x < run->right;
                 x++, at++) {
                work->marks[at] &= ~MARK_FOREIGN;
                *ground_at(work, at) = work->now[at] | GROUND_DOUBT;
            }
        }
    }
    return done;
}
