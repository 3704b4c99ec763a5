#include "tools/packtool/sheet_layout.h"

#include "art/shelf.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "pack/map_index.h"
#include "tools/packtool/page_paint.h"

#include <stdlib.h>

enum {
    MARGIN = QUAD_CONTEXT_MARGIN,
    LEAST_DETAILS = 24,
    MOST_MIXED = 3,
    WIDEST_GAP = 32,
    NEWS_SHARE = 5, // a view is new if more than one of its details in so many is on no earlier map
};

typedef struct {
    Catalogue *catalogue;
    KeyMap looks; // the views of tiles, by how they look with their surroundings
    MapIndex known;
    int next_map;
    const Map *map;
    Colours colours; // the map's
    int colour_count;
    Box bounds;
} Cutting;

// A cell on one of the sheets that a map is cut into. It is a guest on those that show it only in
// their border.
typedef struct {
    int row, column;
    bool guest;
    const MapTile *tile;
} Share;

static uint64_t look_at(const Bitmap *picture, int x, int y, const Image *image) {
    uint64_t hash = image->key;
    for (int row = y - MARGIN; row < y + image->height + MARGIN; row++)
        hash = XXH3_64bits_withSeed(bitmap_row(picture, row) + x - MARGIN,
                                    (image->width + 2 * MARGIN) * sizeof(Colour), hash);
    return key_vary(hash, 0);
}

static bool index_views(const Catalogue *catalogue, KeyMap *looks, Error *error) {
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
    int steps[] = {a->row - b->row, a->column - b->column, b->tile->depth - a->tile->depth,
                   a->tile->home.y - b->tile->home.y, a->tile->home.x - b->tile->home.x};
    for (int i = 0; i < COUNT_OF(steps); i++)
        if (steps[i])
            return steps[i];
    return 0;
}

static void share_cell(const MapTile *cell, Box map, Buffer *shares) {
    Box box = map_tile_box(cell);
    int x = box.left - map.left, y = box.top - map.top;
    int width = box.right - box.left, height = box.bottom - box.top;
    for (int row = max_int(y - SHEET_PADDING, 0) / SHEET_SIDE;
         row <= (y + height + SHEET_PADDING) / SHEET_SIDE; row++) {
        for (int column = max_int(x - SHEET_PADDING, 0) / SHEET_SIDE;
             column <= (x + width + SHEET_PADDING) / SHEET_SIDE; column++) {
            Share share = {row, column, row != y / SHEET_SIDE || column != x / SHEET_SIDE, cell};
            buffer_append(shares, &share, sizeof share);
        }
    }
}

static void match_views(Page *page, const Bitmap *picture, const KeyMap *looks) {
    EACH(Slot, slot, page->slots) {
        Box box = slot_box(slot);
        if (slot->flips || min_int(box.left, box.top) < MARGIN ||
            box.right + MARGIN > page->width || box.bottom + MARGIN > page->height)
            continue;
        slot->view = key_map_get(looks, look_at(picture, slot->x, slot->y, slot->piece->image));
        slot->supplies = slot->view && !slot->view->placed;
        if (slot->supplies)
            slot->view->placed = true;
    }
}

// A screen may be a mixture of several layers.
static int count_known(const Cutting *cutting, const Bitmap *view) {
    Bitmap rest = {0};
    int known = 0;
    bool goes_on = bitmap_duplicate(&rest, view, &(Error){0});
    for (int i = 0; goes_on && i < MOST_MIXED; i++) {
        Location location = map_index_locate(&cutting->known, &rest);
        goes_on = cutting->map->has_votes && location.agreed >= LEAST_DETAILS;
        if (goes_on)
            map_index_erase(&cutting->known, &rest, NULL, location);
        known += location.agreed;
    }
    bitmap_free(&rest);
    return known;
}

// It is looked through as the player saw it, a screenful at a time.
static bool has_news(const Cutting *cutting, const Bitmap *values) {
    Point view = {min_int(cutting->map->view.x, values->width),
                  min_int(cutting->map->view.y, values->height)};
    for (int y = 0; y < values->height; y += view.y) {
        for (int x = 0; x < values->width; x += view.x) {
            int left = min_int(x, values->width - view.x),
                top = min_int(y, values->height - view.y);
            Bitmap part = bitmap_part(values, (Box){left, top, left + view.x, top + view.y});
            int details = count_details(&part);
            if (details >= LEAST_DETAILS &&
                NEWS_SHARE * (details - count_known(cutting, &part)) > details)
                return true;
        }
    }
    return false;
}

// It spoils the values. The image is indexed unless one of them is a colour.
static const Image *picture_of(const Cutting *cutting, const Bitmap *values) {
    size_t area = (size_t)values->width * values->height;
    bool is_direct = false;
    for (size_t i = 0; i < area; i++)
        is_direct |= values->pixels[i] > IMAGE_CLEAR;
    for (size_t i = 0; is_direct && i < area; i++)
        if (value_is_index(values->pixels[i]))
            values->pixels[i] = cutting->colours.of[values->pixels[i] - 1];
    return values_to_image(values, is_direct ? IMAGE_DIRECT : IMAGE_INDEXED);
}

