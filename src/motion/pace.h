// Where a thing should be drawn, along one axis, so that it travels from each of its own steps to
// the next. docs/motion.md has the rules.
#pragma once

#include "motion/course.h"

// A course along one axis.
typedef struct {
    double known_until;
    int count;
    double times[COURSE_MARKS];
    float places[COURSE_MARKS];
    double starts[COURSE_MARKS]; // since when the thing as a whole has been on its way to each
} Pace;

typedef struct {
    float game;      // where the game has it
    float drawn;     // and where we would
    bool is_regular; // the step that it last took follows on from those before
    bool is_shaking; // that step is one of a quick to and fro
    float step;      // the one that it takes at this very time, or 0
} Reading;

void pace_of_course(Pace *pace, const Course *course, int axis);
Reading pace_read(const Pace *pace, double time);
// Where it will be at a time past what is known. False unless it keeps up a steady speed.
bool pace_predict(const Pace *pace, double time, float *drawn);
