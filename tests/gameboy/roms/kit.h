// What the test ROMs share. Each counts its frames in `t`, and all that it shows follows from that.
#pragma once

#include <stdint.h>

typedef struct {
    uint8_t control, status, scroll_y, scroll_x, line, compare, dma;
    uint8_t palette, sprite_palettes[2], window_y, window_x;
} Lcd;

typedef struct {
    uint8_t y, x, tile, flags;
} Sprite;

typedef struct {
    uint8_t index, data;
} ColourPort;

#define SPRITE_COUNT 40
#define MAP_SIZE 32

enum { TILE_BYTES = 16, PLAIN_SHADES = 0xe4 };
enum { TALL_SPRITES = 0x04, WINDOW = 0x60 };
enum { FLIP_X = 0x20, FLIP_Y = 0x40, BEHIND = 0x80 };
enum { PAD_RIGHT = 1, PAD_LEFT = 2, PAD_UP = 4, PAD_DOWN = 8 };
// The ball's four tiles go down its left half, then down its right.
enum { TILE_EMPTY, TILE_BRICK, TILE_DIAMOND, TILE_SPARE, TILE_BALL };

extern volatile Lcd lcd;
extern volatile ColourPort colour_ports[2];
extern volatile uint8_t joypad, sound[], cartridge_enable, cartridge_bank, cartridge_latch,
    cartridge_ram[];
extern uint8_t tiles[][TILE_BYTES], maps[2][MAP_SIZE][MAP_SIZE];
extern Sprite sprites[SPRITE_COUNT];

// Waits for the vertical blank, and hands `sprites` to the hardware.
void next_frame(void);
void wait_for_end_of_line(uint8_t line);

// Turns the screen off, clears it and loads the tiles.
void begin(void);
void show(uint8_t features);
void fill_row(uint8_t *row, uint8_t even_tile, uint8_t odd_tile);
void put_sprite(uint8_t slot, uint8_t x, uint8_t y, uint8_t tile, uint8_t flags);
// 16 by 16 pixels, in four slots.
void put_ball(uint8_t slot, uint8_t x, uint8_t y, uint8_t flags);
uint8_t read_pad(void);
// Rises from 0 to 64 and falls again, by one a frame.
uint8_t swing(uint8_t t);
