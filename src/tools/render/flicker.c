#include "tools/render/flicker.h"

#include "art/colour.h"
#include "base/numbers.h"

#include <string.h>

enum { CELL = 4 };

void flicker_follow(Flicker *flicker, const Tick *tick) {
    const Frame **shown = flicker->shown;
    frame_release(shown[COUNT_OF(flicker->shown) - 1]);
    memmove(shown + 1, shown, sizeof flicker->shown - sizeof(const Frame *));
    shown[0] = frame_retain(tick->frame ? tick->frame : shown[1]);
}

static bool has_four_pictures(const Flicker *flicker) {
    for (int i = 0; i < COUNT_OF(flicker->shown); i++) {
        const Frame *frame = flicker->shown[i];
        if (!frame || !frame->picture || frame->picture->format != IMAGE_DIRECT ||
            frame->picture->width != flicker->shown[0]->scene.width ||
            frame->picture->height != flicker->shown[0]->scene.height ||
            (i && frame == flicker->shown[i - 1]))
            return false;
    }
    return true;
}

// What flickers may be on the move, so its edges do not pass the test.
static void mark_around(Flicker *flicker, int column, int row) {
    for (int y = max_int(row - 1, 0); y <= min_int(row + 1, flicker->rows - 1); y++)
        for (int x = max_int(column - 1, 0); x <= min_int(column + 1, flicker->columns - 1); x++)
            BUFFER_ITEMS(flicker->cells, bool)[y * flicker->columns + x] = true;
}

bool flicker_find(Flicker *flicker) {
    if (!has_four_pictures(flicker))
        return false;
    int width = flicker->shown[0]->scene.width, height = flicker->shown[0]->scene.height;
    flicker->columns = (width + CELL - 1) / CELL;
    flicker->rows = (height + CELL - 1) / CELL;
    flicker->cells.size = 0;
    if (!buffer_extend(&flicker->cells, sizeof(bool) * flicker->columns * flicker->rows))
        return false;
    memset(flicker->cells.bytes, 0, flicker->cells.size);
    const Colour *a = image_colours(flicker->shown[0]->picture),
                 *b = image_colours(flicker->shown[1]->picture),
                 *c = image_colours(flicker->shown[2]->picture),
                 *d = image_colours(flicker->shown[3]->picture);
    bool any = false;
    for (int at = 0; at < width * height; at++) {
        if (a[at] == b[at] || a[at] != c[at] || b[at] != d[at])
            continue;
        mark_around(flicker, at % width / CELL, at / width / CELL);
        any = true;
    }
    return any;
}

void flicker_mix(const Flicker *flicker, const Bitmap *picture, const Bitmap *earlier) {
    int side = CELL * picture->width / flicker->shown[0]->scene.width;
    for (int y = 0; side && y < picture->height; y++) {
        const bool *cells = BUFFER_ITEMS(flicker->cells, bool) +
                            (size_t)min_int(y / side, flicker->rows - 1) * flicker->columns;
        const Colour *now = bitmap_row(picture, y);
        Colour *pixels = bitmap_row(earlier, y);
        for (int x = 0; x < picture->width; x++)
            pixels[x] = cells[min_int(x / side, flicker->columns - 1)]
                            ? colour_mix(now[x], pixels[x], MIX_WHOLE / 2)
                            : now[x];
    }
}

void flicker_free(Flicker *flicker) {
    for (int i = 0; i < COUNT_OF(flicker->shown); i++)
        frame_release(flicker->shown[i]);
    buffer_free(&flicker->cells);
}
