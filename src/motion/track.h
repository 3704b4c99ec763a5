// One moving thing, followed from game frame to game frame, with its path through the interval
// that has begun.
#pragma once

#include "motion/predictor.h"
#include "motion/timeline.h"

// What is followed of a quad or a camera.
typedef struct {
    MotionClass motion; // a camera is CLASS_TERRAIN
    Vec2 at;            // where the game drew it
    Vec2 phase, wrap;
    Vec2 size; // zoom only
} Pose;

// A change to a pose.
typedef struct {
    Vec2 at, size;
} Shift;

typedef struct {
    uint64_t id;
    Pose pose;
    Vec2 whole_step; // the last one, as the game drew it
    Predictor x, y;
    Shift from, to;
    Vec2 bow;
} Track;

// Whether the quad moves by a track of its own, rather than by a camera or not at all.
bool quad_is_tracked(const Quad *quad);
Vec2 phase_of_quad(const Quad *quad);
Pose pose_of_quad(const Quad *quad);

// Starts an interval at a new game frame. `before` is NULL for a thing that has just appeared, and
// `before_share` is how far along its path it was.
Track track_land(uint64_t id, Pose pose, const Track *before, float before_share, MotionMode mode);
// Aims from where the track is at `share` of its path to `next`, or by guess if that is NULL.
void track_bend(Track *track, float share, const Pose *next);
// Aims at where the game drew it.
void track_settle(Track *track, float share);
Shift track_shift(const Track *track, float share);
