// Fits a canvas to a window, a strip at a time. Different strips may be fitted at the same time.
#pragma once

#include "render/cpu_band.h"

// The filter needs two rows, so each strip's last row is the next one's first.
enum { STRIP_PITCH = BAND_ROWS - 1 };

typedef struct {
    const Bitmap *target;
    Blit blit; // of the whole canvas, but without its art
    int strips;
    Colour border;
} Fitting;

// `place` is where the canvas goes in the target.
Fitting fitting_of(Point canvas, const Bitmap *target, Box place, Colour border);
// `strip` has the canvas's rows from `index * STRIP_PITCH` on: BAND_ROWS, or all that are left.
// `scratch` is as for a sampler.
void fit_strip(const Fitting *fitting, int index, const Bitmap *strip, const Bitmap *scratch);
