// One thing drawn. Positions and sizes are in the game's logical pixels, whatever art is shown.
#pragma once

#include "stream/image.h"

#include <stdlib.h>

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    int x, y;
} Point;

// Whole pixels; `right` and `bottom` lie outside.
typedef struct {
    int left, top, right, bottom;
} Box;

// How a quad moves between game frames; docs/motion.md has the rules. Recordings store these
// values.
typedef enum {
    CLASS_OBJECT,
    CLASS_TERRAIN,
    CLASS_BACKGROUND,
    CLASS_STAR,
    CLASS_ZOOM,
    CLASS_HUD,
    CLASS_RESIDUAL, // what no hook explains
    CLASS_COUNT,
} MotionClass;

// Recordings store these values.
enum {
    QUAD_FLIP_X = 1 << 0, // mirrors the image within the quad's box
    QUAD_FLIP_Y = 1 << 1,
    QUAD_SILHOUETTE = 1 << 2,   // the image's shape, in the colour `ink`
    QUAD_WRITES_DEPTH = 1 << 3, // pixels that pass `alpha_test` hide every later quad
    QUAD_FINISHED = 1 << 4,     // art of any resolution that is never upscaled, only filtered
    QUAD_ADDITION = 1 << 5,     // not the game's: drawn with HD art only
    QUAD_GUESSED_ID = 1 << 6,   // `id` comes from matching, not from the game's own objects
    QUAD_FOUND = 1 << 7,        // no hook drew it: it was found in the pictures
    // It repeats what other quads show, and is drawn only with a pack's art.
    QUAD_PACK_ONLY = 1 << 8,
    // With that: all stands still, so with no pack it is upscaled too, to hide their seams.
    QUAD_AT_REST = 1 << 9,
    QUAD_ADDITIVE = 1 << 10, // it adds its light to what is behind it, and hides nothing
};

enum {
    QUAD_MAX_CAMERA = 16,
    QUAD_CONTEXT_MARGIN = 3,  // pixels of `context` on each side of `image`
    RESIDUAL_CELL = 32,       // the side of the cells that it is cut into
    QUAD_MAX_REACH = 1 << 20, // no position or size is further from 0 than this
};

// Recordings store these values.
typedef enum { EASE_LINEAR, EASE_IN, EASE_OUT, EASE_IN_OUT, EASE_COUNT } Easing;

// A change to how a quad is shown.
typedef struct {
    Vec2 offset;
    float scale;   // about the anchor
    uint32_t tint; // 0xRRGGBB
    uint8_t alpha;
} Effect;

#define EFFECT_NONE ((Effect){.scale = 1, .tint = 0xffffff, .alpha = 255})

enum { EFFECT_MAX_SCALE = 64, CHANNEL_MAX_SECONDS = 3600 };

// An animation channel, as its producer last started it. It has no notion of time: the timeline
// tweens toward `target` from when it first sees the generation.
typedef struct {
    uint32_t handle;     // 0 for none
    uint32_t generation; // 0 until the first start
    Effect target;
    float duration; // seconds
    uint8_t easing;
} Channel;

typedef struct {
    uint64_t id;        // the same thing in another frame has the same id; 0 for none
    const Image *image; // NULL fills the box with `ink`
    // NULL, or `image` with a margin of what lies around it. An upscaler that sees it leaves no
    // seam between neighbours. It has the format of `image`.
    const Image *context;

    Vec2 anchor; // the point that moves
    Vec2 origin; // where the anchor is, from the box's top left corner
    // The box. A background repeats its image across it; any other image is stretched over it.
    Vec2 size;
    float
        angle; // radians by which the box is turned about the anchor, clockwise; 0 for a background
    Box clip;

    Vec2 source; // background: the point of the image at the box's top left corner
    // The period of `source` (background) or of `anchor` within the clip (star); 0 for an axis that
    // does not wrap. An image may be larger than its period.
    Vec2 wrap;
    Vec2 phase;     // what the game rounded off `source` (background) or `anchor`: 0 to below 1
    Vec2 parallax;  // background: pixels of `source` per pixel of camera
    uint8_t camera; // terrain and background: a camera's number, from 1; 0 for none

    uint8_t motion; // a MotionClass
    uint16_t flags;
    uint16_t palette; // added to each index, `ink` too
    uint8_t ink;
    uint8_t alpha;      // multiplies all four channels
    uint8_t alpha_test; // a pixel whose alpha is below this is left out
    uint32_t tint;      // 0xRRGGBB; multiplies the colour channels
    Channel channel;
    // Where its box began in its camera's world, before any motion. frame_create works this out.
    Point home;
} Quad;

// An opaque, unclipped object of the image's own size (1 by 1 without one), with its corner at x,
// y.
Quad quad_at(const Image *image, float x, float y);

// The output pixel that a logical coordinate falls in. Flooring makes a sub-pixel phase vanish at
// 1x, as it did in the game.
int quad_snap(float logical, int scale);
// The output pixels that the quad covers before it is turned or clipped. Its size does not depend
// on its position.
Box quad_box(const Quad *quad, int scale);
// The pixel of an image side of `from` pixels that is shown at `offset` when the side is stretched
// to `to` pixels without filtering: a 16.16 step, as games take.
static inline int quad_stretch(int offset, int from, int to) {
    return (int)((int64_t)offset * (((int64_t)from << 16) / to) >> 16);
}
// The pixel of a background's image side of `side` pixels that is shown at `offset` in its box. A
// `period` of 0 counts as `side`.
int quad_repeat(int offset, int source, int period, int side);

// Whether every number is finite and in its range, and the context fits the image.
bool quad_is_valid(const Quad *quad);
bool channel_is_valid(const Channel *channel);

Box box_intersection(Box a, Box b);
// The smallest that holds both. An empty one counts for nothing.
Box box_around(Box a, Box b);

static inline bool box_is_empty(Box box) {
    return box.right <= box.left || box.bottom <= box.top;
}

// For a box that holds four margins.
static inline bool box_has_any(Box box) {
    return box.left || box.top || box.right || box.bottom;
}

static inline Box box_grown(Box box, int across, int down) {
    return (Box){box.left - across, box.top - down, box.right + across, box.bottom + down};
}

static inline bool boxes_overlap(Box a, Box b) {
    return !box_is_empty(box_intersection(a, b));
}

static inline bool box_encloses(Box outer, Box inner) {
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

static inline int box_longer_side(Box box) {
    int width = box.right - box.left, height = box.bottom - box.top;
    return width > height ? width : height;
}

static inline Point point_add(Point a, Point b) {
    return (Point){a.x + b.x, a.y + b.y};
}

static inline Point point_subtract(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y};
}

static inline bool points_equal(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

static inline uint64_t point_bits(Point point) {
    return (uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y;
}

// Both along the axis on which it is greater.
static inline int point_length(Point point) {
    return abs(point.x) > abs(point.y) ? abs(point.x) : abs(point.y);
}

static inline int point_distance(Point a, Point b) {
    return point_length(point_subtract(a, b));
}

const char *motion_class_name(MotionClass motion);
