// What an artist has painted shows wherever the player sees that thing: from a dump, through a ZIP,
// to the picture.
#include "base/numbers.h"
#include "pack/originals.h"
#include "pack/pack_set.h"
#include "pack/values.h"
#include "packtool/toy_game.h"
#include "render/renderer.h"
#include "support/paint.h"
#include "support/scratch.h"
#include "support/stage_set.h"
#include "support/test.h"

#include <inttypes.h>
#include <string.h>

enum { SCALE = 2, TILE = 8, WIDTH = 96, HEIGHT = 64, LEVEL = 40, SIDE = 16, COLOURS = 12, SKY = 1 };
enum { RED = 0xff0000, BLUE = 0x0000ff, COIN_COLUMN = 14, COIN_ROW = 2 };

static struct {
    char folder[32];
    Colour palette[COLOURS];
    const Image *figures[3], *sky, *bricks[3], *coins[2][2], *bar;
    Quad quads[256];
    int count;
    float camera;
    double time;
    PackSet *set;
    ArtCache *cache;
    Renderer *renderer;
    const Frame *frame;
    Buffer made; // images to release
} rig;

static Error error;

static const Image *own(const Image *image) {
    buffer_append(&rig.made, &image, sizeof(const Image *));
    return image;
}

static const Image *image_of(int width, int height, const uint8_t *pixels) {
    return own(image_create(IMAGE_INDEXED, width, height, pixels));
}

// The game is all in greys, so any colour is paint.
static int start(void **state) {
    static int runs;
    uint64_t seed = ++runs;
    (void)state;
    memset(&rig, 0, sizeof rig);
    snprintf(rig.folder, sizeof rig.folder, "pack%d", runs);
    for (int i = 0; i < COLOURS; i++)
        rig.palette[i] = 0xff000000 | 0x010101 * (i % 6 * 51);
    for (int i = 0; i < 3; i++) {
        rig.figures[i] = own(test_image(&seed, SIDE, SIDE, 6, 10));
        rig.bricks[i] = own(test_image(&seed, TILE, TILE, 6, 0));
    }
    for (int i = 0; i < 4; i++)
        rig.coins[i / 2][i % 2] = own(test_image(&seed, TILE, TILE, 6, 0));
    rig.sky = image_of(TILE, TILE, memset((uint8_t[TILE *TILE]){0}, SKY, (size_t)TILE * TILE));
    rig.bar = own(test_image(&seed, 3 * SIDE, SIDE, 6, 0));
    rig.cache = art_cache_create(ART_DEFAULT_BUDGET, &error);
    rig.renderer = cpu_renderer_create(&error);
    return 0;
}

static int stop(void **state) {
    (void)state;
    renderer_destroy(rig.renderer);
    art_cache_destroy(rig.cache);
    pack_set_close(rig.set);
    frame_release(rig.frame);
    EACH(const Image *, image, rig.made) {
        image_release(*image);
    }
    buffer_free(&rig.made);
    return 0;
}

static Quad *put(const Image *image, int x, int y) {
    rig.quads[rig.count] = quad_at(image, (float)x, (float)y);
    return &rig.quads[rig.count++];
}

// A coin of two tiles turns in a sky above a floor. With a `phase` below 0 it has been taken.
static void put_level(int scroll, int origin, int phase) {
    rig.camera = (float)(scroll + origin);
    for (int row = 0; row < HEIGHT / TILE; row++) {
        for (int column = scroll / TILE; column * TILE < scroll + WIDTH; column++) {
            uint64_t seed = (uint64_t)(row * LEVEL + column) * 0x9e3779b97f4a7c15;
            const Image *image = row < 6 ? rig.sky : rig.bricks[random_between(&seed, 0, 2)];
            if (phase >= 0 && row == COIN_ROW && column / 2 == COIN_COLUMN / 2)
                image = rig.coins[phase][column % 2];
            Quad *tile = put(image, column * TILE - scroll, row * TILE);
            tile->motion = CLASS_TERRAIN;
            tile->camera = 1;
        }
    }
}

static const Frame *finish_frame(uint32_t vbl) {
    frame_release(rig.frame);
    rig.frame = frame_create(
        &(Frame){.vbl = vbl,
                 .cameras = {{true, {rig.camera, 0}}},
                 .scene = {WIDTH, HEIGHT, 0xff000000, rig.palette, COLOURS, rig.quads, rig.count}});
    rig.count = 0;
    return rig.frame;
}

typedef struct {
    Source source;
    int vbl;
} Run;

// The level is played twice, with a cut between, and the first time not to its end.
static SourceResult next(Source *source, const Input *input, int foresight, Tick *tick,
                         Error *failure) {
    (void)input, (void)foresight, (void)failure;
    int vbl = ((Run *)source)->vbl++, scroll = vbl < 100 ? vbl : vbl - 100;
    if (scroll > LEVEL * TILE - WIDTH)
        return SOURCE_ENDED;
    put_level(scroll, vbl < 100 ? 0 : 24, vbl / TILE % 2);
    for (int i = 0; i < 3; i++)
        put(rig.figures[i], 20 * i, 0);
    put(rig.bar, 0, 20)->motion = CLASS_HUD;
    *tick = (Tick){.vbl = vbl, .frame = finish_frame(vbl)};
    return SOURCE_TICK;
}

static const char *in_pack(const char *name) {
    char path[PATH_MAX];
    assert_true(path_join(path, rig.folder, name, &error));
    return scratch_path(path);
}

