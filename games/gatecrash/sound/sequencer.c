#include "sound/sequencer.h"

#include "sound/tune.h"

enum { BASS, LEAD, EFFECTS };

// The mixer's top two bits keep the chip's ports, which select an ST's drives.
enum { MIXER_BASE = 0xD8, NO_EFFECT_TONE = 0x04, NO_EFFECT_NOISE = 0x20 };

// clang-format off
static const SoundEffect effects[SOUND_COUNT] = {
    //                 period slide warble noise  volume decay
    [SOUND_SHOT]     = {  90,   55,    0,   0, 0,  200, 22},
    [SOUND_PLASMA]   = { 420,  -28,   60,   0, 0,  190, 16},
    [SOUND_HIT]      = { 150,   20,    0,  16, 8,  215, 30},
    [SOUND_BLAST]    = {   0,    0,    0,  48, 5,  250,  9},
    [SOUND_PICKUP]   = { 190,   -6,  -47,   0, 0,  235,  7},
    [SOUND_HURT]     = { 700,   70,  350,  80, 0,  255, 10},
    [SOUND_COLLAPSE] = {1900,   40,  500,  72, 1,  255,  3},
};
static const SoundEffect kick  = {700, 420, 0,  0, 0, 225, 36};
static const SoundEffect snare = {520, 110, 0, 28, 4, 200, 22};
static const SoundEffect hat   = {  0,   0, 0,  4, 0, 150, 45};
// clang-format on

enum { AUDIBLE = 96 }; // a quieter effect is over

static void set_channel(Sequencer *sequencer, int channel, int16_t period, int16_t volume) {
    sequencer->registers[YM_PERIOD + 2 * channel] = period & 0xFF;
    sequencer->registers[YM_PERIOD + 2 * channel + 1] = (period >> 8) & 0x0F;
    sequencer->registers[YM_VOLUME + channel] = volume;
}

static Voice voice_for(int16_t note) {
    static const int16_t lowest_octave[12] = {3822, 3608, 3405, 3214, 3034, 2863,
                                              2703, 2551, 2408, 2273, 2145, 2025};
    int16_t octave = quotient(note, 12);
    return (Voice){(lowest_octave[note - 12 * octave] + (1 << octave >> 1)) >> octave, 0};
}

static void start_row(Sequencer *sequencer) {
    const Bar *bar = &tune[sequencer->bar];
    int16_t row = sequencer->row;
    if (bass_figure[row] != HOLD)
        sequencer->bass = voice_for(bar->root + bass_figure[row]);
    if (bar->lead[row] != HOLD)
        sequencer->lead = voice_for(bar->lead[row]);
    char drum = drum_figure[row];
    if (sequencer->playing == SOUND_NONE && drum != ' ')
        sequencer->effect = drum == 'k' ? kick : drum == 's' ? snare : hat;
    if (++sequencer->row == BAR_ROWS) {
        sequencer->row = 0;
        sequencer->bar = sequencer->bar + 1 == tune_bars ? 0 : sequencer->bar + 1;
    }
}

static void play_tune(Sequencer *sequencer) {
    static const int8_t vibrato[8] = {0, 1, 2, 1, 0, -1, -2, -1};
    Voice *bass = &sequencer->bass, *lead = &sequencer->lead;
    if (sequencer->blank == 0)
        start_row(sequencer);
    sequencer->blank = sequencer->blank + 1 == BLANKS_PER_ROW ? 0 : sequencer->blank + 1;
    set_channel(sequencer, BASS, bass->period, clamp(12 - (bass->age >> 1), 0, 15));
    // A note's first instant is an octave up, which gives it a pluck.
    int16_t period = lead->age == 0 ? lead->period >> 1 : lead->period;
    if (lead->age > 10)
        period += vibrato[lead->age & 7];
    set_channel(sequencer, LEAD, period, clamp(11 - (lead->age >> 2), 7, 15));
    bass->age++;
    lead->age++;
}

static void play_effect(Sequencer *sequencer) {
    SoundEffect *effect = &sequencer->effect;
    if (effect->volume < AUDIBLE) {
        sequencer->playing = SOUND_NONE;
        *effect = (SoundEffect){0};
    }
    int16_t period = effect->period + (sequencer->blank & 2 ? effect->warble : 0);
    set_channel(sequencer, EFFECTS, clamp(period, 1, 0xFFF), effect->volume >> 4);
    sequencer->registers[YM_NOISE] = clamp(effect->noise >> 2, 0, 31);
    sequencer->registers[YM_MIXER] =
        MIXER_BASE | (effect->period ? 0 : NO_EFFECT_TONE) | (effect->noise ? 0 : NO_EFFECT_NOISE);
    effect->period += effect->slide;
    effect->noise += effect->noise_slide;
    effect->volume -= effect->decay;
}

void sequencer_advance(Sequencer *sequencer, Sound cue) {
    if (cue != SOUND_NONE && cue >= sequencer->playing) {
        sequencer->playing = cue;
        sequencer->effect = effects[cue];
    }
    play_tune(sequencer);
    play_effect(sequencer);
}
