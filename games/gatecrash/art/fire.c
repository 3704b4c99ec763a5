// Explosions and enemy shots.
#include <math.h>

#include "art/models.h"

void paint_plasma(Canvas *canvas, int frame) {
    disc(canvas, PAINT(FIRE, frame ? 3 : 2, FLAT), 0, 0, 3.2f, 1);
    disc(canvas, PAINT(FIRE, 4, FLAT), 0, 0, 2.1f, 1);
    disc(canvas, PAINT(FIRE, 5, FLAT), 0, 0, frame ? 1.7f : 1, 1);
}

typedef struct Puff {
    float turns, distance, size;
} Puff;

static const Puff puffs[] = {{0.60f, 0.95f, 1.00f}, {0.78f, 1.05f, 0.80f}, {0.93f, 0.90f, 1.05f},
                             {0.44f, 1.05f, 0.75f}, {0.08f, 1.10f, 0.70f}, {0.32f, 0.90f, 1.00f},
                             {0.19f, 1.00f, 0.85f}};
enum { PUFF_COUNT = sizeof puffs / sizeof *puffs };

static Point puff_centre(const Puff *puff, float spread) {
    return (Point){cosf(puff->turns * TURN) * puff->distance * spread,
                   sinf(puff->turns * TURN) * puff->distance * spread};
}

// A ring of billows. Each cooler shell lies round a hotter one that leans toward the middle.
static void billows(Canvas *canvas, float spread, float radius, int rim_tone, int core_tone) {
    for (int tone = rim_tone; tone <= core_tone; tone++) {
        float inward = (float)(tone - rim_tone) / (float)(core_tone - rim_tone + 1);
        for (const Puff *puff = puffs; puff < puffs + PUFF_COUNT; puff++) {
            Point centre = puff_centre(puff, spread - inward * radius * 0.22f);
            float lift = inward * radius * 0.22f;
            disc(canvas, PAINT(FIRE, (float)tone, FLAT), centre.x - lift, centre.y - lift,
                 radius * puff->size * (1 - inward * 0.95f), 1);
        }
    }
}

static void starburst(Canvas *canvas, float radius, float angle) {
    for (int shell = 0; shell < 3; shell++) {
        Point points[16];
        for (int index = 0; index < 16; index++) {
            float reach = index & 1 ? 0.42f : index & 2 ? 0.75f : 1;
            reach *= radius * (1 - 0.25f * (float)shell);
            float turn = angle + (float)index * TURN / 16;
            points[index] = (Point){cosf(turn) * reach, sinf(turn) * reach};
        }
        polygon(canvas, PAINT(FIRE, 3.0f + (float)shell, FLAT), 1, points, 16);
    }
}

void paint_blast(Canvas *canvas, int frame) {
    // Frame 0 is skipped when the blast's slot is updated later in the step that made it.
    static const struct {
        float spread, radius, core, hollow;
        int rim_tone, core_tone;
    } stages[BLAST_FRAMES] = {
        {0, 0, 0, 0, 0, 0},         {5, 6, 7, 0, 3, 5},      {7.5f, 7, 8, 0, 2, 5},
        {9, 6.8f, 5, 0, 2, 4},      {10, 6, 0, 4.5f, 1, 4},  {11, 5, 0, 8, 0, 3},
        {12, 3.8f, 0, 10.5f, 0, 2}, {13, 2.3f, 0, 12, 0, 1},
    };
    if (frame == 0) {
        starburst(canvas, 13, 0);
        return;
    }
    billows(canvas, stages[frame].spread, stages[frame].radius, stages[frame].rim_tone,
            stages[frame].core_tone);
    if (stages[frame].core > 0) {
        disc(canvas, PAINT(FIRE, 4, FLAT), 0, 0, stages[frame].core, 1);
        disc(canvas, PAINT(FIRE, frame < 3 ? 5 : 3, FLAT), 0, 0, stages[frame].core - 1.7f, 1);
    }
    if (stages[frame].hollow > 0)
        disc(canvas, ERASER, 0.5f, 0.5f, stages[frame].hollow, 1);
}

void paint_spark(Canvas *canvas, int frame) {
    if (frame < 2) {
        starburst(canvas, 6 + 2 * (float)frame, (float)frame * TURN / 8);
        return;
    }
    billows(canvas, 2.0f + (float)frame, frame == 2 ? 2.6f : 1.5f, 2, frame == 2 ? 4 : 3);
}
