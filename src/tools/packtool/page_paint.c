#include "tools/packtool/page_paint.h"

#include "art/painting.h"
#include "base/numbers.h"

#include <string.h>

Box slot_box(const Slot *slot) {
    const Image *image = slot->piece->image;
    return (Box){slot->x, slot->y, slot->x + image->width, slot->y + image->height};
}

bool piece_fits_a_sheet(const Piece *piece) {
    return max_int(piece->image->width, piece->image->height) + 2 * SHEET_PADDING <= IMAGE_MAX_SIDE;
}

static bool make_blank(Bitmap *picture, int width, int height, Error *error) {
    if (!bitmap_resize(picture, width, height, error))
        return false;
    memset(picture->pixels, 0, sizeof(Colour) * width * height);
    return true;
}

void repeat_edges(const Bitmap *picture, Box inner) {
    for (int y = 0; y < picture->height; y++) {
        const Colour *from = bitmap_row(picture, clamp_int(y, inner.top, inner.bottom - 1));
        for (int x = 0; x < picture->width; x++)
            bitmap_row(picture, y)[x] = from[clamp_int(x, inner.left, inner.right - 1)];
    }
}

static void paint_padded(const View *view, const Colours *colours, const Bitmap *blank) {
    const Image *image = view->context ? view->context : view->piece->image;
    int border = (blank->width - image->width) / 2;
    Box inner = {border, border, border + image->width, border + image->height};
    Bitmap part = bitmap_part(blank, inner);
    paint_image(image, colours, &part);
    if (view->piece->motion != CLASS_STAR)
        repeat_edges(blank, inner);
}

bool view_paint_padded(const View *view, const Colours *colours, Bitmap *picture, Error *error) {
    const Image *image = view->piece->image;
    if (!make_blank(picture, image->width + 2 * SHEET_PADDING, image->height + 2 * SHEET_PADDING,
                    error))
        return false;
    paint_padded(view, colours, picture);
    return true;
}

// Returns the part of the picture that the cell covers.
static Box paint_cell(const Slot *slot, const Bitmap *picture) {
    const Image *image = slot->piece->image;
    Box box = slot_box(slot);
    Box seen = box_intersection(box, (Box){0, 0, picture->width, picture->height});
    for (int y = seen.top; y < seen.bottom; y++) {
        int v = slot->flips & QUAD_FLIP_Y ? box.bottom - 1 - y : y - box.top;
        for (int x = seen.left; x < seen.right; x++) {
            int u = slot->flips & QUAD_FLIP_X ? box.right - 1 - x : x - box.left;
            bitmap_row(picture, y)[x] =
                image_colour_at(image, piece_colours(slot->piece), v * image->width + u);
        }
    }
    return seen;
}

bool page_paint(const Page *page, Bitmap *picture, Error *error) {
    if (!make_blank(picture, page->width, page->height, error))
        return false;
    if (page->picture) {
        paint_image(page->picture, page->palette ? &page->palette->colours : NULL, picture);
        return true;
    }
    Box map = {0};
    EACH(Slot, slot, page->slots) {
        if (page->mosaic) {
            map = box_around(map, paint_cell(slot, picture));
            continue;
        }
        Box box = slot_box(slot);
        Bitmap part =
            bitmap_part(picture, (Box){box.left - SHEET_PADDING, box.top - SHEET_PADDING,
                                       box.right + SHEET_PADDING, box.bottom + SHEET_PADDING});
        paint_padded(slot->view, piece_colours(slot->piece), &part);
    }
    if (!box_is_empty(map))
        repeat_edges(picture, map);
    return true;
}
