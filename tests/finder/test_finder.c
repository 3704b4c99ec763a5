// Made-up games whose true in-between pictures are known.
#include "base/numbers.h"
#include "finder/rig.h"
#include "support/test.h"

#include <string.h>

enum { WIDTH = 160, HEIGHT = 112, BAR = 96 };

#define SCREEN {0, 0, WIDTH, HEIGHT}
#define FIELD {0, 0, WIDTH, BAR}
#define STATUS_BAR {{0, BAR, WIDTH, HEIGHT}, .first_colour = 24, .seed = 9}

static Result run(Play play) {
    play.world.width = play.world.width ? play.world.width : WIDTH;
    play.world.height = play.world.height ? play.world.height : HEIGHT;
    play.frames = play.frames ? play.frames : 24;
    Result result = play_through(&play);
    key_map_free(&result.still_cells);
    print_message("%d wrong of %d, at worst %d; %d moved; %d figures, %d of %d cells\n",
                  result.wrong, result.wrong_if_held, result.worst, result.moved,
                  result.figure_images, result.scenery_images, result.scenery_quads);
    return result;
}

// At most so many in a thousand of the pixels that holding has wrong.
static void assert_glides(Play play, int thousandths) {
    Result result = run(play);
    assert_true(result.wrong_if_held > 0);
    assert_in_range(result.wrong, 0, (int64_t)result.wrong_if_held * thousandths / 1000);
}

static const World shooter = {
    .scenery = {{FIELD, {0, 2}, 0, .seed = 1}, {FIELD, {0, 4}, 8, 5, .seed = 2}, STATUS_BAR},
    .actors = {{16, {70, 70}, {2, 0}, 3, .seed = 1}, {14, {-20, 10}, {6, 2}, 2, .seed = 2}}};

static void a_layer_scrolls_under_a_status_bar_in_any_direction(void **state) {
    (void)state;
    const Point speeds[] = {{2, 0}, {-8, 0}, {0, 4}, {0, -4}, {-6, 6}, {24, 0}};
    for (int i = 0; i < COUNT_OF(speeds); i++)
        assert_glides(
            (Play){{.scenery = {{FIELD, speeds[i], .seed = 1}, {{0}}, STATUS_BAR}}, 12, 2}, 5);
}

static void layers_in_parallax_keep_their_own_speeds(void **state) {
    (void)state;
    assert_glides((Play){shooter, .warm_up = 4}, 30);
    // The nearer is the slower here, and the furthest stands still.
    assert_glides(
        (Play){{.scenery = {{SCREEN, {4, 0}, .seed = 1}, {SCREEN, {2, 0}, 8, 4, .seed = 2}}},
               .warm_up = 6},
        30);
    assert_glides((Play){{.scenery = {{SCREEN, .seed = 1},
                                      {{0, 0, WIDTH, HEIGHT}, {-4, 0}, 8, 3, .seed = 2}}},
                         .warm_up = 4},
                  50);
}

static void paint_raster_sky(const Play *play, int half_frames, uint8_t *indices) {
    world_paint(&play->world, half_frames, indices);
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        indices[at] = indices[at] ? indices[at] : (uint8_t)(12 + at / WIDTH / 6);
}

static void a_raster_sky_stands_while_a_layer_rises(void **state) {
    (void)state;
    const Point speeds[] = {{0, -2}, {2, 2}, {-4, 2}};
    for (int i = 0; i < COUNT_OF(speeds); i++)
        assert_glides((Play){{.scenery = {{SCREEN, speeds[i], 8, 6, .seed = 3}}},
                             .warm_up = 3,
                             .paint = paint_raster_sky},
                      20);
}

static bool is_in_logo(int x, int y) {
    return x >= 40 && x < 120 && y >= 30 && y < 80;
}

// Its outermost pixels may be taken for the ground's.
static bool is_within_logo(int x, int y) {
    return is_in_logo(x - 1, y - 1) && is_in_logo(x + 1, y + 1);
}

// The logo's wide outline has one of the colours of the ground, which goes a pixel a frame.
static void paint_logo(const Play *play, int half_frames, uint8_t *indices) {
    Point way = play->world.scenery[0].speed;
    for (int at = 0, frame = half_frames / 2; at < WIDTH * HEIGHT; at++) {
        int x = at % WIDTH, y = at / WIDTH;
        bool is_inside = is_in_logo(x - 6, y - 6) && is_in_logo(x + 6, y + 6);
        indices[at] = (uint8_t)(is_inside ? 8 + world_noise(1, x / 4, y / 4) % 4
                                : is_in_logo(x, y)
                                    ? 0
                                    : world_noise(2, x - way.x * frame, y - way.y * frame) % 3);
    }
}

