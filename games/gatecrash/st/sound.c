#include "st/sound.h"

#include "sound/sequencer.h"
#include "st/hardware.h"

static volatile Sound requested;
static Sequencer sequencer;

void sound_play(Sound sound) {
    if (sound != SOUND_NONE)
        requested = sound;
}

void sound_on_vertical_blank(void) {
    sequencer_advance(&sequencer, requested);
    requested = SOUND_NONE;
#pragma GCC unroll 11
    for (int index = 0; index < YM_REGISTER_COUNT; index++) {
        YM_SELECT = index;
        YM_DATA = sequencer.registers[index];
    }
}
