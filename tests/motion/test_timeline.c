// The rules of each mode and class, and the faults that smoothing is known for.
#include "base/numbers.h"
#include "motion/cadence.h"
#include "motion/rig.h"

static Quad object(uint64_t id, float x) {
    return test_quad(CLASS_OBJECT, id, x, 50);
}

static void push_path(const float *xs, int count) {
    for (int i = 0; i < count; i++)
        push(i + 1, object(1, xs[i]));
}

static void each_mode_has_its_own_half_way(void **state) {
    (void)state;
    static const float wanted[MOTION_MODE_COUNT] = {[MOTION_HOLD] = 20,
                                                    [MOTION_LINEAR] = 25,
                                                    [MOTION_EXTRAPOLATE] = 25,
                                                    [MOTION_INTERPOLATE] = 15,
                                                    [MOTION_LOOKAHEAD] = 18};
    for (int mode = 0; mode < MOTION_MODE_COUNT; mode++) {
        begin_timeline(mode);
        push_path((float[]){0, 10, 20}, 3);
        foresee(4, object(1, 16), 3);
        assert_near(shown(3.5).anchor.x, wanted[mode]);
    }
}

static void a_guess_is_exact_on_a_parabola_and_stops_after_one_interval(void **state) {
    (void)state;
    begin_timeline(MOTION_EXTRAPOLATE);
    push_path((float[]){1, 4, 9, 16}, 4);
    assert_near(shown(4.5).anchor.x, 4.5 * 4.5);
    assert_near(shown(5).anchor.x, 25);
    assert_near(shown(6).anchor.x, 25);
}

static void the_curve_is_not_trusted_after_one_turn(void **state) {
    (void)state;
    begin_timeline(MOTION_EXTRAPOLATE);
    push_path((float[]){0, 2, 4, 6, 14}, 5);
    assert_near(shown(6).anchor.x, 22);
}

static void a_released_stick_and_a_two_image_cycle_are_held(void **state) {
    (void)state;
    static const float paths[][5] = {{0, 2, 6, 12, 12}, {7, 9, 7, 9, 7}};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        begin_timeline(MOTION_EXTRAPOLATE);
        push_path(paths[i], 5);
        assert_near(shown(5.7).anchor.x, paths[i][4]);
    }
}

static void a_ship_never_overshoots_when_the_stick_is_released(void **state) {
    (void)state;
    begin_timeline(MOTION_LOOKAHEAD);
    push_path((float[]){0, 8, 16}, 3);
    foresee(4, object(1, 16), 3);
    for (int i = 0; i <= 10; i++)
        assert_near(shown(3 + i / 10.0).anchor.x, 16);
}

static void a_new_target_bends_the_path_from_where_it_is(void **state) {
    (void)state;
    begin_timeline(MOTION_LOOKAHEAD);
    push(1, object(1, 0));
    foresee(2, object(1, 8), 1);
    assert_near(shown(1.5).anchor.x, 4);
    foresee(2, object(1, 0), 1.5);
    assert_near(shown(1.5).anchor.x, 4);
    assert_near(shown(1.75).anchor.x, 2);
    assert_near(shown(2).anchor.x, 0);
}

static void a_fast_known_object_is_smoothed(void **state) {
    (void)state;
    for (int mode = MOTION_LINEAR; mode < MOTION_MODE_COUNT; mode++) {
        begin_timeline(mode);
        push_path((float[]){0, 70, 140}, 3);
        foresee(4, object(1, 210), 3);
        assert_near(shown(3.5).anchor.x, mode == MOTION_INTERPOLATE ? 105 : 175);
    }
}

static void a_reused_slot_does_not_fly_back_to_its_emitter(void **state) {
    (void)state;
    for (int mode = 0; mode < MOTION_MODE_COUNT; mode++) {
        begin_timeline(mode);
        push_path((float[]){10, 20, 30}, 3);
        foresee(4, object(2, 0), 3);
        assert_true(shown(3.9).anchor.x >= 20);
        push(4, object(2, 0));
        assert_near(shown(4.5).anchor.x, 0);
    }
}

