// The structure of a screen, laid over a finished canvas: a tube's lines and grille, or an LCD's
// cells. It is a table, so that both renderers look up the same numbers.
#pragma once

#include "base/buffer.h"
#include "stream/image.h"

typedef enum { SCREEN_PLAIN, SCREEN_CRT, SCREEN_LCD } ScreenKind;

typedef struct {
    ScreenKind kind;
    // What shows between an LCD's cells. With 0 that is black, and each cell has three stripes.
    Colour gap;
} ScreenLook;

enum { SCREEN_LEVELS = 256 };

// Zeroed, it is plain.
typedef struct {
    ScreenLook look;
    int scale;
    int width, height; // of the pattern, in canvas pixels
    // For each of those, row by row, a Colour for each level: what it becomes in each channel.
    Buffer colours;
    unsigned version;
} ScreenTable;

// False when memory runs out.
bool screen_table_set(ScreenTable *table, ScreenLook look, int scale);
// Row `y` of a canvas.
void screen_table_apply(const ScreenTable *table, const Colour *from, Colour *to, int width, int y);
