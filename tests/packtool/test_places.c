// A level is dumped as one map, and a painting of it shows by its place.
#include "packtool/paint_rig.h"

static void a_level_is_dumped_once_and_whole(void **state) {
    (void)state;
    int sheets = dump().sheets;
    assert_int_equal(dump().sheets, sheets);
    Bitmap map = {0};
    assert_false(bitmap_read_png(&map, in_pack("sheets/map-002.png"), &error));
    assert_true(bitmap_read_png(&map, in_pack("sheets/map-001.png"), &error));
    assert_int_equal(map.width, LEVEL * TILE + 2 * SHEET_PADDING);
    int agreed[2] = {0};
    for (int i = 0; i < 4 * TILE * TILE; i++) {
        int phase = i % 2, x = i / 2 % (2 * TILE), y = i / 4 / TILE;
        agreed[phase] += bitmap_row(&map, SHEET_PADDING + COIN_ROW * TILE +
                                              y)[SHEET_PADDING + COIN_COLUMN * TILE + x] ==
                         rig.palette[value_at(rig.coins[phase][x / TILE], x % TILE, y) - 1];
    }
    assert_int_equal(max_int(agreed[0], agreed[1]), 2 * TILE * TILE);
    bitmap_free(&map);
}

static void a_painted_map_shows_by_its_place(void **state) {
    (void)state;
    dump();
    repaint("sheets/map-001.png", sunset);
    assert_int_equal(ship(), 1);
    uint64_t seed = 1;
    for (int i = 0; i < 20; i++) {
        int scroll = random_between(&seed, 0, LEVEL * TILE - WIDTH);
        put_level(scroll, random_between(&seed, -999, 999), -1);
        draw();
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                Colour wanted = sunset(x + scroll + SHEET_PADDING, y + SHEET_PADDING),
                       colour = shown(x, y);
                if (abs(y - COIN_ROW * TILE - 4) > 5 ||
                    abs(x + scroll - (COIN_COLUMN + 1) * TILE) > 9)
                    assert_int_equal(colour, wanted);
                // Where the coin was, the sky is filled in.
                assert_true(colour >> 16 == 0xff &&
                            abs((int)(colour >> 8 & 0xff) - (int)(wanted >> 8 & 0xff)) <= 8);
            }
        }
    }
    for (int i = 0; i < WIDTH * HEIGHT / TILE / TILE; i++)
        put(i % 5 ? rig.sky : rig.bricks[0], i % 12 * TILE, i / 12 * TILE)->motion = CLASS_TERRAIN;
    draw();
    assert_true(is_grey(shown(12, 4)));
}

static void a_painted_tile_shows_where_the_game_has_changed_the_map(void **state) {
    (void)state;
    dump();
    repaint("sheets/map-001.png", sunset);
    repaint_image("tiles", rig.bricks[0], blue);
    ship();
    put_level(0, 0, 0);
    rig.quads[0].image = rig.bricks[0];
    draw();
    assert_int_equal(shown(3, 3), blue(3, 3));
    for (int x = 0; x < WIDTH; x += TILE)
        assert_int_equal(shown(x, 60), sunset(x + SHEET_PADDING, 60 + SHEET_PADDING));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_level_is_dumped_once_and_whole), TEST(a_painted_map_shows_by_its_place),
        TEST(a_painted_tile_shows_where_the_game_has_changed_the_map)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
