// The ground that the finder has cut out with a figure.
#pragma once

#include "pack/part.h"

enum { LONGEST_FRINGED_SIDE = 128 };

// Clears what the figure has of this ground, around it. Returns whether there was any.
bool fringe_trim(const Bitmap *figure, const Part *ground);

// Whether plain ground ends at this pixel of the figure.
bool fringe_begins_at(const Bitmap *figure, int x, int y);
// The figure without all of that value that is open to the outside, cropped. It begins at `*corner`
// of the other. It is one clear pixel if nothing is left, and NULL if memory runs out.
const Image *fringe_strip(const Image *figure, uint32_t value, Point *corner);
// The same for a quad that was found in the picture whose values are `screen`, and for the ground
// that it runs into there. NULL too if there is none.
const Image *fringe_strip_on(const Bitmap *screen, const Quad *quad, Point *corner);
