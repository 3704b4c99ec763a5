// Uses nothing but the public header.
#include "api/small_stage.h"

#include <math.h>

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

// It steps by 4 pixels in every fourth frame.
static void a_slow_object_glides_when_several_frames_are_foreseen(void **state) {
    (void)state;
    for (int frame = 0, foreseen = 0; frame <= 13; frame++) {
        draw(square((float)(frame & ~3), 0));
        assert_ok(burnish_end_frame(stage, frame / 60.0));
        for (foreseen = foreseen > frame ? foreseen : frame + 1; foreseen <= frame + 8;
             foreseen++) {
            draw(square((float)(foreseen & ~3), 0));
            assert_ok(burnish_foresee_frame(stage, foreseen / 60.0, frame / 60.0));
        }
    }
    assert_int_equal(pixel_at(13.6 / 60, 27 - 1), 0);
    assert_int_equal(pixel_at(13.6 / 60, 27), 0xffffff);
    for (int ahead = 22; ahead <= 25; ahead++)
        assert_ok(burnish_foresee_frame(stage, ahead / 60.0, 13 / 60.0));
    assert_fails(burnish_foresee_frame(stage, 1, 13 / 60.0), BURNISH_ERROR_ARGUMENT, "at most 12");
    // With another input, it goes back.
    draw(square(8, 0));
    assert_ok(burnish_foresee_frame(stage, 14 / 60.0, 13.5 / 60));
    assert_int_equal(pixel_at(14 / 60.0, 8 * SCALE), 0xffffff);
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

static void a_quad_takes_its_colours_from_its_place_in_the_palette(void **state) {
    (void)state;
    static uint32_t colours[4097] = {[1] = 0xffffff, [4095] = 0x0000ff};
    assert_fails(burnish_set_palette(stage, colours, 4097), BURNISH_ERROR_ARGUMENT, "4096");
    assert_ok(burnish_set_palette(stage, colours, 4096));
    burnish_quad quad = square(0, 0);
    for (int i = 0; i < 3; i++) {
        quad.x = 4 * i;
        quad.palette = (int[]){0, 4094, 4095}[i];
        draw(quad);
    }
    assert_ok(burnish_end_frame(stage, 0));
    assert_int_equal(pixel_at(0, 1), 0xffffff);
    assert_int_equal(pixel_at(0, 4 * SCALE + 1), 0x0000ff);
    assert_int_equal(pixel_at(0, 8 * SCALE + 1), 0);
}

static void a_caller_with_a_longer_structure_is_served_too(void **state) {
    (void)state;
    struct {
        burnish_quad quad;
        uint64_t later;
    } longer = {.later = 7};
    burnish_init_quad(&longer.quad, sizeof longer);
    assert_int_equal(longer.later, 0);
    longer.quad.image = white;
    assert_ok(burnish_draw(stage, &longer.quad));
    assert_ok(burnish_end_frame(stage, 0));
    assert_int_equal(pixel_at(0, 0), 0xffffff);
}

static void refuses(burnish_quad quad, const char *words) {
    assert_fails(burnish_draw(stage, &quad), BURNISH_ERROR_ARGUMENT, words);
}

static void wrong_arguments_and_limits_are_named(void **state) {
    (void)state;
    const burnish_result wrong = BURNISH_ERROR_ARGUMENT;
    const size_t size = sizeof(burnish_quad);
    assert_string_equal(burnish_last_error(stage), "");
    refuses(square(NAN, 0), "within 2^20");
    refuses((burnish_quad){.image = white}, "burnish_default_quad");
    refuses((burnish_quad){size, .camera = 256}, "camera");
    refuses((burnish_quad){size, .palette = 4096}, "palette");
    refuses((burnish_quad){size, .flags = 1 << 6}, "flag");
    refuses((burnish_quad){size, .motion_class = 256}, "class");
    refuses((burnish_quad){size, .id = UINT64_MAX}, "id");
    assert_fails(burnish_channel_scale(stage, 1, -1), wrong, "scale");
    assert_fails(burnish_channel_alpha(stage, 0, 1), wrong, "handle");
    assert_fails(burnish_channel_start(stage, 1, (burnish_clock){-1}), wrong, "seconds");
    assert_fails(burnish_set_camera(stage, 17, 0, 0), wrong, "camera");
    assert_fails(burnish_render(stage, 0, pixels, 8), wrong, "pitch");
    assert_fails(burnish_render(stage, NAN, pixels, sizeof *pixels * PITCH), wrong, "finite");
    burnish_image *image;
    assert_int_equal(burnish_image_create_argb(16385, 1, pixels, &image), BURNISH_ERROR_LIMIT);
    burnish_stage *other;
    assert_int_equal(burnish_stage_create(&(burnish_stage_options){0, 8, 8, 1}, &other), wrong);
    burnish_quad quad = square(0, 0);
    for (int i = 0; i < 16384; i++)
        draw(quad);
    assert_fails(burnish_draw(stage, &quad), BURNISH_ERROR_LIMIT, "16384 quads");
    assert_ok(burnish_end_frame(stage, 1));
    assert_fails(burnish_end_frame(stage, 1), wrong, "after the last");
}

static void each_result_has_a_text_of_its_own(void **state) {
    (void)state;
    for (int one = 0; one <= BURNISH_ERROR_GRAPHICS + 1; one++)
        for (int other = 0; other < one; other++)
            assert_string_not_equal(burnish_result_text(one), burnish_result_text(other));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_object_glides_toward_its_foreseen_place),
        TEST(a_slow_object_glides_when_several_frames_are_foreseen),
        TEST(a_channel_fades_restarts_and_is_left_out_of_original_art),
        TEST(a_nearly_invisible_quad_masks_what_follows),
        TEST(a_quad_takes_its_colours_from_its_place_in_the_palette),
        TEST(a_caller_with_a_shorter_structure_gets_the_defaults),
        TEST(a_caller_with_a_longer_structure_is_served_too),
        TEST(wrong_arguments_and_limits_are_named),
        TEST(each_result_has_a_text_of_its_own)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
