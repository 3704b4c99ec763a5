#include "art/colour.h"
#include "packtool/toy_game.h"
#include "support/paint.h"
#include "support/scratch.h"
#include "support/test.h"

#include <unistd.h>

typedef Colour Spoiler(Colour colour, int x, int y);

static Colour clear_rim(Colour colour, int x, int y) {
    (void)y;
    return x == 0 ? colour_fade(colour, 160) : colour;
}

static Colour dark_rim(Colour colour, int x, int y) {
    (void)x;
    return y == 0 ? colour_fade(colour, 100) | 0xff000000 : colour;
}

static Colour bleed(Colour colour, int x, int y) {
    (void)y;
    return x == 0 ? colour_mix(colour, 0xff00ff00, 192) : colour;
}

static Colour repaint(Colour colour, int x, int y) {
    (void)x, (void)y;
    return colour_multiply(colour, 0xffff4020);
}

// Leaves the pack with no variants of the image, so that the spoilt file is what is shown.
static void spoil(const char *folder, ToyImage which, Spoiler *spoiler) {
    toy_dump(folder, TOY_ROWS);
    toy_upscale(folder, (UpscaleOptions){.scale = 4});
    Bitmap art = {0};
    assert_true(bitmap_read_png(&art, toy_file(folder, which), &(Error){0}));
    for (int i = 0; i < art.width * art.height; i++)
        art.pixels[i] = spoiler(art.pixels[i], i % art.width, i / art.width);
    assert_true(paint_over(&art, toy_file(folder, which), &(Error){0}));
    bitmap_free(&art);
    toy_dump(folder, 1);
}

static void finds_rims(void **state) {
    (void)state;
    spoil("clear", TOY_TILE, clear_rim);
    assert_int_equal(count_faults("clear", FAULT_RIM), 1);
    spoil("dark", TOY_TILE, dark_rim);
    assert_int_equal(count_faults("dark", FAULT_RIM), 1);
    assert_int_equal(count_faults("dark", FAULT_BLEED), 0);
}

static void finds_bleed(void **state) {
    (void)state;
    spoil("bled tile", TOY_TILE, bleed);
    assert_int_equal(count_faults("bled tile", FAULT_BLEED), 1);
    spoil("bled ship", TOY_SHIP, bleed);
    assert_int_equal(count_faults("bled ship", FAULT_BLEED), 1);
}

static void allows_a_repaint_unless_it_leaves_a_seam(void **state) {
    (void)state;
    spoil("red ship", TOY_SHIP, repaint);
    assert_int_equal(count_faults("red ship", FAULT_KIND_COUNT), 0);
    spoil("red tile", TOY_TILE, repaint);
    int seams = count_faults("red tile", FAULT_SEAM);
    assert_true(seams > 0);
    assert_int_equal(count_faults("red tile", FAULT_KIND_COUNT), seams);
}

static void tells_each_kind_of_bad_file(void **state) {
    (void)state;
    toy_dump("files", TOY_ROWS);
    static Colour pixels[200 * 200];
    assert_int_equal(unlink(toy_file("files", TOY_SHIP)), 0);
    assert_int_equal(truncate(toy_file("files", TOY_GEM), 60), 0);
    assert_true(
        paint_over(&(Bitmap){pixels, 16, 24, 16}, toy_file("files", TOY_SPARK), &(Error){0}));
    assert_true(
        paint_over(&(Bitmap){pixels, 200, 200, 200}, toy_file("files", TOY_STAR), &(Error){0}));
    assert_int_equal(count_faults("files", FAULT_MISSING), 1);
    assert_int_equal(count_faults("files", FAULT_UNREADABLE), 1);
    assert_int_equal(count_faults("files", FAULT_SIZE), 2);
    assert_int_equal(count_faults("files", FAULT_KIND_COUNT), 4);
}

static void measures_what_a_pack_covers(void **state) {
    (void)state;
    toy_dump("early", 2);
    CheckOptions options = {.recording = toy_open(TOY_ROWS)};
    json_t *about = json_pack("{ss}", "fingerprint", "1234");
    options.about = about;
    Verdict verdict;
    assert_true(
        pack_check(scratch_path("early"), &options, &quiet_listener, &verdict, &(Error){0}));
    Coverage sprites = verdict.coverage[CLASS_OBJECT], tiles = verdict.coverage[CLASS_TERRAIN];
    assert_int_equal(sprites.images, 3);
    assert_int_equal(sprites.covered_images, 2);
    assert_in_range(sprites.covered_draws, 1, sprites.draws - 1);
    assert_int_equal(tiles.covered_images, TOY_TILE_KINDS);
    assert_int_equal(tiles.covered_draws, tiles.draws);
    verdict_free(&verdict);
    json_decref(about);
    source_close(options.recording);
}

static void opens_a_pack_of_format_1(void **state) {
    (void)state;
    assert_int_equal(symlink(FIXTURE, scratch_path("fixture")), 0);
    assert_int_equal(count_faults("fixture", FAULT_KIND_COUNT), 0);
    Pack *pack = toy_pack("fixture");
    assert_int_equal(pack->entry_count, 4);
    assert_string_equal(pack->entries[1].when->published, "power=full");
    assert_string_equal(entry_for(pack, 0xb2, 0xc3)->file, "art/brick-corner.png");
    Bitmap gem = {0};
    assert_true(pack_decode(pack, entry_for(pack, 0xa1, 0), &gem, &(Error){0}));
    assert_int_equal(gem.pixels[0], 0);
    assert_int_equal(bitmap_row(&gem, 4)[4], pack->entries[0].palette[1]);
    bitmap_free(&gem);
    pack_close(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_rims),
        cmocka_unit_test(finds_bleed),
        cmocka_unit_test(allows_a_repaint_unless_it_leaves_a_seam),
        cmocka_unit_test(tells_each_kind_of_bad_file),
        cmocka_unit_test(measures_what_a_pack_covers),
        cmocka_unit_test(opens_a_pack_of_format_1),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
