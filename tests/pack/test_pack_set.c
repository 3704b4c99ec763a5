// Packs in play: what is drawn, and when.
#include "art/colour.h"
#include "base/file.h"
#include "pack/pack_set.h"
#include "render/gl_context.h"
#include "render/renderer.h"
#include "support/scratch.h"
#include "support/stage_set.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIDE = 8, SCALE = 4, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };

static struct {
    Colour palette[3];
    const Image *image;
    Quad quad;
    Scene scene;
    char paths[2][PATH_MAX];
    const char *path_list[2];
    json_t *entries[2];
    PackSet *set;
    ArtCache *cache;
    Renderer *renderer;
    DrawOptions draw;
    atomic_int complaints;
    char complaint[1024];
} rig;

static Error error;

static void note_complaint(void *context, const char *message) {
    (void)context;
    snprintf(rig.complaint, sizeof rig.complaint, "%s", message);
    rig.complaints++;
}

// Index 1 on the left and 2 on the right.
static int start(void **state) {
    static int runs;
    (void)state;
    memset(&rig, 0, sizeof rig);
    uint8_t pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = i % SIDE < SIDE / 2 ? 1 : 2;
    memcpy(rig.palette, (Colour[]){0xff000000, 0xffffffff, 0xff008000}, sizeof rig.palette);
    rig.image = image_create(IMAGE_INDEXED, SIDE, SIDE, pixels);
    rig.quad = quad_at(rig.image, 0, 0);
    rig.scene = (Scene){SIDE, SIDE, 0xff000000, rig.palette, 3, &rig.quad, 1};
    rig.cache = art_cache_create(ART_DEFAULT_BUDGET, &error);
    rig.renderer = cpu_renderer_create(&error);
    rig.draw = (DrawOptions){.scale = SCALE, .art = ART_HD};
    for (int i = 0; i < 2; i++) {
        char name[32];
        snprintf(name, sizeof name, "pack%d", runs++);
        rig.path_list[i] = memcpy(rig.paths[i], scratch_path(name), PATH_MAX);
        rig.entries[i] = json_array();
        mkdir(rig.paths[i], 0700);
    }
    return 0;
}

static int stop(void **state) {
    (void)state;
    pack_set_close(rig.set);
    renderer_destroy(rig.renderer);
    art_cache_destroy(rig.cache);
    image_release(rig.image);
    json_decref(rig.entries[0]);
    json_decref(rig.entries[1]);
    return 0;
}

static const char *path_in(int layer, const char *name) {
    static char path[PATH_MAX];
    assert_true(path_join(path, rig.paths[layer], name, &error));
    return path;
}

// Its halves are joined by one column of their mix.
static void paint(int layer, const char *name, int scale, Colour left, Colour right) {
    Bitmap bitmap = {0};
    int side = SIDE * scale;
    assert_true(bitmap_resize(&bitmap, side, side, &error));
    for (int i = 0; i < side * side; i++)
        bitmap.pixels[i] =
            0xff000000 | (i % side == side / 2 && scale > 1 ? colour_mix(left, right, MIX_WHOLE / 2)
                          : i % side < side / 2             ? left
                                                            : right);
    assert_true(bitmap_write_png(&bitmap, path_in(layer, name), &error));
    bitmap_free(&bitmap);
}

static json_t *key_text(uint64_t key) {
    return json_sprintf("%016" PRIx64, key);
}

static json_t *add_entry(int layer, const char *name, uint64_t key, Colour colour) {
    paint(layer, name, SCALE, colour, colour);
    json_t *entry = json_pack("{so ss si si si}", "key", key_text(key), "file", name, "width", SIDE,
                              "height", SIDE, "palette", 0);
    json_array_append_new(rig.entries[layer], entry);
    return entry;
}

static void write_manifest(int layer) {
    json_t *manifest = json_pack("{si ss s[[sss]] sO}", "format", 1, "game", "Test", "palettes",
                                 "#000000", "#FFFFFF", "#008000", "images", rig.entries[layer]);
    char *text = json_dumps(manifest, 0);
    assert_true(
        output_write(path_in(layer, PACK_MANIFEST), &vouched_file, text, strlen(text), &error));
    free(text);
    json_decref(manifest);
}

static void open_packs(bool live, uint64_t most_bytes) {
    write_manifest(0);
    write_manifest(1);
    rig.set = pack_set_open(
        &(PackSetOptions){rig.path_list, 2, "test", NULL, SCALE, live, most_bytes, note_complaint},
        &error);
    assert_non_null(rig.set);
    art_cache_set_source(rig.cache, pack_set_source(rig.set));
}

static Colour drawn_at(int x) {
    assert_true(renderer_draw(rig.renderer, &rig.scene, rig.cache, &rig.draw, &error));
    return bitmap_row(renderer_read(rig.renderer, &error), SIDE)[x] & 0xffffff;
}

