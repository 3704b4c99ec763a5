// What a port needs beyond plain sprites: turning, light, atlases, other sizes and looks.
#include "api/small_stage.h"

#include "base/numbers.h"

#include <burnish/look.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint32_t at(int x, int y) {
    return pixels[y * SCALE * PITCH + x * SCALE];
}

static void render(double time) {
    assert_ok(burnish_render(stage, time, pixels, PITCH * sizeof *pixels));
}

static burnish_image *random_image(uint64_t *seed, int width, int height, uint32_t *colours) {
    burnish_image *image;
    for (int i = 0; i < width * height; i++)
        colours[i] = 0xff000000 | (uint32_t)random_between(seed, 1, 0xffffff);
    assert_ok(burnish_image_create_argb(width, height, colours, &image));
    return image;
}

static void a_quarter_turn_moves_each_pixel_clockwise(void **state) {
    (void)state;
    uint64_t seed = 1;
    uint32_t colours[3 * 5];
    burnish_quad quad = square(8, 0);
    quad.image = random_image(&seed, 5, 3, colours);
    quad.y = 8, quad.origin_x = 1, quad.origin_y = 2;
    assert_ok(burnish_set_art(stage, BURNISH_ART_ORIGINAL));
    assert_ok(burnish_set_motion(stage, BURNISH_MOTION_HOLD));
    for (int round = 0; round < 16; round++) {
        quad.angle = (float)(round % 8 - 3) * (float)M_PI_2;
        quad.flags = round / 8 * BURNISH_FLIP_X;
        draw(quad);
        assert_ok(burnish_end_frame(stage, round));
        render(round);
        int lit = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            lit += at(i % SIDE, i / SIDE) != 0xff000000;
        assert_int_equal(lit, COUNT_OF(colours));
        for (int i = 0; i < COUNT_OF(colours); i++) {
            // Twice the way from the anchor to the pixel's middle.
            int x = 2 * ((quad.flags ? 4 - i % 5 : i % 5) - 1) + 1, y = 2 * (i / 5 - 2) + 1;
            for (int turn = 0; turn < (round + 1) % 4; turn++) {
                int was = x;
                x = -y;
                y = was;
            }
            assert_int_equal(at((16 + x) / 2, (16 + y) / 2), colours[i]);
        }
    }
    burnish_image_release((burnish_image *)quad.image);
}

static void draw_hand(float angle) {
    burnish_quad quad = square(8, 0);
    quad.id = 1, quad.y = 8, quad.width = 8, quad.height = 2, quad.origin_y = 1, quad.angle = angle;
    draw(quad);
}

static double angle_of_hand(double time) {
    double x = 0, y = 0;
    render(time);
    for (int i = 0; i < PICTURE * PICTURE; i++) {
        int row = i / PICTURE, column = i % PICTURE,
            level = (int)(pixels[row * PITCH + column] & 0xff);
        x += level * (column + 0.5 - 8 * SCALE);
        y += level * (row + 0.5 - 8 * SCALE);
    }
    return atan2(y, x);
}

static void a_turn_glides_by_the_shorter_way(void **state) {
    (void)state;
    const float whole = 2 * (float)M_PI;
    for (int step = 0; step < 3; step++) {
        draw_hand(whole - 1.4f + 0.4f * (float)step);
        assert_ok(burnish_end_frame(stage, step * 0.1));
    }
    assert_float_equal(angle_of_hand(0.25), -0.4, 0.04);
    draw_hand(0.4f);
    assert_ok(burnish_foresee_frame(stage, 0.3, 0.2));
    assert_float_equal(angle_of_hand(0.25), -0.1, 0.04);
    // It faces about, which is no motion.
    draw_hand(2.5f);
    assert_ok(burnish_foresee_frame(stage, 0.3, 0.2));
    assert_float_equal(angle_of_hand(0.25), -0.6, 0.04);
}

static void light_adds_up_to_white(void **state) {
    (void)state;
    assert_ok(burnish_set_palette(stage, (uint32_t[]){0x102030, 0xc04000}, 2));
    burnish_quad quad = square(0, 0);
    quad.flags = BURNISH_ADDITIVE | BURNISH_FINISHED;
    for (int i = 0; i < 4; i++) {
        quad.x = i < 2 ? 4 * (float)i : 8;
        quad.alpha = i == 1 ? 128 : 255;
        draw(quad);
    }
    assert_ok(burnish_end_frame(stage, 0));
    assert_int_equal(pixel_at(0, 0), 0xd06030);
    assert_int_equal(pixel_at(0, 4 * SCALE), 0x704030);
    assert_int_equal(pixel_at(0, 8 * SCALE), 0xffa030);
}

