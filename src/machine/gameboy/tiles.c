#include "machine/gameboy/tiles.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    MARGIN = QUAD_CONTEXT_MARGIN,
    CONTEXT = TILE + 2 * MARGIN,
    FURTHEST = 4 * TILE, // beyond the screen
    MOST_COLUMNS = (LCD_WIDTH + 2 * FURTHEST) / TILE + 3,
    MOST_ROWS = (LCD_HEIGHT + 2 * FURTHEST) / TILE + 3,
};

// The part of a strip's map that is needed, and a ring of tiles around it.
typedef struct {
    const Raster *raster;
    const Strip *strip;
    TileKind kind;
    Point corner; // on the screen
    int columns, rows;
    uint8_t pixels[MOST_ROWS * TILE][MOST_COLUMNS * TILE];
    uint8_t attributes[MOST_ROWS][MOST_COLUMNS];
} Cutting;

// As the beam met it, where it did: a game may rewrite its tiles while they are shown.
static TileRow row_at(const Cutting *cutting, int column, int y) {
    const Strip *strip = cutting->strip;
    int nearest = clamp_int(y, strip->top, strip->bottom - 1);
    const LayerLine *line = &cutting->raster->lines[nearest].layers[strip->layer];
    int place = column - tile_of(strip->scroll.x);
    if (y == nearest && place >= 0 && place < TILES_IN_A_LINE)
        return line->rows[place];
    return tile_row_fetch(cutting->raster->video_ram, line->source, column, y + strip->scroll.y);
}

static void keep_front(const Cutting *cutting, TileRow row, int left, int y, uint8_t *pixels) {
    bool counts = cutting->kind == TILES_FRONT || row.attributes & ATTRIBUTE_PRIORITY;
    int window = cutting->raster->lines[clamp_int(y, 0, LCD_HEIGHT - 1)].window_left;
    bool has_window = cutting->strip->layer == LAYER_BACKGROUND && window < LCD_WIDTH;
    for (int x = 0; x < TILE; x++)
        if (!counts || !(pixels[x] & 3) || (has_window && left + x >= window))
            pixels[x] = IMAGE_CLEAR;
}

static void fill(Cutting *cutting) {
    int first = tile_of(cutting->corner.x + cutting->strip->scroll.x);
    for (int y = TILE - MARGIN; y < (cutting->rows - 1) * TILE + MARGIN; y++) {
        for (int column = 0; column < cutting->columns; column++) {
            TileRow row = row_at(cutting, first + column, cutting->corner.y + y);
            uint8_t *pixels = cutting->pixels[y] + (ptrdiff_t)column * TILE;
            tile_row_decode(row, 4 * (row.attributes & ATTRIBUTE_PALETTE), pixels);
            cutting->attributes[y / TILE][column] = row.attributes;
            if (cutting->kind != TILES_WHOLE)
                keep_front(cutting, row, cutting->corner.x + column * TILE, cutting->corner.y + y,
                           pixels);
        }
    }
}

static bool starts_window(const Strip *strip) {
    return strip->layer == LAYER_WINDOW && strip->top + strip->scroll.y == 0;
}

// Past the edge of a view that does not scroll, the map holds nothing that belongs to the picture.
static void repeat_edges(const Strip *strip, Box box, uint8_t context[CONTEXT][CONTEXT]) {
    bool across = strip->rest.x == STRIP_AT_REST, down = strip->rest.y == STRIP_AT_REST;
    bool left =
        (across && box.left == 0) || (strip->layer == LAYER_WINDOW && box.left == -strip->scroll.x);
    bool right = across && box.right == LCD_WIDTH;
    for (int y = 0; y < CONTEXT && (left || right); y++)
        memset(context[y] + (left ? 0 : MARGIN + TILE),
               context[y][left ? MARGIN : MARGIN + TILE - 1], MARGIN);
    for (int i = 0; i < MARGIN; i++) {
        if (box.top == strip->top && (down || starts_window(strip)))
            memcpy(context[i], context[MARGIN], CONTEXT);
        if (box.bottom == strip->bottom && down)
            memcpy(context[MARGIN + TILE + i], context[MARGIN + TILE - 1], CONTEXT);
    }
}

