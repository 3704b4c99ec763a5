#include "record/quad_words.h"

#include "record/bytes.h"
#include "stream/frame.h"

#include <math.h>
#include <stdlib.h>

enum {
    WORD_ID = 2,
    WORD_PAIRS = 4,
    PAIRS = 7,
    WORD_CLIP = WORD_PAIRS + 2 * PAIRS,
    WORD_KIND = WORD_CLIP + 4,
    WORD_COLOUR,
    WORD_TINT,
    WORD_SPARE,
};

#define PAIRS_OF(quad)                                                                             \
    {                                                                                              \
        &(quad)->anchor, &(quad)->origin, &(quad)->size, &(quad)->source, &(quad)->wrap,           \
            &(quad)->phase, &(quad)->parallax                                                      \
    }
#define SIDES_OF(box)                                                                              \
    { &(box).left, &(box).top, &(box).right, &(box).bottom }

void quad_to_words(const Quad *quad, uint32_t words[QUAD_WORDS]) {
    const Vec2 *pairs[PAIRS] = PAIRS_OF(quad);
    const int *sides[4] = SIDES_OF(quad->clip);
    words[WORD_ID] = (uint32_t)quad->id;
    words[WORD_ID + 1] = (uint32_t)(quad->id >> 32);
    for (int i = 0; i < PAIRS; i++) {
        words[WORD_PAIRS + 2 * i] = bits_of_float(pairs[i]->x);
        words[WORD_PAIRS + 2 * i + 1] = bits_of_float(pairs[i]->y);
    }
    for (int i = 0; i < 4; i++)
        words[WORD_CLIP + i] = (uint32_t)*sides[i];
    words[WORD_KIND] = quad->motion | quad->camera << 8 | (uint32_t)quad->flags << 16;
    words[WORD_COLOUR] = quad->palette | quad->ink << 16 | (uint32_t)quad->alpha_test << 24;
    words[WORD_TINT] = (quad->tint & 0xffffff) | (uint32_t)quad->alpha << 24;
    words[WORD_SPARE] = 0;
}

bool quad_from_words(const uint32_t words[QUAD_WORDS], Quad *quad) {
    *quad = (Quad){.id = words[WORD_ID] | (uint64_t)words[WORD_ID + 1] << 32,
                   .motion = (uint8_t)words[WORD_KIND],
                   .camera = (uint8_t)(words[WORD_KIND] >> 8),
                   .flags = (uint16_t)(words[WORD_KIND] >> 16),
                   .palette = (uint16_t)words[WORD_COLOUR],
                   .ink = (uint8_t)(words[WORD_COLOUR] >> 16),
                   .alpha_test = (uint8_t)(words[WORD_COLOUR] >> 24),
                   .tint = words[WORD_TINT] & 0xffffff,
                   .alpha = (uint8_t)(words[WORD_TINT] >> 24)};
    Vec2 *pairs[PAIRS] = PAIRS_OF(quad);
    int *sides[4] = SIDES_OF(quad->clip);
    bool sound = quad->motion < CLASS_COUNT && quad->camera <= FRAME_MAX_CAMERAS;
    for (int i = 0; i < PAIRS; i++) {
        *pairs[i] = (Vec2){float_of_bits(words[WORD_PAIRS + 2 * i]),
                           float_of_bits(words[WORD_PAIRS + 2 * i + 1])};
        sound &= fabsf(pairs[i]->x) <= QUAD_MAX_REACH && fabsf(pairs[i]->y) <= QUAD_MAX_REACH;
    }
    for (int i = 0; i < 4; i++) {
        *sides[i] = (int32_t)words[WORD_CLIP + i];
        sound &= llabs(*sides[i]) <= QUAD_MAX_REACH;
    }
    return sound && quad->size.x >= 0 && quad->size.y >= 0;
}
