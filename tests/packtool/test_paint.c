// What an artist has painted shows wherever the player sees that thing.
#include "pack/originals.h"
#include "packtool/paint_rig.h"

static void lay(uint8_t *pixels, int width, const Image *image, Point corner) {
    for (int i = 0; i < image->width * image->height; i++)
        if (image->pixels[i] != IMAGE_CLEAR)
            pixels[(corner.y + i / image->width) * width + corner.x + i % image->width] =
                image->pixels[i];
}

static void paint_two_figures(void) {
    dump();
    repaint_image("sprites", rig.figures[0], red);
    repaint_image("sprites", rig.figures[1], blue);
    assert_int_equal(ship(), 2);
}

static void figures_that_join_or_overlap_keep_their_paint(void **state) {
    (void)state;
    paint_two_figures();
    uint64_t seed = 2;
    for (int i = 0; i < 40; i++) {
        uint8_t pixels[3 * SIDE * 3 * SIDE];
        memset(pixels, i % 2 ? IMAGE_CLEAR : 6 + SKY, sizeof pixels);
        Point back = {random_between(&seed, 0, 8), random_between(&seed, 0, 8)},
              front = point_add(
                  back, (Point){random_between(&seed, 11, 20), random_between(&seed, 0, 20)});
        lay(pixels, 3 * SIDE, rig.figures[0], back);
        lay(pixels, 3 * SIDE, rig.figures[1], front);
        const Image *both = put(image_of(3 * SIDE, 3 * SIDE, pixels), 0, 0)->image;
        draw();
        assert_painted(rig.figures[1], front, blue, both, NULL, front);
        assert_painted(rig.figures[0], back, red, both, rig.figures[1], front);
        assert_int_equal(shown(47, 47), i % 2 ? 0 : 0x333333);
    }
}

static void a_figure_keeps_its_paint_when_rows_are_dropped_or_cut_out(void **state) {
    (void)state;
    paint_two_figures();
    for (int row = 0; row < SIDE; row++) {
        put(image_of(SIDE, 1, rig.figures[0]->pixels + (ptrdiff_t)row * SIDE), 0, 0);
        draw();
        for (int x = 0; x < SIDE; x++)
            assert_int_equal(shown(x, 0), value_at(rig.figures[0], x, row) ? red(x, row) : 0);
    }
    uint8_t pixels[SIDE * SIDE];
    memset((uint8_t *)memcpy(pixels, rig.figures[0]->pixels, sizeof pixels) + (ptrdiff_t)5 * SIDE,
           IMAGE_CLEAR, (size_t)5 * SIDE);
    put(image_of(SIDE, SIDE, pixels), 0, 0);
    draw();
    for (int x = 0; x < SIDE; x++) {
        assert_int_equal(shown(x, 7), 0);
        assert_int_equal(shown(x, 13), value_at(rig.figures[0], x, 13) ? red(x, 13) : 0);
    }
}

static void a_figure_keeps_its_paint_when_mirrored_or_in_another_palette(void **state) {
    (void)state;
    paint_two_figures();
    uint8_t mirrored[SIDE * SIDE], shifted[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint8_t index = mirrored[i ^ (SIDE - 1)] = rig.figures[0]->pixels[i];
        shifted[i] = index == IMAGE_CLEAR ? index : index + 6;
    }
    const Image *other = put(image_of(SIDE, SIDE, shifted), 0, 0)->image;
    put(image_of(SIDE, SIDE, mirrored), SIDE, 0);
    draw();
    assert_painted(rig.figures[0], (Point){0}, red, other, NULL, (Point){0});
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(shown(2 * SIDE - 1 - i % SIDE, i / SIDE), shown(i % SIDE, i / SIDE));
}

static void other_figures_get_none_of_it(void **state) {
    (void)state;
    paint_two_figures();
    for (uint64_t i = 100; i < 300; i++) {
        uint64_t seed = i;
        put(own(test_image(&seed, SIDE, SIDE, 2 + (int)(i % 5), 10)), 0, 0);
        draw();
        for (int at = 0; at < SIDE * SIDE; at++)
            assert_true(is_grey(shown(at % SIDE, at / SIDE)));
    }
}

static void a_tile_that_is_drawn_again_over_a_figure_keeps_its_paint(void **state) {
    (void)state;
    dump();
    repaint_image("tiles", rig.bricks[0], red);
    ship();
    uint8_t pixels[TILE * TILE];
    for (int i = 0; i < TILE * TILE; i++)
        pixels[i] = rig.bricks[0]->pixels[i] % 2 ? rig.bricks[0]->pixels[i] : IMAGE_CLEAR;
    put(rig.bricks[0], 0, 0);
    put(image_of(TILE, TILE, pixels), 0, 0);
    draw();
    for (int i = 0; i < TILE * TILE; i++)
        assert_int_equal(shown(i % TILE, i / TILE) >> 16, 0xff);
}

static void a_status_bar_keeps_its_paint_around_a_new_digit(void **state) {
    (void)state;
    dump();
    repaint_image("hud", rig.bar, red);
    ship();
    uint8_t pixels[3 * SIDE * SIDE];
    memcpy(pixels, rig.bar->pixels, sizeof pixels);
    for (int y = 4; y < 12; y++)
        memset(&pixels[y * 3 * SIDE + 30], 6 + 5, 6);
    put(image_of(3 * SIDE, SIDE, pixels), 0, 0);
    draw();
    assert_int_equal(shown(32, 8), 0xffffff);
    for (int x = 0; x < 27; x++)
        assert_int_equal(shown(x, 8), red(x, 8));
}

