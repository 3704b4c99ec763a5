#include "machine/st/profile/planar.h"

#include "base/numbers.h"

#include <endian.h>
#include <string.h>

// Widens the range from `*low` to `*high` by an offset that may or may not be taken.
static void reach(int64_t offset, int64_t *low, int64_t *high) {
    *(offset < 0 ? low : high) += offset;
}

bool planar_fits(const PlanarLayout *layout, Box area, size_t memory_size) {
    int first_group = area.left / 16, last_group = (area.right - 1) / 16;
    int64_t low =
        layout->address + area.top * layout->row_stride + first_group * layout->group_stride;
    int64_t high = low;
    reach((area.bottom - 1 - area.top) * layout->row_stride, &low, &high);
    reach((last_group - first_group) * layout->group_stride, &low, &high);
    int64_t size = (int64_t)memory_size;
    if (layout->masked && (low + layout->mask_offset < 0 || high + layout->mask_offset + 2 > size))
        return false;
    reach((layout->planes - 1) * layout->plane_stride, &low, &high);
    return low >= 0 && high + 2 <= size;
}

// Eight indices, the leftmost first in memory.
static uint64_t decode_byte(const PlanarLayout *layout, const uint8_t *byte) {
    uint64_t pixels = 0;
    for (int plane = 0; plane < layout->planes; plane++)
        pixels |= spread_bits(byte[plane * layout->plane_stride]) << plane;
    if (layout->masked) {
        uint8_t mask = byte[layout->mask_offset];
        pixels |= spread_bits(layout->mask_draws ? ~mask : mask) * IMAGE_CLEAR;
    }
    return htole64(pixels);
}

void planar_decode(const PlanarLayout *layout, Box area, const uint8_t *memory, uint8_t *indices) {
    for (int y = area.top; y < area.bottom; y++) {
        int64_t row = layout->address + y * layout->row_stride;
        for (int x = area.left; x < area.right;) {
            uint64_t pixels =
                decode_byte(layout, &memory[row + x / 16 * layout->group_stride + x / 8 % 2]);
            int count = min_int(8 - x % 8, area.right - x);
            if (count == 8)
                memcpy(indices, &pixels, 8);
            else
                memcpy(indices, (const uint8_t *)&pixels + x % 8, count);
            indices += count;
            x += count;
        }
    }
}

void planar_decode_screen(const uint8_t *screen, int lines, uint8_t *indices) {
    const PlanarLayout layout = planar_screen(0);
    uint64_t spread[UINT8_MAX + 1];
    for (int bits = 0; bits <= UINT8_MAX; bits++)
        spread[bits] = htole64(spread_bits((uint8_t)bits));
    for (const uint8_t *group = screen; group < screen + lines * layout.row_stride;
         group += layout.group_stride) {
        for (const uint8_t *byte = group; byte < group + 2; byte++, indices += 8) {
            uint64_t pixels =
                spread[byte[0]] + 2 * spread[byte[2]] + 4 * spread[byte[4]] + 8 * spread[byte[6]];
            memcpy(indices, &pixels, sizeof pixels);
        }
    }
}
