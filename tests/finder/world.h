// A made-up game, which can be painted at any half of a frame. All its speeds are even, so that the
// picture between two frames has whole pixels too.
#pragma once

#include "stream/quad.h"

enum { WORLD_COLOURS = 32, WORLD_MOST_THINGS = 40 };

typedef struct {
    Box window; // it has none if this is empty
    Point speed;
    int first_colour; // of 4
    int gaps;         // tiles in 8 that are clear
    bool is_flat;
    uint64_t seed;
} Scenery;

typedef struct {
    int side; // it has none if this is 0
    Point start, speed;
    int poses;
    int waits;       // frames before it sets off
    bool blinks;     // it is drawn in every other frame
    bool is_beneath; // the last scenery covers it
    uint64_t seed;
} Actor;

typedef struct {
    int width, height;
    int zoom;           // 2 doubles each pixel; 0 counts as 1
    Scenery scenery[3]; // from the back
    Actor actors[WORLD_MOST_THINGS];
} World;

// Actors have the pose of the frame that has begun. `indices` has the zoomed size.
void world_paint(const World *world, int half_frames, uint8_t *indices);
uint32_t world_noise(uint64_t seed, int x, int y);
