// The inner loops of a search. Each scores the SEARCH_SIDE shifts of one line, of which the first
// finds a sample's place in `to`. Every width of vector gives the same scores.
#pragma once

#include "finder/search.h"

typedef struct {
    void (*blocks)(uint16_t *scores, const Tone *from, const Tone *to, int stride,
                   const int *places, int count);
    void (*dots)(uint16_t *scores, const Tone *tones, const Tone *to, const int *places, int count);
} Scoring;

extern const Scoring scoring_of_16_bytes, scoring_of_32_bytes, scoring_of_64_bytes;
