// Text on a dark, translucent plate, as an image.
#pragma once

#include "base/error.h"
#include "stream/image.h"

typedef struct Lettering Lettering;

// Sized for a canvas of `scale` pixels to each of the game's.
Lettering *lettering_open(int scale, Error *error);
void lettering_close(Lettering *lettering);
// From now on, a panel that would be larger than this, in pixels, gets smaller letters.
void lettering_confine(Lettering *lettering, int width, int height);

// Lines end with '\n'. What comes before a tab in a line is a heading, and what comes after a
// second is a remark, each in a column of its own. NULL when memory runs out.
const Image *panel_create(Lettering *lettering, const char *text);

typedef struct {
    char text[2560];
} PanelText;

// Adds `text` in lines of about so many letters, beside the heading that `panel` begins with.
void panel_add_lines(PanelText *panel, const char *text, int letters);