static void no_ground_shows_through_a_logo(void **state) {
    (void)state;
    const Point speeds[] = {{1, -1}, {-1, -1}, {1, 1}};
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        Result result = run((Play){{.scenery = {{.speed = speeds[i]}}},
                                   .warm_up = 6,
                                   .paint = paint_logo,
                                   .stands = is_within_logo});
        assert_int_equal(result.cameras, 1);
        assert_in_range(result.disturbed, 0, 40);
    }
}

static bool is_in_text(int x, int y) {
    return x >= 16 && x < 144 && y % 24 >= 16 && x % 8 < 6 && world_noise(5, x / 2, y / 2) % 2;
}

static void paint_text(const Play *play, int half_frames, uint8_t *indices) {
    world_paint(&play->world, half_frames, indices);
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        indices[at] = is_in_text(at % WIDTH, at / WIDTH) ? 31 : indices[at];
}

static void text_stays_before_a_layer_that_has_a_sky(void **state) {
    (void)state;
    const Point speeds[] = {{0, 2}, {-2, 0}};
    const int most_disturbed[] = {100, 2500};
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        Result result =
            run((Play){{.scenery = {{SCREEN, .seed = 1}, {SCREEN, speeds[i], 8, 5, .seed = 2}}},
                       .warm_up = 6,
                       .paint = paint_text,
                       .stands = is_in_text});
        assert_int_equal(result.cameras, 1);
        assert_in_range(result.disturbed, 0, most_disturbed[i]);
    }
}

static void bands_of_lines_scroll_apart(void **state) {
    (void)state;
    Play play = {{.scenery = {{{0, 0, WIDTH, 40}, {-2, 0}, .seed = 1},
                              {{0, 40, WIDTH, 72}, {-4, 0}, .seed = 2},
                              {{0, 72, WIDTH, HEIGHT}, {-8, 0}, .seed = 3}}},
                 .warm_up = 3};
    assert_glides(play, 10);
    assert_int_equal(run(play).cameras, 3);
}

static void stars_glide_at_their_own_speeds(void **state) {
    (void)state;
    Play play = {.frames = 12, .warm_up = 1};
    for (int i = 0; i < 12; i++)
        play.world.actors[i] =
            (Actor){1, {6 + 13 * i, (int)(world_noise(1, i, 0) % 30)}, {0, 2 + 2 * (i % 3)}};
    assert_glides(play, 0);
}

static void a_figure_that_changes_its_pose_moves_whole(void **state) {
    (void)state;
    // It has always stood there, so at first it is part of the ground.
    Actor hero = {18, {20, 40}, {4, 0}, 3, .waits = 3, .seed = 5};
    Actor star = {1, {150, 0}, {0, 2}};
    assert_glides((Play){{.actors = {hero, star}}}, 0);
    Play textured = {{.scenery = {{SCREEN, .seed = 1}}, .actors = {hero, star}}};
    assert_glides(textured, 40);
    textured.warm_up = 9;
    assert_in_range(run(textured).worst, 0, 6);
}

static void a_figure_that_the_camera_follows_stands_still(void **state) {
    (void)state;
    Play play = {
        {.scenery = {{SCREEN, {-4, 0}, .seed = 1}}, .actors = {{18, {60, 40}, {0}, 3, .seed = 5}}},
        .warm_up = 4};
    assert_in_range(run(play).worst, 0, 12);
}

static void figures_cross_and_come_and_go(void **state) {
    (void)state;
    World world = {
        .scenery = {{SCREEN, .seed = 1}, {{0}}, STATUS_BAR},
        .actors = {{16, {-20, 40}, {6, 0}, .seed = 1}, {16, {WIDTH + 4, 44}, {-6, 0}, .seed = 2}}};
    assert_glides((Play){world, 36}, 60);
    world.scenery[0] = (Scenery){FIELD, {2, 0}, .seed = 1};
    world.actors[0] = (Actor){16, {20, 10}, {0, 6}, .is_beneath = true, .seed = 1};
    world.actors[1].side = 0;
    assert_in_range(run((Play){world, .warm_up = 4}).worst, 0, 30);
}