// Returns the part of the sheet that they cover.
static Box lay_tiles(const Cutting *cutting, Page *page, const Bitmap *values, const Share *first,
                     const Share *end, Point corner) {
    Box covered = {0}, all = {0, 0, page->width, page->height};
    for (const Share *share = first; share < end; share++) {
        MapTile tile = *share->tile;
        tile.home = point_subtract(tile.home, corner);
        Box seen = box_intersection(map_tile_box(&tile), all);
        Piece *piece = key_map_get(&cutting->catalogue->piece_by_key, tile.image->key);
        values_add(values, tile.image, tile.home, tile.flips, all);
        covered = box_around(covered, seen);
        if (piece && piece->motion == CLASS_TERRAIN && !box_is_empty(seen))
            buffer_append(&page->slots, &(Slot){piece, NULL, tile.home.x, tile.home.y, tile.flips},
                          sizeof(Slot));
    }
    return covered;
}

// A plain sky fits any layer, so the finder may have given strips of it to another.
static void fill_gaps(const Bitmap *values) {
    int solid = 0;
    for (int i = 0; i < values->width * values->height; i++)
        solid += values->pixels[i] != 0;
    for (int x = 0; 4 * solid > 3 * values->width * values->height && x < values->width; x++) {
        for (int top = 0, end = 0; top < values->height; top = end + 1) {
            for (end = top; end < values->height && !value_in(values, x, end);)
                end++;
            uint32_t above = value_in(values, x, top - 1), below = value_in(values, x, end);
            for (int y = top; y < end && end - top <= WIDEST_GAP && (above == below || !top); y++)
                bitmap_row(values, y)[x] = below;
        }
    }
}

static bool finish_page(Cutting *cutting, Page *page, Bitmap *values, Error *error) {
    if (!(page->picture = picture_of(cutting, values)))
        return error_no_memory(error);
    if (page->picture->format == IMAGE_INDEXED &&
        !(page->palette = catalogue_palette(cutting->catalogue, cutting->colours.of,
                                            cutting->colour_count, error)))
        return false;
    if (!page_paint(page, values, error))
        return false;
    match_views(page, values, &cutting->looks);
    return map_index_add(&cutting->known, (MapSheet){page->picture, page->map, page->corner}) ||
           error_no_memory(error);
}

static bool add_page(Cutting *cutting, const Share *first, const Share *end, Error *error) {
    const Map *map = cutting->map;
    Box bounds = {0};
    for (const Share *share = first; share < end; share++)
        if (!share->guest)
            bounds = box_around(bounds, map_tile_box(share->tile));
    Page page = {.mosaic = true,
                 .motion = CLASS_TERRAIN,
                 .width = bounds.right - bounds.left + 2 * SHEET_PADDING,
                 .height = bounds.bottom - bounds.top + 2 * SHEET_PADDING,
                 .map = map->continues ? map->continues : cutting->next_map,
                 .corner = {bounds.left - cutting->bounds.left, bounds.top - cutting->bounds.top},
                 .scrolls = map->scrolls};
    if (map->continues)
        page.corner = (Point){bounds.left - SHEET_PADDING, bounds.top - SHEET_PADDING};
    if (box_is_empty(bounds) || point_length(page.corner) > QUAD_MAX_REACH)
        return true;
    Bitmap values = {0};
    if (!values_clear(&values, page.width, page.height))
        return error_no_memory(error);
    repeat_edges(&values,
                 lay_tiles(cutting, &page, &values, first, end,
                           (Point){bounds.left - SHEET_PADDING, bounds.top - SHEET_PADDING}));
    if (map->has_votes && map->scrolls)
        fill_gaps(&values);
    Bitmap inner = bitmap_part(
        &values, box_grown((Box){0, 0, page.width, page.height}, -SHEET_PADDING, -SHEET_PADDING));
    bool is_new = has_news(cutting, &inner),
         done = !is_new || finish_page(cutting, &page, &values, error);
    bitmap_free(&values);
    if (is_new && done)
        return catalogue_add_page(cutting->catalogue, &page, error);
    page_discard(&page);
    return done;
}

static bool lay_out_map(Cutting *cutting, Error *error) {
    EACH(Page, page, cutting->catalogue->pages) {
        cutting->next_map = max_int(cutting->next_map, page->map + 1);
    }
    cutting->bounds = (Box){0};
    EACH(Cell, cell, cutting->map->cells) {
        cutting->bounds = box_around(cutting->bounds, map_tile_box(&cell->tile));
    }
    Buffer list = {0};
    EACH(Cell, cell, cutting->map->cells) {
        share_cell(&cell->tile, cutting->bounds, &list);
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
        done = add_page(cutting, shares + first, shares + end, error);
    }
    buffer_free(&list);
    return done;
}

bool mosaics_lay_out(Catalogue *catalogue, const Maps *maps, const PaletteLog *log, Error *error) {
    Cutting cutting = {catalogue, .next_map = 1};
    bool done = !maps->closed.size || index_views(catalogue, &cutting.looks, error);
    EACH(Page, page, catalogue->pages) {
        done = done &&
               (!page->picture ||
                map_index_add(&cutting.known, (MapSheet){page->picture, page->map, page->corner}) ||
                error_no_memory(error));
    }
    EACH(Map, map, maps->closed) {
        const Colour *colours;
        cutting.map = map;
        cutting.colour_count = palette_log_colours(log, &map->sight, &colours);
        cutting.colours = (Colours){0};
        memcpy(cutting.colours.of, colours, sizeof *colours * cutting.colour_count);
        done = done && lay_out_map(&cutting, error);
    }
    key_map_free(&cutting.looks);
    map_index_free(&cutting.known);
    return done;
}
