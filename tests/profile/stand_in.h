// A stand-in for Xenon 2: made-up art and code of our own, laid out at the published addresses, and
// drawn by the plainest of blitters. It shows that the profile follows those facts, and no more.
#pragma once

#include "machine/st/rehearsal/guest.h"

enum {
    ST_RAM = 1 << 20,
    PLAYFIELD_LINES = 192,
    STAR_COUNT = 48,

    // The published addresses.
    SPRITE_BLIT = 0x10ae,
    FLASH_BLIT = 0x1594,
    LASER_DRAW = 0x6cba,
    OBJECT_ALLOCATED = 0x2c00,
    OBJECT_DESTROYED = 0x107c,
    STARS_MOVE = 0x2aba,
    STARS_DRAW = 0x2b1a,
    STARS_FLY = 0x85b4,
    BACKDROP_ADVANCE = 0x702c,
    SCREEN_CLEAR = 0x7f96,
    WAIT_AND_SWAP = 0x28d4,
    SCREEN_POINTER = 0x406,
    CLIP_BOTTOM = 0x420,
    BACKDROP_POINTER = 0x436,
    CAMERA_SCROLL = 0xcd0,
    CAMERA_APPLIED = 0xcd8,
    STARS = 0x3d1dc,
    FIRST_SCREEN = 0x3d800,
    SECOND_SCREEN = 0x45f00,
    MAP_POINTER = 0x4f004,
    TILES_POINTER = 0x4f008,

    // Our own choices.
    SPRITE = 0x20000,
    OBJECTS = 0x21000,
    SPRITE_WIDTH = 27,
    SPRITE_HEIGHT = 13,
    SPRITE_ORIGIN_X = 12,
    SPRITE_ORIGIN_Y = -3,
};

typedef enum { ABSOLUTE_SHORT, ABSOLUTE_LONG, PC_RELATIVE, ENCODING_COUNT } Encoding;

extern uint8_t ram[ST_RAM];

void put_word(uint32_t address, int value);
void put_long(uint32_t address, uint32_t value);

// Fills RAM with noise, which is the art too, and then sets pointers, map, stars and sprite.
void stand_in_lay_data(uint64_t seed);
// Routines that name their variables, and calls to them. Those from `shift_from` on are shifted.
void stand_in_lay_code(Encoding encoding, uint32_t shift_from, int shift);

int screen_pixel(uint32_t screen, int x, int y);
void paint_backdrop(uint32_t screen, int cursor);
// Returns how many found colour 0 under them.
int paint_stars(uint32_t screen);
void paint_map(uint32_t screen, int top);
// An `ink` of 0 leaves the sprite its own colours.
void paint_sprite(uint32_t screen, int x, int y, int clip_bottom, int ink);
