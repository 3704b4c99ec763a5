// Images for the tests of art and of renderers.
#pragma once

#include "art/bitmap.h"
#include "stream/quad.h"

enum { SAMPLE_COLOURS = 16 };

// Opaque and all different; 0 is black and 1 is white.
extern const Colour sample_palette[SAMPLE_COLOURS];

// An indexed image from rows of `width` characters: digits are indices, anything else is clear.
const Image *image_from_text(int width, const char *text);
// Discs, lines and specks in the sample palette's indices, on colour 0 or on nothing.
const Image *image_of_shapes(uint64_t *seed, int width, int height, bool opaque);
// The same pixels as colours.
const Image *image_made_direct(const Image *indexed, const Colour *palette);
const Image *image_part(const Image *image, Box box);

// The most that any channel differs between two bitmaps of one size.
int bitmap_difference(const Bitmap *a, const Bitmap *b);
