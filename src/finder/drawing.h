// Gives an analysis as quads, which together are its picture, pixel for pixel.
#pragma once

#include "finder/analysis.h"
#include "finder/cells.h"
#include "finder/gallery.h"
#include "stream/frame.h"

// Memory to work in, and the poses that have been drawn. Zeroed, it is ready.
typedef struct {
    Grid grid;
    Tone *plane, *wanted;
    uint16_t *depths; // of the ground at each pixel
    uint16_t *marks;  // all 0 between two uses
    Buffer shown, blocks, sprite, dots;
    Gallery gallery;
} Drawing;

void drawing_free(Drawing *drawing);

// `chain` has the picture's analysis, those of the pictures after it, which know what comes into
// view, and then NULL. A camera
// that is present already is left alone, and the layer that would have had it stands still. `blank`
// is as for cells_add_still. False when memory runs out.
bool drawing_add(Drawing *drawing, Canvas *canvas, const Analysis *const *chain, Colour blank,
                 Camera cameras[FRAME_MAX_CAMERAS]);
// Only the cameras, and a quad of no size for each figure: where they are in the picture after.
bool drawing_add_places(Buffer *quads, const Analysis *analysis, Camera cameras[FRAME_MAX_CAMERAS]);
