// The ST's bit planes as Burnish's images, each made when it is first asked for.
#pragma once

#include "logic/assets.h"

#include <burnish/burnish.h>

enum { COLOUR_COUNT = 16 };

// It starts as zeros.
typedef struct Artwork {
    burnish_image *sprites[SPRITE_COUNT], *dots[COLOUR_COUNT], *hud, *light;
    const uint16_t *tile_set; // of the level that the next two belong to
    burnish_image *backdrop, *tiles[UINT16_MAX + 1];
} Artwork;

void artwork_free(Artwork *artwork);

SpriteId artwork_sprite_id(const Sprite *sprite);

// The images stay the artwork's. NULL when memory runs out.
const burnish_image *artwork_sprite(Artwork *artwork, const Sprite *sprite);
const burnish_image *artwork_tile(Artwork *artwork, const Scenery *scenery, uint16_t word);
const burnish_image *artwork_backdrop(Artwork *artwork, const Scenery *scenery);
const burnish_image *artwork_hud(Artwork *artwork);
const burnish_image *artwork_dot(Artwork *artwork, uint8_t colour);
const burnish_image *artwork_light(Artwork *artwork);
