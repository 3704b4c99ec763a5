#include "packtool/toy_game.h"

#include "art/colour.h"
#include "base/numbers.h"
#include "stream/surround.h"
#include "support/quiet.h"
#include "support/scratch.h"
#include "support/test.h"
#include "tools/packtool/packtool.h"

enum { TILE = 8, COLUMNS = 5, VIEW_ROWS = 4, FADE_VBLS = 8, REST_VBLS = 20, SPEED = 2 };

typedef struct {
    Source source;
    int rows;
    uint32_t vbl;
    ImagePool pool;
    const Frame *frame;
} Toy;

const Colour toy_palette[TOY_COLOURS] = {0xff000000, 0xff6080a0, 0xffa0a0c0,
                                         0xffc06040, 0xffffffff, 0xff40c060};

const Listener quiet_listener = {go_on, listener_ignore_note, NULL};

static uint8_t toy_pixel(int which, int x, int y) {
    if (which == TOY_STAR)
        return 4;
    if (which >= TOY_TILE) {
        int kind = which - TOY_TILE;
        return (kind & 1 ? x + y : x - y + TILE) % (5 + kind) < 2 ? 2 + kind / 2 : 1;
    }
    int from_middle = abs(2 * x - TILE + 1) + abs(2 * y - TILE + 1);
    return from_middle > 8 ? IMAGE_CLEAR : from_middle > 4 ? 1 + which : 5;
}

const Image *toy_image(ToyImage which) {
    static const Image *images[TOY_TILE + TOY_TILE_KINDS];
    int side = which == TOY_STAR ? 1 : TILE;
    uint8_t pixels[TILE * TILE];
    for (int i = 0; !images[which] && i < side * side; i++)
        pixels[i] = toy_pixel(which, i % side, i / side);
    if (!images[which])
        images[which] = image_create(IMAGE_INDEXED, side, side, pixels);
    return images[which];
}

static int add_terrain(Quad *quads, int camera) {
    int count = 0;
    for (int row = camera / TILE; row <= camera / TILE + VIEW_ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            uint64_t seed = (uint64_t)(row * COLUMNS + column) * 0x9e3779b97f4a7c15;
            Quad *tile = &quads[count++];
            *tile = quad_at(toy_image(TOY_TILE + random_between(&seed, 0, TOY_TILE_KINDS - 1)),
                            column * TILE, row * TILE - camera);
            tile->motion = CLASS_TERRAIN;
            tile->camera = 1;
            tile->clip = (Box){0, 0, COLUMNS * TILE, VIEW_ROWS * TILE};
        }
    }
    return count;
}

static int add_figures(Quad *quads, int vbl, bool late) {
    quads[0] = quad_at(toy_image(TOY_SHIP), 4, 4);
    if (vbl < FADE_VBLS + REST_VBLS) {
        quads[0].flags = QUAD_SILHOUETTE;
        quads[0].palette = 1;
    }
    quads[1] = quad_at(toy_image(TOY_GLOW), 4, 4);
    quads[1].flags = QUAD_ADDITION;
    quads[2] = quad_at(toy_image(TOY_STAR), 20, 20);
    quads[2].motion = CLASS_STAR;
    quads[3] = quad_at(toy_image(late ? TOY_GEM : TOY_SPARK), 16, 8);
    return late || vbl < FADE_VBLS / 2 ? 4 : 3;
}

static SourceResult next(Source *source, const Input *input, int foresight, Tick *tick,
                         Error *error) {
    (void)input, (void)foresight, (void)error;
    Toy *toy = (Toy *)source;
    int vbl = (int)toy->vbl++, start = FADE_VBLS + REST_VBLS;
    int end = start + toy->rows * TILE / SPEED + FADE_VBLS;
    if (vbl > end)
        return SOURCE_ENDED;
    int camera = clamp_int((vbl - start) * SPEED, 0, toy->rows * TILE);
    Colour palette[TOY_COLOURS];
    int light = min_int(min_int(vbl, end - vbl), FADE_VBLS) * 255 / FADE_VBLS;
    for (int i = 0; i < TOY_COLOURS; i++)
        palette[i] = colour_fade(toy_palette[i], light) | 0xff000000;
    Quad quads[COLUMNS * (VIEW_ROWS + 1) + 4];
    bool late = camera > (TOY_ROWS - 4) * TILE;
    int count = add_terrain(quads, camera);
    count += add_figures(quads + count, vbl, late);
    assert_true(surround_quads(quads, count, &toy->pool));
    frame_release(toy->frame);
    toy->frame =
        frame_create(&(Frame){.vbl = toy->vbl,
                              .cameras = {{true, {0, camera}}},
                              .scene = {COLUMNS * TILE, VIEW_ROWS * TILE, palette[0], palette,
                                        TOY_COLOURS, quads, count, late ? "level=2" : "level=1"}});
    *tick = (Tick){.vbl = toy->vbl, .frame = toy->frame};
    return SOURCE_TICK;
}

static void close_toy(Source *source) {
    Toy *toy = (Toy *)source;
    frame_release(toy->frame);
    image_pool_free(&toy->pool);
    free(toy);
}

Source *toy_open(int rows) {
    Toy *toy = malloc(sizeof *toy);
    if (!toy)
        abort();
    *toy = (Toy){.source = {.next = next, .close = close_toy}, .rows = rows};
    return &toy->source;
}

Tally toy_dump(const char *folder, int rows) {
    Source *source = toy_open(rows);
    json_t *about = json_pack("{ss ss}", "game", "Toy <b>", "fingerprint", "1234");
    Tally tally;
    Error error;
    if (!pack_dump(scratch_path(folder), source, about, (DumpOptions){0}, &quiet_listener, &tally,
                   &error))
        fail_msg("%s", error.message);
    json_decref(about);
    source_close(source);
    return tally;
}

Tally toy_upscale(const char *folder, UpscaleOptions options) {
    Tally tally;
    Error error;
    if (!pack_upscale(scratch_path(folder), &options, &quiet_listener, &tally, &error))
        fail_msg("%s", error.message);
    return tally;
}

static void refuse_complaint(void *context, const char *message) {
    (void)context;
    fail_msg("%s", message);
}

Pack *toy_pack(const char *folder) {
    Error error;
    Pack *pack = pack_open(scratch_path(folder), refuse_complaint, NULL, &error);
    if (!pack) {
        fail_msg("%s", error.message);
        abort();
    }
    return pack;
}

const PackEntry *entry_for(const Pack *pack, uint64_t key, uint64_t context) {
    for (int i = 0; i < pack->entry_count; i++)
        if (pack->entries[i].key == key && pack->entries[i].context == context)
            return &pack->entries[i];
    return NULL;
}

const char *toy_file(const char *folder, ToyImage which) {
    Pack *pack = toy_pack(folder);
    char path[PATH_MAX];
    assert_true(
        path_join(path, folder, entry_for(pack, toy_image(which)->key, 0)->file, &(Error){0}));
    pack_close(pack);
    return scratch_path(path);
}

int count_faults(const char *folder, FaultKind kind) {
    Verdict verdict;
    Error error;
    if (!pack_check(scratch_path(folder), &(CheckOptions){0}, &quiet_listener, &verdict, &error))
        fail_msg("%s", error.message);
    int count = 0;
    EACH(Fault, fault, verdict.faults) {
        count += fault->kind == kind || kind == FAULT_KIND_COUNT;
    }
    verdict_free(&verdict);
    return count;
}
