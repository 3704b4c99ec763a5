// Text on a dark, translucent plate, as an image.
#pragma once

#include "base/error.h"
#include "stream/image.h"

typedef struct Lettering Lettering;

// Sized for a canvas of `scale` pixels to each of the game's.
Lettering *lettering_open(int scale, Error *error);
void lettering_close(Lettering *lettering);

// Lines end with '\n'. What comes before a tab in a line is a heading, in a column of its own. NULL
// when memory runs out.
const Image *panel_create(Lettering *lettering, const char *text);
