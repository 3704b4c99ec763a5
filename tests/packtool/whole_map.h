// Holds a pack's tiles against the game's whole map, upscaled as one picture. The map is put
// together here from the frames, with none of the tools' code.
#pragma once

#include "pack/pack.h"
#include "stream/source.h"

typedef struct {
    int cells;
    int equal;
    int equal_by_default; // if there were no variants
} Agreement;

// The terrain is on camera 1, with one palette, and scrolls up or down.
Agreement whole_map_agreement(Source *source, Pack *pack, int scale);
