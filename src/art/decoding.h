// What the decoders of PNG files share: libpng's, and the web player's.
#pragma once

#include "art/bitmap.h"

// Checks the size that a file states, before any pixel is decoded.
bool decoding_admits(const char *name, int width, int height, uint64_t most_pixels, Error *error);
// Turns bytes of red, green, blue and straight alpha into Colours, in place. `gamma` is the file's,
// or 0 if it has none, or has a colour profile that takes its place.
void decoding_premultiply(const Bitmap *bitmap, double gamma);
