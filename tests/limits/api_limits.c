// api_limits PATTERN: the C API at each limit that its headers state, and one past it.
#include "burnish/packs.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { QUADS = 16384, SIDE = 16384, ROW = 128, COLOURS = 4096 };

static const uint32_t white = 0xffffffff;

static burnish_result create(int width, int height, int scale, burnish_stage **stage) {
    burnish_stage_options options = burnish_default_stage_options();
    options.width = width;
    options.height = height;
    options.scale = scale;
    return burnish_stage_create(&options, stage);
}

static burnish_stage *stage_of(int width, int height, int scale) {
    burnish_stage *stage;
    assert_int_equal(create(width, height, scale, &stage), BURNISH_OK);
    assert_int_equal(burnish_set_palette(stage, (uint32_t[]){0, 0xffffff}, 2), BURNISH_OK);
    return stage;
}

// Ends the frame, and counts the white pixels of its picture, which is a square.
static size_t show(burnish_stage *stage, double time, size_t side) {
    uint32_t *pixels = malloc(sizeof *pixels * side * side);
    assert_int_equal(burnish_end_frame(stage, time), BURNISH_OK);
    assert_int_equal(burnish_render(stage, time, pixels, sizeof *pixels * side), BURNISH_OK);
    size_t count = 0;
    for (size_t i = 0; i < side * side; i++)
        count += pixels[i] == white;
    free(pixels);
    return count;
}

static burnish_result draw_white(burnish_stage *stage, int width, int height) {
    uint8_t *indices = memset(malloc((size_t)width * height), 1, (size_t)width * height);
    burnish_image *image;
    burnish_result result = burnish_image_create_indexed(width, height, indices, &image);
    free(indices);
    burnish_quad quad = burnish_default_quad();
    quad.image = image;
    result = result ? result : burnish_draw(stage, &quad);
    burnish_image_release(image);
    return result;
}

static void the_most_quads_are_all_drawn(void **state) {
    (void)state;
    burnish_stage *stage = stage_of(ROW, ROW, 1);
    burnish_quad quad = burnish_default_quad();
    quad.ink = 1;
    quad.width = quad.height = 1;
    for (int frame = 0; frame < 2; frame++) {
        for (int i = 0; i < QUADS; i++) {
            div_t place = div(i, ROW);
            quad.x = (float)place.rem;
            quad.y = (float)place.quot;
            assert_int_equal(burnish_draw(stage, &quad), BURNISH_OK);
        }
        assert_int_equal(burnish_draw(stage, &quad), BURNISH_ERROR_LIMIT);
        assert_contains(burnish_last_error(stage), "16384");
        assert_int_equal(show(stage, frame, ROW), QUADS);
    }
    burnish_stage_destroy(stage);
}

static void the_most_pixels_on_a_side(void **state) {
    (void)state;
    burnish_stage *stage = stage_of(ROW, ROW, 1), *other;
    assert_int_equal(draw_white(stage, SIDE, 1), BURNISH_OK);
    assert_int_equal(draw_white(stage, 1, SIDE), BURNISH_OK);
    assert_int_equal(draw_white(stage, SIDE + 1, 1), BURNISH_ERROR_LIMIT);
    assert_int_equal(draw_white(stage, 1, SIDE + 1), BURNISH_ERROR_LIMIT);
    assert_int_equal(show(stage, 0, ROW), 2 * ROW - 1);
    burnish_stage_destroy(stage);

    stage = stage_of(4, 4, 16);
    assert_int_equal(draw_white(stage, 8, 8), BURNISH_OK);
    assert_int_equal(burnish_set_art(stage, BURNISH_ART_ORIGINAL), BURNISH_OK);
    assert_int_equal(show(stage, 0, 64), 64 * 64);
    burnish_stage_destroy(stage);
    assert_int_equal(create(4, 4, 17, &other), BURNISH_ERROR_ARGUMENT);
    assert_int_equal(create(SIDE / 16 + 1, 4, 16, &other), BURNISH_ERROR_LIMIT);
    assert_int_equal(create(4, SIDE + 1, 1, &other), BURNISH_ERROR_LIMIT);
}

