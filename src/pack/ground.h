// The inside of a composite, and the colours of the pixels that its parts leave unexplained.
#pragma once

#include "pack/composite.h"

enum { MARGIN = QUAD_CONTEXT_MARGIN, MOST_SAMPLED = 32, NO_OWNER = -1 };

typedef struct {
    uint32_t sums[4], total;
} Mean;

typedef struct {
    uint32_t value;
    Mean mean;
} Sampled;

typedef struct {
    const CompositeJob *job;
    const Image *image, *context;
    const Paint *made_for;
    int scale, frame;
    Bitmap canvas; // this frame's, without the margin, which lies around it
    Bitmap shape;  // the image upscaled, once it is needed
    Bitmap above;  // colour_above for the image and its margin; empty if nothing covers a part
    Sampled sampled[MOST_SAMPLED];
    int sampled_count;
    bool has_stranger; // a value that the ground does not have nearby
} Work;

// These coordinates are the image's, and reach into its margin.
static inline uint32_t own_value(const Work *work, int x, int y) {
    return value_near(work->context, x + MARGIN, y + MARGIN);
}

static inline bool is_ground(const Part *part) {
    return part->is_map || part->original->opaque;
}

static inline Colour colour_of(const Work *work, uint32_t value) {
    return value_is_index(value) ? work->made_for->palette[value - 1] : value;
}

// The first part that has this very pixel.
int owner_of(const Work *work, int x, int y);
// The art's pixels for one of the part's, which may be in its margin. `*step` leads to the next
// row, and the result is how many there are each way.
int paint_block(const Work *work, int number, int x, int y, const Colour **block, int *step);

// No part has any pixel here.
bool is_bare(const Work *work, int x, int y);
// A part has another.
bool is_covering(const Work *work, int x, int y);
// That, or it is ground that the paint of a thing that has gone may reach.
bool is_replaced(const Work *work, int x, int y);
// What is drawn beneath the parts, and above them. Call look_for_strangers before the second.
Colour colour_beneath(const Work *work, int x, int y);
void look_for_strangers(Work *work);
Colour colour_above(Work *work, int x, int y);
