// From the sound chip's rate to SOUND_RATE. mGBA has a resampler too, but its state is hidden, and
// a snapshot must hold it.
#pragma once

#include <stdint.h>

enum {
    CHIP_RATE = 131072,
    RESAMPLER_TAPS = 32,
    RESAMPLER_PHASES = 64,
    RESAMPLER_MOST_PAIRS = 4096,
};

// Plain data. Zeroed, it stands in silence.
typedef struct {
    int16_t recent[2][2 * RESAMPLER_TAPS]; // each sample twice, so that any run of them is whole
    uint32_t oldest, phase;
} ResamplerState;

typedef struct {
    ResamplerState state;
    int16_t weights[RESAMPLER_PHASES][RESAMPLER_TAPS];
    int16_t pairs[RESAMPLER_MOST_PAIRS][2];
    int pair_count; // whoever takes the pairs clears it
} Resampler;

void resampler_init(Resampler *resampler);
void resampler_add(Resampler *resampler, int16_t left, int16_t right);
