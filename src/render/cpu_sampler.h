// A blit's pixels, a row at a time, for what pixman cannot do or would round differently.
#pragma once

#include "render/blit.h"

// Writes row `y` of the blit, counted from its top, in its colour and before the alpha test.
void blit_sample_row(const Blit *blit, int y, Colour *row);
// Whether row `y` is the same as the one above.
bool blit_row_repeats(const Blit *blit, int y);
