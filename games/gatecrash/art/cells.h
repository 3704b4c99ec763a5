// Shapes drawn in text, as the walls and the letters are. A '.' or '=' is open; F, 7, L and J are
// solid in the corner that the character itself fills; anything else is solid.
#pragma once

#include "art/canvas.h"

typedef struct Cells {
    const char *text;
    int columns, rows;
    int stride;           // characters from one row to the next
    const float *xs, *ys; // the edges of the columns and rows, in pixels
    bool solid_outside;
} Cells;

char cell_at(const Cells *cells, int column, int row);
bool cell_is_open(char cell);

// The distance to open space, which is exact up to two cells away. 0 or less in the open.
float cells_depth(const Cells *cells, Point point);