static Colour shown_at(int x) {
    assert_true(art_cache_prepare(rig.cache, &rig.scene, &error));
    return drawn_at(x);
}

// CTest's time limit ends a wait that never would.
#define WAIT_FOR(condition)                                                                        \
    while (!(condition))                                                                           \
    usleep(2000)

static void the_top_pack_the_most_conditions_and_the_context_win_in_that_order(void **state) {
    (void)state;
    const Image *context = test_image(&(uint64_t){1}, SIDE + 6, SIDE + 6, 3, 0);
    add_entry(0, "plain.png", rig.image->key, RED);
    json_object_set_new(add_entry(0, "variant.png", rig.image->key, GREEN), "context",
                        key_text(context->key));
    json_object_set_new(add_entry(0, "level.png", rig.image->key, BLUE), "when",
                        json_pack("{si}", "level", 2));
    json_object_set_new(add_entry(1, "top.png", rig.image->key, 0x123456), "when",
                        json_pack("{sb}", "shield", true));
    open_packs(false, 0);
    assert_int_equal(shown_at(0), RED);
    rig.quad.context = context;
    rig.scene.conditions = "level=22";
    assert_int_equal(shown_at(0), GREEN);
    rig.scene.conditions = "lives=1 level=2";
    assert_int_equal(shown_at(0), BLUE);
    rig.scene.conditions = "level=2 shield=true";
    assert_int_equal(shown_at(0), 0x123456);
    rig.draw.art = ART_ORIGINAL;
    assert_int_equal(shown_at(0), WHITE);
    image_release(context);
}

static void art_rewritten_in_place_never_shows_the_old_art(void **state) {
    (void)state;
    add_entry(0, "a.png", rig.image->key, RED);
    open_packs(false, 0);
    assert_int_equal(shown_at(0), RED);
    rig.quad.image =
        image_create(IMAGE_INDEXED, SIDE, SIDE, memset((uint8_t[SIDE *SIDE]){0}, 2, SIDE * SIDE));
    assert_int_equal(drawn_at(0), 0x008000);
    image_release(rig.quad.image);
}

static void painted_art_follows_fades_cycles_and_flashes(void **state) {
    (void)state;
    enum { EDGE = SIDE * SCALE / 2, RIGHT = SIDE * SCALE - 1 };
    add_entry(0, "a.png", rig.image->key, 0);
    paint(0, "a.png", SCALE, 0xffe0c0, 0x008000);
    open_packs(false, 0);
    assert_int_equal(shown_at(0), 0xffe0c0);
    rig.palette[2] = 0xff000080;
    assert_int_equal(shown_at(0), 0xffe0c0);
    assert_int_equal(shown_at(RIGHT), 0x000080);
    // The edge has half of the left side's green. With a fringe of the old colour it would have
    // 0xb0.
    assert_in_range(shown_at(EDGE) >> 8 & 0xff, 0x70 - 12, 0x70 + 12);
    rig.palette[1] = 0xff808080;
    assert_int_equal(shown_at(0), 0x807161);
    rig.palette[1] = rig.palette[2] = 0xff000000;
    assert_int_equal(shown_at(0) | shown_at(EDGE) | shown_at(RIGHT), 0);
    rig.palette[1] = 0xffff0000;
    rig.quad.flags = QUAD_SILHOUETTE;
    rig.quad.ink = 1;
    assert_int_equal(shown_at(RIGHT), RED);
}

static void a_palette_that_never_rests_decodes_and_upscales_nothing_again(void **state) {
    (void)state;
    add_entry(0, "a.png", rig.image->key, 0);
    paint(0, "a.png", 1, WHITE, 0x008000);
    open_packs(false, 0);
    for (Colour colour = 0; colour < 3000; colour++) {
        rig.palette[2] = 0xff000000 | colour * 5003;
        assert_int_equal(shown_at(SIDE * SCALE / 2), colour * 5003);
    }
    assert_int_equal(pack_set_counters(rig.set).decoded, 1);
    assert_true(art_cache_counters(rig.cache).upscales <= 6);
}

static void art_of_any_scale_has_the_same_size_and_place(void **state) {
    (void)state;
    add_entry(0, "a.png", rig.image->key, 0);
    rig.scene.width = 2 * SIDE;
    rig.quad.anchor.x = 2.25f;
    for (int scale = 1; scale <= 8; scale++) {
        paint(0, "a.png", scale, RED, BLUE);
        pack_set_close(rig.set);
        open_packs(false, 0);
        assert_int_equal(shown_at(8) | shown_at(9 + SIDE * SCALE), 0);
        assert_int_equal(shown_at(9), RED);
        assert_int_equal(shown_at(8 + SIDE * SCALE), BLUE);
    }
}

