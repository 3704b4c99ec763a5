// Paint on layers and figures that were cut out of pictures, however well that went.
#include "packtool/paint_rig.h"

#include "tools/packtool/pick.h"

static void paint_found_level(void) {
    rig.is_found = true;
    dump();
    repaint("sheets/map-001.png", sunset);
    repaint_image("sprites", rig.is_direct ? in_colours(rig.figures[0]) : rig.figures[0], blue);
    ship();
}

static Colour sunset_at(int scroll, int x, int y) {
    return sunset(x + scroll + SHEET_PADDING, y + SHEET_PADDING);
}

// A box of the first figure, which is `around` where that has no pixel.
static const Image *cut_out(Box box, int around) {
    uint8_t pixels[WIDTH * HEIGHT], *next = pixels;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            *next++ =
                value_near(rig.figures[0], x, y) ? (int)value_at(rig.figures[0], x, y) - 1 : around;
    return image_of(box.right - box.left, box.bottom - box.top, pixels);
}

static void assert_whole_at(int x, int y) {
    for (int v = 0; v < SIDE; v++)
        for (int u = 0; u < SIDE; u++)
            if (value_at(rig.figures[0], u, v))
                assert_int_equal(shown(x + u, y + v), blue(u, v));
}

static void a_map_has_nothing_of_what_passed_before_it(void **state) {
    (void)state;
    Bitmap map = {0};
    rig.is_found = true;
    dump();
    assert_false(bitmap_read_png(&map, in_pack("sheets/map-002.png"), &error));
    assert_true(bitmap_read_png(&map, in_pack("sheets/map-001.png"), &error));
    for (int y = 0; y < COIN_ROW * TILE; y++)
        for (int x = WIDTH; x < map.width - WIDTH; x++)
            assert_int_equal(bitmap_row(&map, y)[x], rig.palette[SKY]);
    bitmap_free(&map);
}

static void ground_that_was_cut_out_with_a_figure_is_painted_too(void **state) {
    (void)state;
    paint_found_level();
    put_level(10, 0, 0);
    put(cut_out((Box){-5, -4, SIDE + 5, SIDE + 4}, SKY), 25, 16);
    draw();
    assert_whole_at(30, 20);
    assert_int_equal(shown(26, 17), sunset_at(10, 26, 17));
    assert_int_equal(shown(49, 38), sunset_at(10, 49, 38));
}

static void a_small_figure_is_dumped_without_its_ground_and_found_with_it(void **state) {
    (void)state;
    enum { NONE = IMAGE_CLEAR };
    const Image *shot = image_of(2, 3, (uint8_t[]){2, 3, 4, 4, NONE, 5}),
                *cut = image_of(5, 3,
                                (uint8_t[]){SKY, SKY, 2, 3, NONE, SKY, SKY, 4, 4, SKY, NONE, SKY,
                                            SKY, 5, NONE});
    Pick pick;
    rig.is_found = true;
    put_level(0, 0, 0);
    put(cut, 30, 10);
    assert_true(pack_pick(scratch_path(rig.folder), finish_frame(0), (Point){32, 10}, NULL,
                          &quiet_listener, &pick, &error));
    repaint_image("sprites", shot, blue);
    ship();
    put_level(0, 0, 0);
    put(cut, 50, 20);
    draw();
    assert_int_equal(shown(52, 21), blue(0, 1));
    assert_true(is_grey(shown(50, 20)));
}

static void a_figure_that_is_cut_in_two_is_whole(void **state) {
    (void)state;
    paint_found_level();
    for (int seam = 2; seam < SIDE - 1; seam++) {
        put_level(10, 0, 0);
        put(cut_out((Box){0, 0, SIDE, seam}, IMAGE_CLEAR), 30, 20);
        put(cut_out((Box){0, seam, SIDE, SIDE}, IMAGE_CLEAR), 30, 20 + seam);
        draw();
        assert_whole_at(30, 20);
    }
}

static void a_figure_that_is_left_in_the_scenery_has_its_paint(void **state) {
    (void)state;
    paint_found_level();
    put_level(0, 0, 0);
    for (Quad *tile = rig.quads; tile < rig.quads + rig.count; tile++) {
        Point at = point_subtract(quad_corner(tile), (Point){27, 13});
        Box box = {at.x, at.y, at.x + TILE, at.y + TILE};
        if (boxes_overlap(box, (Box){0, 0, SIDE, SIDE}))
            tile->image = cut_out(box, SKY);
    }
    draw();
    assert_whole_at(27, 13);
    assert_int_equal(shown(60, 20), sunset_at(0, 60, 20));
}

static void a_sparse_layer_in_front_does_not_bring_the_backdrop_forward(void **state) {
    (void)state;
    rig.is_found = true;
    dump();
    erase_sky();
    add_backdrop(red);
    ship();
    put_level(0, 0, 0);
    for (int i = 0, count = rig.count; i < 4; i++) {
        Quad *again = put(rig.quads[count - 1 - i].image, WIDTH - TILE * (i + 1), HEIGHT - TILE);
        again->motion = CLASS_RESIDUAL;
    }
    draw();
    assert_int_equal(shown(5, 5), red(5, 5));
    for (int x = 0; x < WIDTH; x++)
        assert_true(is_grey(shown(x, 52)));
}

static void paint_fades_on_a_machine_that_tells_no_palette(void **state) {
    (void)state;
    rig.is_direct = true;
    paint_found_level();
    for (int left = 4; left >= 0; left--) {
        for (int i = 0; i < COLOURS; i++)
            rig.palette[i] = 0xff000000 | 0x010101 * (i % 6 * 51 * left / 4);
        put_level(10, 0, 0);
        put(rig.figures[0], 30, 20);
        draw();
        int sky = (int)(shown(70, 10) >> 16), figure = 0;
        for (int x = 0; x < SIDE; x++)
            figure = value_at(rig.figures[0], x, 8)
                         ? max_int(figure, (int)(shown(30 + x, 28) & 0xff))
                         : figure;
        assert_in_range(sky, max_int(255 * left / 4 - 24, 0), 255 * left / 4 + (left ? 24 : 0));
        assert_in_range(figure, max_int(255 * left / 4 - 24, 0), 255 * left / 4 + (left ? 24 : 0));
        assert_true(!left || !is_grey(shown(70, 10)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_map_has_nothing_of_what_passed_before_it),
        TEST(ground_that_was_cut_out_with_a_figure_is_painted_too),
        TEST(a_small_figure_is_dumped_without_its_ground_and_found_with_it),
        TEST(a_figure_that_is_cut_in_two_is_whole),
        TEST(a_figure_that_is_left_in_the_scenery_has_its_paint),
        TEST(a_sparse_layer_in_front_does_not_bring_the_backdrop_forward),
        TEST(paint_fades_on_a_machine_that_tells_no_palette)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
