// A painted image, as it lies in another that the pack does not have.
#pragma once

#include "pack/layout.h"
#include "pack/values.h"

enum { MOST_PARTS = 12 };

// Art, and the colours that it was made for. Zeroed, it is none.
typedef struct {
    const Image *art;
    bool enlarged;
    Layout layout;
    int colour_count; // 0 for art that keeps its colours
    Colour palette[IMAGE_CLEAR];
} Paint;

typedef struct {
    const Image *original;
    Point corner; // its pixel that lies under the other's first
    int flips;    // QUAD_FLIP_X and QUAD_FLIP_Y: the axes along which it runs the other way
    int shift;    // added to its indices
    bool is_map;
    bool is_recoloured; // the other is all of it, in other colours and with no indices
} Part;

typedef struct {
    Part all[MOST_PARTS];
    int count;
} Parts;

static inline Point part_pixel(const Part *part, int x, int y) {
    return point_add(part->corner, (Point){part->flips & QUAD_FLIP_X ? -x : x,
                                           part->flips & QUAD_FLIP_Y ? -y : y});
}

static inline bool part_reaches(const Part *part, int x, int y) {
    Point at = part_pixel(part, x, y);
    return at.x >= 0 && at.y >= 0 && at.x < part->original->width && at.y < part->original->height;
}

static inline uint32_t part_value(const Part *part, int x, int y) {
    Point at = part_pixel(part, x, y);
    uint32_t value = value_near(part->original, at.x, at.y);
    return value ? value + part->shift : 0;
}

// As it lies under an image that begins at this pixel of the other.
static inline Part part_moved(Part part, Point pixel) {
    part.corner = part_pixel(&part, pixel.x, pixel.y);
    return part;
}

// What it covers of the other, and beyond.
static inline Box part_box(const Part *part) {
    Point size = {part->original->width, part->original->height};
    int left = part->flips & QUAD_FLIP_X ? part->corner.x - size.x + 1 : -part->corner.x,
        top = part->flips & QUAD_FLIP_Y ? part->corner.y - size.y + 1 : -part->corner.y;
    return (Box){left, top, left + size.x, top + size.y};
}

// `original` as it lies under an image that is shown with `flips`, where that image's box begins
// at its pixel `corner`.
static inline Part part_under(const Image *original, Point corner, const Image *image, int flips) {
    Point last = {flips & QUAD_FLIP_X ? image->width - 1 : 0,
                  flips & QUAD_FLIP_Y ? image->height - 1 : 0};
    return (Part){original, point_add(corner, last), flips & (QUAD_FLIP_X | QUAD_FLIP_Y)};
}
