#include "pack/map_index.h"

enum { BLOCK = 8 };

// Gives each pixel a value for whether it is like those to its left and above. `pattern` may be
// `values`.
static void find_pattern(const Bitmap *values, const Bitmap *pattern) {
    for (int y = values->height - 1; y >= 0; y--) {
        const Colour *row = bitmap_row(values, y), *above = bitmap_row(values, y ? y - 1 : 0);
        for (int x = values->width - 1; x >= 0; x--)
            bitmap_row(pattern, y)[x] = (x && row[x] != row[x - 1]) | (row[x] != above[x]) << 1;
    }
}

bool map_index_add(MapIndex *index, MapSheet sheet) {
    index->locator.block = index->locator.stride = BLOCK;
    index->patterns.block = index->patterns.stride = BLOCK;
    if (!buffer_append(&index->sheets, &sheet, sizeof sheet))
        return false;
    index->has_several |= sheet.map != BUFFER_ITEMS(index->sheets, MapSheet)->map;
    Bitmap values = {0};
    bool done = values_of(&values, image_retain(sheet.original)) &&
                locator_add(&index->locator, &values, sheet.map, sheet.corner);
    if (done && sheet.original->format == IMAGE_DIRECT) {
        find_pattern(&values, &values);
        done = locator_add(&index->patterns, &values, sheet.map, sheet.corner);
    }
    bitmap_free(&values);
    return done;
}

void map_index_free(MapIndex *index) {
    EACH(MapSheet, sheet, index->sheets) {
        image_release(sheet->original);
    }
    buffer_free(&index->sheets);
    locator_free(&index->locator);
    locator_free(&index->patterns);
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

// Where a picture lies on one sheet.
typedef struct {
    const Image *original;
    const ColourMap *colours;
    Point shift; // from the picture to the original
    Box box;     // of the picture; empty if the sheet is of another map
} Overlap;

static Overlap overlap_of(const MapSheet *sheet, const Bitmap *values, const ColourMap *colours,
                          Location location) {
    Point shift = point_subtract(location.corner, sheet->corner);
    Box box = box_intersection((Box){0, 0, values->width, values->height},
                               (Box){-shift.x, -shift.y, sheet->original->width - shift.x,
                                     sheet->original->height - shift.y});
    return (Overlap){sheet->original, colours && colours->key ? colours : NULL, shift,
                     sheet->map == location.map && !box_is_empty(box) ? box : (Box){0}};
}

static inline uint32_t known_at(const Overlap *overlap, int x, int y) {
    uint32_t value = value_at(overlap->original, x + overlap->shift.x, y + overlap->shift.y);
    return overlap->colours ? colour_map_get(overlap->colours, value) : value;
}

static void compare_sheet(const Bitmap *values, Overlap overlap, Location *location) {
    Box box = overlap.box;
    int agreed = 0, differing = 0;
    for (int y = box.top + 1; y < box.bottom; y++) {
        const Colour *row = bitmap_row(values, y), *above = bitmap_row(values, y - 1);
        uint32_t known = known_at(&overlap, box.left, y);
        for (int x = box.left + 1; x < box.right; x++) {
            uint32_t left = known, over = known_at(&overlap, x, y - 1);
            known = known_at(&overlap, x, y);
            if (!known || !row[x] ||
                !(is_edge(row[x], row[x - 1], above[x]) || is_edge(known, left, over)))
                continue;
            bool agrees =
                row[x] == known && may_agree(row[x - 1], left) && may_agree(above[x], over);
            agreed += agrees;
            differing += !agrees;
        }
    }
    location->agreed += agreed;
    location->differing += differing;
}

void map_index_compare(const MapIndex *index, const Bitmap *values, const ColourMap *colours,
                       Location *location) {
    bool overlaps = false;
    location->agreed = location->differing = 0;
    EACH(MapSheet, sheet, index->sheets) {
        Overlap overlap = overlap_of(sheet, values, colours, *location);
        overlaps |= !box_is_empty(overlap.box);
        compare_sheet(values, overlap, location);
    }
    location->map = overlaps ? location->map : 0;
}

void map_index_erase(const MapIndex *index, const Bitmap *values, const ColourMap *colours,
                     Location location) {
    EACH(MapSheet, sheet, index->sheets) {
        Overlap overlap = overlap_of(sheet, values, colours, location);
        for (int y = overlap.box.top; y < overlap.box.bottom; y++)
            for (int x = overlap.box.left; x < overlap.box.right; x++)
                bitmap_row(values, y)[x] *= bitmap_row(values, y)[x] != known_at(&overlap, x, y);
    }
}

bool map_index_learn_colours(const MapIndex *index, const Bitmap *values, Location location,
                             ColourMap *colours) {
    *colours = (ColourMap){0};
    EACH(MapSheet, sheet, index->sheets) {
        Overlap overlap = overlap_of(sheet, values, NULL, location);
        for (int y = overlap.box.top;
             sheet->original->format == IMAGE_DIRECT && y < overlap.box.bottom; y++)
            for (int x = overlap.box.left + y % 2; x < overlap.box.right; x += 3)
                if (known_at(&overlap, x, y) && bitmap_row(values, y)[x] > IMAGE_CLEAR)
                    colour_map_vote(colours, known_at(&overlap, x, y), bitmap_row(values, y)[x]);
    }
    colour_map_settle(colours);
    return colours->key;
}

Location map_index_locate(const MapIndex *index, const Bitmap *values) {
    Guess guesses[LOCATOR_GUESSES];
    Location best = {0};
    int details = count_details(values),
        count = details ? locator_guess(&index->locator, values, guesses) : 0;
    for (int i = 0; i < count && location_merit(best) < details; i++) {
        Location location = {guesses[i].item, guesses[i].corner};
        map_index_compare(index, values, NULL, &location);
        best = location_merit(location) > location_merit(best) ? location : best;
    }
    return best;
}

Location map_index_locate_pattern(const MapIndex *index, const Bitmap *values) {
    Guess guesses[LOCATOR_GUESSES];
    Bitmap pattern = {0};
    if (!index->patterns.postings.size || !values_clear(&pattern, values->width, values->height))
        return (Location){0};
    find_pattern(values, &pattern);
    int count = locator_guess(&index->patterns, &pattern, guesses);
    bitmap_free(&pattern);
    return count ? (Location){guesses->item, guesses->corner} : (Location){0};
}
