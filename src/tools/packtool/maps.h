// Terrain, gathered frame by frame into the maps that the camera passes over, and then laid on
// sheets as mosaics. Zeroed, there are none.
#pragma once

#include "stream/frame.h"
#include "tools/packtool/catalogue.h"

typedef struct {
    Buffer cells; // of Slot, in the world's pixels
    KeyMap places;
    bool has_news; // a view that no earlier map or dump had
} Map;

typedef struct {
    Map open[FRAME_MAX_CAMERAS + 1]; // by camera
    Buffer closed;                   // of Map
} Maps;

// The frame's images are in the catalogue, and views from the number `first_new` on are its news.
// False when memory runs out.
bool maps_add_frame(Maps *maps, const Catalogue *catalogue, const Frame *frame, int first_new);
// Adds the mosaics that supply a view which has no place yet. Each piece has its palette by now.
bool maps_lay_out(Maps *maps, Catalogue *catalogue, Error *error);
void maps_free(Maps *maps);
