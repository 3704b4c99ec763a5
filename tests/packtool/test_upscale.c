#include "art/art_cache.h"
#include "packtool/toy_game.h"
#include "packtool/whole_map.h"
#include "support/paint.h"
#include "support/scratch.h"
#include "support/test.h"
#include "tools/packtool/packtool.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_tiles_meet(const char *folder, int scale) {
    Pack *pack = toy_pack(folder);
    Source *source = toy_open(TOY_ROWS);
    Agreement agreement = whole_map_agreement(source, pack, scale);
    assert_true(agreement.cells >= 5 * TOY_ROWS);
    assert_int_equal(agreement.equal, agreement.cells);
    assert_true(agreement.equal_by_default < agreement.cells / 2);
    source_close(source);
    pack_close(pack);
}

static void tiles_equal_the_whole_map_at_every_scale(void **state) {
    (void)state;
    toy_dump("tiles", TOY_ROWS);
    for (int scale = ART_MIN_SCALE; scale <= ART_MAX_SCALE; scale++) {
        toy_upscale("tiles", (UpscaleOptions){.scale = scale});
        assert_tiles_meet("tiles", scale);
        assert_int_equal(count_faults("tiles", FAULT_KIND_COUNT), 0);
    }
}

static void assert_as_in_play(Pack *pack, ArtCache *cache, const Scene *scene, const Quad *quad) {
    const Image *image = quad->image;
    const PackEntry *exact = entry_for(pack, image->key, quad->context ? quad->context->key : 0);
    ArtRequest request = {ART_HD, image->width * 4, image->height * 4, 4};
    Art live;
    Bitmap art = {0};
    assert_true(art_cache_find(cache, scene, quad, &request, &live, &(Error){0}));
    assert_true(
        pack_decode(pack, exact ? exact : entry_for(pack, image->key, 0), &art, &(Error){0}));
    assert_memory_equal(art.pixels, live.bitmap.pixels,
                        sizeof(Colour) * request.width * request.height);
    bitmap_free(&art);
}

static void gives_what_play_shows(void **state) {
    (void)state;
    toy_dump("live", TOY_ROWS);
    toy_upscale("live", (UpscaleOptions){.scale = 4});
    Pack *pack = toy_pack("live");
    assert_true(pack->additions);
    Source *source = toy_open(TOY_ROWS);
    Tick tick = {0};
    while (tick.vbl < 50)
        assert_int_equal(source->next(source, NULL, 0, &tick, &(Error){0}), SOURCE_TICK);
    const Scene *scene = &tick.frame->scene;
    ArtCache *cache = art_cache_create(ART_DEFAULT_BUDGET, &(Error){0});
    assert_true(art_cache_prepare(cache, scene, &(Error){0}));
    art_cache_begin_picture(cache);
    for (int i = 0; i < scene->quad_count; i++)
        if (!scene->quads[i].flags)
            assert_as_in_play(pack, cache, scene, &scene->quads[i]);
    art_cache_destroy(cache);
    source_close(source);
    pack_close(pack);
}

static int count_entries(const char *folder, ToyImage which) {
    Pack *pack = toy_pack(folder);
    int count = 0;
    for (int i = 0; i < pack->entry_count; i++)
        count += pack->entries[i].key == toy_image(which)->key;
    pack_close(pack);
    return count;
}

static const Colour mark = 0xff123456;

// Sets or reads a pixel in the middle of the first tile.
static bool has_mark(const char *folder, bool put) {
    Bitmap art = {0};
    assert_true(bitmap_read_png(&art, toy_file(folder, TOY_TILE), &(Error){0}));
    Colour *middle = bitmap_row(&art, art.height / 2) + art.width / 2;
    bool had = *middle == mark;
    *middle = mark;
    assert_true(!put || paint_over(&art, toy_file(folder, TOY_TILE), &(Error){0}));
    bitmap_free(&art);
    return had;
}

