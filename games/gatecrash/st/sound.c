#include "st/sound.h"

#include "st/hardware.h"
#include "st/tune.h"

enum { YM_NOISE = 6, YM_MIXER = 7, YM_VOLUME = 8 };
enum { BASS, LEAD, EFFECTS };

// In the mixer a set bit is silence. The top two keep the chip's ports, which select the drives.
enum { MIXER_BASE = 0xD8, NO_EFFECT_TONE = 0x04, NO_EFFECT_NOISE = 0x20 };

// Periods are the chip's own, with 0 for none. Volumes are in sixteenths of the chip's steps.
typedef struct Effect {
    int16_t period, slide, warble;
    int16_t noise, noise_slide; // in quarters
    int16_t volume, decay;
} Effect;

// clang-format off
static const Effect effects[SOUND_COUNT] = {
    //                 period slide warble noise  volume decay
    [SOUND_SHOT]     = {  90,   55,    0,   0, 0,  200, 22},
    [SOUND_PLASMA]   = { 420,  -28,   60,   0, 0,  190, 16},
    [SOUND_HIT]      = { 150,   20,    0,  16, 8,  215, 30},
    [SOUND_BLAST]    = {   0,    0,    0,  48, 5,  250,  9},
    [SOUND_PICKUP]   = { 190,   -6,  -47,   0, 0,  235,  7},
    [SOUND_HURT]     = { 700,   70,  350,  80, 0,  255, 10},
    [SOUND_COLLAPSE] = {1900,   40,  500,  72, 1,  255,  3},
};
static const Effect kick  = {700, 420, 0,  0, 0, 225, 36};
static const Effect snare = {520, 110, 0, 28, 4, 200, 22};
static const Effect hat   = {  0,   0, 0,  4, 0, 150, 45};
// clang-format on

enum { AUDIBLE = 96 }; // a quieter effect is over

typedef struct Voice {
    int16_t period, age;
} Voice;

static volatile Sound requested;
static Sound playing;
static Effect effect;
static Voice bass, lead;
static int16_t bar, row, blank;

void sound_play(Sound sound) {
    if (sound != SOUND_NONE)
        requested = sound;
}

static void write_register(uint8_t index, uint8_t value) {
    YM_SELECT = index;
    YM_DATA = value;
}

static void write_channel(uint8_t channel, int16_t period, int16_t volume) {
    write_register(2 * channel, period & 0xFF);
    write_register(2 * channel + 1, (period >> 8) & 0x0F);
    write_register(YM_VOLUME + channel, volume);
}

static Voice voice_for(int16_t note) {
    static const int16_t lowest_octave[12] = {3822, 3608, 3405, 3214, 3034, 2863,
                                              2703, 2551, 2408, 2273, 2145, 2025};
    int16_t octave = quotient(note, 12);
    return (Voice){(lowest_octave[note - 12 * octave] + (1 << octave >> 1)) >> octave, 0};
}

static void start_row(void) {
    if (bass_figure[row] != HOLD)
        bass = voice_for(tune[bar].root + bass_figure[row]);
    if (tune[bar].lead[row] != HOLD)
        lead = voice_for(tune[bar].lead[row]);
    char drum = drum_figure[row];
    if (playing == SOUND_NONE && drum != ' ')
        effect = drum == 'k' ? kick : drum == 's' ? snare : hat;
    if (++row == BAR_ROWS) {
        row = 0;
        bar = bar + 1 == tune_bars ? 0 : bar + 1;
    }
}

static void play_tune(void) {
    static const int8_t vibrato[8] = {0, 1, 2, 1, 0, -1, -2, -1};
    if (blank == 0)
        start_row();
    blank = blank + 1 == BLANKS_PER_ROW ? 0 : blank + 1;
    write_channel(BASS, bass.period, clamp(12 - (bass.age >> 1), 0, 15));
    // A note's first instant is an octave up, which gives it a pluck.
    int16_t period = lead.age == 0 ? lead.period >> 1 : lead.period;
    if (lead.age > 10)
        period += vibrato[lead.age & 7];
    write_channel(LEAD, period, clamp(11 - (lead.age >> 2), 7, 15));
    bass.age++;
    lead.age++;
}

static void play_effect(void) {
    if (effect.volume < AUDIBLE) {
        playing = SOUND_NONE;
        effect = (Effect){0};
    }
    int16_t period = effect.period + (blank & 2 ? effect.warble : 0);
    write_channel(EFFECTS, clamp(period, 1, 0xFFF), effect.volume >> 4);
    write_register(YM_NOISE, clamp(effect.noise >> 2, 0, 31));
    write_register(YM_MIXER, MIXER_BASE | (effect.period ? 0 : NO_EFFECT_TONE) |
                                 (effect.noise ? 0 : NO_EFFECT_NOISE));
    effect.period += effect.slide;
    effect.noise += effect.noise_slide;
    effect.volume -= effect.decay;
}

void sound_on_vertical_blank(void) {
    if (requested != SOUND_NONE && requested >= playing) {
        playing = requested;
        effect = effects[playing];
    }
    requested = SOUND_NONE;
    play_tune();
    play_effect();
}
