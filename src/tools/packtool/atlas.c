#include "tools/packtool/sheet_layout.h"

#include "base/numbers.h"
#include "tools/packtool/page_paint.h"

#include <stb_rect_pack.h>

// Packs as many of the rectangles as fit, which is one at least.
static bool add_page(Catalogue *catalogue, MotionClass motion, stbrp_rect *rects, int count,
                     Error *error) {
    double area = 0;
    int widest = 0, tallest = 0;
    for (int i = 0; i < count; i++) {
        area += (double)rects[i].w * rects[i].h;
        widest = max_int(widest, rects[i].w);
        tallest = max_int(tallest, rects[i].h);
    }
    stbrp_context packer;
    stbrp_node nodes[SHEET_SIDE];
    int width = max_int(widest, (int)fmin(sqrt(area) * 1.2, SHEET_SIDE));
    stbrp_init_target(&packer, width, max_int(tallest, SHEET_SIDE), nodes, COUNT_OF(nodes));
    stbrp_setup_allow_out_of_mem(&packer, true);
    stbrp_pack_rects(&packer, rects, count);
    Page page = {.motion = motion};
    for (const stbrp_rect *rect = rects; rect < rects + count; rect++) {
        if (!rect->was_packed)
            continue;
        View *view = BUFFER_ITEMS(catalogue->views, View *)[rect->id];
        Slot slot = {view->piece, view, rect->x + SHEET_PADDING, rect->y + SHEET_PADDING, 0, true};
        buffer_append(&page.slots, &slot, sizeof slot);
        page.width = max_int(page.width, rect->x + rect->w);
        page.height = max_int(page.height, rect->y + rect->h);
    }
    return catalogue_add_page(catalogue, &page, error);
}

// Takes views in their order until there are about enough for a sheet, so that what is seen
// together stays together. Moves `*first` past those that are settled.
static void gather(const Catalogue *catalogue, MotionClass motion, int *first, Buffer *rects) {
    int64_t area = 0;
    rects->size = 0;
    for (int i = *first; i < BUFFER_COUNT(catalogue->views, View *); i++) {
        const View *view = BUFFER_ITEMS(catalogue->views, View *)[i];
        const Piece *piece = view->piece;
        if (view->placed || piece->motion != motion || piece->finished ||
            !piece_fits_a_sheet(piece)) {
            *first += i == *first;
            continue;
        }
        stbrp_rect rect = {.id = i,
                           .w = piece->image->width + 2 * SHEET_PADDING,
                           .h = piece->image->height + 2 * SHEET_PADDING};
        area += rect.w * rect.h;
        if (rects->size && area > SHEET_SIDE * SHEET_SIDE)
            return;
        buffer_append(rects, &rect, sizeof rect);
    }
}

bool atlas_lay_out(Catalogue *catalogue, Error *error) {
    Buffer rects = {0};
    bool done = true;
    for (int motion = 0; motion < CLASS_COUNT; motion++) {
        for (int first = 0; done;) {
            gather(catalogue, motion, &first, &rects);
            if (!rects.size)
                break;
            done = add_page(catalogue, motion, BUFFER_ITEMS(rects, stbrp_rect),
                            BUFFER_COUNT(rects, stbrp_rect), error);
        }
    }
    done = done && (!rects.failed || error_no_memory(error));
    buffer_free(&rects);
    return done;
}
