#include "art/painting.h"
#include "art/shelf.h"
#include "tools/packtool/edges.h"
#include "tools/packtool/inspection.h"

typedef struct {
    Inspection *inspection;
    KeyMap places; // the slots of one mosaic
    KeyMap judged; // pairs of entries
    Bitmap originals[2];
} Search;

static uint64_t place_key(const Image *image, int x, int y) {
    return key_vary(point_bits((Point){x, y}), point_bits((Point){image->width, image->height}));
}

static const ValidEntry *art_of(const Search *search, const Slot *slot) {
    if (!slot || slot->flips)
        return NULL;
    const Image *context = slot->view ? slot->view->context : NULL;
    const ValidEntry *entry = inspection_find(search->inspection, slot->piece->image->key,
                                              context ? context->key : 0, NULL);
    return entry && entry->art.pixels ? entry : NULL;
}

static bool judge_pair(Search *search, const Slot *slot, Side side, Error *error) {
    const Image *image = slot->piece->image;
    const Slot *pair[] = {
        slot, key_map_get(&search->places,
                          place_key(image, slot->x + (side == SIDE_RIGHT ? image->width : 0),
                                    slot->y + (side == SIDE_BOTTOM ? image->height : 0)))};
    const ValidEntry *first = art_of(search, pair[0]), *second = art_of(search, pair[1]);
    uint64_t key = key_vary(key_vary((uintptr_t)first, side), (uintptr_t)second);
    if (!first || !second || key_map_get(&search->judged, key))
        return true;
    for (int i = 0; i < 2; i++) {
        if (!bitmap_resize(&search->originals[i], image->width, image->height, error))
            return false;
        paint_image(pair[i]->piece->image, piece_colours(pair[i]->piece), &search->originals[i]);
    }
    if (edges_have_seam((Tile){&search->originals[0], &first->art},
                        (Tile){&search->originals[1], &second->art}, side))
        inspection_fault(search->inspection, FAULT_SEAM, first->entry->file,
                         "%s does not meet %s at its %s", first->entry->file, second->entry->file,
                         side_name(side));
    return key_map_put(&search->judged, key, search) || error_no_memory(error);
}

static bool search_mosaic(Search *search, const Page *page, Error *error) {
    key_map_clear(&search->places);
    EACH(Slot, slot, page->slots) {
        if (!key_map_put(&search->places, place_key(slot->piece->image, slot->x, slot->y), slot))
            return error_no_memory(error);
    }
    EACH(Slot, slot, page->slots) {
        if (!judge_pair(search, slot, SIDE_RIGHT, error) ||
            !judge_pair(search, slot, SIDE_BOTTOM, error))
            return false;
    }
    return true;
}

bool inspect_seams(Inspection *inspection, Error *error) {
    Search search = {.inspection = inspection};
    bool done = true;
    EACH(Page, page, inspection->catalogue.pages) {
        done = done && (!page->mosaic || search_mosaic(&search, page, error));
    }
    key_map_free(&search.places);
    key_map_free(&search.judged);
    bitmap_free(&search.originals[0]);
    bitmap_free(&search.originals[1]);
    return done;
}
