// The backdrop: clouds in the first four colours, which repeat every playfield's height.
#include <math.h>

#include "art/models.h"

static float lattice(int column, int row, int salt) {
    uint32_t hash = (uint32_t)column * 0x9E3779B1u + (uint32_t)row * 0x85EBCA77u + (uint32_t)salt;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6Du;
    hash = (hash ^ hash >> 12) * 0x297A2D39u;
    return (float)(hash >> 16) / 32768 - 1;
}

static float blend(float from, float to, float share) {
    return from + (to - from) * share * share * (3 - 2 * share);
}

// From -1 to 1, with `cells` bumps to a period.
static float noise(float x, float y, int cells, int salt) {
    x = (x + FIELD_HEIGHT) * (float)cells / FIELD_HEIGHT;
    y = (y + FIELD_HEIGHT) * (float)cells / FIELD_HEIGHT;
    int column = (int)x, row = (int)y % cells, next = (row + 1) % cells;
    float across = x - floorf(x), down = y - floorf(y);
    return blend(blend(lattice(column, row, salt), lattice(column + 1, row, salt), across),
                 blend(lattice(column, next, salt), lattice(column + 1, next, salt), across), down);
}

static float density(float x, float y) {
    float u = x + 20 * noise(x, y, 4, 11) + 7 * noise(x, y, 10, 12);
    float v = y + 20 * noise(x, y, 4, 13) + 7 * noise(x, y, 10, 14);
    float band = sinf((v + u * 0.55f) * TURN / FIELD_HEIGHT);
    return 0.42f * band + 0.4f * noise(u, v, 4, 21) + 0.25f * noise(u, v, 9, 22) +
           0.12f * noise(u, v, 20, 23);
}

Image paint_nebula(void) {
    Canvas canvas = canvas_create(SCREEN_WIDTH, FIELD_HEIGHT);
    canvas.wraps = true;
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            float here = density((float)x, (float)y);
            float lit = here + 1.2f * (here - density((float)x - 3, (float)y - 3));
            int tone = here < -0.08f ? 0 : lit < 0.3f ? 1 : lit < 0.62f ? 2 : 3;
            *canvas_at(&canvas, x, y) = (Pixel){VIOLET, (float)tone};
        }
    }
    return canvas_finish(&canvas);
}
