// Measures a timeline from outside, by the positions that it presents. docs/motion.md defines the
// figures.
#pragma once

#include "motion/timeline.h"

// An object that was not drawn where it had been heading.
typedef struct {
    uint32_t step;
    uint64_t id, art;
    Vec2 heading, drawn;
    float distance;
} Snap;

typedef struct {
    double mean, p99, max; // logical pixels; p99 is rounded up to a 256th
    uint64_t count;
} Spread;

typedef struct {
    Spread snap;
    Spread bend;     // how far a change of input moved the point that an object was heading for
    double delay;    // seconds; needs meter_watch
    double smoothed; // 0 to 1; 0 without objects
    uint64_t objects;
} MotionFigures;

typedef struct Meter Meter;

// `on_snap`, which may be NULL, is told of every object that is scored.
Meter *meter_create(void (*on_snap)(const Snap *snap, void *context), void *context, Error *error);
void meter_destroy(Meter *meter);

// Does timeline_take, and measures what that changed.
bool meter_take(Meter *meter, Timeline *timeline, const Tick *tick, Error *error);
// Looks for the moment at which game frames' positions are reached. Call at short, even intervals.
void meter_watch(Meter *meter, Timeline *timeline, double time);

MotionFigures meter_figures(const Meter *meter);
