// The mean power of a sound's left side, in octaves and in all.
#pragma once

#include <stdint.h>

enum { OCTAVE_COUNT = 8, LOWEST_OCTAVE_HERTZ = 88 }; // at its middle

// It starts as zeros.
typedef struct {
    double memories[OCTAVE_COUNT][2];
    double energies[OCTAVE_COUNT + 1]; // the last is unfiltered
    long samples;
} Spectrum;

void spectrum_add(Spectrum *spectrum, const int16_t *pairs, int count);
// Below full scale. An `octave` of OCTAVE_COUNT is the whole sound.
double spectrum_decibels(const Spectrum *spectrum, int octave);
