// The shapes that the overlay is made of, as quads.
#pragma once

#include "base/buffer.h"
#include "stream/quad.h"

typedef struct {
    Buffer *quads;
    int scale;      // boxes and points are in canvas pixels
    uint16_t white; // where the palette has it
    Box clip;       // in the game's pixels
    uint32_t colour;
    uint8_t alpha;
} Pen;

enum { TAG_NAMES = 256 };

// Made as they are needed. Zeroed, it is ready.
typedef struct {
    const Image *images[2][TAG_NAMES];
    int dot;
} Tags;

void pen_fill(const Pen *pen, Box box);
// Just inside the box.
void pen_outline(const Pen *pen, Box box, int width);
void pen_paste(const Pen *pen, const Image *image, int x, int y);
// Two hexadecimal digits, black on white or white on black. NULL when memory runs out.
const Image *tags_get(Tags *tags, int scale, uint8_t name, bool dark);
void tags_free(Tags *tags);
