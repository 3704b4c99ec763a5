#include "machine/gameboy/resampler.h"

#include "base/numbers.h"
#include "stream/source.h"

enum { CUTOFF = 17000, WHOLE = 1 << 14 };

// A sinc under a Hann window.
void resampler_init(Resampler *resampler) {
    *resampler = (Resampler){0};
    const double band = 2.0 * CUTOFF / CHIP_RATE;
    for (int phase = 0; phase < RESAMPLER_PHASES; phase++) {
        for (int tap = 0; tap < RESAMPLER_TAPS; tap++) {
            double from_middle = tap - RESAMPLER_TAPS / 2.0 + (phase + 0.5) / RESAMPLER_PHASES;
            double window = 0.5 + 0.5 * cos(2 * M_PI * from_middle / RESAMPLER_TAPS);
            double sinc = sin(M_PI * band * from_middle) / (M_PI * from_middle);
            resampler->weights[phase][tap] = (int16_t)lround(WHOLE * window * sinc);
        }
    }
}

static int16_t filter(const int16_t *samples, const int16_t *weights) {
    int sum = 0;
    for (int tap = 0; tap < RESAMPLER_TAPS; tap++)
        sum += samples[tap] * weights[tap];
    return (int16_t)clamp_int(sum / WHOLE, INT16_MIN, INT16_MAX);
}

void resampler_add(Resampler *resampler, int16_t left, int16_t right) {
    ResamplerState *state = &resampler->state;
    uint32_t at = state->oldest;
    state->recent[0][at] = state->recent[0][at + RESAMPLER_TAPS] = left;
    state->recent[1][at] = state->recent[1][at + RESAMPLER_TAPS] = right;
    state->oldest = (at + 1) % RESAMPLER_TAPS;
    state->phase += SOUND_RATE;
    if (state->phase < CHIP_RATE)
        return;
    state->phase -= CHIP_RATE;
    if (resampler->pair_count == RESAMPLER_MOST_PAIRS)
        return;
    const int16_t *weights = resampler->weights[state->phase * RESAMPLER_PHASES / SOUND_RATE];
    int16_t *pair = resampler->pairs[resampler->pair_count++];
    for (int side = 0; side < 2; side++)
        pair[side] = filter(state->recent[side] + state->oldest, weights);
}
