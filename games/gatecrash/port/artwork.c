#include "port/artwork.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum { CLEAR = 255, TILE_UNIT_WORDS = 8, LIGHT_SIDE = 48 };

// A group is 16 pixels of a row. Strides are in words.
typedef struct Planes {
    const uint16_t *words;
    const uint16_t *mask; // NULL, or one more plane, in which a set bit is clear
    int width, height, count;
    int plane_stride, group_stride, row_stride;
    bool black_is_clear;
} Planes;

static uint8_t pixel_at(const Planes *planes, int x, int y) {
    int at = y * planes->row_stride + x / 16 * planes->group_stride, shift = 15 - x % 16;
    if (planes->mask && planes->mask[at] >> shift & 1)
        return CLEAR;
    uint8_t colour = 0;
    for (int plane = 0; plane < planes->count; plane++)
        colour |= (planes->words[at + plane * planes->plane_stride] >> shift & 1) << plane;
    return colour == 0 && planes->black_is_clear ? CLEAR : colour;
}

static const burnish_image *decode_once(burnish_image **image, Planes planes) {
    if (*image)
        return *image;
    uint8_t *pixels = malloc((size_t)planes.width * planes.height);
    if (!pixels)
        return NULL;
    for (int y = 0; y < planes.height; y++)
        for (int x = 0; x < planes.width; x++)
            pixels[y * planes.width + x] = pixel_at(&planes, x, y);
    burnish_image_create_indexed(planes.width, planes.height, pixels, image);
    free(pixels);
    return *image;
}

static void release(burnish_image **images, int count) {
    for (int index = 0; index < count; index++) {
        burnish_image_release(images[index]);
        images[index] = NULL;
    }
}

static void turn_to_level(Artwork *artwork, const uint16_t *tile_set) {
    if (artwork->tile_set == tile_set)
        return;
    artwork->tile_set = tile_set;
    release(&artwork->backdrop, 1);
    release(artwork->tiles, UINT16_MAX + 1);
}

void artwork_free(Artwork *artwork) {
    turn_to_level(artwork, NULL);
    release(artwork->sprites, SPRITE_COUNT);
    release(artwork->dots, COLOUR_COUNT);
    release(&artwork->hud, 1);
    release(&artwork->light, 1);
}

SpriteId artwork_sprite_id(const Sprite *sprite) {
    int id = 0;
    while (id < SPRITE_COUNT - 1 && sprite_table[id] != sprite)
        id++;
    return (SpriteId)id;
}

const burnish_image *artwork_sprite(Artwork *artwork, const Sprite *sprite) {
    const uint16_t *words = (const uint16_t *)(sprite + 1);
    int groups = (sprite->width + 15) / 16;
    return decode_once(&artwork->sprites[artwork_sprite_id(sprite)],
                       (Planes){words, words + 4 * groups, sprite->width, sprite->last_row + 1, 4,
                                .plane_stride = groups, .group_stride = 1,
                                .row_stride = 5 * groups});
}

const burnish_image *artwork_tile(Artwork *artwork, const Scenery *scenery, uint16_t word) {
    turn_to_level(artwork, scenery->tiles);
    const uint16_t *words = scenery->tiles + (word & ~TILE_MASKED) * TILE_UNIT_WORDS;
    int mask_words = word & TILE_MASKED ? 2 : 0;
    return decode_once(&artwork->tiles[word],
                       (Planes){words + mask_words, mask_words ? words : NULL, CELL, CELL, 4,
                                .plane_stride = 1, .row_stride = mask_words + 4});
}

const burnish_image *artwork_backdrop(Artwork *artwork, const Scenery *scenery) {
    turn_to_level(artwork, scenery->tiles);
    return decode_once(&artwork->backdrop,
                       (Planes){scenery->backdrop, NULL, SCREEN_WIDTH, FIELD_HEIGHT, 2,
                                .plane_stride = 1, .group_stride = 2 * FIELD_HEIGHT,
                                .row_stride = 2, .black_is_clear = true});
}

const burnish_image *artwork_hud(Artwork *artwork) {
    return decode_once(&artwork->hud, (Planes){hud_strip, NULL, SCREEN_WIDTH,
                                               SCREEN_HEIGHT - FIELD_HEIGHT, 4, .plane_stride = 1,
                                               .group_stride = 4, .row_stride = SCREEN_WIDTH / 4});
}

const burnish_image *artwork_dot(Artwork *artwork, uint8_t colour) {
    if (!artwork->dots[colour])
        burnish_image_create_indexed(1, 1, &colour, &artwork->dots[colour]);
    return artwork->dots[colour];
}

// It has no alpha, so it adds its light to what lies beneath.
const burnish_image *artwork_light(Artwork *artwork) {
    if (artwork->light)
        return artwork->light;
    uint32_t pixels[LIGHT_SIDE * LIGHT_SIDE];
    for (int y = 0; y < LIGHT_SIDE; y++) {
        for (int x = 0; x < LIGHT_SIDE; x++) {
            double across = (2.0 * x + 1 - LIGHT_SIDE) / LIGHT_SIDE;
            double down = (2.0 * y + 1 - LIGHT_SIDE) / LIGHT_SIDE;
            double nearness = fmax(1 - sqrt(across * across + down * down), 0);
            double level = 255 * nearness * nearness * (3 - 2 * nearness) * sqrt(nearness);
            pixels[y * LIGHT_SIDE + x] = (uint32_t)level * 0x010101;
        }
    }
    burnish_image_create_argb(LIGHT_SIDE, LIGHT_SIDE, pixels, &artwork->light);
    return artwork->light;
}
