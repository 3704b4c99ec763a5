// The music, as rows of sixteenth notes.
#pragma once

#include <stdint.h>

enum { BAR_ROWS = 16, BLANKS_PER_ROW = 6, HOLD = -1 };

// Notes are semitones above the C of 32.7 Hz.
typedef struct Bar {
    int8_t root; // of the bass figure
    int8_t lead[BAR_ROWS];
} Bar;

extern const Bar tune[];
extern const int16_t tune_bars;
extern const int8_t bass_figure[BAR_ROWS];   // semitones above the bar's root
extern const char drum_figure[BAR_ROWS + 1]; // kick, snare, hat or nothing
