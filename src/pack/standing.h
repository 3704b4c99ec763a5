// Painted figures that the finder has left in the scenery, as it does with one that stands still.
// Such a figure lies across several cells, so it is looked for in the whole layer. Zeroed, it is
// ready.
#pragma once

#include "pack/part_index.h"
#include "pack/places.h"

typedef struct {
    Part part; // its corner lies under the layer's home at 0, 0
    int layer;
} StandingFigure;

typedef struct {
    Buffer figures;
    KeyMap searched[2]; // the cells of this scene, and of the last
} Standing;

// After places_follow. False when memory runs out.
bool standing_follow(Standing *standing, const PartIndex *index, const Places *places,
                     const Scene *scene);
// Adds those whose paint may reach into the quad. `reach` is the most that any does beyond its box.
void standing_add_parts(const Standing *standing, const Quad *quad, int reach, Parts *parts);
// Afterwards it is as if zeroed.
void standing_free(Standing *standing);
