// The game's sound, as what a YM2149's registers hold at each vertical blank: a tune on channels A
// and B, and drums or an effect on C.
#pragma once

#include "logic/game.h"
#include "sound/ym_registers.h"

// Periods are the chip's own, with 0 for none. Volumes are in sixteenths of the chip's steps.
typedef struct SoundEffect {
    int16_t period, slide, warble;
    int16_t noise, noise_slide; // in quarters
    int16_t volume, decay;
} SoundEffect;

typedef struct Voice {
    int16_t period, age;
} Voice;

// It starts as zeros.
typedef struct Sequencer {
    Sound playing;
    SoundEffect effect;
    Voice bass, lead;
    int16_t bar, row, blank;
    uint8_t registers[YM_REGISTER_COUNT];
} Sequencer;

// Sets the registers for the next blank. `cue` starts unless a weightier effect is still playing.
void sequencer_advance(Sequencer *sequencer, Sound cue);