static void one_bad_entry_of_700_is_named_and_the_rest_load(void **state) {
    (void)state;
    add_entry(0, "below.png", rig.image->key, RED);
    for (int i = 1; i < 700; i++)
        add_entry(1, "good.png", i, GREEN);
    add_entry(1, "bad.png", rig.image->key, BLUE);
    assert_int_equal(truncate(path_in(1, "bad.png"), 60), 0);
    open_packs(true, 0);
    WAIT_FOR(rig.complaints && pack_set_counters(rig.set).decoded == 700);
    assert_int_equal(shown_at(0), RED);
    assert_int_equal(rig.complaints, 1);
    assert_contains(rig.complaint, "bad.png as a PNG: it is cut short");
}

static void a_boss_is_there_on_first_sight(void **state) {
    (void)state;
    add_entry(0, "boss.png", rig.image->key, RED);
    open_packs(true, 0);
    WAIT_FOR(pack_set_counters(rig.set).decoded == 1);
    assert_int_equal(drawn_at(0), RED);
    assert_int_equal(pack_set_counters(rig.set).misses, 0);
    assert_int_equal(art_cache_counters(rig.cache).paintings, 0);
}

static void edits_show_in_the_running_game(void **state) {
    (void)state;
    add_entry(0, "a.png", rig.image->key, RED);
    open_packs(true, 0);
    WAIT_FOR(shown_at(0) == RED);
    paint(0, "a.png", 2, GREEN, GREEN);
    WAIT_FOR(shown_at(0) == GREEN);
    // Caught half saved, a file or a manifest changes nothing.
    assert_int_equal(truncate(path_in(0, "a.png"), 40), 0);
    WAIT_FOR(rig.complaints == 1);
    assert_int_equal(truncate(path_in(0, PACK_MANIFEST), 40), 0);
    WAIT_FOR(rig.complaints == 2);
    assert_int_equal(shown_at(0), GREEN);
    add_entry(1, "b.png", rig.image->key, BLUE);
    write_manifest(1);
    WAIT_FOR(shown_at(0) == BLUE);
}

static void art_past_the_limit_is_refused_by_name(void **state) {
    (void)state;
    add_entry(0, "fits.png", 1, RED);
    add_entry(0, "excess.png", 2, RED);
    add_entry(0, "more.png", rig.image->key, RED);
    open_packs(true, sizeof(Colour) * SIDE * SIDE * SCALE * SCALE);
    WAIT_FOR(rig.complaints);
    assert_contains(rig.complaint, "from excess.png on, it is past the limit");
    assert_int_equal(shown_at(0), WHITE);
}

static void a_crossfade_passes_between_the_two(void **state) {
    (void)state;
    add_entry(0, "a.png", rig.image->key, RED);
    open_packs(false, 0);
    for (int share = 0; share <= 255; share += 51) {
        rig.draw.original_share = share;
        assert_int_equal(shown_at(0), RED | share * 0x101);
    }
}

static void uploads_past_the_budget_wait_for_a_later_picture(void **state) {
    (void)state;
    // Its own threads would trouble ThreadSanitizer.
    setenv("LP_NUM_THREADS", "0", true);
    GlContext *context = gl_context_create(&error);
    Renderer *cpu = rig.renderer;
    rig.renderer = gl_renderer_create(&error);
    Quad quads[] = {quad_at(test_image(&(uint64_t){1}, SIDE, SIDE, 3, 0), SIDE, 0), rig.quad};
    rig.scene = (Scene){2 * SIDE, SIDE, 0xff000000, rig.palette, 3, quads, 2};
    add_entry(0, "first.png", quads[0].image->key, BLUE);
    add_entry(0, "second.png", rig.image->key, RED);
    open_packs(false, 0);
    rig.draw.upload_budget = 100;
    assert_int_equal(shown_at(0), WHITE);
    assert_int_equal(shown_at(0), RED);
    assert_int_equal(shown_at(SIDE * SCALE), BLUE);
    renderer_destroy(rig.renderer);
    rig.renderer = cpu;
    gl_context_destroy(context);
    image_release(quads[0].image);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_top_pack_the_most_conditions_and_the_context_win_in_that_order),
        TEST(art_rewritten_in_place_never_shows_the_old_art),
        TEST(painted_art_follows_fades_cycles_and_flashes),
        TEST(a_palette_that_never_rests_decodes_and_upscales_nothing_again),
        TEST(art_of_any_scale_has_the_same_size_and_place),
        TEST(one_bad_entry_of_700_is_named_and_the_rest_load),
        TEST(a_boss_is_there_on_first_sight),
        TEST(edits_show_in_the_running_game),
        TEST(art_past_the_limit_is_refused_by_name),
        TEST(a_crossfade_passes_between_the_two),
        TEST(uploads_past_the_budget_wait_for_a_later_picture)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
