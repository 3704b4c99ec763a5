// The figures, on motion simple enough to work them out by hand.
#include "motion/meter.h"
#include "motion/rig.h"

enum { STEPS = 200, LOOKS = 80 };

// One object goes to and fro by 4 px, turning every 10 steps. One stands, and one is never the
// same.
static const Frame *frame_at(int step) {
    int leg = step % 20;
    Quad quads[] = {test_quad(CLASS_OBJECT, 1, (float)(4 * (leg < 10 ? leg : 20 - leg)), 0),
                    test_quad(CLASS_OBJECT, 2, 5, 5), test_quad(CLASS_OBJECT, 100 + step, 9, 9),
                    test_quad(CLASS_HUD, 3, (float)step, 0)};
    return test_frame(step, step * STEP_TIME, 0, quads, 4);
}

static MotionFigures measure(MotionMode mode) {
    begin_timeline(mode);
    Meter *meter = meter_create(NULL, NULL, &error);
    for (int step = 1; step <= STEPS + 1; step++) {
        Tick tick = {.time = step * STEP_TIME,
                     .frame = frame_at(step),
                     .foresees = true,
                     .outlook = {{frame_at(step + 1)}, 1}};
        assert_true(meter_take(meter, timeline, &tick, &error));
        for (int look = 0; look < LOOKS; look++)
            meter_watch(meter, timeline, (step + (double)look / LOOKS) * STEP_TIME);
        frame_release(tick.frame);
        outlook_release(&tick.outlook);
    }
    MotionFigures figures = meter_figures(meter);
    meter_destroy(meter);
    assert_int_equal(figures.snap.count, STEPS);
    assert_near(figures.smoothed, 2.0 / 3);
    return figures;
}

static void hold_snaps_by_the_whole_step(void **state) {
    (void)state;
    MotionFigures figures = measure(MOTION_HOLD);
    assert_near(figures.snap.mean, 4);
    assert_near(figures.snap.p99, 4);
    assert_near(figures.delay, 0);
}

static void linear_snaps_at_the_start_and_at_each_turn(void **state) {
    (void)state;
    MotionFigures figures = measure(MOTION_LINEAR);
    assert_near(figures.snap.mean, (4 + 20 * 8.0) / STEPS);
    assert_near(figures.snap.max, 8);
}

static void interpolate_is_a_game_frame_late(void **state) {
    (void)state;
    MotionFigures figures = measure(MOTION_INTERPOLATE);
    assert_near(figures.snap.max, 0);
    assert_near(figures.delay, STEP_TIME);
}

static void lookahead_neither_snaps_nor_lags(void **state) {
    (void)state;
    MotionFigures figures = measure(MOTION_LOOKAHEAD);
    assert_near(figures.snap.max, 0);
    assert_true(figures.delay == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(hold_snaps_by_the_whole_step), TEST(linear_snaps_at_the_start_and_at_each_turn),
        TEST(interpolate_is_a_game_frame_late), TEST(lookahead_neither_snaps_nor_lags)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