static void a_part_of_an_atlas_is_drawn_as_that_image_alone(void **state) {
    (void)state;
    static uint32_t wanted[PITCH * PICTURE];
    uint64_t seed = 2;
    uint32_t colours[12 * 10], cut[12 * 10];
    burnish_image *atlas = random_image(&seed, 12, 10, colours), *alone;
    for (int round = 0; round < 20; round++) {
        burnish_quad part = square(1, 0), whole = part;
        part.image = atlas;
        part.part_x = random_between(&seed, 0, 11), part.part_y = random_between(&seed, 0, 9);
        part.part_width = random_between(&seed, 1, 12 - part.part_x);
        part.part_height = random_between(&seed, 1, 10 - part.part_y);
        for (int i = 0; i < part.part_width * part.part_height; i++)
            cut[i] = colours[(part.part_y + i / part.part_width) * 12 + part.part_x +
                             i % part.part_width];
        assert_ok(burnish_image_create_argb(part.part_width, part.part_height, cut, &alone));
        whole.image = alone;
        for (int i = 0; i < 2; i++) {
            memcpy(wanted, pixels, sizeof wanted);
            draw(i ? part : whole);
            assert_ok(burnish_end_frame(stage, 2 * round + i));
            render(2 * round + i);
        }
        assert_memory_equal(wanted, pixels, sizeof wanted);
        burnish_image_release(alone);
    }
    burnish_image_release(atlas);
}

static void a_stage_changes_its_size(void **state) {
    (void)state;
    draw(square(0, 0));
    assert_ok(burnish_end_frame(stage, 0));
    assert_ok(burnish_set_size(stage, SIDE / 2, SIDE / 4, 1));
    assert_ok(burnish_set_pixel_shape(stage, 2));
    assert_ok(burnish_set_art(stage, BURNISH_ART_ORIGINAL));
    for (int is_new = 0; is_new < 2; is_new++) {
        memset(pixels, 0x55, sizeof pixels);
        render(1);
        for (int i = 0; i < PITCH * PICTURE; i++)
            assert_int_equal(pixels[i] != 0x55555555, i % PITCH < SIDE / 2 && i / PITCH < SIDE / 4);
        draw(square(6, 0));
        assert_ok(burnish_end_frame(stage, 1 + is_new));
    }
    assert_int_equal(pixel_at(2, 5), 0);
    assert_int_equal(pixel_at(2, 7), 0xffffff);
}

static void looks_change_the_picture_and_go_again(void **state) {
    (void)state;
    static uint32_t plain[PITCH * PICTURE];
    draw(square(0, 0));
    assert_ok(burnish_end_frame(stage, 0));
    render(0);
    memcpy(plain, pixels, sizeof plain);
    burnish_look look = burnish_default_look();
    look.colours = BURNISH_COLOURS_GREEN;
    assert_ok(burnish_set_look(stage, &look));
    uint32_t green = pixel_at(0, SCALE);
    assert_true((green >> 8 & 0xff) > green >> 16 && (green >> 8 & 0xff) > (green & 0xff));
    look = burnish_default_look();
    look.screen = BURNISH_SCREEN_LCD;
    assert_ok(burnish_set_look(stage, &look));
    render(0);
    assert_memory_not_equal(plain, pixels, sizeof plain);
    look = burnish_default_look();
    look.transparent = 1;
    assert_ok(burnish_set_look(stage, &look));
    render(0);
    assert_int_equal(at(1, 1), 0xffffffff);
    assert_int_equal(at(9, 9), 0);
    look.transparent = 0;
    assert_ok(burnish_set_look(stage, &look));
    render(0);
    assert_memory_equal(plain, pixels, sizeof plain);
}

// The stone is so far from its place on the floor.
static void draw_floor_and_stone(int camera, int short_of) {
    burnish_quad tile = square(0, 0), stone = square((float)(200 - camera), 0);
    tile.image = NULL, tile.motion_class = BURNISH_CLASS_TERRAIN, tile.camera = 1;
    tile.ink = 2, tile.x = stone.x, tile.y = 4, tile.width = tile.height = 2;
    stone.id = 7, stone.x -= (float)short_of;
    assert_ok(burnish_set_camera(stage, 1, (float)camera, 0));
    draw(tile);
    draw(stone);
}

static int left_of(const uint32_t *row, int width) {
    int x = 0;
    while (x < width && row[x] == 0xff000000)
        x++;
    return x;
}

