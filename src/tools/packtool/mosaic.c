#include "tools/packtool/sheet_layout.h"

#include "art/shelf.h"
#include "base/numbers.h"
#include "tools/packtool/page_paint.h"

#include <stdlib.h>
#include <xxhash.h>

enum { MARGIN = QUAD_CONTEXT_MARGIN };

// A cell on one of the sheets that a map is cut into. It is a guest on those that show it only in
// their border.
typedef struct {
    int row, column;
    bool guest;
    Slot slot;
} Share;

static uint64_t look_at(const Bitmap *picture, int x, int y, const Image *image) {
    uint64_t hash = image->key;
    for (int row = y - MARGIN; row < y + image->height + MARGIN; row++)
        hash = XXH3_64bits_withSeed(bitmap_row(picture, row) + x - MARGIN,
                                    (image->width + 2 * MARGIN) * sizeof(Colour), hash);
    return key_vary(hash, 0);
}

bool mosaic_index_views(const Catalogue *catalogue, KeyMap *looks, Error *error) {
    Bitmap padded = {0};
    bool done = true;
    EACH(View *, each, catalogue->views) {
        View *view = *each;
        const Image *image = view->piece->image;
        if (!done || !view->context || max_int(image->width, image->height) > SHEET_SIDE)
            continue;
        done = view_paint_padded(view, piece_colours(view->piece), &padded, error) &&
               (key_map_put(looks, look_at(&padded, SHEET_PADDING, SHEET_PADDING, image), view) ||
                error_no_memory(error));
    }
    bitmap_free(&padded);
    return done;
}

static int compare_shares(const void *left, const void *right) {
    const Share *a = left, *b = right;
    int steps[] = {a->row - b->row, a->column - b->column, a->slot.y - b->slot.y,
                   a->slot.x - b->slot.x};
    for (int i = 0; i < COUNT_OF(steps); i++)
        if (steps[i])
            return steps[i];
    return 0;
}

static void share_cell(const Slot *cell, Box map, Buffer *shares) {
    Box box = slot_box(cell);
    int x = box.left - map.left, y = box.top - map.top;
    int width = box.right - box.left, height = box.bottom - box.top;
    for (int row = max_int(y - SHEET_PADDING, 0) / SHEET_SIDE;
         row <= (y + height + SHEET_PADDING) / SHEET_SIDE; row++) {
        for (int column = max_int(x - SHEET_PADDING, 0) / SHEET_SIDE;
             column <= (x + width + SHEET_PADDING) / SHEET_SIDE; column++) {
            Share share = {row, column, row != y / SHEET_SIDE || column != x / SHEET_SIDE, *cell};
            buffer_append(shares, &share, sizeof share);
        }
    }
}

// Returns whether the page supplies anything.
static bool match_views(Page *page, const Bitmap *picture, const KeyMap *looks) {
    bool supplies = false;
    EACH(Slot, slot, page->slots) {
        Box box = slot_box(slot);
        if (slot->flips || min_int(box.left, box.top) < MARGIN ||
            box.right + MARGIN > page->width || box.bottom + MARGIN > page->height)
            continue;
        slot->view = key_map_get(looks, look_at(picture, slot->x, slot->y, slot->piece->image));
        slot->supplies = slot->view && !slot->view->placed;
        if (slot->supplies)
            supplies = slot->view->placed = true;
    }
    return supplies;
}

static bool add_page(Catalogue *catalogue, const KeyMap *looks, const Share *first,
                     const Share *end, Error *error) {
    Box bounds = {0};
    for (const Share *share = first; share < end; share++)
        if (!share->guest)
            bounds = box_around(bounds, slot_box(&share->slot));
    if (box_is_empty(bounds))
        return true;
    Page page = {.mosaic = true,
                 .motion = CLASS_TERRAIN,
                 .width = bounds.right - bounds.left + 2 * SHEET_PADDING,
                 .height = bounds.bottom - bounds.top + 2 * SHEET_PADDING};
    for (const Share *share = first; share < end; share++) {
        Slot slot = {.piece = share->slot.piece,
                     .x = share->slot.x - bounds.left + SHEET_PADDING,
                     .y = share->slot.y - bounds.top + SHEET_PADDING,
                     .flips = share->slot.flips};
        if (!box_is_empty(box_intersection(slot_box(&slot), (Box){0, 0, page.width, page.height})))
            buffer_append(&page.slots, &slot, sizeof slot);
    }
    Bitmap picture = {0};
    bool painted = page_paint(&page, &picture, error);
    bool wanted = painted && match_views(&page, &picture, looks);
    bitmap_free(&picture);
    if (wanted)
        return catalogue_add_page(catalogue, &page, error);
    buffer_free(&page.slots);
    return painted;
}

bool mosaic_lay_out(Catalogue *catalogue, const KeyMap *looks, const Buffer *cells, Error *error) {
    Box map = {0};
    EACH(Slot, cell, *cells) {
        map = box_around(map, slot_box(cell));
    }
    Buffer list = {0};
    EACH(Slot, cell, *cells) {
        share_cell(cell, map, &list);
    }
    bool done = !list.failed || error_no_memory(error);
    Share *shares = BUFFER_ITEMS(list, Share);
    int count = BUFFER_COUNT(list, Share);
    if (shares)
        qsort(shares, count, sizeof *shares, compare_shares);
    for (int first = 0, end = 0; done && shares && first < count; first = end) {
        while (end < count && shares[end].row == shares[first].row &&
               shares[end].column == shares[first].column)
            end++;
        done = add_page(catalogue, looks, shares + first, shares + end, error);
    }
    buffer_free(&list);
    return done;
}
