// Holds the edges of upscaled art against its original. Art may be a free repaint, so only what
// goes wrong along a side, and not further in, counts.
#pragma once

#include "art/bitmap.h"

typedef enum { SIDE_TOP, SIDE_BOTTOM, SIDE_LEFT, SIDE_RIGHT, SIDE_NONE } Side;

typedef struct {
    Side rim;   // fades or darkens
    Side bleed; // has colour from elsewhere
} EdgeFaults;

// `padded` is the original as view_paint_padded gives it. A `cut_out` is a shape on its own, whose
// corners an upscaler may round.
EdgeFaults edges_judge(const Bitmap *art, const Bitmap *padded, bool cut_out);

typedef struct {
    const Bitmap *original, *art;
} Tile;

// Whether the art jumps where the originals run on. The tiles have one size, and the second lies on
// that `side` of the first: its right or its bottom.
bool edges_have_seam(Tile first, Tile second, Side side);

const char *side_name(Side side);