static void every_tool_spares_an_edit_and_uncovers_it(void **state) {
    (void)state;
    toy_dump("edited", TOY_ROWS);
    for (int tool = 0; tool < 3; tool++) {
        toy_upscale("edited", (UpscaleOptions){.scale = 2, .force = true});
        assert_true(count_entries("edited", TOY_TILE) > 1);
        assert_false(has_mark("edited", true));
        assert_int_equal(count_faults("edited", FAULT_HIDDEN), 0);
        json_t *manifest = json_load_file(scratch_path("edited/pack.json"), 0, NULL);
        json_object_set_new(manifest, "format", json_integer(1));
        json_dump_file(manifest, scratch_path("edited/pack.json"), 0);
        json_decref(manifest);
        assert_int_equal(count_faults("edited", FAULT_HIDDEN), 1);
        if (tool == 0)
            assert_int_equal(toy_upscale("edited", (UpscaleOptions){.scale = 3}).kept, 1);
        else if (tool == 1)
            toy_dump("edited", TOY_ROWS);
        else
            assert_true(pack_build(scratch_path("edited"), scratch_path("edited.zip"), NULL,
                                   &quiet_listener, &(Tally){0}, &(Error){0}));
        assert_true(has_mark("edited", false));
        assert_int_equal(count_entries(tool == 2 ? "edited.zip" : "edited", TOY_TILE), 1);
        assert_true(count_entries("edited", TOY_TILE + 1) > 1);
        assert_int_equal(count_faults("edited", FAULT_HIDDEN), 0);
    }
}

static bool die_at(void *context, const char *stage, int done, int total, Error *error) {
    (void)stage, (void)total, (void)error;
    return done != *(int *)context || raise(SIGKILL);
}

static void can_be_killed_after_any_image_and_finished(void **state) {
    (void)state;
    int images = toy_dump("killed", TOY_ROWS).images;
    for (int last = 1; last <= images; last++) {
        pid_t child = fork();
        if (child == 0)
            _exit(pack_upscale(scratch_path("killed"), &(UpscaleOptions){.scale = 2 + last % 2},
                               &(Listener){die_at, listener_ignore_note, &last}, &(Tally){0},
                               &(Error){0}));
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(WIFSIGNALED(status));
        assert_int_equal(count_faults("killed", FAULT_MISSING), 0);
    }
    assert_int_equal(toy_upscale("killed", (UpscaleOptions){.scale = 4}).kept, 0);
    assert_tiles_meet("killed", 4);
}

static void only_one_tool_has_a_folder(void **state) {
    (void)state;
    toy_dump("busy", 1);
    Workshop other;
    Error error;
    assert_true(workshop_open(&other, scratch_path("busy"), &quiet_listener, &error));
    assert_false(pack_upscale(scratch_path("busy"), &(UpscaleOptions){.scale = 2}, &quiet_listener,
                              &(Tally){0}, &error));
    assert_contains(error.message, "another tool");
    workshop_close(&other);
}

// The most by which the edge of a 1:12 slope strays from a straight line, in 255ths of an HD pixel.
static int slope_error(const Outline *(*trace)(const Image *, const Colours *)) {
    enum { RUN = 12, WIDTH = 7 * RUN, HEIGHT = 10, SCALE = 4 };
    uint8_t pixels[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = i / WIDTH > i % WIDTH / RUN ? 0 : IMAGE_CLEAR;
    const Colours colours = {{0xffffffff}};
    const Image *image = image_create(IMAGE_INDEXED, WIDTH, HEIGHT, pixels);
    const Image *context = context_create(image, MARGIN_CLEAR);
    const Outline *outline = trace(context, &colours);
    CutMasks *masks = cut_masks_create(SCALE);
    static Colour hd[HEIGHT * SCALE][WIDTH * SCALE];
    outline_paint(outline, &colours, masks, DITHER_TONE,
                  &(Bitmap){hd[0], WIDTH * SCALE, HEIGHT * SCALE, WIDTH * SCALE});
    int worst = 0;
    for (int x = 2 * RUN * SCALE; x < 5 * RUN * SCALE; x++) {
        int stray = -(255 * SCALE / 2 + 255 * (2 * x + 1) / (2 * RUN));
        for (int y = 0; y < HEIGHT * SCALE; y++)
            stray += 255 - (int)(hd[y][x] >> 24);
        worst = abs(stray) > worst ? abs(stray) : worst;
    }
    free(masks);
    outline_release(outline);
    image_release(context);
    image_release(image);
    return worst;
}

static void straightens_shallow_slopes_of_a_whole_image(void **state) {
    (void)state;
    assert_in_range(slope_error(outline_trace_whole), 0, 8);
    assert_true(slope_error(outline_trace) > 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_equal_the_whole_map_at_every_scale),
        cmocka_unit_test(gives_what_play_shows),
        cmocka_unit_test(every_tool_spares_an_edit_and_uncovers_it),
        cmocka_unit_test(can_be_killed_after_any_image_and_finished),
        cmocka_unit_test(only_one_tool_has_a_folder),
        cmocka_unit_test(straightens_shallow_slopes_of_a_whole_image),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
