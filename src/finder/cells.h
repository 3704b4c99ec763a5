// Turns tones into images and quads.
#pragma once

#include "finder/tones.h"
#include "stream/image_pool.h"

// What quads are made with, and where they go.
typedef struct {
    const Tones *tones;
    const Screen *screen; // only its size and palettes are read
    ImagePool *pool;
    Buffer *quads;
    Buffer pixels; // to work in; the caller frees it
} Canvas;

// An image of the tones in `box`, which is on the screen's grid and may reach into the margin. It
// has indices unless `format` or a tone asks for colours. NULL when memory runs out.
const Image *cells_cut(Canvas *canvas, const Tone *corner, int stride, Box box,
                       ImageFormat *format);
// Appends the cell with its context, or nothing if it draws nothing. `*quad` is NULL in that case.
// False when memory runs out.
bool cells_add_moving(Canvas *canvas, Grid grid, const Tone *plane, Box box, Quad **quad);

// One of the cells that cells_add_still would append, or none. False when memory runs out.
bool cells_add_one_still(Canvas *canvas, Grid grid, const Tone *plane, Point corner, Colour blank);
// So many cells_add_still appends at most.
int cells_count_still(int width, int height);
// Appends the plane as cells of the residual, which are held still. A cell that has only the colour
// `blank` in and around it is left out. False when memory runs out.
bool cells_add_still(Canvas *canvas, Grid grid, const Tone *plane, Colour blank);
