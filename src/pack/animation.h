// Chooses the frame of art that has several. A figure's begin when it takes that pose, and
// scenery's go by the clock, so that all of it is in step. Zeroed, it is ready.
#pragma once

#include "base/key_map.h"
#include "pack/layout.h"

typedef struct {
    KeyMap poses;
    uint64_t picture;
} Animation;

void animation_begin_picture(Animation *animation);
int animation_frame(Animation *animation, const Layout *layout, const Quad *quad, double time);
void animation_free(Animation *animation);
