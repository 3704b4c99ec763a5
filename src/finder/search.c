#include "finder/search.h"

#include "base/numbers.h"
#include "base/wide.h"
#include "finder/scoring.h"

enum { MOST_SAMPLES = 256 };

// Steps of the golden ratio within each share keep the samples from lining up with a pattern.
static int pick(int sample, int samples, int count) {
    uint32_t within = (uint32_t)sample * 40503 & 0xffff;
    return samples == count ? sample
                            : (int)((((int64_t)sample << 16) + within) * count / samples >> 16);
}

void peaks_offer(Peaks *peaks, Point shift, int value) {
    if (peaks->count == MOST_PEAKS && value <= peaks->values[MOST_PEAKS - 1])
        return;
    int place = peaks->count < MOST_PEAKS ? peaks->count++ : MOST_PEAKS - 1;
    for (; place > 0 && peaks->values[place - 1] < value; place--) {
        peaks->values[place] = peaks->values[place - 1];
        peaks->shifts[place] = peaks->shifts[place - 1];
    }
    peaks->values[place] = value;
    peaks->shifts[place] = shift;
}

WIDE static void find_best(Scores *scores) {
    int16_t best = 0;
    for (int y = 0; y < SEARCH_SIDE; y++)
        for (int x = 0; x < SEARCH_SIDE; x++)
            best = (int16_t)scores->of[y][x] > best ? (int16_t)scores->of[y][x] : best;
    scores->best = best;
}

int search_blocks(Scores *scores, Grid grid, const Tone *from, const Tone *to, const int *list,
                  int count, int most) {
    int samples = min_int(count, min_int(most, MOST_SAMPLES)), places[MOST_SAMPLES];
    for (int i = 0; i < samples; i++)
        places[i] = list[pick(i, samples, count)];
    const Scoring *scoring = OF_WIDEST_VECTOR(scoring, WIDEST_VECTOR);
    for (int y = 0; y < SEARCH_SIDE; y++)
        scoring->blocks(scores->of[y], from, to + grid_at(grid, -SEARCH_REACH, y - SEARCH_REACH),
                        grid.stride, places, samples);
    find_best(scores);
    return samples;
}

int search_dots(Scores *scores, Grid grid, const Tone *target, const Dot *dots, int count, int most,
                int top, int bottom) {
    int samples = min_int(count, min_int(most, MOST_SAMPLES)), places[MOST_SAMPLES];
    Tone tones[MOST_SAMPLES];
    for (int i = 0; i < samples; i++) {
        const Dot *dot = &dots[pick(i, samples, count)];
        places[i] = grid_at(grid, dot->x - SEARCH_REACH, dot->y - SEARCH_REACH);
        tones[i] = dot->tone;
    }
    const Scoring *scoring = OF_WIDEST_VECTOR(scoring, WIDEST_VECTOR);
    for (int y = -SEARCH_REACH; y < SEARCH_REACH; y++, target += grid.stride)
        scoring->dots(scores->of[y + SEARCH_REACH], tones, target, places,
                      y >= top && y <= bottom ? samples : 0);
    find_best(scores);
    return samples;
}
