// A video has one size, while a game may open a border or change its screen mode.
#pragma once

#include "art/bitmap.h"

// In pixels of the first picture's mode. Zeroed, it has had no picture.
typedef struct {
    int first_width, first_height;
    int width, height; // with room for every picture
} Framing;

void framing_add(Framing *framing, int width, int height);
// Into the middle of `to`, on black. Both are at the same scale.
void framing_copy(const Framing *framing, const Bitmap *from, const Bitmap *to);
