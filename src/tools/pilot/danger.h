// How near the harmful things that are visible now will come to a craft.
#pragma once

#include "tools/pilot/model.h"

enum {
    DANGER_RESERVE = 10, // pixels of gap beyond which nothing is told apart
    DANGER_STRIPS = 32,
};

typedef struct {
    const Situation *now;
    // A bit for each thing that comes near a strip of the screen, at each step.
    uint64_t columns[HORIZON + 1][DANGER_STRIPS], rows[HORIZON + 1][DANGER_STRIPS];
} Danger;

// It borrows the situation.
void danger_chart(Danger *danger, const Situation *now);
// The smallest gap, up to DANGER_RESERVE. Below 0 is a hit.
int danger_gap(const Danger *danger, const Pose *pose, int step);
// The gap to one thing, however wide.
int thing_gap(const Thing *thing, Box hitbox, const Pose *pose, int step);
