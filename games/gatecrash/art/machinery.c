// What the foundry's walls are made of.
#include <stddef.h>

#include "art/models.h"

enum { PERIOD = 96 };

static void rivet(Canvas *canvas, float x, float y) {
    slab(canvas, PAINT(STEEL, 1, FLAT), x, y, x + 2, y + 2, 0, 1);
    slab(canvas, PAINT(STEEL, 4, FLAT), x, y, x + 1, y + 1, 0, 1);
}

static void panel(Canvas *canvas, float left, float top, float right, float bottom) {
    slab(canvas, PAINT(STEEL, 2.3f, OUTLINED), left, top, right, bottom, 3, 1);
}

static void grille(Canvas *canvas, float left, float top, float right, int slats) {
    slab(canvas, BLACK, left, top, right, top + 3.0f * (float)slats + 1, 0, 1);
    for (int slat = 0; slat < slats; slat++) {
        float y = top + 1 + 3.0f * (float)slat;
        slab(canvas, PAINT(STEEL, 3, FLAT), left + 1, y, right - 1, y + 1, 0, 1);
        slab(canvas, PAINT(STEEL, 1, FLAT), left + 1, y + 1, right - 1, y + 2, 0, 1);
    }
}

static void furnace(Canvas *canvas, float x, float top, float bottom) {
    rod(canvas, BLACK, x, top, 4.2f, x, bottom, 4.2f);
    rod(canvas, PAINT(FIRE, 3.2f, GLOWING), x, top, 3.2f, x, bottom, 3.2f);
    for (int bar = 0; top + 1 + 4.0f * (float)bar < bottom; bar++) {
        float y = top + 1 + 4.0f * (float)bar;
        slab(canvas, PAINT(RED, 1, FLAT), x - 3, y, x + 3, y + 1, 0, 1);
    }
}

static void hose(Canvas *canvas, float y, float left, int ribs) {
    for (int rib = 0; rib < ribs; rib++) {
        float x = left + 3.0f * (float)rib;
        level_drum(canvas, PAINT(STEEL, 1.3f, FLUSH), y, 3, x + 2, x + 3);
        level_drum(canvas, PAINT(STEEL, 2.7f, FLUSH), y, 4, x, x + 2);
    }
}

static void main_pipe(Canvas *canvas, float x, float radius, float collar) {
    canvas->wraps = false; // its ends must stay out of sight
    upright_drum(canvas, PAINT(STEEL, 2.25f, OUTLINED), x, radius, -8, PERIOD + 8);
    canvas->wraps = true;
    for (int joint = 0; joint < 2; joint++) {
        float y = collar + (float)joint * PERIOD / 2;
        upright_drum(canvas, PAINT(BRONZE, 2.1f, OUTLINED), x, radius + 1, y, y + 6);
        upright_drum(canvas, PAINT(BRONZE, 2.6f, RAISED), x, radius + 1, y, y + 2);
    }
}

static void fan(Canvas *canvas, float x, float y) {
    Pose pose = canvas->pose;
    canvas->pose = (Pose){.x = pose.x + (pose.mirrored ? -x : x), .y = y};
    slab(canvas, PAINT(STEEL, 2.8f, RAISED), -12, -12, 12, 12, 7, 1);
    slab(canvas, BLACK, -9, -9, 9, 9, 5, 1);
    for (int blade = 0; blade < 4; blade++) {
        canvas->pose.angle = (float)blade * TURN / 4;
        PLATE(canvas, PAINT(STEEL, 2.2f, FLUSH), 1, {0, 0}, {-1, -1}, {-1, -8}, {3, -8},
              {5.5f, -5.5f});
    }
    canvas->pose.angle = 0;
    ball(canvas, PAINT(BRONZE, 2.4f, RAISED), 0, 0, 3.2f, 3.2f);
    canvas->pose = pose;
}

// Distances are from the middle of the screen, so the screen's edge is at 160.
static void paint_half(Canvas *canvas) {
    hose(canvas, 42, 0, 54);
    level_drum(canvas, PAINT(TEAL, 2.6f, OUTLINED), 88, 2, 0, 160);
    level_drum(canvas, PAINT(BRONZE, 2, OUTLINED), 93, 2, 0, 160);

    panel(canvas, 113, 1, 143, 35);
    fan(canvas, 128, 18);
    panel(canvas, 113, 49, 143, 83);
    furnace(canvas, 134, 58, 74);
    grille(canvas, 116, 56, 127, 7);

    panel(canvas, 66, 1, 99, 35);
    grille(canvas, 82, 7, 96, 7);
    furnace(canvas, 74, 10, 26);
    panel(canvas, 66, 49, 99, 83);
    fan(canvas, 83, 66);

    panel(canvas, 10, 1, 40, 35);
    grille(canvas, 14, 7, 36, 7);
    panel(canvas, 10, 49, 40, 83);
    furnace(canvas, 18, 58, 74);
    for (int corner = 0; corner < 4; corner++)
        rivet(canvas, corner & 1 ? 138 : 116, corner & 2 ? 30 : 4);

    main_pipe(canvas, 152, 6, 14);
    main_pipe(canvas, 106, 4, 38);
    main_pipe(canvas, 53, 6, 14);
}