static void the_most_colours_cameras_and_channel_values(void **state) {
    (void)state;
    static uint32_t colours[COLOURS + 1] = {[COLOURS - 1] = 0xffffff};
    burnish_stage *stage = stage_of(1, 1, 1);
    assert_int_equal(burnish_set_palette(stage, colours, COLOURS), BURNISH_OK);
    assert_int_not_equal(burnish_set_palette(stage, colours, COLOURS + 1), BURNISH_OK);
    assert_int_equal(burnish_set_camera(stage, 16, 0, 0), BURNISH_OK);
    assert_int_equal(burnish_set_camera(stage, 17, 0, 0), BURNISH_ERROR_ARGUMENT);
    assert_int_equal(burnish_channel_scale(stage, 1, 64), BURNISH_OK);
    assert_int_equal(burnish_channel_scale(stage, 1, 64.01f), BURNISH_ERROR_ARGUMENT);
    assert_int_equal(burnish_channel_start(stage, 1, (burnish_clock){3600}), BURNISH_OK);
    assert_int_equal(burnish_channel_start(stage, 1, (burnish_clock){3601}),
                     BURNISH_ERROR_ARGUMENT);

    burnish_quad quad = burnish_default_quad();
    quad.width = quad.height = 1;
    quad.motion_class = BURNISH_CLASS_TERRAIN;
    quad.palette = COLOURS - 1;
    quad.camera = 17;
    assert_int_equal(burnish_draw(stage, &quad), BURNISH_ERROR_ARGUMENT);
    quad.camera = 16;
    quad.id = UINT64_C(1) << 63;
    assert_int_equal(burnish_draw(stage, &quad), BURNISH_ERROR_ARGUMENT);
    quad.id--;
    assert_int_equal(burnish_draw(stage, &quad), BURNISH_OK);
    assert_int_equal(show(stage, 0, 1), 1);
    burnish_stage_destroy(stage);
}

static void the_most_packs_and_letters_in_a_name(void **state) {
    (void)state;
    char name[257] = "";
    burnish_stage *stage;
    burnish_stage_options named = burnish_default_stage_options();
    named.game = memset(name, 'a', 256);
    assert_int_not_equal(burnish_stage_create(&named, &stage), BURNISH_OK);
    name[255] = 0;
    assert_int_equal(burnish_stage_create(&named, &stage), BURNISH_OK);

    FILE *manifest = fopen("pack.json", "we");
    fputs("{\"format\": 1, \"images\": []}", manifest);
    fclose(manifest);
    burnish_pack_options packs = burnish_default_pack_options();
    packs.paths = (const char *[]){".", ".", ".", ".", ".", ".", ".", ".", "."};
    packs.count = 8;
    assert_int_equal(burnish_set_packs(stage, &packs), BURNISH_OK);
    packs.count = 9;
    assert_int_not_equal(burnish_set_packs(stage, &packs), BURNISH_OK);
    assert_contains(burnish_last_error(stage), "8");
    burnish_stage_destroy(stage);
}

static void the_largest_image_is_drawn(void **state) {
    (void)state;
    burnish_stage *stage = stage_of(ROW, ROW, 4);
    assert_int_equal(draw_white(stage, SIDE, SIDE), BURNISH_OK);
    assert_int_equal(show(stage, 0, 4 * ROW), 16 * ROW * ROW);
    burnish_stage_destroy(stage);
}

static void the_largest_picture_is_drawn(void **state) {
    (void)state;
    burnish_stage *stage = stage_of(SIDE / 16, SIDE / 16, 16);
    burnish_quad quad = burnish_default_quad();
    quad.ink = 1;
    quad.width = quad.height = SIDE / 16.0f;
    assert_int_equal(burnish_draw(stage, &quad), BURNISH_OK);
    assert_int_equal(show(stage, 0, SIDE), SIDE * SIDE);
    burnish_stage_destroy(stage);
}

// A chunk has 256 MiB, of which the packing may need one.
static void the_largest_recorded_frame_opens_again(void **state) {
    (void)state;
    burnish_stage *stage = stage_of(ROW, ROW, 1);
    assert_int_equal(burnish_start_recording(stage, "large.rec"), BURNISH_OK);
    assert_int_equal(draw_white(stage, SIDE, SIDE - 65), BURNISH_OK);
    assert_int_equal(burnish_end_frame(stage, 0), BURNISH_OK);
    assert_int_equal(draw_white(stage, SIDE, SIDE), BURNISH_OK);
    assert_int_equal(burnish_end_frame(stage, 0.02), BURNISH_ERROR_LIMIT);
    assert_contains(burnish_last_error(stage), "256 MiB");
    burnish_stage_destroy(stage);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_most_quads_are_all_drawn),
        cmocka_unit_test(the_most_pixels_on_a_side),
        cmocka_unit_test(the_most_colours_cameras_and_channel_values),
        cmocka_unit_test(the_most_packs_and_letters_in_a_name),
        cmocka_unit_test(the_largest_image_is_drawn),
        cmocka_unit_test(the_largest_picture_is_drawn),
        cmocka_unit_test(the_largest_recorded_frame_opens_again)};
    cmocka_set_test_filter(argc > 1 ? argv[1] : NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
