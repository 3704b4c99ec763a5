// Every sprite in the game, painted and trimmed.
#pragma once

#include "art/canvas.h"
#include "logic/assets.h"

typedef struct Picture {
    Image image;
    int origin_x, origin_y;
    Box box;
} Picture;

// The caller frees the image's pixels.
Picture paint_sprite(SpriteId sprite);