static void a_flash_goes_with_its_ship_in_its_last_frame(void **state) {
    (void)state;
    enum { SHIP, FLASH, BLAST, SHOT };
    Quad quads[] = {object(1, 50), object(2, 50), object(3, 51), object(4, 50)};
    begin_timeline(MOTION_LOOKAHEAD);
    push_frame(test_frame(1, STEP_TIME, 0, quads, SHOT));
    push_frame(test_frame(2, 2 * STEP_TIME, 0, quads, SHOT + 1));
    foresee_frame(test_frame(3, 3 * STEP_TIME, 0, (Quad[]){object(1, 44), object(4, 80)}, 2),
                  2 * STEP_TIME);
    const Quad *between = timeline_sample(timeline, 2.5 * STEP_TIME)->quads;
    assert_near(between[SHIP].anchor.x, 47);
    assert_near(between[FLASH].anchor.x, 47);
    assert_near(between[BLAST].anchor.x, 51);
}

static void a_muzzle_flash_with_changing_origins_stands_still(void **state) {
    (void)state;
    for (int mode = 0; mode < MOTION_MODE_COUNT; mode++) {
        begin_timeline(mode);
        Quad flash = object(1, 100);
        for (int step = 1; step < 5; step++) {
            flash.origin.x = flash.size.x = (float)step * 3;
            push(step, flash);
            Quad next = flash;
            next.origin.x = next.size.x = flash.size.x + 3;
            foresee(step + 1, next, step);
            Quad now = shown(step + 0.5);
            assert_true(now.anchor.x == 100 && now.origin.x == flash.origin.x &&
                        now.size.x == flash.size.x);
        }
    }
}

static void a_camera_jump_is_a_clean_cut(void **state) {
    (void)state;
    for (int mode = 0; mode < MOTION_MODE_COUNT; mode++) {
        begin_timeline(mode);
        Quad before[] = {test_quad(CLASS_TERRAIN, 0, 0, 32), object(1, 10)};
        Quad after[] = {test_quad(CLASS_TERRAIN, 0, 0, 32), object(1, 50)};
        push_frame(test_frame(1, STEP_TIME, 1000, before, 2));
        push_frame(test_frame(2, 2 * STEP_TIME, 1000, before, 2));
        foresee_frame(test_frame(3, 3 * STEP_TIME, 1500, after, 2), 2 * STEP_TIME);
        for (int i = 0; i < 20; i++) {
            if (i == 10)
                push_frame(test_frame(3, 3 * STEP_TIME, 1500, after, 2));
            const Quad *quads = timeline_sample(timeline, (2 + i / 10.0) * STEP_TIME)->quads;
            assert_near(quads[0].anchor.y, 32);
            assert_near(quads[1].anchor.x, i < 10 ? 10 : 50);
        }
    }
}

static void sprites_do_not_drift_while_the_game_is_paused(void **state) {
    (void)state;
    for (int mode = 0; mode < MOTION_MODE_COUNT; mode++) {
        begin_timeline(mode);
        push_path((float[]){0, 10, 20}, 3);
        foresee_frame(NULL, 3 * STEP_TIME);
        assert_near(shown(10).anchor.x, 20);
        assert_near(shown(99).anchor.x, 20);
        push_frame(test_frame(4, 100 * STEP_TIME, 0, (Quad[]){object(1, 30)}, 1));
        assert_near(shown(100).anchor.x, 30);
        assert_near(timeline_interval(timeline), STEP_TIME);
    }
}

static Quad logo(float width) {
    Quad quad = test_quad(CLASS_ZOOM, 1, 160 - width / 2, 50);
    quad.size.x = width;
    return quad;
}

static void a_zoom_is_blended_whole_or_held_and_never_overshoots(void **state) {
    (void)state;
    static const float wanted[MOTION_MODE_COUNT] = {60, 60, 60, 50, 70};
    for (int mode = 0; mode < MOTION_MODE_COUNT; mode++) {
        begin_timeline(mode);
        for (int step = 1; step <= 3; step++)
            push(step, logo((float)step * 20));
        foresee(4, logo(80), 3);
        assert_near(shown(3.5).size.x, wanted[mode]);
        assert_near(shown(3.5).anchor.x, 160 - wanted[mode] / 2);
        assert_true(shown(4.4).size.x <= 80);
        push(4, logo(80));
        push(5, logo(80));
        assert_near(shown(5.5).size.x, 80);
        assert_near(shown(5.5).anchor.x, 120);
    }
}

