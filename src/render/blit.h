// All the geometry of drawing. A scene becomes blits on whole canvas pixels, each saying in
// integers which art it samples, so that back ends have nothing left to disagree about.
#pragma once

#include "render/renderer.h"

enum { BLIT_FIXED_ONE = 1 << 16 };

// Pixel i of a blit samples its art at (start + i * step) / unit. Unfiltered, that is rounded down
// and always lies within the art. Filtered, the unit is BLIT_FIXED_ONE, the position is clamped to
// the art, and the top 8 bits of its fraction weigh the next pixel.
//
// In a blit that is turned, each row begins `skew` further on, and `step` is always to the pixel on
// the right. The unit is BLIT_FIXED_ONE, and all beyond the art is transparent.
typedef struct {
    int start, step, unit, skew;
} BlitAxis;

typedef struct {
    Box box;        // within the canvas, and not empty
    const Art *art; // NULL for a fill
    BlitAxis x, y;
    bool filtered, is_turned;
    Colour colour; // multiplies the art, or is the fill
    uint8_t alpha_test;
    bool writes_depth;
    int quad_index; // blits of one quad never overlap
    bool replaces;  // nothing of what was under it shows, depth apart
} Blit;

// A blit is valid during the call; its art's pixels are until the next picture.
typedef void BlitSink(void *context, const Blit *blit);

// Whether HD art may be used in this picture. With no gate, all may.
typedef bool ArtGate(void *context, const Art *art);

// Hands over the scene from back to front. The first blit replaces the whole canvas, or the first
// few do between them.
bool scene_to_blits(const Scene *scene, ArtCache *cache, const DrawOptions *options, BlitSink *sink,
                    ArtGate *gate, void *context, Error *error);

// For `art_side` pixels filtered to `side`, going forwards from the pixel at `offset`.
BlitAxis blit_filtered_axis(int offset, int art_side, int side);

static inline int blit_position(BlitAxis axis, int i) {
    return axis.start + i * axis.step;
}

// What the blit draws in `box`, which lies within its own.
static inline Blit blit_part(const Blit *blit, Box box) {
    Blit part = *blit;
    part.box = box;
    int across = box.left - blit->box.left, down = box.top - blit->box.top;
    part.x.start = blit_position(blit->x, across) + down * blit->x.skew;
    part.y.start = blit_position(blit->y, blit->is_turned ? across : down) + down * blit->y.skew;
    return part;
}

// Whether rows of the art can be used as they are.
static inline bool blit_is_plain(const Blit *blit) {
    return blit->colour == ~0u && blit->x.unit == 1 && blit->x.step == 1 && blit->y.unit == 1;
}
