// Things that step at rates of their own, in a game that has a frame in every VBL, and steps that
// are no motion at all.
#include "base/numbers.h"
#include "motion/rig.h"

#include <string.h>

#define VBL_TIME (70224 / 4194304.0)

enum { TILE, FIGURE, BALL, VBLS = 260, SCALE = 6 };

// Where the game has the camera and the figure, in each VBL.
static int cameras[VBLS + FORESIGHT_VBLS + 1], figures[VBLS + FORESIGHT_VBLS + 1];
static int vbls_taken;

static const Frame *frame_at(int vbl) {
    Quad quads[] = {test_quad(CLASS_TERRAIN, 0, 0, (float)-cameras[vbl]),
                    test_quad(CLASS_OBJECT, 1, 40, (float)figures[vbl]),
                    test_quad(CLASS_OBJECT, 2, (float)vbl, 9)};

    return test_frame(vbl + 1, vbl * VBL_TIME, (float)cameras[vbl], quads, COUNT_OF(quads));
}

static void play(MotionMode mode) {
    begin_timeline(mode);
    vbls_taken = 0;
}

// At a time in VBLs.
static const Quad *shown_at(double vbl) {
    for (; vbls_taken <= vbl; vbls_taken++) {
        Outlook outlook = {.until = (vbls_taken + FORESIGHT_VBLS) * VBL_TIME,
                           .vbl_length = VBL_TIME};
        while (outlook.count < FORESIGHT_VBLS) {
            outlook.frames[outlook.count] = frame_at(vbls_taken + outlook.count + 1);
            outlook.count++;
        }
        push_frame(frame_at(vbls_taken));
        assert_true(timeline_foresee(timeline, &outlook, vbls_taken * VBL_TIME, &error));
        outlook_release(&outlook);
    }
    return timeline_sample(timeline, vbl * VBL_TIME)->quads;
}

static void assert_even(MotionMode mode, int fps, int pixels, int vbls) {
    play(mode);
    int last = 0, least = INT32_MAX, most = INT32_MIN;
    for (int picture = 0; picture < VBLS * VBL_TIME * fps; picture++) {
        double vbl = picture / VBL_TIME / fps;
        const Quad *quads = shown_at(vbl);
        int top = quad_box(&quads[TILE], SCALE).top;
        if (vbl > 80) {
            least = min_int(least, last - top);
            most = max_int(most, last - top);
            assert_true(fabsf(quads[TILE].anchor.y + (float)cameras[(int)vbl]) <=
                        ceil((double)pixels / vbls) + 0.5);
        }
        last = top;
    }
    if (most - least > 1)
        fail_msg("%d px in %d VBLs, at %d fps in %s: steps of %d to %d", pixels, vbls, fps,
                 motion_mode_names[mode], least, most);
}

static void any_steady_speed_is_even(void **state) {
    (void)state;
    uint64_t seed = 17;
    for (int round = 0; round < 60; round++) {
        int vbls = round < 20 ? round + 1 : random_between(&seed, 2, 12);
        int pixels = round < 20 ? 1 : random_between(&seed, 1, 2 * vbls - 1);
        int start = random_between(&seed, 0, vbls - 1);
        for (int vbl = 0; vbl < COUNT_OF(cameras); vbl++)
            cameras[vbl] = figures[vbl] = (start + vbl * pixels) / vbls;
        assert_even(MOTION_LOOKAHEAD, round % 2 ? 60 : 144, pixels, vbls);
        assert_even(MOTION_EXTRAPOLATE, round % 2 ? 144 : 60, pixels, vbls);
    }
}

// It takes its steps 3, 1 and 2 VBLs apart.
static void a_speed_that_is_rounded_twice_is_even(void **state) {
    (void)state;
    for (int vbl = 0; vbl < COUNT_OF(cameras); vbl++)
        cameras[vbl] = figures[vbl] = vbl * 2 / 3 * 3 / 4;
    assert_even(MOTION_LOOKAHEAD, 60, 1, 2);
    assert_even(MOTION_EXTRAPOLATE, 144, 1, 2);
}

static void a_thing_sets_off_and_stops_with_the_game(void **state) {
    (void)state;
    for (int vbl = 0; vbl < COUNT_OF(cameras); vbl++) {
        cameras[vbl] = clamp_int((vbl - 46) / 4, 0, 10);
        figures[vbl] = 2 * clamp_int((vbl - 47) / 3, 0, 10);
    }
    play(MOTION_LOOKAHEAD);
    for (int quarter = 0; quarter < 4 * 120; quarter++) {
        double vbl = quarter / 4.0;
        const Quad *quads = shown_at(vbl);
        if (vbl <= 49 || vbl >= 86)
            assert_true(quads[TILE].anchor.y == (vbl <= 49 ? 0 : -10) &&
                        quads[FIGURE].anchor.y == (vbl <= 49 ? 0 : 20));
        if (vbl >= 50 && vbl <= 77) {
            assert_near(quads[TILE].anchor.y, (46 - vbl) / 4);
            assert_near(quads[FIGURE].anchor.y, 2 * (vbl - 47) / 3);
        }
    }
}

