#include "machine/gameboy/raster.h"

#include "base/numbers.h"

#include <endian.h>
#include <string.h>

enum { MAP_SIDE = 32, BANK_SIZE = 0x2000, TILE_SIZE = 16, SIGNED_TILES_AT = 0x1000 };

TileRow tile_row_fetch(const uint8_t *video_ram, TileSource source, int column, int y) {
    if (!source.map)
        return (TileRow){0};
    int cell = source.map + (tile_of(y) & (MAP_SIDE - 1)) * MAP_SIDE + (column & (MAP_SIDE - 1));
    uint8_t attributes = source.has_attributes ? video_ram[BANK_SIZE + cell] : 0;
    int at = source.signed_tiles ? SIGNED_TILES_AT + (int8_t)video_ram[cell] * TILE_SIZE
                                 : video_ram[cell] * TILE_SIZE;
    at += attributes & ATTRIBUTE_BANK ? BANK_SIZE : 0;
    at += 2 * ((attributes & ATTRIBUTE_FLIP_Y ? ~y : y) & (TILE - 1));
    return (TileRow){video_ram[at], video_ram[at + 1],
                     source.has_priority ? attributes : attributes & ~ATTRIBUTE_PRIORITY};
}

static const uint64_t each_byte = 0x0101010101010101;

void tile_row_decode(TileRow row, uint8_t base, uint8_t pixels[TILE]) {
    uint64_t all = spread_bits(row.low) | spread_bits(row.high) << 1 | base * each_byte;
    all = row.attributes & ATTRIBUTE_FLIP_X ? htobe64(all) : htole64(all);
    memcpy(pixels, &all, TILE);
}
