// The starfield: it scrolls with the camera in play, and rushes at the viewer behind messages.
#pragma once

#include "logic/arithmetic.h"
#include "logic/assets.h"

enum { STAR_COUNT = 48, STAR_PHASES = 384 };
enum { STARS_SCROLLING, STARS_FLYING };

typedef struct Star {
    int16_t x, y; // pixels when scrolling; pixels from the centre, times depth, when flying
    union {
        int16_t phase; // how far toward the next line, in STAR_PHASES
        int16_t depth;
    };
} Star;

typedef struct Starfield {
    int16_t mode;
    Star stars[STAR_COUNT];
} Starfield;

void stars_deal(Starfield *field, int16_t mode, Random *random);
void stars_scroll(Starfield *field, int16_t step);
void stars_fly(Starfield *field, int16_t speed, Random *random);

static inline int16_t flying_star_x(const Star *star) {
    return SCREEN_WIDTH / 2 + quotient(star->x, star->depth);
}

static inline int16_t flying_star_y(const Star *star) {
    return SCREEN_HEIGHT / 2 + quotient(star->y, star->depth);
}
