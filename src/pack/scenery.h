// A scene's layers of scenery, as places see them.
#pragma once

#include "art/bitmap.h"
#include "base/buffer.h"
#include "stream/scene.h"

enum { NO_SCENERY = -1, SCENERY_LAYERS = QUAD_MAX_CAMERA + 2, STILL_LAYER = SCENERY_LAYERS - 1 };

// Terrain has a layer for each camera, and the residual one of its own. NO_SCENERY for other quads.
int scenery_layer(const Quad *quad);

// Its pixels were cut out of the picture, so any of them may belong to another thing.
static inline bool is_from_picture(const Quad *quad) {
    return quad->flags & QUAD_FOUND || quad->motion == CLASS_RESIDUAL;
}

static inline Point quad_corner(const Quad *quad) {
    Box box = quad_box(quad, 1);
    return (Point){box.left, box.top};
}

// Of all that was cut out of the picture. False when memory runs out.
bool values_of_picture(Bitmap *values, const Scene *scene);

// The residual has no cells where the picture is only its backdrop, but an artist may paint there.
// Zeroed, it is ready.
typedef struct {
    Buffer quads;
    const Image *images[4]; // whole, and cut short by the right and the lower edge
    int count;
} Blanks;

// A scene with `count` such cells first. It lasts until the next call. If memory runs out, they are
// left out.
Scene blanks_add(Blanks *blanks, const Scene *scene);
void blanks_free(Blanks *blanks);
