#include "packtool/whole_map.h"

#include "art/outline.h"
#include "base/numbers.h"
#include "packtool/toy_game.h"
#include "support/test.h"

#include <string.h>

enum { MOST_ROWS = 512, MOST_COLUMNS = 32 };

typedef struct {
    const Image *image;
    uint64_t context; // when it first was clear of the view's top and bottom; else 0
} Cell;

typedef struct {
    Cell cells[MOST_ROWS][MOST_COLUMNS];
    int rows, columns, side;
} World;

static void see_tile(World *world, const Frame *frame, const Quad *quad) {
    Box box = quad_box(quad, 1);
    world->side = quad->image->width;
    int row = (box.top + (int)frame->cameras[0].position.y) / world->side;
    int column = box.left / world->side;
    assert_in_range(row, 0, MOST_ROWS - 1);
    assert_in_range(column, 0, MOST_COLUMNS - 1);
    world->rows = max_int(world->rows, row + 1);
    world->columns = max_int(world->columns, column + 1);
    Cell *cell = &world->cells[row][column];
    if (!cell->image)
        cell->image = image_retain(quad->image);
    if (!cell->context && cell->image->key == quad->image->key && box.top > quad->clip.top &&
        box.bottom < quad->clip.bottom)
        cell->context = quad->context->key;
}

static void see_world(World *world, Source *source) {
    Tick tick;
    while (source->next(source, NULL, 0, &tick, &(Error){0}) == SOURCE_TICK) {
        for (int i = 0; tick.frame && i < tick.frame->scene.quad_count; i++) {
            const Quad *quad = &tick.frame->scene.quads[i];
            if (quad->motion == CLASS_TERRAIN && quad->camera == 1 && quad->context)
                see_tile(world, tick.frame, quad);
        }
    }
}

static Bitmap upscale_world(const World *world, const PackEntry *tile, int scale) {
    int side = world->side, width = world->columns * side, height = world->rows * side;
    Buffer pixels = {0};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const Image *image = world->cells[y / side][x / side].image;
            uint8_t index = image ? image->pixels[y % side * side + x % side] : IMAGE_CLEAR;
            assert_true(buffer_append(&pixels, &index, 1));
        }
    }
    Colours colours = {0};
    memcpy(colours.of, tile->palette, tile->colour_count * sizeof(Colour));
    const Image *map = image_create(IMAGE_INDEXED, width, height, pixels.bytes);
    const Image *context = context_create(map, MARGIN_REPEATS_EDGE);
    const Outline *outline = outline_trace(context, &colours);
    CutMasks *masks = cut_masks_create(scale);
    Bitmap whole = {0};
    assert_true(bitmap_resize(&whole, width * scale, height * scale, &(Error){0}));
    outline_paint(outline, &colours, masks, DITHER_TONE, &whole);
    free(masks);
    outline_release(outline);
    image_release(context);
    image_release(map);
    buffer_free(&pixels);
    return whole;
}

static bool equals_cell(Pack *pack, const PackEntry *entry, const Bitmap *whole, int row,
                        int column) {
    Bitmap art = {0};
    assert_true(pack_decode(pack, entry, &art, &(Error){0}));
    bool equal = true;
    for (int y = 0; y < art.height; y++)
        equal &= !memcmp(bitmap_row(&art, y),
                         bitmap_row(whole, row * art.height + y) + column * art.width,
                         art.width * sizeof(Colour));
    bitmap_free(&art);
    return equal;
}

Agreement whole_map_agreement(Source *source, Pack *pack, int scale) {
    static World world;
    memset(&world, 0, sizeof world);
    see_world(&world, source);
    Agreement agreement = {0};
    Bitmap whole = {0};
    for (int at = 0; at < world.rows * world.columns; at++) {
        int row = at / world.columns, column = at % world.columns;
        const Cell *cell = &world.cells[row][column];
        if (!cell->context)
            continue;
        const PackEntry *usual = entry_for(pack, cell->image->key, 0);
        const PackEntry *exact = entry_for(pack, cell->image->key, cell->context);
        if (!whole.pixels)
            whole = upscale_world(&world, usual, scale);
        agreement.cells++;
        agreement.equal += equals_cell(pack, exact ? exact : usual, &whole, row, column);
        agreement.equal_by_default += equals_cell(pack, usual, &whole, row, column);
    }
    for (int at = 0; at < world.rows * world.columns; at++)
        image_release(world.cells[at / world.columns][at % world.columns].image);
    bitmap_free(&whole);
    return agreement;
}
