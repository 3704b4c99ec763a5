// What an entry's conditions are held against.
#pragma once

#include "pack/places.h"
#include "pack/when.h"

// Each pack numbers its own maps.
enum { PACK_SET_MOST = 8 };

static inline int map_in_set(int map, int layer) {
    return map * PACK_SET_MOST + layer;
}

enum { MOST_NEIGHBOURS = 512 };

// An image that a condition names, where it is on the screen.
typedef struct {
    uint64_t key;
    Box box;
} Neighbour;

typedef struct {
    const char *conditions; // the scene's
    // Without the rest, no condition on a place or on what is near holds.
    const Places *places;
    const Buffer *neighbours;
    Box box; // the thing's, on the screen
} Occasion;

// `layer` is the number of the pack in its set. `when` may be NULL.
bool occasion_fits(const Occasion *occasion, const When *when, int layer);
