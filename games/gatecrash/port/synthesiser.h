// The tones and noise of an ST's YM2149, without aliasing. It has no envelope generator.
#pragma once

#include "port/port.h"
#include "sound/ym_registers.h"

// An edge of the chip's output is spread over this many samples, from one of this many places
// between two samples.
enum { EDGE_SAMPLES = 32, EDGE_PHASES = 64 };

typedef struct Synthesiser {
    float edges[EDGE_PHASES][EDGE_SAMPLES];
    float changes[GATECRASH_SOUND_PAIRS + EDGE_SAMPLES]; // from each sample to the next
    float level, output;
    int tone_ages[YM_CHANNELS], noise_age; // ticks
    unsigned tones;                        // a bit for each that is high
    uint32_t noise;
} Synthesiser;

void synthesiser_start(Synthesiser *synthesiser);

// Writes one blank's GATECRASH_SOUND_PAIRS.
void synthesiser_play(Synthesiser *synthesiser, const uint8_t registers[YM_REGISTER_COUNT],
                      int16_t *pairs);
