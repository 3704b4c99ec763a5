// What a pack adds to the game: margins, frames and layers.
#include "packtool/paint_rig.h"

static void art_reaches_beyond_its_box_and_has_frames(void **state) {
    (void)state;
    enum { WIDE = 3 + SIDE + 1, HIGH = 2 + SIDE + 5 };
    dump();
    paint_new("wings.png", 3 * WIDE, HIGH, red);
    add_to_manifest("images", json_pack("{so ss si si si s[iiii] si si}", "key",
                                        json_sprintf("%016" PRIx64, rig.figures[0]->key), "file",
                                        "wings.png", "width", SIDE, "height", SIDE, "palette", 0,
                                        "margin", 3, 2, 1, 5, "frames", 3, "fps", 10));
    ship();
    for (int step = 0; step < 8; step++) {
        rig.time = 7.13 + step * 0.1;
        put(rig.figures[0], 10, 10)->id = 1;
        put(rig.figures[0], WIDTH, 40)->flags = QUAD_FLIP_X;
        draw();
        assert_int_equal(shown(7, 8), red(step % 3 * WIDE, 0));
        assert_int_equal(shown(26, 30), red(step % 3 * WIDE + WIDE - 1, HIGH - 1));
        assert_int_equal(shown(6, 8) | shown(27, 8) | shown(7, 31) | shown(WIDTH - 2, 38), 0);
        assert_int_equal(shown(WIDTH - 1, 38), red((71 + step) % 3 * WIDE + WIDE - 1, 0));
    }
    memset(rig.palette, 0xff, sizeof rig.palette);
    put(rig.figures[0], 10, 10);
    draw();
    assert_int_equal(shown(7, 8), 0xffffff);
}

static void erase_map_down_to(int bottom) {
    Bitmap map = {0};
    assert_true(bitmap_read_png(&map, in_pack("sheets/map-001.png"), &error));
    memset(map.pixels, 0, sizeof(Colour) * map.stride * (SHEET_PADDING + bottom));
    assert_true(paint_over(&map, in_pack("sheets/map-001.png"), &error));
    bitmap_free(&map);
}

static void layers_scroll_behind_and_before_a_map(void **state) {
    (void)state;
    dump();
    erase_map_down_to(2 * TILE);
    paint_new("hills.png", 40, 60, red);
    paint_new("grass.png", 30, 4, blue);
    add_to_manifest("layers", json_pack("{ss si si si s[ii]}", "file", "hills.png", "width", 40,
                                        "height", 60, "map", 1, "parallax", 50, 0));
    add_to_manifest("layers", json_pack("{ss si si si s[ii] si ss sb}", "file", "grass.png",
                                        "width", 30, "height", 4, "map", 1, "parallax", 200, 0, "y",
                                        60, "repeat", "Across", "front", true));
    assert_int_equal(ship(), 3);
    for (int scroll = 0; scroll < 200; scroll += 26) {
        put_level(scroll, 77, 0);
        put(rig.figures[0], 0, 48);
        draw();
        for (int x = 0; x < WIDTH; x++) {
            assert_int_equal(shown(x, 5), red((x + (scroll + SHEET_PADDING) / 2) % 40, 5));
            assert_int_equal(shown(x, 61), blue((x + (scroll + SHEET_PADDING) * 2) % 30, 1));
            assert_true(is_grey(shown(x, 40)));
        }
    }
    memset(rig.palette, 0xff, sizeof rig.palette);
    put_level(0, 0, 0);
    draw();
    assert_int_equal(shown(5, 5) & shown(5, 61), 0xffffff);
}

static void a_coin_that_is_taken_leaves_the_erased_sky(void **state) {
    (void)state;
    dump();
    erase_sky();
    add_backdrop(red);
    ship();
    put_level(COIN_COLUMN * TILE - 40, 0, -1);
    draw();
    for (int y = 0; y < 5 * TILE; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(shown(x, y), red(x, y));
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(art_reaches_beyond_its_box_and_has_frames),
                                       TEST(layers_scroll_behind_and_before_a_map),
                                       TEST(a_coin_that_is_taken_leaves_the_erased_sky)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
