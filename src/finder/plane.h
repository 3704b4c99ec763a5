// A plane has 16 bits for each pixel of the screen, and of a margin around it. All planes of one
// size share a grid, so one number, `at`, names the same pixel in each, and a shift is an addition.
#pragma once

#include "stream/quad.h"

enum { PLANE_MARGIN = 56 };

typedef struct {
    int width, height, stride;
    int end; // `at` runs from 0 to below this over the screen's lines, and the margin between them
} Grid;

Grid grid_of_size(int width, int height);

static inline int grid_at(Grid grid, int x, int y) {
    return y * grid.stride + x;
}

static inline int grid_offset(Grid grid, Point shift) {
    return grid_at(grid, shift.x, shift.y);
}

static inline bool grid_holds(Grid grid, int x, int y) {
    return x >= 0 && x < grid.width && y >= 0 && y < grid.height;
}

static inline bool grids_are_equal(Grid a, Grid b) {
    return a.width == b.width && a.height == b.height;
}

// Points to the screen's top left pixel. Nothing is filled in. NULL when memory runs out.
uint16_t *plane_create(Grid grid);
// Accepts NULL.
void plane_free(Grid grid, uint16_t *plane);
// The screen itself is left as it is.
void plane_fill_margin(Grid grid, uint16_t *plane, uint16_t value);
// These two take in the margin.
void plane_fill(Grid grid, uint16_t *plane, uint16_t value);
// `to` becomes `from`, moved by `shift`, with `fill` where that leaves nothing.
void plane_move(Grid grid, uint16_t *to, const uint16_t *from, Point shift, uint16_t fill);
