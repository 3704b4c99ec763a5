#include "pack/map_index.h"

enum { BLOCK = 8 };

bool map_index_add(MapIndex *index, MapSheet sheet) {
    index->locator.block = index->locator.stride = BLOCK;
    if (!buffer_append(&index->sheets, &sheet, sizeof sheet))
        return false;
    return locator_add(&index->locator, image_retain(sheet.original), sheet.map, sheet.corner);
}

void map_index_free(MapIndex *index) {
    EACH(MapSheet, sheet, index->sheets) {
        image_release(sheet->original);
    }
    buffer_free(&index->sheets);
    locator_free(&index->locator);
}

// What is clear may only be unknown, so it makes no edge.
static bool is_edge(uint32_t own, uint32_t left, uint32_t above) {
    return own && ((left && left != own) || (above && above != own));
}

int count_details(const Bitmap *values) {
    int count = 0;
    for (int y = 1; y < values->height; y++) {
        const Colour *row = bitmap_row(values, y), *above = bitmap_row(values, y - 1);
        for (int x = 1; x < values->width; x++)
            count += is_edge(row[x], row[x - 1], above[x]);
    }
    return count;
}

static bool may_agree(uint32_t a, uint32_t b) {
    return a == b || !a || !b;
}

// `shift` leads from the picture to the original.
static void compare_sheet(const Bitmap *values, const Image *original, Point shift, Box box,
                          Location *location) {
    for (int y = box.top + 1; y < box.bottom; y++) {
        const Colour *row = bitmap_row(values, y), *above = bitmap_row(values, y - 1);
        uint32_t known = value_at(original, box.left + shift.x, y + shift.y);
        for (int x = box.left + 1; x < box.right; x++) {
            uint32_t left = known, over = value_at(original, x + shift.x, y + shift.y - 1);
            known = value_at(original, x + shift.x, y + shift.y);
            if (!known || !row[x])
                continue;
            bool agrees =
                row[x] == known && may_agree(row[x - 1], left) && may_agree(above[x], over);
            if (is_edge(row[x], row[x - 1], above[x]) || is_edge(known, left, over))
                ++*(agrees ? &location->agreed : &location->differing);
        }
    }
}

void map_index_compare(const MapIndex *index, const Bitmap *values, Location *location) {
    bool overlaps = false;
    location->agreed = location->differing = 0;
    EACH(MapSheet, sheet, index->sheets) {
        Point shift = point_subtract(location->corner, sheet->corner);
        Box box = box_intersection((Box){0, 0, values->width, values->height},
                                   (Box){-shift.x, -shift.y, sheet->original->width - shift.x,
                                         sheet->original->height - shift.y});
        if (sheet->map != location->map || box_is_empty(box))
            continue;
        overlaps = true;
        compare_sheet(values, sheet->original, shift, box, location);
    }
    location->map = overlaps ? location->map : 0;
}

Location map_index_locate(const MapIndex *index, const Bitmap *values) {
    Guess guesses[LOCATOR_GUESSES];
    Location best = {0};
    int details = count_details(values),
        count = details ? locator_guess(&index->locator, values, guesses) : 0;
    for (int i = 0; i < count && location_merit(best) < details; i++) {
        Location location = {guesses[i].item, guesses[i].corner};
        map_index_compare(index, values, &location);
        best = location_merit(location) > location_merit(best) ? location : best;
    }
    return best;
}
