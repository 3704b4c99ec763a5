// Terrain just outside the view is often stale: a game draws it only as it scrolls in. So where a
// later frame is known, the fringe has its art from there.
#pragma once

#include "base/key_map.h"
#include "stream/source.h"

// Zeroed, it has none.
typedef struct {
    KeyMap tiles;                            // by their places in the world
    const Frame *sources[FRAME_MAX_CAMERAS]; // in which each camera has next moved; retained
} Fringe;

// False when memory runs out.
bool fringe_foresee(Fringe *fringe, const Frame *shown, const Outlook *outlook);
// `quads` are a copy of that game frame's, and have not been moved yet.
void fringe_apply(const Fringe *fringe, const Frame *shown, Quad *quads);
void fringe_clear(Fringe *fringe);
void fringe_free(Fringe *fringe);
