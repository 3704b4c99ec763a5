// The 1x pictures that upscalers are given.
#pragma once

#include "tools/packtool/catalogue.h"

Box slot_box(const Slot *slot);

// Fills all around `inner` from its edge.
void repeat_edges(const Bitmap *picture, Box inner);

// Whether a sheet has room for it, with its border.
bool piece_fits_a_sheet(const Piece *piece);
// The image in a border of SHEET_PADDING, which holds its context and then repeats its edge. A
// star's border is empty, so that it can become round.
bool view_paint_padded(const View *view, const Colours *colours, Bitmap *picture, Error *error);
bool page_paint(const Page *page, Bitmap *picture, Error *error);