static void a_figure_that_stands_on_a_layer_goes_with_it(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int vbl = 1; vbl < COUNT_OF(cameras); vbl++) {
        int step = vbl < 80 ? vbl % 3 == 0 : vbl < 160 ? 1 + vbl % 2 : random_between(&seed, 0, 3);
        cameras[vbl] = cameras[vbl - 1] + step;
        figures[vbl] = -cameras[vbl];
    }
    cameras[0] = figures[0] = 0;
    for (int mode = 0; mode < MOTION_MODE_COUNT; mode++) {
        play(mode);
        for (int picture = 0; picture < 2 * VBLS; picture++) {
            const Quad *quads = shown_at(picture * 0.41);
            assert_near(quads[FIGURE].anchor.y, quads[TILE].anchor.y);
        }
    }
}

static void a_shake_and_things_in_turns_stay_as_they_are(void **state) {
    (void)state;
    for (int vbl = 0; vbl < COUNT_OF(cameras); vbl++) {
        cameras[vbl] = vbl % 2 * min_int(vbl / 2 + 1, 30);
        figures[vbl] = vbl / 2 % 2 * 3;
    }
    for (int mode = MOTION_EXTRAPOLATE; mode < MOTION_MODE_COUNT; mode++) {
        play(mode);
        for (int vbl = 8; vbl < 100; vbl++) {
            const Quad *quads = shown_at(vbl + 0.5);
            assert_near(quads[TILE].anchor.y, -cameras[vbl]);
            assert_near(quads[FIGURE].anchor.y, figures[vbl]);
        }
    }
}

static void a_particle_does_not_fly_back_nor_a_figure_across_rooms(void **state) {
    (void)state;
    memset(cameras, 0, sizeof cameras);
    for (int vbl = 0; vbl < COUNT_OF(figures); vbl++)
        figures[vbl] = vbl < 60 ? vbl % 6 * 2 : vbl < 80 ? 100 + vbl : vbl + 120;
    for (int mode = MOTION_LINEAR; mode < MOTION_MODE_COUNT; mode++) {
        play(mode);
        for (int vbl = 0; vbl < 100 && mode != MOTION_INTERPOLATE; vbl++) {
            float ahead = shown_at(vbl + 0.5)[FIGURE].anchor.y - (float)figures[vbl];
            assert_true(ahead >= 0 && ahead <= 1);
        }
    }
}

static void a_second_image_stays_on_its_figure(void **state) {
    (void)state;
    begin_timeline(MOTION_LOOKAHEAD);
    Quad both[] = {test_quad(CLASS_OBJECT, 1, 10, 50), test_quad(CLASS_OBJECT, 2, 13, 50),
                   test_quad(CLASS_OBJECT, 3, 24, 50)};
    push(1, test_quad(CLASS_OBJECT, 1, 6, 50));
    push_frame(test_frame(2, 2 * STEP_TIME, 0, both, COUNT_OF(both)));
    foresee(3, test_quad(CLASS_OBJECT, 1, 14, 50), 2);
    const Quad *quads = timeline_sample(timeline, 2.5 * STEP_TIME)->quads;
    assert_near(quads[1].anchor.x, 15);
    assert_near(quads[2].anchor.x, 24);
}

// A tile in view, and one below it that is not.
static const Frame *floor_frame(int step, int camera, const Image *image) {
    Quad tiles[] = {test_quad(CLASS_TERRAIN, 0, 0, (float)(184 - camera)),
                    test_quad(CLASS_TERRAIN, 0, 0, (float)(200 - camera))};
    tiles[0].image = tiles[1].image = image;
    return test_frame(step, step * STEP_TIME, (float)camera, tiles, COUNT_OF(tiles));
}

static void what_scrolls_in_is_as_the_game_will_have_it(void **state) {
    (void)state;
    uint64_t seed = 1;
    const Image *stale = test_image(&seed, 16, 16, 4, 0), *fresh = test_image(&seed, 16, 16, 4, 0);
    for (int step = 4; step <= 28; step += 24) {
        begin_timeline(MOTION_LOOKAHEAD);
        push_frame(floor_frame(1, 0, stale));
        foresee_frame(floor_frame(2, step, fresh), STEP_TIME);
        const Quad *tiles = timeline_sample(timeline, 1.5 * STEP_TIME)->quads;
        assert_true(tiles[0].image == stale && tiles[1].image == fresh);
        // There is no terrain for the longer step.
        assert_near(tiles[1].anchor.y, step == 4 ? 198 : 200);
    }
    image_release(stale);
    image_release(fresh);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(any_steady_speed_is_even),
                                       TEST(a_speed_that_is_rounded_twice_is_even),
                                       TEST(a_thing_sets_off_and_stops_with_the_game),
                                       TEST(a_figure_that_stands_on_a_layer_goes_with_it),
                                       TEST(a_shake_and_things_in_turns_stay_as_they_are),
                                       TEST(a_particle_does_not_fly_back_nor_a_figure_across_rooms),
                                       TEST(a_second_image_stays_on_its_figure),
                                       TEST(what_scrolls_in_is_as_the_game_will_have_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
