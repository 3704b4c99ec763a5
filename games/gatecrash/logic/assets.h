// The art and maps, in the form that the painter (../art) writes at build time.
#pragma once

#include <stdint.h>

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 200,
    FIELD_HEIGHT = 192, // the playfield, above the HUD
    CELL = 16,
    MAP_COLUMNS = 20,
    MAP_ROW_LIMIT = 256,
    TILE_MASKED = 0x8000,
    HUD_WORDS = (SCREEN_HEIGHT - FIELD_HEIGHT) * 80,
    SHIELD_FULL = 8,
};

// Where the HUD strip leaves room for its read-outs, in pixels from the left.
enum { HUD_SCORE_X = 48, HUD_GAUGE_X = 128, HUD_LIVES_X = 240, HUD_LEVEL_X = 304 };

#define FONT_CHARACTERS "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
enum { GLYPH_COUNT = sizeof FONT_CHARACTERS - 1, SMALL_PITCH = 8, LARGE_PITCH = 20 };

enum {
    SHIP_FRAMES = 5, // from a full left bank to a full right one
    FLAME_FRAMES = 3,
    MUZZLE_FRAMES = 3,
    BOLT_FRAMES = 3, // one for each weapon
    PLASMA_FRAMES = 2,
    BLAST_FRAMES = 8,
    SPARK_FRAMES = 4,
    PICKUP_FRAMES = 4,
    DART_FRAMES = 4,
    MANTA_FRAMES = 8,
    SPINNER_FRAMES = 4,
    MINE_FRAMES = 4,
    GUNSHIP_FRAMES = 2,
    TURRET_FRAMES = 16, // clockwise from pointing right
    LOCK_FRAMES = 4,
    EYE_FRAMES = 4, // from calm to about to fire
    CLAW_FRAMES = 2,
};

// The first frame of each animation.
typedef enum SpriteId {
    SPRITE_SHIP,
    SPRITE_FLAME = SPRITE_SHIP + SHIP_FRAMES,
    SPRITE_MUZZLE = SPRITE_FLAME + FLAME_FRAMES,
    SPRITE_BOLT = SPRITE_MUZZLE + MUZZLE_FRAMES,
    SPRITE_PLASMA = SPRITE_BOLT + BOLT_FRAMES,
    SPRITE_BLAST = SPRITE_PLASMA + PLASMA_FRAMES,
    SPRITE_SPARK = SPRITE_BLAST + BLAST_FRAMES,
    SPRITE_POWER = SPRITE_SPARK + SPARK_FRAMES,
    SPRITE_REPAIR = SPRITE_POWER + PICKUP_FRAMES,
    SPRITE_COIN = SPRITE_REPAIR + PICKUP_FRAMES,
    SPRITE_DART = SPRITE_COIN + PICKUP_FRAMES,
    SPRITE_MANTA = SPRITE_DART + DART_FRAMES,
    SPRITE_SPINNER = SPRITE_MANTA + MANTA_FRAMES,
    SPRITE_MINE = SPRITE_SPINNER + SPINNER_FRAMES,
    SPRITE_GUNSHIP = SPRITE_MINE + MINE_FRAMES,
    SPRITE_TURRET = SPRITE_GUNSHIP + GUNSHIP_FRAMES,
    SPRITE_LOCK = SPRITE_TURRET + TURRET_FRAMES,
    SPRITE_CARAPACE = SPRITE_LOCK + LOCK_FRAMES,
    SPRITE_EYE,
    SPRITE_LINK = SPRITE_EYE + EYE_FRAMES,
    SPRITE_CLAW,
    SPRITE_PLANET = SPRITE_CLAW + CLAW_FRAMES,
    SPRITE_GAUGE,
    SPRITE_SMALL_FONT = SPRITE_GAUGE + SHIELD_FULL + 1,
    SPRITE_LARGE_FONT = SPRITE_SMALL_FONT + GLYPH_COUNT, // from here on, sprites can be zoomed
    SPRITE_LOGO = SPRITE_LARGE_FONT + GLYPH_COUNT,
    SPRITE_COUNT,
} SpriteId;

// Right and bottom are excluded.
typedef struct Box {
    int16_t left, top, right, bottom;
} Box;

// A Box lies before it and its rows after it. A sprite that can be zoomed goes on with rows of
// width + 1 longs: a pixel each, with plane p in bit 0 of byte p, and then a transparent one.
typedef struct Sprite {
    int16_t origin_x, origin_y, width, last_row;
} Sprite;

static inline const Box *sprite_box(const Sprite *sprite) {
    return (const Box *)sprite - 1;
}

typedef enum FixtureKind { FIXTURE_TURRET, FIXTURE_GATE } FixtureKind;

// Something alive that the map places.
typedef struct Fixture {
    FixtureKind kind;
    Box area; // in map pixels
} Fixture;

typedef struct Scenery {
    int16_t rows, fixture_count;
    const uint16_t *map;      // with every gate shut
    const uint16_t *open_map; // with every gate gone
    const uint16_t *tiles, *backdrop;
    const Fixture *fixtures; // in the order that the ship meets them
} Scenery;

extern const Sprite *const sprite_table[SPRITE_COUNT];
extern const uint16_t base_palette[16];
extern const uint16_t hud_strip[HUD_WORDS];
extern const Scenery foundry_scenery;