static void a_figure_that_is_erased_and_drawn_again_glides(void **state) {
    (void)state;
    assert_glides(
        (Play){{.actors = {{16, {4, 40}, {2, 0}, .blinks = true, .seed = 1}}}, .warm_up = 9}, 0);
}

static void a_fade_changes_neither_motion_nor_keys(void **state) {
    (void)state;
    Result steady = run((Play){shooter}), fading = run((Play){shooter, .fades = true});
    assert_int_equal(fading.wrong, steady.wrong);
    assert_int_equal(fading.scenery_images, steady.scenery_images);
    assert_int_equal(run((Play){{.scenery = {{SCREEN}}}, .fades = true}).steps, 1);
}

static void colours_without_a_palette_and_doubled_pixels_glide(void **state) {
    (void)state;
    assert_glides((Play){shooter, .warm_up = 4, .has_no_palette = true}, 30);
    Play doubled = {shooter, 12, 4};
    doubled.world.zoom = 2;
    assert_glides(doubled, 40);
}

static void motion_is_predicted_where_nothing_is_foreseen(void **state) {
    (void)state;
    assert_glides((Play){shooter, .warm_up = 6, .motion = MOTION_EXTRAPOLATE}, 120);
}

static void capture_can_be_told_to_find_nothing(void **state) {
    (void)state;
    assert_int_equal(run((Play){shooter, 6, .capture = CAPTURE_NONE}).moved, 0);
    assert_int_equal(run((Play){shooter, 6, .capture = CAPTURE_HOOKS}).moved, 0);
}

static void art_that_comes_again_has_the_same_key(void **state) {
    (void)state;
    Result result = run((Play){{.scenery = {{SCREEN, {-2, 0}, .seed = 1}},
                                .actors = {{18, {4, 40}, {2, 0}, 3, .seed = 5}}},
                               60,
                               24});
    assert_in_range(result.figure_images, 0, 3);
    assert_in_range(result.scenery_images, 1, result.scenery_quads / 8);
}

static void paint_until_it_stops(const Play *play, int half_frames, uint8_t *indices) {
    world_paint(&play->world, min_int(half_frames, 20), indices);
}

static void a_screen_at_rest_has_the_cells_of_a_still_one(void **state) {
    (void)state;
    Play play = {shooter, 14, .paint = paint_until_it_stops};
    play.world.width = WIDTH;
    play.world.height = HEIGHT;
    Result found = play_through(&play);
    play.capture = CAPTURE_NONE;
    Result plain = play_through(&play);
    assert_true(found.cameras == 2 && plain.still_cells.count == 20);
    for (size_t i = 0; i < plain.still_cells.capacity; i++)
        assert_true(!plain.still_cells.slots[i].key ||
                    key_map_get(&found.still_cells, plain.still_cells.slots[i].key));
    key_map_free(&found.still_cells);
    key_map_free(&plain.still_cells);
}

static void paint_noise(const Play *play, int half_frames, uint8_t *indices) {
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        indices[at] = (uint8_t)(world_noise(half_frames / 2, at, 0) % play->world.scenery[0].seed);
}

static void paint_snow(const Play *play, int half_frames, uint8_t *indices) {
    (void)play;
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        indices[at] = world_noise(half_frames / 2, at, 0) % 120 == 0;
}

static void paint_flashes(const Play *play, int half_frames, uint8_t *indices) {
    world_paint(&play->world, 0, indices);
    if (half_frames / 2 % 2)
        memset(indices, 31, (size_t)WIDTH * HEIGHT);
}

static void paint_other_rooms(const Play *play, int half_frames, uint8_t *indices) {
    World world = play->world;
    world.scenery[0].speed = (Point){208, 96};
    world_paint(&world, half_frames / 2 * 2, indices);
}

static void paint_inverting_dither(const Play *play, int half_frames, uint8_t *indices) {
    (void)play;
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        indices[at] = (uint8_t)((at % WIDTH + at / WIDTH + half_frames / 2) % 2);
}

// Flat faces that turn about the middle, and grow.
static void paint_tunnel(const Play *play, int half_frames, uint8_t *indices) {
    (void)play;
    int frame = half_frames / 2;
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int x = at % WIDTH - WIDTH / 2, y = at / WIDTH - HEIGHT / 2;
        int face = (int)((atan2(y, x) + 7 + frame * 0.07) * 8 / M_PI) % 16,
            ring = (int)(300 / (hypot(x, y) + 1) + frame * 0.4);
        indices[at] = (uint8_t)(world_noise(3, face, ring) % 16);
    }
}