static void a_fade_takes_all_paint_with_it(void **state) {
    (void)state;
    dump();
    repaint_image("tiles", rig.sky, flat);
    ship();
    static const Colour ends[] = {0, 0x333333, 0xffffff}; // the second is the sky's own
    for (int end = 0; end < COUNT_OF(ends); end++) {
        for (int i = 0; i < COLOURS; i++)
            rig.palette[i] = 0xff000000 | ends[end];
        put_level(0, 0, 0);
        draw();
        assert_int_equal(shown(4, 4), ends[end]);
    }
}

static void a_new_palette_does_not_bring_the_old_face_back(void **state) {
    (void)state;
    dump();
    repaint_image("hud", rig.bar, flat);
    ship();
    rig.palette[1] = 0xff2040f0;
    rig.palette[4] = 0xff10c010;
    put(rig.bar, 0, 0);
    draw();
    assert_int_not_equal(shown(0, 0), flat(0, 0));
    for (int i = 0; i < 3 * SIDE * SIDE; i++)
        assert_int_equal(shown(i / SIDE, i % SIDE), shown(0, 0));
}

static void paint_shows_through_the_unpainted_art_of_a_higher_pack(void **state) {
    (void)state;
    char paths[2][PATH_MAX];
    for (int i = 0; i < 2; i++) {
        rig.folder[0] += i;
        dump();
        repaint_image("sprites", rig.figures[i], i ? blue : red);
        snprintf(paths[i], PATH_MAX, "%s", scratch_path(rig.folder));
    }
    open_packs((const char *[]){paths[0], paths[1]}, 2);
    for (int i = 0; i < 2; i++) {
        put(rig.figures[i], 0, 0);
        draw();
        assert_painted(rig.figures[i], (Point){0}, i ? blue : red, rig.figures[i], NULL,
                       (Point){0});
    }
}

static void an_unpainted_still_screen_hides_no_paint(void **state) {
    (void)state;
    dump();
    repaint_image("sprites", rig.figures[0], red);
    open_packs((const char *[]){scratch_path(rig.folder)}, 1);
    put(rig.figures[0], 0, 0);
    put(rig.bar, 0, 0)->flags = QUAD_PACK_ONLY;
    draw();
    assert_painted(rig.figures[0], (Point){0}, red, rig.figures[0], NULL, (Point){0});
}

static void no_variant_hides_a_repainted_tile(void **state) {
    (void)state;
    toy_dump(rig.folder, TOY_ROWS);
    toy_upscale(rig.folder, (UpscaleOptions){.scale = SCALE});
    Bitmap art = {(Colour[TILE * TILE]){0xff000000 | BLUE}, TILE, TILE, TILE};
    assert_true(paint_over(&art, toy_file(rig.folder, TOY_TILE), &error));
    rig.set =
        pack_set_open(&(PackSetOptions){(const char *[]){scratch_path(rig.folder)}, 1,
                                        .fingerprint = "1234", .scale = SCALE, .complain = refuse},
                      &error);
    ArtSource packs = pack_set_source(rig.set);
    Source *source = toy_open(TOY_ROWS);
    int count = 0;
    for (Tick tick; source->next(source, NULL, 0, &tick, &error) == SOURCE_TICK;) {
        const Scene *scene = &tick.frame->scene;
        assert_true(packs.prepare(packs.context, scene, &error));
        for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
            Art found;
            if (quad->image == toy_image(TOY_TILE) &&
                packs.find(packs.context, scene, quad, &found) && ++count)
                assert_int_equal(found.bitmap.width, TILE);
        }
    }
    assert_true(count > 100);
    source_close(source);
}

static void a_pack_of_format_2_draws_as_it_did(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 3; i++) {
        rig.figures[i] = own(test_image(&seed, SIDE, SIDE, 6, 10));
        rig.bricks[i] = own(test_image(&seed, TILE, TILE, 6, 0));
    }
    open_packs((const char *[]){FIXTURE}, 1);
    put_level(200, 0, -1);
    put(image_of(SIDE, SIDE / 2, rig.figures[0]->pixels), 0, 0);
    draw();
    assert_int_equal(shown(50, 20), sunset(250 + SHEET_PADDING, 20 + SHEET_PADDING));
    assert_painted(rig.figures[0], (Point){0}, blue,
                   rig.frame->scene.quads[rig.frame->scene.quad_count - 1].image, NULL, (Point){0});
}

static void damaged_originals_are_refused(void **state) {
    (void)state;
    Buffer file = {0};
    originals_add(&file, rig.bar);
    originals_add(&file, image_of(3, 1, (uint8_t[]){1, 2, 3}));
    for (size_t whole = file.size; file.size; file.size--) {
        KeyMap images = {0};
        assert_int_equal(originals_parse(&file, &images, &error),
                         file.size == whole || file.size == whole - 12);
        assert_int_equal(images.count, (file.size == whole) + (file.size >= whole - 12));
        originals_free(&images);
    }
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(figures_that_join_or_overlap_keep_their_paint),
        TEST(a_figure_keeps_its_paint_when_rows_are_dropped_or_cut_out),
        TEST(a_figure_keeps_its_paint_when_mirrored_or_in_another_palette),
        TEST(other_figures_get_none_of_it),
        TEST(a_tile_that_is_drawn_again_over_a_figure_keeps_its_paint),
        TEST(a_status_bar_keeps_its_paint_around_a_new_digit),
        TEST(a_fade_takes_all_paint_with_it),
        TEST(a_new_palette_does_not_bring_the_old_face_back),
        TEST(paint_shows_through_the_unpainted_art_of_a_higher_pack),
        TEST(an_unpainted_still_screen_hides_no_paint),
        TEST(no_variant_hides_a_repainted_tile),
        TEST(a_pack_of_format_2_draws_as_it_did),
        TEST(damaged_originals_are_refused)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
