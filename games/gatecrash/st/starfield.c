#include "st/draw.h"
#include "st/video.h"

// Stars have colours 4 to 7, so plane 2 is always set and plane 3 never.
static inline void plot(uint8_t *screen, uint16_t x, uint16_t y, uint16_t shade) {
    static const uint8_t bits[8] = {0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01};
    uint8_t *planes = screen + (int16_t)(y * 160 + ((x >> 1) & ~7) + ((x >> 3) & 1));
    uint8_t bit = bits[x & 7];
    if ((planes[0] | planes[2] | planes[4] | planes[6]) & bit)
        return;
    if (shade & 1)
        planes[0] |= bit;
    if (shade & 2)
        planes[2] |= bit;
    planes[4] |= bit;
}

void stars_draw(const Starfield *field) {
    uint8_t *screen = (uint8_t *)draw_buffer;
    const Star *star = field->stars;
    if (field->mode == STARS_FLYING) {
        for (; star < field->stars + STAR_COUNT; star++)
            plot(screen, flying_star_x(star), flying_star_y(star), 3 - (star->depth >> 6));
        return;
    }
    for (uint16_t shade = 0; shade < 3; shade++)
        for (const Star *end = star + STAR_COUNT / 3; star < end; star++)
            plot(screen, star->x, star->y, shade);
}