static Colour any_colour(int frame, int at) {
    return 0xff000000 | world_noise(frame, at, 1);
}

static void what_has_no_motion_is_shown_as_it_is(void **state) {
    (void)state;
    const Play plays[] = {{{.scenery = {{.seed = 2}}}, 8, .paint = paint_noise},
                          {{.scenery = {{.seed = 32}}}, 8, .paint = paint_noise},
                          {{.scenery = {{SCREEN}}}, 8, .paint = paint_flashes},
                          {{.scenery = {{SCREEN}}}, 8, .paint = paint_other_rooms},
                          {.frames = 16, .paint = paint_snow},
                          {.frames = 8, .paint = paint_inverting_dither},
                          {.frames = 24, .paint = paint_tunnel},
                          {.frames = 8, .colour = any_colour},
                          {{320, 200}, 3, .colour = any_colour}};
    for (int i = 0; i < COUNT_OF(plays); i++)
        assert_int_equal(run(plays[i]).moved, 0);
}

static Point random_speed(uint64_t *seed, int most) {
    return (Point){2 * random_between(seed, -most, most), 2 * random_between(seed, -most, most)};
}

// Exactness is checked by the rig.
static void any_world_is_exact_even_if_foresight_fails(void **state) {
    (void)state;
    int64_t wrong = 0, wrong_if_held = 0;
    for (uint64_t round = 0, seed = 7; round < 40; round++) {
        int width = random_between(&seed, 1, 130), height = random_between(&seed, 1, 90);
        Play play = {{width, height},
                     14,
                     .motion = round % 5 ? MOTION_HOLD : MOTION_LINEAR,
                     .has_no_palette = round % 3 == 0,
                     .misleads = round % 4 ? 0 : 3};
        for (int i = 0; i < COUNT_OF(play.world.scenery); i++)
            play.world.scenery[i] =
                (Scenery){{0, i * random_between(&seed, 0, height), width, height},
                          random_speed(&seed, round % 2 ? 3 : 16),
                          8 * i,
                          i * random_between(&seed, 0, 3),
                          random_between(&seed, 0, 4) == 0,
                          seed};
        for (int i = random_between(&seed, 0, 12); i > 0; i--)
            play.world.actors[i] =
                (Actor){random_between(&seed, 1, 30),
                        {random_between(&seed, -20, width), random_between(&seed, -20, height)},
                        random_speed(&seed, round % 2 ? 2 : 16),
                        3,
                        random_between(&seed, 0, 5),
                        i % 5 == 0,
                        i % 4 == 0,
                        seed};
        Result result = play_through(&play);
        key_map_free(&result.still_cells);
        wrong += result.wrong;
        wrong_if_held += result.wrong_if_held;
    }
    assert_true(wrong < wrong_if_held);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layer_scrolls_under_a_status_bar_in_any_direction),
        cmocka_unit_test(layers_in_parallax_keep_their_own_speeds),
        cmocka_unit_test(a_raster_sky_stands_while_a_layer_rises),
        cmocka_unit_test(no_ground_shows_through_a_logo),
        cmocka_unit_test(text_stays_before_a_layer_that_has_a_sky),
        cmocka_unit_test(bands_of_lines_scroll_apart),
        cmocka_unit_test(stars_glide_at_their_own_speeds),
        cmocka_unit_test(a_figure_that_changes_its_pose_moves_whole),
        cmocka_unit_test(a_figure_that_the_camera_follows_stands_still),
        cmocka_unit_test(figures_cross_and_come_and_go),
        cmocka_unit_test(a_figure_that_is_erased_and_drawn_again_glides),
        cmocka_unit_test(a_fade_changes_neither_motion_nor_keys),
        cmocka_unit_test(colours_without_a_palette_and_doubled_pixels_glide),
        cmocka_unit_test(motion_is_predicted_where_nothing_is_foreseen),
        cmocka_unit_test(capture_can_be_told_to_find_nothing),
        cmocka_unit_test(art_that_comes_again_has_the_same_key),
        cmocka_unit_test(a_screen_at_rest_has_the_cells_of_a_still_one),
        cmocka_unit_test(what_has_no_motion_is_shown_as_it_is),
        cmocka_unit_test(any_world_is_exact_even_if_foresight_fails)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
