// Uses nothing but the public header.
#include <burnish/burnish.h>

#include "support/test.h"

#include <math.h>

enum { SIDE = 32, SCALE = 2, PITCH = SIDE * SCALE + 3 };

static burnish_stage *stage;
static burnish_image *white;
static uint32_t pixels[PITCH * SIDE * SCALE];

#define assert_ok(call) assert_int_equal((call), BURNISH_OK)

static int start(void **state) {
    (void)state;
    burnish_stage_options options = burnish_default_stage_options();
    options.width = options.height = SIDE;
    options.scale = SCALE;
    return burnish_stage_create(&options, &stage) ||
           burnish_image_create_indexed(2, 2, (uint8_t[]){1, 1, 1, 1}, &white) ||
           burnish_set_palette(stage, (uint32_t[]){0, 0xffffff, 0xff0000}, 3);
}

static int stop(void **state) {
    (void)state;
    burnish_image_release(white);
    burnish_stage_destroy(stage);
    return 0;
}

static burnish_quad square(float x, uint32_t channel) {
    burnish_quad quad = burnish_default_quad();
    quad.image = white;
    quad.x = x;
    quad.channel = channel;
    return quad;
}

static void draw(burnish_quad quad) {
    assert_ok(burnish_draw(stage, &quad));
}

// Of the picture's top row.
static uint32_t pixel_at(double time, int x) {
    assert_ok(burnish_render(stage, time, pixels, PITCH * sizeof *pixels));
    return pixels[x] & 0xffffff;
}

static void an_object_glides_toward_its_foreseen_place(void **state) {
    (void)state;
    assert_int_equal(pixel_at(0, 0), 0);
    draw(square(0, 0));
    assert_ok(burnish_end_frame(stage, 1));
    draw(square(10, 0));
    assert_ok(burnish_foresee_frame(stage, 1.1, 1));
    assert_int_equal(pixel_at(1.05, 5 * SCALE - 1), 0);
    assert_int_equal(pixel_at(1.05, 5 * SCALE), 0xffffff);
    assert_ok(burnish_set_motion(stage, BURNISH_MOTION_HOLD));
    assert_int_equal(pixel_at(1.05, 0), 0xffffff);
}

static void a_channel_fades_restarts_and_is_left_out_of_original_art(void **state) {
    (void)state;
    burnish_clock second = {1, BURNISH_EASE_LINEAR};
    assert_ok(burnish_channel_alpha(stage, 7, 55));
    draw(square(0, 7));
    assert_ok(burnish_end_frame(stage, 0));
    assert_int_equal(pixel_at(0.5, 0), 0xffffff);
    assert_ok(burnish_channel_start(stage, 7, second));
    draw(square(0, 7));
    assert_ok(burnish_end_frame(stage, 1));
    assert_int_equal(pixel_at(1.25, 0), 0x010101 * 205);
    assert_int_equal(pixel_at(1.5, 0), 0x010101 * 155);

    assert_ok(burnish_channel_alpha(stage, 7, 255));
    assert_ok(burnish_channel_colour(stage, 7, 0x00ff00));
    assert_ok(burnish_channel_scale_percent(stage, 7, 300));
    assert_ok(burnish_channel_offset(stage, 7, 4, 0));
    assert_ok(burnish_channel_start(stage, 7, second));
    draw(square(0, 7));
    assert_ok(burnish_end_frame(stage, 1.5));
    assert_int_equal(pixel_at(1.5, 0), 0x010101 * 155);
    assert_int_equal(pixel_at(3, 10 * SCALE - 1), 0x00ff00);
    assert_int_equal(pixel_at(3, 10 * SCALE), 0);
    assert_ok(burnish_set_art(stage, BURNISH_ART_ORIGINAL));
    assert_int_equal(pixel_at(3, 0), 0xffffff);

    assert_ok(burnish_set_art(stage, BURNISH_ART_HD));
    burnish_channel_forget(stage, 7);
    draw(square(0, 7));
    assert_ok(burnish_end_frame(stage, 4));
    assert_int_equal(pixel_at(4, 0), 0xffffff);
}

static void a_nearly_invisible_quad_masks_what_follows(void **state) {
    (void)state;
    for (int threshold = 2; threshold <= 3; threshold++) {
        burnish_quad mask = square(0, 0), red = square(0, 0);
        mask.alpha = 2;
        mask.alpha_test = threshold;
        mask.flags = BURNISH_WRITES_DEPTH;
        red.flags = BURNISH_SILHOUETTE;
        red.ink = 2;
        draw(mask);
        draw(red);
        assert_ok(burnish_end_frame(stage, threshold));
        assert_int_equal(pixel_at(threshold, 1), threshold == 2 ? 0x020202 : 0xff0000);
    }
}

static void a_caller_with_a_shorter_structure_gets_the_defaults(void **state) {
    (void)state;
    burnish_quad quad = square(0, 0);
    quad.size = offsetof(burnish_quad, tint);
    quad.tint = 0;
    quad.alpha = 0;
    draw(quad);
    assert_ok(burnish_end_frame(stage, 0));
    assert_int_equal(pixel_at(0, 0), 0xffffff);
}

static void wrong_arguments_and_limits_are_named(void **state) {
    (void)state;
    burnish_quad quad = square(NAN, 0);
    assert_int_equal(burnish_draw(stage, &quad), BURNISH_ERROR_ARGUMENT);
    quad = square(0, 0);
    quad.camera = 256;
    assert_int_equal(burnish_draw(stage, &quad), BURNISH_ERROR_ARGUMENT);
    assert_int_equal(burnish_channel_scale(stage, 1, -1), BURNISH_ERROR_ARGUMENT);
    assert_int_equal(burnish_channel_alpha(stage, 0, 1), BURNISH_ERROR_ARGUMENT);
    assert_int_equal(burnish_render(stage, 0, pixels, 8), BURNISH_ERROR_ARGUMENT);
    burnish_image *image;
    assert_int_equal(burnish_image_create_argb(16385, 1, pixels, &image), BURNISH_ERROR_LIMIT);
    quad = square(0, 0);
    for (int i = 0; i < 16384; i++)
        draw(quad);
    assert_int_equal(burnish_draw(stage, &quad), BURNISH_ERROR_LIMIT);
    assert_ok(burnish_end_frame(stage, 1));
    assert_int_equal(burnish_end_frame(stage, 1), BURNISH_ERROR_ARGUMENT);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_object_glides_toward_its_foreseen_place),
        TEST(a_channel_fades_restarts_and_is_left_out_of_original_art),
        TEST(a_nearly_invisible_quad_masks_what_follows),
        TEST(a_caller_with_a_shorter_structure_gets_the_defaults),
        TEST(wrong_arguments_and_limits_are_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
