#include "finder/plane.h"

#include "base/numbers.h"
#include "base/wide.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16 };

Grid grid_of_size(int width, int height) {
    int stride = round_up(width, ALIGNMENT) + 2 * PLANE_MARGIN;
    return (Grid){width, height, stride, (height - 1) * stride + round_up(width, ALIGNMENT)};
}

static int origin_of(Grid grid) {
    return grid_at(grid, PLANE_MARGIN, PLANE_MARGIN);
}

static int size_of(Grid grid) {
    return (grid.height + 2 * PLANE_MARGIN) * grid.stride;
}

uint16_t *plane_create(Grid grid) {
    uint16_t *block = malloc(sizeof *block * size_of(grid));
    return block ? block + origin_of(grid) : NULL;
}

void plane_free(Grid grid, uint16_t *plane) {
    if (plane)
        free(plane - origin_of(grid));
}

WIDE static void fill_run(uint16_t *run, int length, uint16_t value) {
    for (int i = 0; i < length; i++)
        run[i] = value;
}

void plane_fill(Grid grid, uint16_t *plane, uint16_t value) {
    uint16_t *first = plane - origin_of(grid);
    fill_run(first, grid.stride, value);
    for (uint16_t *row = first + grid.stride; row < first + size_of(grid); row += grid.stride)
        memcpy(row, first, sizeof *row * grid.stride);
}

void plane_fill_margin(Grid grid, uint16_t *plane, uint16_t value) {
    fill_run(plane - origin_of(grid), origin_of(grid), value);
    for (int y = 0; y < grid.height - 1; y++)
        fill_run(plane + grid_at(grid, grid.width, y), grid.stride - grid.width, value);
    int last = grid_at(grid, grid.width, grid.height - 1);
    fill_run(plane + last, size_of(grid) - origin_of(grid) - last, value);
}

void plane_move(Grid grid, uint16_t *to, const uint16_t *from, Point shift, uint16_t fill) {
    int lost = abs(shift.x), kept = grid.stride - lost, rows = grid.height + 2 * PLANE_MARGIN;
    to -= origin_of(grid);
    from -= origin_of(grid);
    for (int y = 0; y < rows; y++, to += grid.stride) {
        if (y - shift.y < 0 || y - shift.y >= rows) {
            fill_run(to, grid.stride, fill);
            continue;
        }
        memcpy(to + max_int(shift.x, 0), from + grid_at(grid, max_int(-shift.x, 0), y - shift.y),
               sizeof *to * kept);
        fill_run(shift.x > 0 ? to : to + kept, lost, fill);
    }
}
