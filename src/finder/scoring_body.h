// For a file that has defined VECTOR_BYTES and SCORING.
#pragma once

#include "finder/scoring.h"

#include <string.h>

typedef int16_t Vector __attribute__((vector_size(VECTOR_BYTES)));

enum { WIDTH = VECTOR_BYTES / sizeof(Tone), VECTORS = SEARCH_SIDE / WIDTH };

static inline Vector load(const Tone *from) {
    Vector tones;
    memcpy(&tones, from, sizeof tones);
    return tones;
}

static void score_blocks(uint16_t *scores, const Tone *from, const Tone *to, int stride,
                         const int *places, int count) {
    Vector sums[VECTORS] = {0};
    for (int i = 0; i < count; i++) {
        const int16_t *block = (const int16_t *)from + places[i];
        const Tone *row = to + places[i];
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++, row += WIDTH)
            sums[v] -= (load(row) == block[0]) & (load(row + 1) == block[1]) &
                       (load(row + stride) == block[stride]) &
                       (load(row + stride + 1) == block[stride + 1]);
    }
    memcpy(scores, sums, sizeof sums);
}

static void score_dots(uint16_t *scores, const Tone *tones, const Tone *to, const int *places,
                       int count) {
    Vector sums[VECTORS] = {0};
    for (int i = 0; i < count; i++) {
        const Tone *row = to + places[i];
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++, row += WIDTH)
            sums[v] -= ((load(row) & (int16_t)TONE_BITS) == (int16_t)tones[i]) + (load(row) >> 15);
    }
    memcpy(scores, sums, sizeof sums);
}

const Scoring SCORING = {score_blocks, score_dots};
