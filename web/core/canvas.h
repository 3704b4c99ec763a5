// Draws a show on the page's canvas, with the game's own picture to the left of a divider.
#pragma once

#include "core/show.h"
#include "render/renderer.h"

// Zeroed, it is ready.
typedef struct {
    Renderer *renderer; // made by the first drawing
    int scale;
    ArtKind art;
    bool shows_additions;
    float split; // the share of the width that is the game's own picture
} Canvas;

// The canvas is `scale` times the size of the show's frame, and its context is current.
bool canvas_draw(Canvas *canvas, const Show *show, Error *error);
// Also after a lost context, which took everything that the renderer had made.
void canvas_forget(Canvas *canvas);
