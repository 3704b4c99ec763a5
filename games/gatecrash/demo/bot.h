// A reactive player. It sees where things are and where they were a step ago, and no further.
#pragma once

#include "logic/game.h"

typedef struct Sighting {
    Kind kind;
    int age;
    float x, y, speed_x, speed_y;
} Sighting;

typedef struct Bot {
    bool reckless; // flies into things and holds its fire
    uint8_t buttons;
    Sighting sightings[OBJECT_LIMIT];
} Bot;

// Call it once before every step.
uint8_t bot_play(Bot *bot, const Game *game);
