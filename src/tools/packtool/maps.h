// Scenery, gathered frame by frame into the screens and levels that the player has seen. Zeroed,
// there are none.
#pragma once

#include "base/key_map.h"
#include "pack/scenery.h"
#include "tools/packtool/foremost.h"
#include "tools/packtool/palette_log.h"

typedef struct {
    const Image *image;
    Point home;
    int flips;
    int depth; // where two overlap, the deeper lies beneath
} MapTile;

typedef struct {
    uint32_t value;
    int lead;
    int16_t vbls, hidden; // for which anything was seen there, and for which nothing could be
} Vote;

// What is kept of one place of a map.
typedef struct {
    MapTile tile;
    int held;        // the most VBLs for which it has stayed
    uint64_t latest; // names what was there last
    int running;     // VBLs for which that has stayed
    uint32_t frame;  // the number of the last that showed the place
    MapTile shown;   // borrowed from that
    Vote *votes;     // for each pixel, in the place of those four, if it was cut out of pictures
    bool is_in_view, has_figure; // with votes
} Cell;

typedef struct {
    Buffer cells;
    KeyMap places;  // each cell's number, from 1
    Buffer in_view; // the numbers of such cells, from 0
    Sight sight;
    Point view; // the size of the picture
    Point camera;
    int vbls, vbls_at_rest, number;
    int rank;      // the lower, the more likely it is to be whole
    int details;   // cells that are not plain
    int continues; // the number of the catalogue's map that it is a part of, or 0
    bool scrolls, has_votes;
} Map;

typedef struct {
    Map open[SCENERY_LAYERS + 1]; // the last is of the residual, where that lies in front
    Blanks blanks;
    Foremost foremost;
    Buffer closed; // of Map
    uint32_t frame;
    uint64_t cameras; // a hash of where the found layers are
    int vbls_at_rest;
} Maps;

// The frame is shown for so many VBLs, and is the log's last. False when memory runs out.
bool maps_add_frame(Maps *maps, const PaletteLog *log, const Frame *frame, int vbls);
// Afterwards all that lasted are in `closed`, the largest first.
bool maps_finish(Maps *maps);
void maps_free(Maps *maps);

static inline Box map_tile_box(const MapTile *tile) {
    Point at = tile->home;
    return (Box){at.x, at.y, at.x + tile->image->width, at.y + tile->image->height};
}
