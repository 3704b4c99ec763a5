// What the video hardware showed in one frame, line by line, and what it showed it from.
#pragma once

#include "stream/quad.h"

enum {
    LCD_WIDTH = 160,
    LCD_HEIGHT = 144,
    TILE = 8,
    TALLEST_SPRITE = 16,
    TILES_IN_A_LINE = LCD_WIDTH / TILE + 1,
    MOST_SPRITES = 128, // the 40 slots may be used again further down
    // An index is 4 times a palette's number plus a colour. Palettes 8 to 15 are the sprites'.
    FIRST_SPRITE_INDEX = 32,
    PALETTE_SIZE = 64,
    MOST_PALETTES = LCD_HEIGHT,
};

// Of a tile in a map, or of a sprite.
enum {
    ATTRIBUTE_PALETTE = 7,
    ATTRIBUTE_BANK = 1 << 3,
    ATTRIBUTE_SECOND_GREYS = 1 << 4,
    ATTRIBUTE_FLIP_X = 1 << 5,
    ATTRIBUTE_FLIP_Y = 1 << 6,
    ATTRIBUTE_PRIORITY = 1 << 7, // colours 1 to 3 of the map hide the sprite
};

typedef struct {
    uint8_t low, high, attributes;
} TileRow;

typedef enum { LAYER_BACKGROUND, LAYER_WINDOW, LAYER_COUNT } Layer;

// Where a layer's tiles come from.
typedef struct {
    uint16_t map; // its place in video RAM; 0 for a background that is switched off
    bool signed_tiles, has_attributes, has_priority;
} TileSource;

typedef struct {
    bool shown;
    TileSource source;
    Point scroll;                  // the point of the map at the screen's top left corner
    TileRow rows[TILES_IN_A_LINE]; // from the tile that the screen's left edge lies in
} LayerLine;

typedef struct {
    LayerLine layers[LAYER_COUNT];
    int window_left; // LCD_WIDTH without a window
    bool shows_sprites;
    bool rescrolled; // a scroll register was written since the line above, if only with its value
} Line;

typedef struct {
    Point at;
    uint8_t slot, height, tile, attributes;
    uint16_t rank;                        // the lower hides the higher
    bool behind;                          // colours 1 to 3 of any tile hide it
    uint16_t shown_rows;                  // a bit for each that the hardware drew
    uint8_t pixels[TALLEST_SPRITE][TILE]; // flipped as shown
} Sprite;

typedef struct {
    int line_count; // LCD_HEIGHT unless the display was off
    Line lines[LCD_HEIGHT];
    Sprite sprites[MOST_SPRITES];
    int sprite_count;
    const uint8_t *video_ram; // as it is at the end
    uint8_t indices[LCD_HEIGHT][LCD_WIDTH];
    Colour palettes[MOST_PALETTES][PALETTE_SIZE];
    int palette_count;
    uint8_t line_palettes[LCD_HEIGHT];
} Raster;

#define LCD_BOX ((Box){0, 0, LCD_WIDTH, LCD_HEIGHT})

// The map wraps. `column` counts tiles, and `y` pixels.
TileRow tile_row_fetch(const uint8_t *video_ram, TileSource source, int column, int y);
// Colours from 0 to 3, from the left, with `base` added.
void tile_row_decode(TileRow row, uint8_t base, uint8_t pixels[TILE]);

static inline int tile_of(int pixel) {
    return (pixel - (pixel & (TILE - 1))) / TILE;
}

static inline Box sprite_box(const Sprite *sprite) {
    return (Box){sprite->at.x, sprite->at.y, sprite->at.x + TILE, sprite->at.y + sprite->height};
}