static bool is_clear(uint8_t context[CONTEXT][CONTEXT]) {
    for (int y = MARGIN; y < MARGIN + TILE; y++)
        for (int x = MARGIN; x < MARGIN + TILE; x++)
            if (context[y][x] != IMAGE_CLEAR)
                return false;
    return true;
}

static void add_tile(CommandList *commands, const Cutting *cutting, int column, int row, Box box) {
    const Strip *strip = cutting->strip;
    uint8_t context[CONTEXT][CONTEXT], attributes = cutting->attributes[row][column];
    for (int y = 0; y < CONTEXT; y++)
        memcpy(context[y], &cutting->pixels[row * TILE - MARGIN + y][column * TILE - MARGIN],
               CONTEXT);
    repeat_edges(strip, box, context);
    if (is_clear(context))
        return;
    int flips = (attributes & ATTRIBUTE_FLIP_X ? QUAD_FLIP_X : 0) |
                (attributes & ATTRIBUTE_FLIP_Y ? QUAD_FLIP_Y : 0);
    Quad *quad = command_add_image(commands, box, (const uint8_t *)context, true, flips);
    if (!quad)
        return;
    quad->motion = CLASS_TERRAIN;
    quad->camera = (uint8_t)strip->camera;
    // A window's own corner is its edge, and slides with it.
    quad->clip = (Box){0, starts_window(strip) ? 0 : strip->top, LCD_WIDTH, strip->bottom};
}

static bool is_under_window(const Cutting *cutting, Box box) {
    const Strip *strip = cutting->strip;
    // A window that begins at the screen's edge may slide away from it.
    if (strip->layer == LAYER_WINDOW || box.top < 0)
        return false;
    for (int y = box.top; y < box.bottom; y++) {
        int left = cutting->raster->lines[clamp_int(y, strip->top, strip->bottom - 1)].window_left;
        if (left == LCD_WIDTH || left > max_int(box.left, 0))
            return false;
    }
    return true;
}

static bool meets_any(Box box, const Box *boxes, int count) {
    for (int i = 0; i < count; i++)
        if (boxes_overlap(box, boxes[i]))
            return true;
    return false;
}

// How far the strip may scroll in its next step.
static int reach_of(const Strip *strip, int step) {
    return strip->camera ? clamp_int(abs(step) + TILE / 2, TILE, FURTHEST) : 0;
}

void tiles_add(CommandList *commands, const Raster *raster, const Strip *strip, TileKind kind,
               const Box *boxes, int box_count) {
    if (!box_count)
        return;
    Point scroll = strip->scroll;
    Point reach = {reach_of(strip, strip->stride.x), reach_of(strip, strip->stride.y)};
    Box area = boxes[0];
    for (int i = 1; i < box_count; i++)
        area = box_around(area, boxes[i]);
    area = box_intersection(
        box_grown(area, reach.x, reach.y),
        box_grown((Box){0, strip->top, LCD_WIDTH, strip->bottom}, reach.x, reach.y));
    if (strip->layer == LAYER_WINDOW)
        area = box_intersection(area, (Box){-scroll.x, -scroll.y, area.right, area.bottom});
    if (box_is_empty(area))
        return;
    int left = tile_of(area.left + scroll.x) - 1, top = tile_of(area.top + scroll.y) - 1;
    Cutting cutting = {raster,
                       strip,
                       kind,
                       .corner = {left * TILE - scroll.x, top * TILE - scroll.y},
                       .columns = tile_of(area.right - 1 + scroll.x) + 2 - left,
                       .rows = tile_of(area.bottom - 1 + scroll.y) + 2 - top};
    fill(&cutting);
    for (int row = 1; row < cutting.rows - 1; row++) {
        for (int column = 1; column < cutting.columns - 1; column++) {
            int x = cutting.corner.x + column * TILE, y = cutting.corner.y + row * TILE;
            Box box = {x, y, x + TILE, y + TILE}, swept = box_grown(box, reach.x, reach.y);
            if (meets_any(swept, boxes, box_count) && !is_under_window(&cutting, swept))
                add_tile(commands, &cutting, column, row, box);
        }
    }
}
