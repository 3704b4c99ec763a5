// The ship, its fire and what it collects.
#include <math.h>

#include "art/models.h"

static void paint_wing(Canvas *canvas, float light) {
    rod(canvas, PAINT(STEEL, 3.4f + light, FLUSH), 13, -6, 0.9f, 13, 2, 1.1f);
    PLATE(canvas, PAINT(STEEL, 3.7f + light, RAISED), 1, {2, -8}, {6, -3}, {14, 3}, {14, 10},
          {9, 8}, {2, 9});
    PLATE(canvas, PAINT(RED, 2.2f - light, DECAL), 1, {9, -3}, {12, -3}, {12, 12}, {9, 12});
    rod(canvas, PAINT(BRONZE, 3.1f + light, FLUSH), 13.5f, 1, 1.5f, 13.5f, 10, 1.5f);
}

static void paint_engine(Canvas *canvas) {
    upright_drum(canvas, PAINT(BRONZE, 3, FLUSH), 5, 2, 9, 13);
    rod(canvas, PAINT(STEEL, 3.2f, RAISED), 5.5f, 1.5f, 2.2f, 5, 8, 2.9f);
    slab(canvas, PAINT(STEEL, 1, FLAT), 4, 0, 7, 1, 0, 1);
}

void paint_ship(Canvas *canvas, int frame) {
    float bank = (float)(frame - SHIP_FRAMES / 2);
    float middle = canvas->pose.x;
    BOTH_SIDES(canvas) {
        // The wing that dips is foreshortened more than the one that rises toward the eye.
        float dip = canvas->pose.mirrored ? -bank : bank;
        canvas->pose.squeeze = fabsf(bank) * (dip > 0 ? 0.17f : 0.05f);
        paint_wing(canvas, dip > 0 ? -0.45f * dip : -0.2f * dip);
    }
    canvas->pose.squeeze = fabsf(bank) * 0.05f;
    BOTH_SIDES(canvas) {
        paint_engine(canvas);
    }
    canvas->pose.squeeze = 0;
    canvas->pose.x = middle + bank * 0.5f;
    PLATE(canvas, PAINT(STEEL, 3.9f, RAISED), 3.5f, {-0.8f, -15}, {0.8f, -15}, {2.6f, -10}, {4, -3},
          {3.6f, 4}, {2, 11}, {-2, 11}, {-3.6f, 4}, {-4, -3}, {-2.6f, -10});
    slab(canvas, PAINT(RED, 2.2f, DECAL), -3, -16, 3, -11, 0, 1);
    canvas->pose.x = middle + bank;
    ball(canvas, PAINT(TEAL, 1, FLAT), 0, -3, 3, 5.6f);
    ball(canvas, PAINT(TEAL, 3.5f, FLUSH), 0, -3.2f, 2.2f, 4.6f);
    rod(canvas, PAINT(RED, 3, FLUSH), 0, 6, 0.9f, 0, 12, 0.9f);
}

// A tongue of fire, in nested shells that get hotter.
static void tongue(Canvas *canvas, Material material, float x, float root, float tip,
                   float radius) {
    for (int shell = 0; shell < 3; shell++) {
        float size = 1 - 0.29f * (float)shell;
        rod(canvas, PAINT(material, 3.0f + (float)shell, FLAT), x, root, radius * size, x,
            root + (tip - root) * size * size, 0.6f);
    }
}

void paint_flame(Canvas *canvas, int frame) {
    float tip = 19 + 3.5f * (float)frame;
    BOTH_SIDES(canvas) {
        rod(canvas, PAINT(FIRE, 2, FLAT), 5, 15, 2.6f, 5, tip + 2, 0.7f);
        tongue(canvas, FIRE, 5, 14.5f, tip, 2.1f);
    }
}

void paint_muzzle(Canvas *canvas, int frame) {
    static const float reach[MUZZLE_FRAMES][2] = {{7, 12}, {5, 7}, {3, 3}};
    for (int shell = 0; shell < 3; shell++) {
        float size = 1 - 0.3f * (float)shell;
        float wide = reach[frame][0] * size, tall = reach[frame][1] * size;
        PLATE(canvas, PAINT(TEAL, 3.0f + (float)shell, FLAT), 1, {0, -18 - tall},
              {wide * 0.35f, -19}, {wide, -20}, {wide * 0.4f, -15.5f}, {0, -14},
              {-wide * 0.4f, -15.5f}, {-wide, -20}, {-wide * 0.35f, -19});
    }
}

void paint_bolt(Canvas *canvas, int frame) {
    if (frame > 0) {
        BOTH_SIDES(canvas) {
            tongue(canvas, TEAL, frame == 1 ? 4 : 8, frame == 1 ? -4 : -1, 7, 2.7f);
        }
    }
    if (frame != 1)
        tongue(canvas, TEAL, 0, -4, 8, 3.2f);
}

// A badge whose sign throbs.
static Paint paint_badge(Canvas *canvas, Material material, int frame) {
    slab(canvas, PAINT(STEEL, 4, FLUSH), -7, -7, 7, 7, 4, 2);
    slab(canvas, PAINT(material, frame == 2 ? 3 : 2, FLAT), -5, -5, 5, 5, 2.5f, 1);
    return frame == 0 ? PAINT(material, material == RED ? 3 : 4, FLAT) : PAINT(STEEL, 5, FLAT);
}

void paint_power(Canvas *canvas, int frame) {
    Paint sign = paint_badge(canvas, RED, frame | 2);
    sign = frame & 2 ? sign : PAINT(BRONZE, 4, FLAT);
    PLATE(canvas, sign, 1, {0, -4.4f}, {4.2f, 0}, {1.2f, 0}, {1.2f, 4}, {-1.2f, 4}, {-1.2f, 0},
          {-4.2f, 0});
}

void paint_repair(Canvas *canvas, int frame) {
    Paint sign = paint_badge(canvas, TEAL, frame);
    slab(canvas, sign, -1, -4, 1, 4, 0, 1);
    slab(canvas, sign, -4, -1, 4, 1, 0, 1);
}

void paint_coin(Canvas *canvas, int frame) {
    static const float squeezes[PICKUP_FRAMES] = {0, 0.3f, 0.72f, 0.3f};
    canvas->pose.squeeze = squeezes[frame];
    disc(canvas, PAINT(BRONZE, 2, FLAT), frame == 1 ? 1.5f : frame == 3 ? -1.5f : 0, 0, 6, 1);
    disc(canvas, PAINT(BRONZE, 3.9f, FLUSH), 0, 0, 6, 1.2f);
    if (frame != 2) {
        disc(canvas, PAINT(BRONZE, 3, SUNKEN), 0, 0, 4, 1);
        PLATE(canvas, PAINT(BRONZE, 4.3f, FLUSH), 1, {0, -3}, {2.2f, 0}, {0, 3}, {-2.2f, 0});
    }
}