Canvas paint_machinery(void) {
    Canvas canvas = canvas_create(SCREEN_WIDTH, PERIOD);
    canvas.wraps = true;
    for (int index = 0; index < SCREEN_WIDTH * PERIOD; index++)
        canvas.pixels[index] = (Pixel){STEEL, 1};
    canvas.pose.x = SCREEN_WIDTH / 2.0f;
    BOTH_SIDES(&canvas) {
        paint_half(&canvas);
    }
    main_pipe(&canvas, 0, 6, 38);
    return canvas;
}

void paint_reactor(Canvas *canvas) {
    slab(canvas, PAINT(STEEL, 3, OUTLINED), -15, -15, 15, 15, 8, 2);
    hoop(canvas, PAINT(BRONZE, 2.8f, OUTLINED), 0, 0, 10, 3.5f);
    ball(canvas, PAINT(TEAL, 3.1f, FLUSH), 0, 0, 7.6f, 7.6f);
}

void paint_turret_socket(Canvas *canvas) {
    slab(canvas, PAINT(STEEL, 3, OUTLINED), -14, -14, 14, 14, 7, 2);
    disc(canvas, BLACK, 0, 0, 9.5f, 1);
    disc(canvas, PAINT(STEEL, 1.3f, SUNKEN), 0, 0, 8.4f, 3);
    ball(canvas, PAINT(FIRE, 2.6f, GLOWING), 0, 0, 3.2f, 3.2f);
}

// The guardian's spawn, which has taken root in the walls near its lair.
void paint_growth(Canvas *canvas) {
    static const Point roots[][4] = {
        {{-4, -8}, {-8, -17}, {-4, -26}, {-7, -35}},   {{4, -8}, {6, -16}, {11, -21}, {10, -29}},
        {{0, -6}, {0, -14}, {2, -21}, {1, -25}},       {{4, 8}, {8, 16}, {4, 25}, {6, 35}},
        {{-5, 6}, {-10, 13}, {-9, 21}, {-13, 27}},     {{0, 6}, {-2, 15}, {-1, 21}, {-3, 27}},
        {{-6, -2}, {-12, -5}, {-14, -11}, {-13, -16}},
    };
    static const struct {
        float x, y, radius;
    } eggs[] = {{3, -11, 3.2f}, {-5, -5, 4.6f}, {5, -2, 4}, {-6, 12, 2.8f}, {0, 6, 5.2f}};

    for (int pass = 0; pass < 2; pass++) {
        for (size_t root = 0; root < sizeof roots / sizeof *roots; root++) {
            for (int joint = 0; joint < 3; joint++) {
                Point from = roots[root][joint], to = roots[root][joint + 1];
                float radius = (pass ? 3.6f : 4.6f) - 0.9f * (float)joint;
                rod(canvas, pass ? PAINT(TEAL, 2, FLUSH) : BLACK, from.x, from.y, radius, to.x,
                    to.y, radius - 0.9f);
            }
        }
    }
    ball(canvas, PAINT(TEAL, 1.9f, FLUSH), 0, 0, 11, 13);
    for (size_t egg = 0; egg < sizeof eggs / sizeof *eggs; egg++)
        ball(canvas, PAINT(TEAL, 2.8f, OUTLINED), eggs[egg].x, eggs[egg].y, eggs[egg].radius,
             eggs[egg].radius);
}

// It grips the rim of a wall that lies to its right.
void paint_clamp(Canvas *canvas) {
    PLATE(canvas, PAINT(STEEL, 3.1f, OUTLINED), 1, {1, -2}, {4, -5}, {13, -5}, {14, -4}, {14, 4},
          {13, 5}, {4, 5}, {1, 2});
    slab(canvas, BLACK, 5, -2, 11, 2, 1, 1);
    slab(canvas, PAINT(TEAL, 3.6f, FLUSH), 6, -1, 10, 1, 0, 1);
}

void paint_gate(Canvas *canvas, float half_width) {
    float reach = half_width + 6;
    slab(canvas, PAINT(STEEL, 1, FLAT), -reach, -12, reach, 12, 0, 1);
    BOTH_SIDES(canvas) {
        slab(canvas, PAINT(BRONZE, 3.2f, FLUSH), 0, -7, reach, 7, 0, 1);
        for (int stripe = 0; 16.0f * (float)stripe < half_width; stripe++) {
            float x = 8 + 16.0f * (float)stripe;
            PLATE(canvas, PAINT(STEEL, 0.9f, FLAT), 1, {x, -6}, {x + 7, -6}, {x + 1, 0}, {x + 7, 6},
                  {x, 6}, {x - 6, 0});
        }
    }
    for (int side = -1; side <= 1; side += 2) {
        float y = 11.0f * (float)side;
        level_drum(canvas, PAINT(STEEL, 3.1f, OUTLINED), y, 3, -reach, reach);
        for (int band = 0; 16.0f * (float)band < half_width * 2; band++) {
            float x = 6 - half_width + 16.0f * (float)band;
            level_drum(canvas, PAINT(STEEL, 3.8f, OUTLINED), y, 3, x, x + 4);
        }
    }
    slab(canvas, PAINT(STEEL, 2.3f, OUTLINED), -16, -15, 16, 15, 6, 1);
}
