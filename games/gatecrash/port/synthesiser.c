#include "port/synthesiser.h"

#include <math.h>
#include <string.h>

enum { TICK_RATE = 250000, BLANK_TICKS = TICK_RATE / GATECRASH_BLANK_RATE }; // 2 MHz over 8
enum { ALL_CHANNELS = (1 << YM_CHANNELS) - 1, LOUDEST = 15 };

static const double pi = 3.14159265358979323846;
static const double highest_hertz = 18000;
static const float leak = 0.998f;       // takes out what is below 14 Hz, as the ST's capacitor does
static const float volume_step = 0.68f; // 3.3 dB
// In samples: the output with no resistance in the chip, and with one channel at its loudest.
static const float supply = 60000, loudest_channel = 17000;

// A sinc in a Blackman window.
static double edge_slope(double samples) {
    double angle = 2 * pi * highest_hertz / GATECRASH_SOUND_RATE * samples;
    double turn = 2 * pi * samples / EDGE_SAMPLES;
    return (angle == 0 ? 1 : sin(angle) / angle) * (0.42 + 0.5 * cos(turn) + 0.08 * cos(2 * turn));
}

void synthesiser_start(Synthesiser *synthesiser) {
    *synthesiser = (Synthesiser){.noise = 1};
    for (int phase = 0; phase < EDGE_PHASES; phase++) {
        float *edge = synthesiser->edges[phase], sum = 0;
        double middle = EDGE_SAMPLES / 2.0 - 1 + (double)phase / EDGE_PHASES;
        for (int sample = 0; sample < EDGE_SAMPLES; sample++)
            sum += edge[sample] = edge_slope(sample - middle);
        for (int sample = 0; sample < EDGE_SAMPLES; sample++)
            edge[sample] /= sum;
    }
}

// The output for each set of channels that are high. The channels feed
// one resistor, so together they give less than their sum.
static void find_levels(const uint8_t *volumes, float levels[ALL_CHANNELS + 1]) {
    float conductances[ALL_CHANNELS + 1] = {0};
    for (int channel = 0; channel < YM_CHANNELS; channel++) {
        int volume = volumes[channel] & LOUDEST;
        float alone = volume ? loudest_channel * powf(volume_step, LOUDEST - volume) : 0;
        for (int high = 0; high <= ALL_CHANNELS; high++)
            conductances[high] += high >> channel & 1 ? alone / (supply - alone) : 0;
    }
    for (int high = 0; high <= ALL_CHANNELS; high++)
        levels[high] = supply * conductances[high] / (1 + conductances[high]);
}

// Returns the channels that are high after one more tick.
static unsigned run_tick(Synthesiser *synthesiser, const uint8_t *registers) {
    for (int channel = 0; channel < YM_CHANNELS; channel++) {
        const uint8_t *period = registers + YM_PERIOD + 2 * channel;
        if (++synthesiser->tone_ages[channel] >= ((period[1] & 0x0F) << 8 | period[0])) {
            synthesiser->tone_ages[channel] = 0;
            synthesiser->tones ^= 1u << channel;
        }
    }
    // A shift register of 17 bits, at half the tones' rate.
    if (++synthesiser->noise_age >= 2 * (registers[YM_NOISE] & 0x1F)) {
        uint32_t noise = synthesiser->noise;
        synthesiser->noise_age = 0;
        synthesiser->noise = noise >> 1 | ((noise ^ noise >> 3) & 1) << 16;
    }
    unsigned silenced = registers[YM_MIXER], noises = synthesiser->noise & 1 ? ALL_CHANNELS : 0;
    return (synthesiser->tones | silenced) & (noises | silenced >> YM_CHANNELS) & ALL_CHANNELS;
}

static void add_edge(Synthesiser *synthesiser, int tick, float level) {
    int place = tick * (GATECRASH_SOUND_PAIRS * EDGE_PHASES) / BLANK_TICKS;
    const float *edge = synthesiser->edges[place % EDGE_PHASES];
    float *changes = synthesiser->changes + place / EDGE_PHASES, rise = level - synthesiser->level;
    for (int sample = 0; sample < EDGE_SAMPLES; sample++)
        changes[sample] += rise * edge[sample];
    synthesiser->level = level;
}

void synthesiser_play(Synthesiser *synthesiser, const uint8_t registers[YM_REGISTER_COUNT],
                      int16_t *pairs) {
    float levels[ALL_CHANNELS + 1], *changes = synthesiser->changes;
    find_levels(registers + YM_VOLUME, levels);
    for (int tick = 0; tick < BLANK_TICKS; tick++) {
        float level = levels[run_tick(synthesiser, registers)];
        if (level != synthesiser->level)
            add_edge(synthesiser, tick, level);
    }
    for (int sample = 0; sample < GATECRASH_SOUND_PAIRS; sample++) {
        synthesiser->output = synthesiser->output * leak + changes[sample];
        pairs[2 * sample] = pairs[2 * sample + 1] =
            (int16_t)fmaxf(fminf(synthesiser->output, INT16_MAX), INT16_MIN);
    }
    memcpy(changes, changes + GATECRASH_SOUND_PAIRS, sizeof *changes * EDGE_SAMPLES);
    memset(changes + EDGE_SAMPLES, 0, sizeof *changes * GATECRASH_SOUND_PAIRS);
}
