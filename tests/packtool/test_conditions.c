// Art that depends on a byte of RAM, on its place, or on what is near.
#include "packtool/paint_rig.h"

// The first figure is red, and blue under these conditions.
static void paint_for(const char *when) {
    dump();
    repaint_image("sprites", rig.figures[0], red);
    paint_new("other.png", SIDE, SIDE, blue);
    add_to_manifest("images",
                    json_pack("{so ss si si so}", "key",
                              json_sprintf("%016" PRIx64, rig.figures[0]->key), "file", "other.png",
                              "width", SIDE, "height", SIDE, "when", json_loads(when, 0, NULL)));
}

static bool is_blue_at(int x, int y) {
    int u = 0;
    while (!value_at(rig.figures[0], u, 5))
        u++;
    Colour colour = shown(x + u, y + 5);
    assert_true(colour == red(u, 5) || colour == blue(u, 5));
    return colour == blue(u, 5);
}

static void all_of_its_bytes_must_be_in_their_ranges(void **state) {
    (void)state;
    paint_for(
        "{\"level\": 2, \"ram\": [{\"at\": \"$1A2\", \"mask\": \"0x0f\", \"from\": 3, \"to\": 5},"
        "{\"at\": 7, \"is\": 255}]}");
    ship();
    WatchList list = {0};
    pack_set_list_bytes(rig.set, &list);
    assert_true(list.count == 2 && list.addresses[0] == 0x1a2 && list.addresses[1] == 7);
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        char conditions[FRAME_CONDITIONS_SIZE];
        int level = random_between(&seed, 1, 2), first = random_between(&seed, 0, 255),
            second = random_between(&seed, 253, 255);
        snprintf(conditions, sizeof conditions, "level=%d", level);
        conditions_add_byte(conditions, 0x1a2, first);
        if (second > 253)
            conditions_add_byte(conditions, 7, second);
        rig.conditions = conditions;
        put(rig.figures[0], 0, 0);
        draw();
        assert_int_equal(is_blue_at(0, 0),
                         level == 2 && first % 16 >= 3 && first % 16 <= 5 && second == 255);
    }
}

static void each_figure_goes_by_its_own_place_on_the_screen(void **state) {
    (void)state;
    paint_for("{\"place\": {\"y\": 32}}");
    ship();
    put(rig.figures[0], 0, 32 - SIDE / 2 - 1);
    put(rig.figures[0], 40, 32 - SIDE / 2);
    draw();
    assert_false(is_blue_at(0, 32 - SIDE / 2 - 1));
    assert_true(is_blue_at(40, 32 - SIDE / 2));
}

static void a_place_on_a_map_needs_no_paint_on_that(void **state) {
    (void)state;
    paint_for("{\"place\": {\"map\": 1, \"x\": 100, \"width\": 50}}");
    ship();
    for (int scroll = 40; scroll < 140; scroll += 3) {
        int middle = SHEET_PADDING + scroll + 30 + SIDE / 2;
        put_level(scroll, -500, 0);
        put(rig.figures[0], 30, 30);
        draw();
        assert_int_equal(is_blue_at(30, 30), middle >= 100 && middle < 150);
    }
}

static void what_is_near_counts_by_the_gap_between(void **state) {
    (void)state;
    char when[96];
    snprintf(when, sizeof when, "{\"near\": {\"key\": \"%016" PRIx64 "\", \"within\": 6}}",
             rig.figures[1]->key);
    paint_for(when);
    ship();
    for (int gap = 0; gap < 12; gap++) {
        put(rig.figures[0], 0, 0);
        put(rig.figures[1], SIDE + gap, 4);
        put(rig.figures[0], 70, 40);
        put(rig.figures[2], 70 - SIDE, 40);
        draw();
        assert_int_equal(is_blue_at(0, 0), gap <= 6);
        assert_false(is_blue_at(70, 40));
    }
}

static void conditions_that_make_no_sense_are_refused(void **state) {
    (void)state;
    static const char *const bad[] = {
        "{\"ram\": {\"at\": 1}}",
        "{\"ram\": {\"is\": 1}}",
        "{\"ram\": {\"at\": \"1a2\", \"is\": 1}}",
        "{\"ram\": {\"at\": 1, \"is\": 256}}",
        "{\"ram\": {\"at\": 1, \"from\": 2, \"to\": 1}}",
        "{\"ram\": {\"at\": 1, \"is\": 1, \"to\": 1}}",
        "{\"place\": {\"width\": 0}}",
        "{\"place\": [1, 2]}",
        "{\"near\": {\"key\": []}}",
        "{\"near\": {\"key\": \"0123456789abcdef\", \"within\": 257}}"};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        json_t *json = json_loads(bad[i], 0, NULL);
        When *when;
        assert_non_null(json);
        assert_non_null(when_parse(json, &when));
        free(when);
        json_decref(json);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(all_of_its_bytes_must_be_in_their_ranges),
                                       TEST(each_figure_goes_by_its_own_place_on_the_screen),
                                       TEST(a_place_on_a_map_needs_no_paint_on_that),
                                       TEST(what_is_near_counts_by_the_gap_between),
                                       TEST(conditions_that_make_no_sense_are_refused)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
