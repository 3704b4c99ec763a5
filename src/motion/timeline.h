// Frames go in with their times, and a scene comes out for any moment. It reads no clock, and one
// thread uses it at a time. docs/motion.md has the rules.
//
//     timeline_take(timeline, &tick, &error);       // when the tick's time has come
//     const Scene *scene = timeline_sample(timeline, now);
#pragma once

#include "stream/source.h"

typedef enum {
    MOTION_HOLD,
    MOTION_LINEAR,
    MOTION_EXTRAPOLATE,
    MOTION_INTERPOLATE,
    MOTION_LOOKAHEAD, // extrapolates wherever it has not been told the next frame
    MOTION_MODE_COUNT,
} MotionMode;

extern const char *const motion_mode_names[MOTION_MODE_COUNT + 1]; // ends with NULL

// What to ask of a source.
static inline int motion_foresight(MotionMode mode) {
    return mode == MOTION_LOOKAHEAD ? FORESIGHT_VBLS : 0;
}

typedef struct Timeline Timeline;

Timeline *timeline_create(MotionMode mode, Error *error);
void timeline_destroy(Timeline *timeline);
// Hold takes effect at once, the others with the next game frame.
void timeline_set_mode(Timeline *timeline, MotionMode mode);
// Off at first. Without channels the picture is the game's own: no tweens, and no additions.
void timeline_show_channels(Timeline *timeline, bool shown);

// Frames come in order of time, and are retained.
bool timeline_push(Timeline *timeline, const Frame *frame, Error *error);
// Tells, at time `now`, which game frames are to come.
bool timeline_foresee(Timeline *timeline, const Outlook *outlook, double now, Error *error);
// Whichever of those two the tick calls for.
bool timeline_take(Timeline *timeline, const Tick *tick, Error *error);

// The newest frame's quads, moved to where they are at `time`. Valid until the
// timeline's next call; NULL before the first frame.
const Scene *timeline_sample(Timeline *timeline, double time);
// The same with motion alone, whether or not channels are shown.
const Scene *timeline_sample_motion(Timeline *timeline, double time);

// NULL before the first.
const Frame *timeline_frame(const Timeline *timeline);
// Seconds from one game frame to the next, as measured; 0 if unknown.
double timeline_interval(const Timeline *timeline);
// Whether nothing moves from one game frame into the other: a new screen, or a jump of a camera.
bool frames_are_cut(const Frame *before, const Frame *after);
