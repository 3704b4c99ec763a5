// What the files behind the public API share.
#pragma once

#include "motion/timeline.h"
#include "render/renderer.h"
#include "stream/image_pool.h"
#include "stream/matcher.h"

#include <burnish/burnish.h>

struct burnish_stage {
    burnish_stage_options options;
    burnish_art art;
    Timeline *timeline;
    ArtCache *cache;
    Renderer *renderer; // the CPU's, from the first burnish_render on

    Frame draft;  // its cameras and `cut`
    Buffer quads; // of the draft; their images are retained
    Colour palette[IMAGE_CLEAR];
    int colour_count;
    Trail trail;
    ImagePool contexts;

    KeyMap channels;
    uint32_t generation; // one count for all, so that a forgotten handle's next start is new
};

// Reads a caller's structure, of its own size, over the defaults in `known`.
void read_sized(void *known, size_t known_size, const void *given);
void stage_clear_draft(burnish_stage *stage);
// As it was last started.
Channel stage_channel(const burnish_stage *stage, uint32_t handle);
void stage_free_channels(burnish_stage *stage);
