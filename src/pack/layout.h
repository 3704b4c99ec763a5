// How a file of art lies over the game's image. Zeroed, it is one frame of the same box.
#pragma once

#include "art/bitmap.h"
#include "stream/quad.h"

enum { LAYOUT_MAX_MARGIN = 256, LAYOUT_MAX_FRAMES = 64, LAYOUT_MAX_FPS = 240 };

typedef struct {
    Box margin; // the game's pixels by which it reaches beyond each side
    int extra_frames, fps;
} Layout;

static inline bool layout_is_plain(const Layout *layout) {
    return !layout->extra_frames && !box_has_any(layout->margin);
}

// Of one frame, in the game's pixels.
static inline Point layout_size(const Layout *layout, int width, int height) {
    Box margin = layout->margin;
    return (Point){margin.left + width + margin.right, margin.top + height + margin.bottom};
}

// A file has its frames side by side. This puts them one below the other, each at `size`.
bool layout_stack(const Layout *layout, Bitmap *art, Point size, Error *error);
// An indexed image as it lies under that stack. NULL when memory runs out.
const Image *layout_original(const Layout *layout, const Image *image);
