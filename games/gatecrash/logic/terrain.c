#include "logic/terrain.h"

enum { TILE_UNIT_WORDS = 8, MASKED_ROW_WORDS = 6 };

static int16_t cell_at(int16_t x, int16_t y) {
    return (int16_t)(y >> 4) * MAP_COLUMNS + (x >> 4);
}

void terrain_load(Terrain *terrain, const Scenery *scenery) {
    terrain->scenery = scenery;
    for (int cell = 0; cell < scenery->rows * MAP_COLUMNS; cell++)
        terrain->map[cell] = scenery->map[cell];
}

bool terrain_is_solid(const Terrain *terrain, int16_t x, int16_t y) {
    if ((uint16_t)x >= SCREEN_WIDTH || y < 0 || y >> 4 >= terrain->scenery->rows)
        return false;
    uint16_t word = terrain->map[cell_at(x, y)];
    if (!(word & TILE_MASKED))
        return word != 0;
    const uint16_t *tile = terrain->scenery->tiles + (word & ~TILE_MASKED) * TILE_UNIT_WORDS;
    return !(tile[(y & 15) * MASKED_ROW_WORDS] & (0x8000 >> (x & 15)));
}

bool terrain_is_shut(const Terrain *terrain, Box area) {
    for (int16_t y = area.top; y < area.bottom; y += CELL)
        for (int16_t x = area.left; x < area.right; x += CELL)
            if (terrain->map[cell_at(x, y)] != terrain->scenery->open_map[cell_at(x, y)])
                return true;
    return false;
}

void terrain_open(Terrain *terrain, Box area) {
    for (int16_t y = area.top; y < area.bottom; y += CELL)
        for (int16_t x = area.left; x < area.right; x += CELL)
            terrain->map[cell_at(x, y)] = terrain->scenery->open_map[cell_at(x, y)];
}
