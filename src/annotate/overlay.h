// Marks what a profile has captured: each quad's class and identity, and the residual.
#pragma once

#include "annotate/overlay_marks.h"
#include "annotate/panel.h"
#include "stream/image_pool.h"
#include "stream/scene.h"

// Zeroed, it is ready.
typedef struct {
    Tags tags;
    Buffer palette, mask;
    ImagePool masks; // of the residual's cells
    Lettering *lettering;
    const Image *legend;
    int line_height; // of a panel with one line
    int counts[CLASS_COUNT];
} Overlay;

// Fills the empty `quads` with the scene's and their marks, and adds the marks' colour to the end
// of the scene's palette. Both last until the next call.
bool overlay_add(Overlay *overlay, Scene *scene, int scale, Buffer *quads, Error *error);
void overlay_close(Overlay *overlay);
