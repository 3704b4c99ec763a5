// Tries every shift within reach at once, on a few samples.
#pragma once

#include "finder/analysis.h"

enum { SEARCH_REACH = 32, SEARCH_SIDE = 2 * SEARCH_REACH };

// For each shift from -SEARCH_REACH to below SEARCH_REACH, by its y and then its x.
typedef struct {
    uint16_t of[SEARCH_SIDE][SEARCH_SIDE];
    int best;
} Scores;

enum { MOST_PEAKS = 6 };

// The shifts of the highest values so far, in order. Zeroed, it has none.
typedef struct {
    Point shifts[MOST_PEAKS];
    int values[MOST_PEAKS], count;
} Peaks;

void peaks_offer(Peaks *peaks, Point shift, int value);

// Counts the samples whose block of 2 by 2 tones is found in `to`. There are at most `most`, taken
// evenly from the list of `at`. Returns how many that was.
int search_blocks(Scores *scores, Grid grid, const Tone *from, const Tone *to, const int *list,
                  int count, int most);
// A dot scores once on its own tone, and once on a tone that has its last bit set. Only the shifts
// with a y from `top` to `bottom` are tried.
int search_dots(Scores *scores, Grid grid, const Tone *target, const Dot *dots, int count, int most,
                int top, int bottom);
