// A strip's tiles as terrain quads, each with its neighbours in the map as context.
#pragma once

#include "machine/gameboy/strips.h"
#include "stream/command.h"

typedef enum {
    TILES_WHOLE,
    TILES_FRONT,    // colours 1 to 3 alone, to lie over the sprites that are behind them
    TILES_PRIORITY, // the same of those tiles that hide every sprite
} TileKind;

// Adds those that meet any of the boxes, or soon may.
void tiles_add(CommandList *commands, const Raster *raster, const Strip *strip, TileKind kind,
               const Box *boxes, int box_count);
