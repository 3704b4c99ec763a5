// Draws a show on the page's canvas, with the game's own picture to the left of a divider.
#pragma once

#include "presenter/presenter.h"

// Zeroed, it is ready.
typedef struct {
    Renderer *before, *after; // for the two sides; made by the first drawing
    const Frame *frame;       // that `before` holds, at this scale
    int scale;
} Canvas;

// The canvas is the frame's size at the view's scale, and its context is current. `split` is the
// share of the width that is the game's own picture.
bool canvas_draw(Canvas *canvas, Presenter *presenter, double time, float split, Error *error);
// Also after a lost context, which took everything that the renderer had made.
void canvas_forget(Canvas *canvas);