static void what_stands_on_terrain_goes_with_it_unforeseen(void **state) {
    (void)state;
    enum { WIDE = 220, ZOOM = 8 };
    static uint32_t picture[8 * ZOOM][WIDE * ZOOM];
    uint64_t seed = 3;
    double time = 0;
    assert_ok(burnish_set_size(stage, WIDE, 8, ZOOM));
    assert_ok(burnish_set_art(stage, BURNISH_ART_ORIGINAL));
    for (int run = 0; run < 72; run++) {
        assert_ok(burnish_set_motion(stage, run % 3 ? run % 3 * 2 : BURNISH_MOTION_LINEAR));
        burnish_cut(stage);
        double interval = run % 4 < 2 ? 0.08 : 0.02;
        for (int step = 0, camera = 60; step < 24; step++, time += interval) {
            int kind = run / 3 % 6, way = kind == 0      ? random_between(&seed, 0, 4)
                                          : kind == 1    ? 1 + step % 2
                                          : kind == 2    ? step / 4
                                          : kind == 3    ? step % 3 == 0
                                          : kind == 4    ? (step / 5 % 2 ? -3 : 3)
                                          : step % 8 > 3 ? 3
                                                         : 0;
            // In the later runs it walks there first, and nothing says when it will stop.
            int walks = run < 36 ? -1 : 9;
            draw_floor_and_stone(camera += way, 2 * max_int(walks - 1 - step, 0));
            assert_ok(burnish_end_frame(stage, time));
            for (int part = 0; part < 4; part++) {
                assert_ok(
                    burnish_render(stage, time + interval * part / 4, *picture, sizeof *picture));
                int slide =
                    left_of(picture[0], WIDE * ZOOM) - left_of(picture[4 * ZOOM], WIDE * ZOOM);
                if (abs(slide) > 1 && step >= walks)
                    fail_msg("it slides by %d eighths in run %d, at step %d", slide, run, step);
            }
        }
    }
}

static void what_scrolls_into_view_comes_with_the_terrain(void **state) {
    (void)state;
    assert_ok(burnish_set_art(stage, BURNISH_ART_ORIGINAL));
    for (int step = 0; step < 5; step++) {
        assert_ok(burnish_set_camera(stage, 1, 4 * (float)step, 0));
        burnish_quad quad = square(SIDE - 1, 0);
        for (quad.id = 1; step == 4 && quad.id <= 2; quad.id++, quad.x = 8)
            draw(quad);
        assert_ok(burnish_end_frame(stage, step * 0.08));
    }
    assert_int_equal(pixel_at(4.5 * 0.08, (SIDE - 3) * SCALE), 0xffffff);
    assert_int_equal(at(SIDE - 1, 0), 0xff000000);
    // This one may be anything.
    assert_int_equal(at(9, 0), 0xffffffff);
}

static void bad_arguments_say_why_and_change_nothing(void **state) {
    (void)state;
    static const int parts[][4] = {{0, 0, 3, 1},
                                   {2, 0, 1, 1},
                                   {-1, 0, 1, 1},
                                   {0, 0, 1, 0},
                                   {0, 0, 0, 1},
                                   {0, 0, -1, -1},
                                   {INT32_MAX, 0, INT32_MAX, 1}};
    burnish_quad quad = square(8, 0);
    for (int i = 0; i < COUNT_OF(parts); i++) {
        memcpy(&quad.part_x, parts[i], sizeof *parts);
        assert_fails(burnish_draw(stage, &quad), BURNISH_ERROR_ARGUMENT, "within its image");
    }
    quad = square(8, 0);
    quad.angle = NAN;
    assert_fails(burnish_draw(stage, &quad), BURNISH_ERROR_ARGUMENT, "numbers");
    quad.angle = 1, quad.motion_class = BURNISH_CLASS_BACKGROUND;
    assert_fails(burnish_draw(stage, &quad), BURNISH_ERROR_ARGUMENT, "cannot be turned");
    assert_fails(burnish_draw(stage, NULL), BURNISH_ERROR_ARGUMENT, "burnish_default_quad");
    assert_fails(burnish_set_size(stage, 0, 1, 1), BURNISH_ERROR_ARGUMENT, "side");
    assert_fails(burnish_set_size(stage, 9000, 1, 2), BURNISH_ERROR_LIMIT, "16384");
    assert_fails(burnish_set_pixel_shape(stage, NAN), BURNISH_ERROR_ARGUMENT, "shape");
    assert_fails(burnish_set_pixel_shape(stage, 0), BURNISH_ERROR_ARGUMENT, "shape");
    burnish_look look = burnish_default_look();
    look.transparent = 1, look.screen = BURNISH_SCREEN_CRT;
    assert_fails(burnish_set_look(stage, &look), BURNISH_ERROR_ARGUMENT, "plain screen");
    look.transparent = 0, look.colours = (burnish_colours)99;
    assert_fails(burnish_set_look(stage, &look), BURNISH_ERROR_ARGUMENT, "no such");
    draw(square(0, 0));
    assert_ok(burnish_end_frame(stage, 0));
    render(0);
    assert_int_equal(at(1, 1), 0xffffffff);
    assert_int_equal(at(9, 1), 0xff000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_quarter_turn_moves_each_pixel_clockwise),
                                       TEST(a_turn_glides_by_the_shorter_way),
                                       TEST(light_adds_up_to_white),
                                       TEST(a_part_of_an_atlas_is_drawn_as_that_image_alone),
                                       TEST(a_stage_changes_its_size),
                                       TEST(looks_change_the_picture_and_go_again),
                                       TEST(what_stands_on_terrain_goes_with_it_unforeseen),
                                       TEST(what_scrolls_into_view_comes_with_the_terrain),
                                       TEST(bad_arguments_say_why_and_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
