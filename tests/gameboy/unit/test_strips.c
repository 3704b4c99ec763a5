#include "machine/gameboy/strips.h"
#include "support/test.h"

static Raster raster;

// From this line down, as a game's interrupt would.
static void scroll_from(int top, int x) {
    raster.line_count = LCD_HEIGHT;
    for (int y = top; y < LCD_HEIGHT; y++)
        raster.lines[y] = (Line){.layers = {{.shown = true, .scroll = {x & 255, 0}}},
                                 .window_left = LCD_WIDTH,
                                 .rescrolled = y == top};
}

static int camera_x(const Strips *strips, int strip) {
    assert_in_range(strips->all[strip].camera, 1, QUAD_MAX_CAMERA);
    return strips->cameras[strips->all[strip].camera - 1].x;
}

static void a_status_bar_stands_while_the_playfield_wraps(void **state) {
    (void)state;
    Strips strips = {0};
    for (int frame = -1; frame < 200; frame++) {
        int x = frame > 0 ? 4 * frame : 0;
        scroll_from(0, 0);
        scroll_from(16, x);
        assert_int_equal(strips_follow(&strips, &raster), frame > 0);
        if (frame < 0)
            continue;
        assert_int_equal(strips.count, 2);
        assert_int_equal(camera_x(&strips, 0), 0);
        assert_int_equal(camera_x(&strips, 1), x);
    }
}

static void each_range_of_a_parallax_has_its_own_speed(void **state) {
    (void)state;
    Strips strips = {0};
    for (int frame = 0; frame < 50; frame++) {
        for (int range = 0; range < 9; range++)
            scroll_from(16 * range, 25 * range - frame * range);
        strips_follow(&strips, &raster);
        for (int range = 0; range < 9; range++)
            assert_int_equal(camera_x(&strips, range), -frame * range);
    }
}

static void a_turn_to_another_page_is_no_step(void **state) {
    (void)state;
    Strips strips = {0};
    for (int frame = 0; frame < 4; frame++) {
        scroll_from(0, frame * 96);
        assert_false(strips_follow(&strips, &raster));
        assert_int_equal(camera_x(&strips, 0), 0);
    }
}

static void a_still_screen_does_not_follow_a_part_that_is_torn_off(void **state) {
    (void)state;
    for (int line = 8; line < LCD_HEIGHT; line += 8) {
        Strips strips = {0};
        scroll_from(0, 0);
        strips_follow(&strips, &raster);
        int camera = strips.all[0].camera;
        scroll_from(line, 8);
        strips_follow(&strips, &raster);
        assert_int_equal(strips.all[0].camera, camera);
        assert_int_equal(camera_x(&strips, 0), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_status_bar_stands_while_the_playfield_wraps),
        cmocka_unit_test(each_range_of_a_parallax_has_its_own_speed),
        cmocka_unit_test(a_still_screen_does_not_follow_a_part_that_is_torn_off),
        cmocka_unit_test(a_turn_to_another_page_is_no_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
