#include "gatecrash/spectrum.h"

#include "stream/source.h"

#include <math.h>

// A biquad band-pass, an octave wide.
static void add_octave(Spectrum *spectrum, int octave, const int16_t *pairs, int count) {
    double angle = 2 * M_PI * (LOWEST_OCTAVE_HERTZ << octave) / SOUND_RATE;
    double width = sin(angle) / (2 * M_SQRT2), gain = 1 / (1 + width), swing = 2 * cos(angle);
    double last = spectrum->memories[octave][0], before = spectrum->memories[octave][1], energy = 0;
    for (int sample = 0; sample < count; sample++) {
        double now = pairs[2 * sample] + gain * (swing * last - (1 - width) * before);
        double passed = gain * width * (now - before);
        energy += passed * passed;
        before = last;
        last = now;
    }
    spectrum->memories[octave][0] = last;
    spectrum->memories[octave][1] = before;
    spectrum->energies[octave] += energy;
}

void spectrum_add(Spectrum *spectrum, const int16_t *pairs, int count) {
    for (int octave = 0; octave < OCTAVE_COUNT; octave++)
        add_octave(spectrum, octave, pairs, count);
    for (int sample = 0; sample < count; sample++)
        spectrum->energies[OCTAVE_COUNT] += pairs[2 * sample] * pairs[2 * sample];
    spectrum->samples += count;
}

double spectrum_decibels(const Spectrum *spectrum, int octave) {
    return 10 * log10((spectrum->energies[octave] + 1) / spectrum->samples / INT16_MAX / INT16_MAX);
}
