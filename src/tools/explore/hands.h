// Random input for one leg, which is half a second of play.
#pragma once

#include "stream/input.h"

enum { LEG_VBLS = 25 };

typedef enum {
    // These two keep near the place where play began, and so out of corners.
    STYLE_SHOOT,
    STYLE_FIDGET, // without fire, which some games take for "keep aiming that way"
    STYLE_PLAIN,  // any direction for 0.1 to 0.5 seconds, mostly with fire
    STYLE_UP,
    STYLE_DOWN,
    STYLE_LEFT,
    STYLE_RIGHT,
    STYLE_COUNT,
} Style;

typedef struct {
    uint32_t seed;
    Style style;
    int strayed[2];   // VBLs for which the stick has been right and down, less left and up
    bool tries_start; // also taps a key or button that often starts a game
} Hands;

// Moves `strayed` on to the end of the leg.
void hands_play(Hands *hands, Input inputs[LEG_VBLS]);

// From 0 to `count` - 1. The same sequence on every machine, from any state.
uint32_t dice_roll(uint64_t *dice, uint32_t count);
