// A map's walls, to the pixel, and the places where a hull fits between them.
#pragma once

#include "base/buffer.h"
#include "stream/quad.h"

enum { GROUND_MAX_SIDE = 16384 };

// The points of a craft that walls stop, from its centre, and the columns that the centre may take.
typedef struct {
    const Point *points; // less than 64 pixels to either side
    int count;
    int left, right; // both included
} Hull;

// Zeroed, it is an empty map.
typedef struct {
    int width, height, words; // 64-bit words in a row; the top bit is the leftmost pixel
    Buffer solid, free;
    uint32_t version; // rises with each change
} Ground;

// Begins a new map with no walls. False when memory runs out.
bool ground_clear(Ground *ground, int width, int height);
// Makes solid those of the 16 pixels from `x`, a multiple of 16, whose bits are set.
void ground_add(Ground *ground, int x, int y, uint16_t pixels);
// Ends the map. Beyond its sides nothing is solid.
void ground_fit(Ground *ground, const Hull *hull);
// False when memory runs out.
bool ground_copy(Ground *copy, const Ground *ground);
void ground_free(Ground *ground);

static inline bool ground_bit(const Ground *ground, const Buffer *plane, int x, int y) {
    return (unsigned)x < (unsigned)ground->width && (unsigned)y < (unsigned)ground->height &&
           BUFFER_ITEMS(*plane, uint64_t)[y * ground->words + x / 64] << x % 64 >> 63;
}

static inline bool ground_is_solid(const Ground *ground, int x, int y) {
    return ground_bit(ground, &ground->solid, x, y);
}

// The centre is never off the map.
static inline bool ground_fits(const Ground *ground, int x, int y) {
    return ground_bit(ground, &ground->free, x, y);
}

static inline bool box_holds(Box box, Point point) {
    return point.x >= box.left && point.x < box.right && point.y >= box.top && point.y < box.bottom;
}
