// A video has one size, while a game may open a border or change its screen mode.
#pragma once

#include "art/bitmap.h"
#include "stream/scene.h"

// In pixels of the first picture's mode. Zeroed, it has had no picture.
typedef struct {
    int first_width, first_height;
    int width, height; // with room for every picture
} Framing;

void framing_add(Framing *framing, int width, int height);
// The scene's picture, at any scale, into the middle of `to`, on black.
void framing_copy(const Framing *framing, const Scene *scene, const Bitmap *from, const Bitmap *to);
