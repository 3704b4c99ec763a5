// What a sheet's quads leave of the emulator's picture.
//
// It has two layers: one between scenery and figures, which has what lies under the figures too,
// and one on top, for what was drawn over a figure.
#pragma once

#include "capture/cover.h"
#include "finder/picture.h"

// Zeroed, it is ready.
typedef struct {
    Tones tones;
    Cover cover;
    Picture *under, *over; // of the last screen; NULL where a layer is empty
} Residual;

// `sheet` and `foreseen` may be NULL. The latter is an earlier lower layer, which is used again if
// it came from the very same screen. False when memory runs out.
bool residual_take(Residual *residual, const Sheet *sheet, const Screen *screen,
                   uint64_t picture_key, Picture *foreseen);
void residual_free(Residual *residual);
