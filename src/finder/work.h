// The stages of an analysis, in their order, and the planes through which they tell each other.
#pragma once

#include "finder/analysis.h"
#include "finder/lanes.h"
#include "finder/patches.h"

// In `seeds`: the figure has this very tone there, and it has been seen to move.
enum { SEED_SAME = 0x8000, SEED_MOVER = 0x4000, SEED_NUMBER = 0x3fff };

// In `marks`.
enum {
    MARK_CHANGES = 1 << 0, // where its layer takes it, the next picture has another tone
    MARK_COVERED = 1 << 1, // because another layer comes over it
    MARK_PINNED = 1 << 2,  // it stands still over a moving layer, in a patch as small as a figure
    MARK_FOREIGN = 1 << 3, // it is not its layer's
};

// In `target`: the layers do not explain this pixel of the next picture.
enum { TARGET_FOREIGN = 0x8000 };

// In `claims`: a figure goes there, and with the right tone.
enum { CLAIM_SAME = 0x8000, CLAIM_NUMBER = 0x7fff };

struct Work {
    Grid grid;
    const Analysis *before; // NULL after a cut
    const Analysis *draft;  // NULL, or one of this picture that may save work
    Analysis *result;
    const Tone *last, *now, *next; // the first and third may be NULL
    const Tone *earlier;           // like `last`, but even before a cut
    uint32_t births;               // a bit for the slot of each new layer

    // Figures count from 1 in these, so that 0 is none.
    uint16_t *seeds;    // where those of the picture before were heading
    uint16_t *parts;    // where those of this picture are
    uint16_t *claims;   // where they go
    uint16_t *expected; // the layer that should show, or NO_LAYER
    uint16_t *marks;
    Tone *target;      // the next picture
    uint16_t *scratch; // all 0 between two stages
    Buffer corners;    // `at` of each pixel that tells how it moves along both axes
    Buffer list, costs, bids;
    int searches;
    Patches patches;
};

// Each of these that returns false has run out of memory.
bool layers_carry_on(Work *work);
void figures_lay_seeds(Work *work);
bool layers_follow(Work *work);
bool raster_find(Work *work);
bool owners_choose(Work *work);
bool depth_settle(Work *work);
void ground_learn(Work *work);
bool ghosts_remove(Work *work);
void ground_open_gaps(Work *work);
bool figures_find(Work *work);
void ground_foresee(Work *work);
bool figures_follow(Work *work);
bool figures_recall(Work *work);

// Where a layer was known to be clear, it may only have been hidden.
void layer_forget_gaps(Grid grid, Layer *layer);

static inline Box work_screen(const Work *work) {
    return (Box){0, 0, work->grid.width, work->grid.height};
}

static inline Lanes is_raster_sky(const Work *work, int at, int y) {
    const Buffer *raster = &work->result->raster;
    return raster->size ? lanes_are(work->now + at, BUFFER_ITEMS(*raster, Tone)[y]) : (Lanes){0};
}

// What its layer takes to lie at a pixel.
static inline Tone *ground_at(const Work *work, int at) {
    return &work->result->layers[owner_at(work->result, at)].ground[at];
}

static inline int ground_offset(const Work *work, int at) {
    return grid_offset(work->grid, work->result->layers[owner_at(work->result, at)].step);
}
