// Follows where on a pack's painted maps each layer of scenery is. A layer is known by what it
// shows and not by its camera, so a level is found however the player came to it.
#pragma once

#include "pack/map_index.h"
#include "stream/scene.h"

enum { NO_SCENERY = -1, SCENERY_LAYERS = QUAD_MAX_CAMERA + 2 };

// Terrain has a layer for each camera, and the residual one of its own. NO_SCENERY for other quads.
int scenery_layer(const Quad *quad);

// Zeroed, it is ready.
typedef struct {
    struct {
        uint64_t shown; // a hash of its quads
        int map;        // 0 for none
        Point shift;    // from a quad's home to the map
    } layers[SCENERY_LAYERS];
    Bitmap values;
} Places;

// For each scene in turn. False when memory runs out.
bool places_follow(Places *places, const MapIndex *index, const Scene *scene);
// Afterwards it is as if zeroed.
void places_free(Places *places);
