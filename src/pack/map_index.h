// Known screens and levels, and where on them a picture of scenery lies. A map is one or more
// sheets. Zeroed, the index is empty and ready.
#pragma once

#include "pack/colour_map.h"
#include "pack/locator.h"

typedef struct {
    const Image *original;
    int map; // from 1
    Point corner;
} MapSheet;

typedef struct {
    Buffer sheets;
    Locator locator;
    Locator patterns; // of the sheets that have no indices
    bool has_several; // maps
} MapIndex;

// Plain areas agree anywhere, so only pixels at an edge count, in the picture or on the map.
typedef struct {
    int map;      // 0 for none
    Point corner; // the picture's top left pixel, on the map
    int agreed, differing;
} Location;

// It keeps a reference to the original. False when memory runs out.
bool map_index_add(MapIndex *index, MapSheet sheet);
void map_index_free(MapIndex *index);

// How many of the picture's pixels are at an edge.
int count_details(const Bitmap *values);
// Fills in the counts. The map becomes 0 if the picture lies wholly beside it. `colours` may be
// NULL.
void map_index_compare(const MapIndex *index, const Bitmap *values, const ColourMap *colours,
                       Location *location);
// Clears the values that the map has.
void map_index_erase(const MapIndex *index, const Bitmap *values, const ColourMap *colours,
                     Location location);
// Returns whether any of the map's have changed.
bool map_index_learn_colours(const MapIndex *index, const Bitmap *values, Location location,
                             ColourMap *colours);
// The best fit, however poor.
Location map_index_locate(const MapIndex *index, const Bitmap *values);
// The likeliest place, by where its colours change and whatever they are. It has no counts.
Location map_index_locate_pattern(const MapIndex *index, const Bitmap *values);

static inline int location_merit(Location location) {
    return location.agreed - location.differing;
}

static inline Box map_sheet_box(const MapSheet *sheet) {
    Point at = sheet->corner;
    return (Box){at.x, at.y, at.x + sheet->original->width, at.y + sheet->original->height};
}
