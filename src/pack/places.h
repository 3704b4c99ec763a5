// Follows where on a pack's painted maps each layer of scenery is. A layer is known by what it
// shows and not by its camera, so a level is found however the player came to it.
#pragma once

#include "pack/map_index.h"
#include "pack/scenery.h"

// Layers that have come to rest cannot be told apart in pictures, so one may show two maps.
enum { PLACES_OF_A_LAYER = 2 };

typedef struct {
    int map;     // 0 for none
    Point shift; // from a quad's home to the map
    int agreed;  // details
    ColourMap colours;
    int rest, details; // scenes until a search that was in vain is made again, and what it saw
} Place;

typedef struct {
    uint64_t shown; // a hash of its quads; 0 if the scene has none
    bool has_changed, is_from_picture;
    bool is_solid; // it hides all that is behind it
    Point camera;  // from the screen to its homes
    Bitmap values; // as it lies on the screen
    Place places[PLACES_OF_A_LAYER];
} SceneryLayer;

// Zeroed, it is ready.
typedef struct {
    SceneryLayer layers[SCENERY_LAYERS];
    Bitmap rest;
} Places;

// For each scene in turn. False when memory runs out.
bool places_follow(Places *places, const MapIndex *index, const Scene *scene);
// Afterwards it is as if zeroed.
void places_free(Places *places);

// The picture's top left pixel, on the place's map.
static inline Point place_corner(const SceneryLayer *layer, const Place *place) {
    return point_add(layer->camera, place->shift);
}
