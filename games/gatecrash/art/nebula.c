// What lies far away: the backdrop's clouds, and the planet on the title screen.
#include <math.h>

#include "art/models.h"

// From 0 to 1.
static float scatter(int column, int row, int salt) {
    uint32_t hash =
        (uint32_t)column * 0x9E3779B1u + (uint32_t)row * 0x85EBCA77u + (uint32_t)salt * 0x27D4EB2Fu;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6Du;
    hash = (hash ^ hash >> 12) * 0x297A2D39u;
    return (float)(hash >> 16) / 65536;
}

static float blend(float from, float to, float share) {
    return from + (to - from) * share * share * (3 - 2 * share);
}

// From -1 to 1, with `cells` bumps to the height of the playfield, after which it repeats.
static float noise(float x, float y, int cells, int salt) {
    x = (x + FIELD_HEIGHT) * (float)cells / FIELD_HEIGHT;
    y = (y + FIELD_HEIGHT) * (float)cells / FIELD_HEIGHT;
    int column = (int)x, row = (int)y % cells, next = (row + 1) % cells;
    float across = x - floorf(x), down = y - floorf(y);
    float upper = blend(scatter(column, row, salt), scatter(column + 1, row, salt), across);
    float lower = blend(scatter(column, next, salt), scatter(column + 1, next, salt), across);
    return 2 * blend(upper, lower, down) - 1;
}

// A bed of domes from 0 to 1 high, which repeats likewise.
static float billows(float x, float y, int cells, int salt) {
    x = (x + FIELD_HEIGHT) * (float)cells / FIELD_HEIGHT;
    y = (y + FIELD_HEIGHT) * (float)cells / FIELD_HEIGHT;
    float height = 0;
    for (int row = (int)y - 1; row <= (int)y + 1; row++) {
        for (int column = (int)x - 1; column <= (int)x + 1; column++) {
            float dx = (float)column + scatter(column, row % cells, salt) - x;
            float dy = (float)row + scatter(column, row % cells, salt + 1) - y;
            height = fmaxf(height, 1 - dx * dx - dy * dy);
        }
    }
    return height;
}

static float cloud(float x, float y) {
    float band = sinf((y + x * 0.5f + 26 * noise(x, y, 3, 11)) * TURN / FIELD_HEIGHT);
    return 0.42f * band + 0.2f * noise(x, y, 4, 21) + 0.5f * billows(x, y, 6, 31) +
           0.2f * billows(x, y, 13, 41) - 0.48f;
}

static void asteroid(Canvas *canvas, float x, float y, float radius) {
    Point rim[9];
    for (int corner = 0; corner < 9; corner++) {
        float reach = radius * (0.8f + 0.3f * scatter(corner, (int)x, (int)y));
        float angle = (float)corner * TURN / 9;
        rim[corner] = (Point){x + reach * cosf(angle), y + reach * sinf(angle)};
    }
    polygon(canvas, PAINT(SPACE, 2, OUTLINED), radius * 0.8f, rim, 9);
    if (radius < 6)
        return;
    ball(canvas, PAINT(SPACE, 1.7f, SUNKEN), x - radius / 4, y - radius / 5, radius / 3.5f,
         radius / 3.5f);
    ball(canvas, PAINT(SPACE, 1.5f, SUNKEN), x + radius / 3, y + radius / 5, radius / 5,
         radius / 5);
}

Image paint_nebula(void) {
    Canvas canvas = canvas_create(SCREEN_WIDTH, FIELD_HEIGHT);
    canvas.wraps = true;
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            float here = cloud((float)x, (float)y);
            float facing = cloud((float)x + 1.5f, (float)y + 2) - here;
            float lit = 0.8f * here + 3.6f * facing;
            int tone = here < -0.06f ? 0 : lit < 0.2f || here < 0.04f ? 1 : lit < 0.52f ? 2 : 3;
            *canvas_at(&canvas, x, y) = (Pixel){SPACE, (float)tone};
        }
    }
    asteroid(&canvas, 118, 96, 11);
    asteroid(&canvas, 137, 82, 4.5f);
    asteroid(&canvas, 214, 38, 7);
    asteroid(&canvas, 97, 112, 3.5f);
    return canvas_finish(&canvas);
}

// Only its rim shows, so the origin is at the top of that.
void paint_planet(Canvas *canvas, int frame) {
    enum { RADIUS = 330, SHOWN = 44 };
    (void)frame;
    for (int y = 0; y < SHOWN; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            float across = (float)x + 0.5f - SCREEN_WIDTH / 2.0f;
            float depth = RADIUS - hypotf(across, RADIUS - (float)y);
            if (depth < 0)
                continue;
            // The ground is foreshortened toward the horizon, and night falls to the right.
            float inland = sqrtf(depth) * 26;
            float weather = billows((float)x, inland, 7, 5) + 0.5f * noise((float)x, inland, 14, 7);
            float day = 4.6f - depth / 13 - (across + 60) / 150 + (weather - 0.8f) * 1.5f;
            Pixel pixel = {day > 2.5f ? STEEL : VIOLET, day > 2.5f ? day - 1 : day + 0.9f};
            pixel.tone = fmaxf(pixel.tone, 1);
            // The air is three nested crescents, which thin away from the sun.
            float glare = 1 - powf((across + 45) / 175, 2), air = fabsf(depth - 5);
            if (depth < 5)
                pixel = (Pixel){TEAL, air < 9 * glare - 6.5f ? 4 : air < 4 * glare ? 3 : 2};
            *canvas_at(canvas, x, (int)canvas->pose.y + y) = pixel;
        }
    }
}
