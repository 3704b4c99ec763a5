// Puts art together for an image from the paint of its parts. What they leave unexplained is
// upscaled, so all that the game draws still shows.
#pragma once

#include "art/cut_masks.h"
#include "pack/part.h"
#include "stream/scene.h"

typedef struct {
    const Scene *scene;
    const Quad *quad;
    const Parts *parts;
    const Paint *paints; // one for each part
    const CutMasks *masks;
} CompositeJob;

// The art is a new reference, at the masks' scale. `borrowed` gets the indices that no part has,
// whose colours are the scene's. False when memory runs out.
bool composite_make(const CompositeJob *job, Paint *paint, uint64_t borrowed[4]);
