// A timeline that is fed game frames at 12.5 a second.
#pragma once

#include "motion/timeline.h"
#include "support/stage_set.h"
#include "support/test.h"

#define STEP_TIME 0.08

static Timeline *timeline;
static Error error;

static inline int end_timeline(void **state) {
    (void)state;
    timeline_destroy(timeline);
    timeline = NULL;
    return 0;
}

static inline void begin_timeline(MotionMode mode) {
    end_timeline(NULL);
    timeline = timeline_create(mode, &error);
}

// Both take the frame over.
static inline void push_frame(const Frame *frame) {
    assert_true(timeline_push(timeline, frame, &error));
    frame_release(frame);
}

static inline void foresee_frame(const Frame *frame, double now) {
    assert_true(timeline_foresee(
        timeline, &(Outlook){{frame}, frame != NULL, frame ? frame->time : now, STEP_TIME / 4}, now,
        &error));
    frame_release(frame);
}

static inline void push(int step, Quad quad) {
    push_frame(test_frame(step, step * STEP_TIME, 0, &quad, 1));
}

// `now` is in steps.
static inline void foresee(int step, Quad quad, double now) {
    foresee_frame(test_frame(step, step * STEP_TIME, 0, &quad, 1), now * STEP_TIME);
}

static inline Quad shown(double step) {
    return timeline_sample(timeline, step * STEP_TIME)->quads[0];
}

#define assert_near(value, wanted) assert_float_equal((value), (wanted), 0.001)
#define TEST(name) cmocka_unit_test_teardown(name, end_timeline)
