// A palette that changes on the way down the screen. A quad keeps its image and takes the palette
// of the lines that it lies on; one that lies on several, or soon may, is drawn once for each.
#pragma once

#include "base/buffer.h"
#include "stream/screen.h"

enum { BANDS_MOST_COPIES = 288 }; // one for each line of any screen

// Returns how many copies draw the quad. They do not overlap, and the first has its identity.
int bands_split(const Screen *screen, const Quad *quad, Quad copies[BANDS_MOST_COPIES]);
// Appends those copies. False when memory runs out.
bool bands_append(const Screen *screen, const Quad *quad, Buffer *quads);