static void text_stands_still_while_the_background_wraps(void **state) {
    (void)state;
    for (int mode = 0; mode < MOTION_MODE_COUNT; mode++) {
        begin_timeline(mode);
        for (int step = 1; step < 9; step++) {
            Quad quads[5] = {test_quad(CLASS_BACKGROUND, 9, 0, 0)};
            quads[0].wrap.y = 192;
            quads[0].source.y = (float)((180 + step * 4) % 192);
            // The score's equal digits change in number, and so in place.
            int count = 2 + step % 3;
            for (int i = 1; i <= count; i++)
                quads[i] = test_quad(CLASS_HUD, i, (float)(100 - count * 8 + i * 8), 10);
            push_frame(test_frame(step, step * STEP_TIME, 0, quads, count + 1));
            const Quad *now = timeline_sample(timeline, (step + 0.5) * STEP_TIME)->quads;
            assert_true(fabsf(now[0].source.y - quads[0].source.y) <= 2.001f);
            for (int i = 1; i <= count; i++)
                assert_near(now[i].anchor.x, quads[i].anchor.x);
        }
    }
}

static void a_star_wraps_and_one_that_respawns_is_cut(void **state) {
    (void)state;
    begin_timeline(MOTION_LOOKAHEAD);
    Quad star = test_quad(CLASS_STAR, 1, 10, 190), next = test_quad(CLASS_STAR, 1, 10, 2);
    star.wrap.y = next.wrap.y = 192;
    push(1, star);
    foresee(2, next, 1);
    assert_near(shown(1.25).anchor.y, 191);
    assert_near(shown(1.75).anchor.y, 1);
    next.anchor.x = 160;
    foresee(2, next, 1);
    assert_near(shown(1.5).anchor.x, 10);
}

static void a_phase_never_shows_at_1x(void **state) {
    (void)state;
    begin_timeline(MOTION_LOOKAHEAD);
    Quad star = test_quad(CLASS_STAR, 1, 10, 20);
    star.phase = (Vec2){0.9999f, 0.5f};
    push(1, star);
    Quad now = shown(1);
    assert_int_equal(quad_box(&now, 1).left, 10);
    assert_int_equal(quad_box(&now, 4).top, 82);
}

static void cadence_ignores_an_overrun_and_learns_an_alternation(void **state) {
    (void)state;
    Cadence cadence = {0};
    static const double overrun[] = {0.08, 0.08, 0.08, 0.1},
                        alternation[] = {0.06, 0.08, 0.06, 0.08};
    for (int i = 0; i < 4; i++)
        cadence_add(&cadence, overrun[i]);
    assert_near(cadence_expected(&cadence), 0.08);
    for (int i = 0; i < 4; i++)
        cadence_add(&cadence, alternation[i]);
    assert_near(cadence_expected(&cadence), 0.06);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_mode_has_its_own_half_way),
        TEST(a_guess_is_exact_on_a_parabola_and_stops_after_one_interval),
        TEST(the_curve_is_not_trusted_after_one_turn),
        TEST(a_released_stick_and_a_two_image_cycle_are_held),
        TEST(a_ship_never_overshoots_when_the_stick_is_released),
        TEST(a_new_target_bends_the_path_from_where_it_is),
        TEST(a_fast_known_object_is_smoothed),
        TEST(a_reused_slot_does_not_fly_back_to_its_emitter),
        TEST(a_flash_goes_with_its_ship_in_its_last_frame),
        TEST(a_muzzle_flash_with_changing_origins_stands_still),
        TEST(a_camera_jump_is_a_clean_cut),
        TEST(sprites_do_not_drift_while_the_game_is_paused),
        TEST(a_zoom_is_blended_whole_or_held_and_never_overshoots),
        TEST(text_stands_still_while_the_background_wraps),
        TEST(a_star_wraps_and_one_that_respawns_is_cut),
        TEST(a_phase_never_shows_at_1x),
        TEST(cadence_ignores_an_overrun_and_learns_an_alternation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
