// On a machine that tells no palette, a fade or a colour cycle makes other images. This is what has
// become of each colour of a painted original. Zeroed, all are as they were.
#pragma once

#include "pack/part.h"

enum { COLOUR_MAP_SLOTS = 512 };

typedef struct {
    struct {
        Colour from, to;
        int lead, seen; // `to` has so many more votes than all others
    } slots[COLOUR_MAP_SLOTS];
    int count;
    uint64_t key; // 0 if nothing has changed
    int loss;     // of MIX_WHOLE: how much of its contrast the whole picture has lost
} ColourMap;

// For each pixel, and then colour_map_settle.
void colour_map_vote(ColourMap *map, Colour from, Colour to);
// Unless most colours have changed, it keeps only changes that lose no pattern, since a thing that
// has gone leaves the colour of the ground.
void colour_map_settle(ColourMap *map);
// `map` may be NULL.
Colour colour_map_get(const ColourMap *map, Colour from);

// The image in the original's colours, wherever the part has its pixels in changed ones. The part
// lies `margin` pixels within it. These two return NULL when memory runs out.
const Image *colour_map_restore(const ColourMap *map, const Part *parts, int count,
                                const Image *image, int margin);
// The `loss` of one image that is all in other colours. It is 0 unless they have all gone one way.
int colour_loss_between(const Image *original, const Image *shown);
// Takes paint that was made for `restored` to the colours of `shown`.
const Image *colour_map_apply(const Paint *paint, const Image *restored, const Image *shown,
                              int loss);
