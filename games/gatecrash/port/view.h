// Describes a step's picture to a stage, as profiles/gatecrash.lua does for the 68000.
#pragma once

#include "port/artwork.h"
#include "port/world.h"

typedef struct Glow {
    uint32_t serial, channel; // of the last object that glowed in a slot
} Glow;

// It starts as zeros, but for the stage.
typedef struct View {
    burnish_stage *stage;
    Artwork artwork;
    Glow glows[OBJECT_LIMIT];
    uint32_t channels_given;
    burnish_result result; // the first failure of this picture
} View;

// Leaves the frame for the caller to end. One that is only foreseen starts no animation.
burnish_result view_draw(View *view, const World *world, bool foreseen);
void view_free(View *view);
