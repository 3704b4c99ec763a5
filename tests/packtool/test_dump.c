#include "packtool/toy_game.h"
#include "support/paint.h"
#include "support/scratch.h"
#include "support/test.h"
#include "tools/packtool/packtool.h"

#include <string.h>
#include <unistd.h>

static void assert_original(Pack *pack, ToyImage which) {
    const Image *image = toy_image(which);
    const PackEntry *entry = entry_for(pack, image->key, 0);
    Bitmap art = {0};
    assert_true(entry && pack_decode(pack, entry, &art, &(Error){0}));
    assert_int_equal(art.width, image->width);
    assert_int_equal(entry->colour_count, TOY_COLOURS);
    assert_memory_equal(entry->palette, toy_palette, sizeof toy_palette);
    for (int i = 0; i < art.width * art.height; i++)
        assert_int_equal(art.pixels[i],
                         image->pixels[i] == IMAGE_CLEAR ? 0 : toy_palette[image->pixels[i]]);
    bitmap_free(&art);
}

static void keeps_transparency_and_full_colours_through_fades_and_flashes(void **state) {
    (void)state;
    toy_dump("fresh", TOY_ROWS);
    Pack *pack = toy_pack("fresh");
    for (int which = 0; which < TOY_TILE + TOY_TILE_KINDS; which++)
        if (which != TOY_GLOW)
            assert_original(pack, which);
    assert_null(entry_for(pack, toy_image(TOY_GLOW)->key, 0));
    assert_false(pack->additions);
    const PackEntry *last = &pack->entries[pack->entry_count - 1];
    while (last->map)
        last--;
    assert_int_equal(last->key, toy_image(TOY_GEM)->key);
    assert_string_equal(last->seen_when->published, "level=2");
    pack_close(pack);
    assert_int_equal(count_faults("fresh", FAULT_KIND_COUNT), 0);
}

static void lays_the_map_out_as_the_game_does(void **state) {
    (void)state;
    toy_dump("map", TOY_ROWS);
    Bitmap mosaic = {0};
    assert_true(bitmap_read_png(&mosaic, scratch_path("map/sheets/map-001.png"), &(Error){0}));
    Source *source = toy_open(TOY_ROWS);
    Tick tick;
    while (source->next(source, NULL, 0, &tick, &(Error){0}) == SOURCE_TICK) {
        const Quad *corner = &tick.frame->scene.quads[0];
        int top = SHEET_PADDING + (int)(corner->anchor.y + tick.frame->cameras[0].position.y);
        for (int y = 0; y < corner->image->height; y++) {
            const uint8_t *row = corner->image->pixels + y * corner->image->width;
            for (int x = -SHEET_PADDING; x < corner->image->width; x++)
                assert_int_equal(bitmap_row(&mosaic, top + y)[SHEET_PADDING + x],
                                 toy_palette[row[x < 0 ? 0 : x]]);
        }
    }
    source_close(source);
    bitmap_free(&mosaic);
}

static void add_artists_members(const char *path) {
    json_t *json = json_load_file(path, 0, NULL), *images = json_object_get(json, "images");
    json_object_set_new(json, "author", json_string("Ada"));
    json_object_set_new(json_array_get(images, 0), "note", json_string("redo"));
    json_array_append_new(images,
                          json_pack("{ss ss si si s{si}}", "key", "00000000000000aa", "file",
                                    "mine.png", "width", 1, "height", 1, "when", "power", 2));
    assert_int_equal(json_dump_file(json, path, 0), 0);
    json_decref(json);
}

static void merges_and_keeps_what_the_artist_did(void **state) {
    (void)state;
    Tally first = toy_dump("merged", 2);
    toy_upscale("merged", (UpscaleOptions){.scale = 2});
    add_artists_members(scratch_path("merged/pack.json"));
    Colour pink = 0xffff80c0;
    assert_true(paint_over(&(Bitmap){&pink, 1, 1, 1}, toy_file("merged", TOY_STAR), &(Error){0}));

    Tally second = toy_dump("merged", TOY_ROWS);
    assert_int_equal(second.images, first.images + 1);
    assert_int_equal(second.written, 1);
    assert_int_equal(second.kept, 1);
    assert_int_equal(toy_dump("merged", TOY_ROWS).sheets, second.sheets);

    Pack *pack = toy_pack("merged");
    assert_original(pack, TOY_GEM);
    assert_true(pack->additions);
    assert_non_null(json_object_get(pack->manifest, "author"));
    assert_non_null(json_object_get(pack->entries[0].json, "note"));
    assert_string_equal(entry_for(pack, 0xaa, 0)->when->published, "power=2");
    Bitmap star = {0}, ship = {0};
    assert_true(bitmap_read_png(&star, toy_file("merged", TOY_STAR), &(Error){0}));
    assert_true(bitmap_read_png(&ship, toy_file("merged", TOY_SHIP), &(Error){0}));
    assert_int_equal(star.pixels[0], pink);
    assert_int_equal(ship.width, 2 * toy_image(TOY_SHIP)->width);
    bitmap_free(&star);
    bitmap_free(&ship);
    pack_close(pack);
}

static Error refusal(const char *folder, const char *game) {
    Source *source = toy_open(1);
    json_t *about = json_pack("{ss}", "game", game);
    Error error;
    assert_false(pack_dump(scratch_path(folder), source, about, (DumpOptions){0}, &quiet_listener,
                           &(Tally){0}, &error));
    json_decref(about);
    source_close(source);
    return error;
}

static void refuses_another_game(void **state) {
    (void)state;
    toy_dump("taken", 1);
    Error error = refusal("taken", "Other");
    assert_contains(error.message, "another game: Toy <b>, not Other");
}

static void writes_through_no_link(void **state) {
    (void)state;
    toy_dump("linked", 1);
    assert_int_equal(unlink(toy_file("linked", TOY_STAR)), 0);
    assert_int_equal(rename(scratch_path("linked/stars"), scratch_path("elsewhere")), 0);
    assert_int_equal(symlink("../elsewhere", scratch_path("linked/stars")), 0);
    Error error = refusal("linked", "Toy <b>");
    assert_contains(error.message, "stars must be a folder");
    assert_int_equal(rmdir(scratch_path("elsewhere")), 0);
}

static void shows_names_as_text_on_the_contact_sheet(void **state) {
    (void)state;
    toy_dump("browsed", 1);
    Buffer page = {0};
    assert_true(file_read(scratch_path("browsed/index.html"), 1 << 20, &page, &(Error){0}));
    const char *text = (const char *)page.bytes;
    assert_contains(text, "<h1>Toy &#60;b&#62;</h1>");
    assert_contains(text, strstr(toy_file("browsed", TOY_SHIP), "/sprites/"));
    assert_contains(text, "/sheets/map-001.png");
    buffer_free(&page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_transparency_and_full_colours_through_fades_and_flashes),
        cmocka_unit_test(lays_the_map_out_as_the_game_does),
        cmocka_unit_test(merges_and_keeps_what_the_artist_did),
        cmocka_unit_test(refuses_another_game),
        cmocka_unit_test(writes_through_no_link),
        cmocka_unit_test(shows_names_as_text_on_the_contact_sheet),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
