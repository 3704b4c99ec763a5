// One moving thing, followed from game frame to game frame, with its path through the interval
// that has begun.
#pragma once

#include "motion/course.h"
#include "motion/predictor.h"
#include "motion/timeline.h"

// What is followed of a quad or a camera.
typedef struct {
    MotionClass motion; // a camera is CLASS_TERRAIN
    Vec2 at;            // where the game drew it
    Vec2 phase, wrap;
    Vec2 size; // zoom only
    float angle;
} Pose;

// A change to a pose.
typedef struct {
    Vec2 at, size;
    float turn;
} Shift;

typedef struct {
    uint64_t id;
    Pose pose;
    Box box; // of its quad; for a camera, how far its terrain reaches past each side of the view
    Predictor x, y;
    float last_turn;
    Shift from, to;
    Vec2 bow;
    Vec2 wait; // the share of the path for which it has not set off
    // If it has been aimed at a foreseen frame: where that has it, and how far from there it will
    // then be drawn.
    bool is_aimed;
    Vec2 target, lead;
    bool has_carried_on; // `from` is what the last interval had planned
    Course course;       // up to now, counted from `pose.at`
} Track;

// The interval that is being planned.
typedef struct {
    MotionMode mode;
    double landed, interval; // of the newest game frame, and how long that took to come
    double start, end;       // of the path
    double set_off;          // for a thing that has been standing
    // The cameras that move, which are planned first; none while they are.
    const Track *cameras[FRAME_MAX_CAMERAS];
    const Course *camera_courses[FRAME_MAX_CAMERAS]; // with what is foreseen
    int camera_count;
} Interval;

// Whether the quad moves by a track of its own, rather than by a camera or not at all.
bool quad_is_tracked(const Quad *quad);
Vec2 phase_of_quad(const Quad *quad);
Pose pose_of_quad(const Quad *quad);
bool pose_leads_to(const Pose *pose, const Pose *next);

// Starts an interval at a new game frame. `before` is NULL for a thing that has just appeared, and
// `before_share` is how far along its path it was.
void track_land(Track *track, uint64_t id, Pose pose, const Track *before, float before_share,
                const Interval *interval);
// A thing that has just appeared at another's very anchor has come the same way.
void track_inherit(Track *track, const Track *wearer);
// One that has just appeared at the edge where a layer comes into view is taken to stand on that.
void track_scroll_in(Track *track, Box view, const Interval *interval);
// Aims from where the track is at `share` of its path. `course` is its own with what is foreseen,
// and `next` its pose at the interval's end. It is aimed by guess if that has it no longer.
void track_bend(Track *track, float share, const Course *course, const Pose *next,
                const Interval *interval);
// A share below 0 gives the place where the game drew it.
Shift track_shift(const Track *track, float share);
