// Plays the sequencer on the ST's YM2149.
#pragma once

#include "logic/game.h"

// Starts an effect, unless a weightier one is still playing.
void sound_play(Sound sound);
void sound_on_vertical_blank(void);
