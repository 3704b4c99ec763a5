// Completes a sheet's quads to the emulator's picture, pixel for pixel.
//
// Two residual layers hold what the hooks missed: one between scenery and figures, which has what
// lies under the figures too, and one on top, for what was drawn over a figure. Both are cut into
// cells, so that a changing score has only its own cells upscaled again.
#pragma once

#include "capture/cover.h"

// Memory to work in. Zeroed, it is ready.
typedef struct {
    Cover cover;
    Buffer under, over;
} Residual;

// Appends the finished list to `quads`. Its images are the sheet's or the pool's. `sheet` may be
// NULL. False when memory runs out.
bool residual_complete(Residual *residual, const Sheet *sheet, const Screen *screen,
                       ImagePool *pool, Buffer *quads);
void residual_free(Residual *residual);
