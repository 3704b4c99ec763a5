// The level's map as it stands now, and what is solid in it. Positions are map pixels.
#pragma once

#include <stdbool.h>

#include "logic/assets.h"

typedef struct Terrain {
    const Scenery *scenery;
    uint16_t map[MAP_ROW_LIMIT * MAP_COLUMNS];
} Terrain;

void terrain_load(Terrain *terrain, const Scenery *scenery);

// Exact to the pixel. Beyond the map nothing is solid.
bool terrain_is_solid(const Terrain *terrain, int16_t x, int16_t y);

// Whether any of a gate's cells still stand in `area`.
bool terrain_is_shut(const Terrain *terrain, Box area);

// Takes a gate's cells out of `area`.
void terrain_open(Terrain *terrain, Box area);
