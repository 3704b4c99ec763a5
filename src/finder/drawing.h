// Gives an analysis as quads, which together are its picture, pixel for pixel.
#pragma once

#include "finder/analysis.h"
#include "finder/cells.h"
#include "stream/frame.h"

// Memory to work in. Zeroed, it is ready.
typedef struct {
    Grid grid;
    Tone *plane, *wanted;
    uint16_t *depths;
    Buffer shown, blocks, sprite;
} Drawing;

void drawing_free(Drawing *drawing);

// `next` is the analysis of the picture after, or NULL. It knows what comes into view. A camera
// that is present already is left alone, and the layer that would have had it stands still. `blank`
// is as for cells_add_still. False when memory runs out.
bool drawing_add(Drawing *drawing, Canvas *canvas, const Analysis *analysis, const Analysis *next,
                 Colour blank, Camera cameras[FRAME_MAX_CAMERAS]);
// Only the cameras, and a quad of no size for each figure: where they are in the picture after.
bool drawing_add_places(Buffer *quads, const Analysis *analysis, Camera cameras[FRAME_MAX_CAMERAS]);
