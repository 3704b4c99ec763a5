// The game, and what it does not keep itself: which things are the same from step to step.
#pragma once

#include "logic/game.h"

// To try a step, copy the world aside, and copy it back afterwards.
typedef struct World {
    Game game;
    uint32_t serials_given; // to objects and stars
    uint32_t star_serials[STAR_COUNT];
    int16_t star_depths[STAR_COUNT]; // when they last flew
    int16_t star_mode;
    bool cut; // nothing moves into this step's picture
} World;

void world_start(World *world, uint32_t seed);
void world_step(World *world, uint8_t buttons);
