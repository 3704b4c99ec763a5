// A small game to repaint, and the way from its dump, through a ZIP, to the picture.
#pragma once

#include "base/numbers.h"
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
    const char *conditions;
    bool is_found;  // the quads are as the finder gives them
    bool is_direct; // and have colours, as on a machine that tells no palette
    PackSet *set;
    ArtCache *cache;
    Renderer *renderer;
    const Frame *frame;
    Buffer made; // images to release
} rig;

static Error error;

static inline const Image *own(const Image *image) {
    buffer_append(&rig.made, &image, sizeof(const Image *));
    return image;
}

static inline const Image *image_of(int width, int height, const uint8_t *pixels) {
    return own(image_create(IMAGE_INDEXED, width, height, pixels));
}

// The game is all in greys, so any colour is paint.
static inline int start(void **state) {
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

static inline int stop(void **state) {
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

static inline Quad *put(const Image *image, int x, int y) {
    rig.quads[rig.count] = quad_at(image, (float)x, (float)y);
    return &rig.quads[rig.count++];
}

// A coin of two tiles turns in a sky above a floor. With a `phase` below 0 it has been taken.
static inline void put_level(int scroll, int origin, int phase) {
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

static inline const Image *in_colours(const Image *image) {
    Colour colours[WIDTH * HEIGHT];
    for (int i = 0; i < image->width * image->height; i++)
        colours[i] = image->pixels[i] == IMAGE_CLEAR ? 0 : rig.palette[image->pixels[i]];
    return own(image_create(IMAGE_DIRECT, image->width, image->height, colours));
}

static inline const Frame *finish_frame(uint32_t vbl) {
    frame_release(rig.frame);
    for (Quad *quad = rig.quads; quad < rig.quads + rig.count; quad++) {
        quad->flags |= rig.is_found && quad->motion <= CLASS_TERRAIN ? QUAD_FOUND : 0;
        quad->image = rig.is_direct ? in_colours(quad->image) : quad->image;
    }
    rig.frame =
        frame_create(&(Frame){.vbl = vbl,
                              .cameras = {{true, {rig.camera, 0}}},
                              .scene = {WIDTH, HEIGHT, 0xff000000, rig.palette, COLOURS, rig.quads,
                                        rig.count, .conditions = rig.conditions}});
    rig.count = 0;
    return rig.frame;
}

typedef struct {
    Source source;
    int vbl;
} Run;

// The level is played twice, with a cut between, and the first time not to its end.
static inline SourceResult next(Source *source, const Input *input, int foresight, Tick *tick,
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

static inline const char *in_pack(const char *name) {
    char path[PATH_MAX];
    assert_true(path_join(path, rig.folder, name, &error));
    return scratch_path(path);
}

static inline Tally dump(void) {
    Tally tally;
    assert_true(pack_dump(scratch_path(rig.folder), &(Run){{.next = next}}.source, NULL,
                          (DumpOptions){0}, &quiet_listener, &tally, &error));
    return tally;
}

typedef Colour Brush(int x, int y);

static inline void repaint(const char *name, Brush *brush) {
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

static inline void repaint_image(const char *folder, const Image *image, Brush *brush) {
    char name[64];
    snprintf(name, sizeof name, "%s/%016" PRIx64 ".png", folder, image->key);
    repaint(name, brush);
}

static inline void paint_new(const char *name, int width, int height, Brush *brush) {
    Bitmap art = {0};
    assert_true(bitmap_resize(&art, width * SCALE, height * SCALE, &error));
    for (int i = 0; i < art.width * art.height; i++)
        art.pixels[i] = 0xff000000 | brush(i % art.width / SCALE, i / art.width / SCALE);
    assert_true(paint_over(&art, in_pack(name), &error));
    bitmap_free(&art);
}

// Takes the entry over.
static inline void add_to_manifest(const char *list, json_t *entry) {
    json_t *manifest = json_load_file(in_pack(PACK_MANIFEST), 0, NULL);
    if (!json_object_get(manifest, list))
        json_object_set_new(manifest, list, json_array());
    assert_int_equal(json_array_append_new(json_object_get(manifest, list), entry), 0);
    json_dump_file(manifest, in_pack(PACK_MANIFEST), 0);
    json_decref(manifest);
}

// Wherever the map has the sky's colour above the floor.
static inline void erase_sky(void) {
    Bitmap map = {0};
    assert_true(bitmap_read_png(&map, in_pack("sheets/map-001.png"), &error));
    for (int i = 0; i < map.stride * (SHEET_PADDING + 6 * TILE); i++)
        map.pixels[i] *= map.pixels[i] != rig.palette[SKY];
    assert_true(paint_over(&map, in_pack("sheets/map-001.png"), &error));
    bitmap_free(&map);
}

// It stands still.
static inline void add_backdrop(Brush *brush) {
    paint_new("backdrop.png", WIDTH, HEIGHT, brush);
    add_to_manifest("layers", json_pack("{ss si si si s[ii]}", "file", "backdrop.png", "width",
                                        WIDTH, "height", HEIGHT, "map", 1, "parallax", 0, 0));
}

// Each tells the pixel that it was painted on.
static inline Colour red(int x, int y) {
    return RED | x << 10 | y << 2;
}

static inline Colour blue(int x, int y) {
    return BLUE | x << 18 | y << 10;
}

static inline Colour sunset(int x, int y) {
    return RED | x / 2 << 8 | y;
}

static inline Colour flat(int x, int y) {
    (void)x, (void)y;
    return 0xc02828;
}

static inline void refuse(void *context, const char *message) {
    (void)context;
    fail_msg("%s", message);
}

static inline void open_packs(const char *const *paths, int count) {
    pack_set_close(rig.set);
    rig.set =
        pack_set_open(&(PackSetOptions){paths, count, .scale = SCALE, .complain = refuse}, &error);
    assert_non_null(rig.set);
    art_cache_set_source(rig.cache, pack_set_source(rig.set));
}

// Returns how many entries the ZIP has.
static inline int ship(void) {
    char zip[PATH_MAX];
    Tally tally;
    snprintf(zip, sizeof zip, "%s.zip", scratch_path(rig.folder));
    assert_true(pack_build(scratch_path(rig.folder), zip, NULL, &quiet_listener, &tally, &error));
    open_packs((const char *[]){zip}, 1);
    return tally.written;
}

static inline void draw(void) {
    Scene scene = finish_frame(0)->scene;
    scene.time = rig.time;
    assert_true(art_cache_prepare(rig.cache, &scene, &error));
    pack_set_add_layers(rig.set, &scene);
    assert_true(
        renderer_draw(rig.renderer, &scene, rig.cache, &(DrawOptions){SCALE, ART_HD}, &error));
}

static inline Colour shown(int x, int y) {
    return bitmap_row(renderer_read(rig.renderer, &error), y * SCALE + 1)[x * SCALE + 1] & 0xffffff;
}

static inline bool is_grey(Colour colour) {
    return colour == (colour & 0xff) * 0x010101;
}

static inline void assert_painted(const Image *figure, Point corner, Brush *brush,
                                  const Image *image, const Image *cover, Point cover_corner) {
    for (int y = 0; y < figure->height; y++)
        for (int x = 0; x < figure->width; x++)
            if (value_at(figure, x, y) && value_near(image, corner.x + x, corner.y + y) &&
                !(cover &&
                  value_near(cover, corner.x + x - cover_corner.x, corner.y + y - cover_corner.y)))
                assert_int_equal(shown(corner.x + x, corner.y + y), brush(x, y));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)