static Tally dump(void) {
    Tally tally;
    assert_true(pack_dump(scratch_path(rig.folder), &(Run){{.next = next}}.source, NULL, false,
                          &quiet_listener, &tally, &error));
    return tally;
}

typedef Colour Brush(int x, int y);

static void repaint(const char *name, Brush *brush) {
    Bitmap old = {0}, art = {0};
    assert_true(bitmap_read_png(&old, in_pack(name), &error) &&
                bitmap_resize(&art, old.width * SCALE, old.height * SCALE, &error));
    for (int y = 0; y < art.height; y++)
        for (int x = 0; x < art.width; x++)
            bitmap_row(&art, y)[x] = bitmap_row(&old, y / SCALE)[x / SCALE]
                                         ? 0xff000000 | brush(x / SCALE, y / SCALE)
                                         : 0;
    assert_true(paint_over(&art, in_pack(name), &error));
    bitmap_free(&old);
    bitmap_free(&art);
}

static void repaint_image(const char *folder, const Image *image, Brush *brush) {
    char name[64];
    snprintf(name, sizeof name, "%s/%016" PRIx64 ".png", folder, image->key);
    repaint(name, brush);
}

// Each tells the pixel that it was painted on.
static Colour red(int x, int y) {
    return RED | x << 10 | y << 2;
}

static Colour blue(int x, int y) {
    return BLUE | x << 18 | y << 10;
}

static Colour sunset(int x, int y) {
    return RED | x / 2 << 8 | y;
}

static Colour flat(int x, int y) {
    (void)x, (void)y;
    return 0xc02828;
}

static void refuse(void *context, const char *message) {
    (void)context;
    fail_msg("%s", message);
}

static void open_packs(const char *const *paths, int count) {
    pack_set_close(rig.set);
    rig.set =
        pack_set_open(&(PackSetOptions){paths, count, .scale = SCALE, .complain = refuse}, &error);
    assert_non_null(rig.set);
    art_cache_set_source(rig.cache, pack_set_source(rig.set));
}

// Returns how many entries the ZIP has.
static int ship(void) {
    char zip[PATH_MAX];
    Tally tally;
    snprintf(zip, sizeof zip, "%s.zip", scratch_path(rig.folder));
    assert_true(pack_build(scratch_path(rig.folder), zip, &quiet_listener, &tally, &error));
    open_packs((const char *[]){zip}, 1);
    return tally.written;
}

static void draw(void) {
    Scene scene = finish_frame(0)->scene;
    scene.time = rig.time;
    assert_true(art_cache_prepare(rig.cache, &scene, &error));
    pack_set_add_layers(rig.set, &scene);
    assert_true(
        renderer_draw(rig.renderer, &scene, rig.cache, &(DrawOptions){SCALE, ART_HD}, &error));
}

static Colour shown(int x, int y) {
    return bitmap_row(renderer_read(rig.renderer, &error), y * SCALE + 1)[x * SCALE + 1] & 0xffffff;
}

static bool is_grey(Colour colour) {
    return colour == (colour & 0xff) * 0x010101;
}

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

static void assert_painted(const Image *figure, Point corner, Brush *brush, const Image *image,
                           const Image *cover, Point cover_corner) {
    for (int y = 0; y < figure->height; y++)
        for (int x = 0; x < figure->width; x++)
            if (value_at(figure, x, y) && value_near(image, corner.x + x, corner.y + y) &&
                !(cover &&
                  value_near(cover, corner.x + x - cover_corner.x, corner.y + y - cover_corner.y)))
                assert_int_equal(shown(corner.x + x, corner.y + y), brush(x, y));
}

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

static void paint_new(const char *name, int width, int height, Brush *brush) {
    Bitmap art = {0};
    assert_true(bitmap_resize(&art, width * SCALE, height * SCALE, &error));
    for (int i = 0; i < art.width * art.height; i++)
        art.pixels[i] = 0xff000000 | brush(i % art.width / SCALE, i / art.width / SCALE);
    assert_true(paint_over(&art, in_pack(name), &error));
    bitmap_free(&art);
}

// Takes the entry over.
static void add_to_manifest(const char *list, json_t *entry) {
    json_t *manifest = json_load_file(in_pack(PACK_MANIFEST), 0, NULL);
    if (!json_object_get(manifest, list))
        json_object_set_new(manifest, list, json_array());
    assert_int_equal(json_array_append_new(json_object_get(manifest, list), entry), 0);
    json_dump_file(manifest, in_pack(PACK_MANIFEST), 0);
    json_decref(manifest);
}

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

static void layers_scroll_behind_and_before_a_map(void **state) {
    (void)state;
    Bitmap map = {0};
    dump();
    assert_true(bitmap_read_png(&map, in_pack("sheets/map-001.png"), &error));
    memset(map.pixels, 0, sizeof(Colour) * map.stride * (SHEET_PADDING + 2 * TILE));
    assert_true(paint_over(&map, in_pack("sheets/map-001.png"), &error));
    bitmap_free(&map);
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

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_level_is_dumped_once_and_whole),
        TEST(a_painted_map_shows_by_its_place),
        TEST(a_painted_tile_shows_where_the_game_has_changed_the_map),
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
        TEST(art_reaches_beyond_its_box_and_has_frames),
        TEST(layers_scroll_behind_and_before_a_map),
        TEST(a_pack_of_format_2_draws_as_it_did),
        TEST(damaged_originals_are_refused)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
