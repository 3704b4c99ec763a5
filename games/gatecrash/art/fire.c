// Explosions and enemy shots.
#include <math.h>

#include "art/models.h"

void paint_plasma(Canvas *canvas, int frame) {
    disc(canvas, PAINT(FIRE, 2, FLAT), 0, 0, 3.2f, 1);
    disc(canvas, PAINT(FIRE, frame ? 5 : 3, FLAT), 0, 0, 2.1f, 1);
    disc(canvas, PAINT(FIRE, 5, FLAT), 0, 0, 1, 1);
}

typedef struct Puff {
    float turns, distance, size;
} Puff;

// From the back to the front.
static const Puff puffs[] = {
    {0.69f, 1.35f, 0.50f}, {0.86f, 1.35f, 0.55f}, {0.51f, 1.30f, 0.55f}, {0.02f, 1.35f, 0.45f},
    {0.24f, 1.35f, 0.50f}, {0.39f, 1.40f, 0.40f}, {0.60f, 0.95f, 1.00f}, {0.78f, 0.90f, 0.85f},
    {0.94f, 0.90f, 1.00f}, {0.45f, 0.90f, 0.80f}, {0.10f, 1.05f, 0.80f}, {0.32f, 0.90f, 0.95f},
    {0.18f, 0.55f, 0.80f},
};
enum { PUFF_COUNT = sizeof puffs / sizeof *puffs };

// Each billow has a cool edge on the side away from the blast, and hotter shells toward it.
static void billows(Canvas *canvas, float spread, float radius, int rim_tone, int core_tone) {
    for (const Puff *puff = puffs; puff < puffs + PUFF_COUNT; puff++) {
        float size = radius * puff->size;
        int cooling = puff->distance > 1.2f && rim_tone > 0;
        for (int tone = rim_tone; tone <= core_tone; tone++) {
            float inward = size * (float)(tone - rim_tone) / (float)(core_tone - rim_tone + 1.3f);
            float reach = spread * puff->distance - inward * 0.5f;
            disc(canvas, PAINT(FIRE, (float)(tone - (tone > rim_tone && cooling)), FLAT),
                 cosf(puff->turns * TURN) * reach - inward * 0.3f,
                 sinf(puff->turns * TURN) * reach - inward * 0.3f, size - inward, 1);
        }
    }
}

static void embers(Canvas *canvas, float reach, float length, float tone) {
    for (int ember = 0; ember < 5; ember++) {
        float angle = (0.13f + 0.21f * (float)ember) * TURN, far = reach - (float)(ember & 1) * 2;
        rod(canvas, PAINT(FIRE, tone, FLAT), cosf(angle) * (far - length),
            sinf(angle) * (far - length), 0.6f, cosf(angle) * far, sinf(angle) * far, 1);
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
    static const struct {
        float spread, radius;
        int rim_tone, core_tone;
    } stages[BLAST_FRAMES] = {
        {3, 4, 4, 5},     {5, 5.5f, 3, 5},  {7.5f, 7, 2, 5},     {9, 7, 2, 4},
        {10, 6.2f, 0, 4}, {10.8f, 5, 0, 3}, {11.5f, 3.6f, 0, 2}, {12, 2.3f, 0, 1},
    };
    if (frame < 2)
        starburst(canvas, 13 + 4 * (float)frame, (float)frame * TURN / 16);
    billows(canvas, stages[frame].spread, stages[frame].radius, stages[frame].rim_tone,
            stages[frame].core_tone);
    if (frame < 4) {
        float core = frame < 3 ? 4.5f + (float)frame : 3;
        disc(canvas, PAINT(FIRE, 4, FLAT), -0.5f, -0.5f, core + 1, 1);
        disc(canvas, PAINT(FIRE, 5, FLAT), -0.5f, -0.5f, core - 0.5f, 1);
    }
    if (frame >= 3 && frame < 7)
        embers(canvas, 11 + (float)frame, 8 - (float)frame, frame < 5 ? 4 : 3);
}

void paint_spark(Canvas *canvas, int frame) {
    if (frame < 2) {
        starburst(canvas, 6 + 2 * (float)frame, (float)frame * TURN / 8);
        return;
    }
    embers(canvas, 4 + 1.2f * (float)frame, 6 - 1.5f * (float)frame, frame == 2 ? 4 : 3);
    if (frame == 2)
        disc(canvas, PAINT(FIRE, 2, FLAT), 0, 0, 2.2f, 1);
}
