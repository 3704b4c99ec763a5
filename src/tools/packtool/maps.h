// Scenery, gathered frame by frame into the screens and levels that the player has seen. Zeroed,
// there are none.
#pragma once

#include "pack/places.h"
#include "tools/packtool/palette_log.h"

typedef struct {
    const Image *image;
    Point home;
    int flips;
} MapTile;

// What is kept of one place of a map.
typedef struct {
    MapTile tile;
    int held;        // the most VBLs for which it has stayed
    uint64_t latest; // names what was there last
    int running;     // VBLs for which that has stayed
    uint32_t frame;  // the number of the last that showed the place
    MapTile shown;   // borrowed from that
} Cell;

typedef struct {
    Buffer cells;
    KeyMap places; // each cell's number, from 1
    Sight sight;
    Point view; // the size of the picture
    int vbls, number;
    MotionClass motion;
} Map;

typedef struct {
    Map open[SCENERY_LAYERS];
    Buffer closed; // of Map
    uint32_t frame;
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
