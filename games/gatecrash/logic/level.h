// A level as data: its scenery, and a script of cues that the camera sets off.
#pragma once

#include "logic/objects.h"

// A line of fliers that follow one path. Half the time it is mirrored, but one that starts
// beside or below the screen always takes the side away from the ship.
typedef struct Formation {
    uint8_t kind, count;
    uint8_t gap;                    // steps between two members
    uint8_t gunners;                // the chance in 16 that a member fires
    int16_t x, y;                   // where the path's centre starts
    int16_t scatter;                // the whole wave moves sideways by up to this much
    int16_t spacing;                // each member starts this much further right
    int16_t velocity_x, velocity_y; // quarter pixels a step
    int16_t radius_x, radius_y, turn;
    uint8_t angle, angle_step; // the first member's Angle, and what each next one adds
} Formation;

typedef enum Command {
    CUE_SPEED,      // value: lines a step; 0 stops the scroll and less reverses it
    CUE_WAIT,       // value: steps before the next cue may run
    CUE_WAVE,       // one of `value` formations, by chance; its last member carries the cargo
    CUE_RETREAT,    // value: the row that the camera may go back to; 0 ends that
    CUE_CHECKPOINT, // value: the row at the top of the screen after a lost life
    CUE_GUARDIAN,   // the last cue; the level ends when the guardian dies
    CUE_CARRIER,    // the same, with the carrier
    CUE_CORE,       // the same, with the final wave
} Command;

typedef struct Cue {
    int16_t row; // runs once the top of the screen has reached this row of the map
    int16_t value;
    int16_t command; // a Command
    int16_t cargo;   // a Kind
    const Formation *formations;
} Cue;

#define CUE(row, command, value) {(row), (value), CUE_##command, KIND_FREE, NULL}
#define WAVE(row, choices, cargo) {(row), COUNT_OF(choices), CUE_WAVE, KIND_##cargo, (choices)}

typedef struct Level {
    const Scenery *scenery;
    const Cue *cues; // the first is a checkpoint, and a speed follows every checkpoint
} Level;

extern const Level foundry_level, reef_level;

enum { MAZE_LEVEL = 2 }; // the last; it is made from the seed

// The levels before the maze, in the order of play.
extern const Level *const drawn_levels[MAZE_LEVEL];

extern const Formation maze_formations[];
extern const int16_t maze_formation_count;
