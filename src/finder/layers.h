// What following old layers and finding new ones share. A corner stands for the block of 2 by 2
// pixels of which it is the top left.
#pragma once

#include "finder/search.h"
#include "finder/work.h"

enum { SHORT_STEP = 2 };

static inline bool blocks_are_equal(Grid grid, const Tone *a, const Tone *b) {
    return !memcmp(a, b, sizeof(Tone[2])) &&
           !memcmp(a + grid.stride, b + grid.stride, sizeof(Tone[2]));
}

static inline bool corner_is_kept(const Work *work, int at, Point step) {
    return blocks_are_equal(work->grid, work->now + at,
                            work->next + at + grid_offset(work->grid, step));
}

static inline bool corner_leaves(const Work *work, int at, Point step) {
    const Tone *to = work->next + at + grid_offset(work->grid, step);
    return to[0] == TONE_UNSEEN || to[work->grid.stride + 1] == TONE_UNSEEN;
}

// The best shifts that a layer can take, and of equal ones the nearest to `usual`.
Peaks find_scrolls(const Scores *scores, int least, Point usual);
// For a layer that moves.
void layer_find_window(const Work *work, Layer *layer);
// `list` has room for all corners. False when memory runs out.
bool layers_add_new(Work *work, int *list);
