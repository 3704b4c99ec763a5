// The YM2149: a tune on channels A and B, and drums or an effect on C.
#pragma once

#include "logic/game.h"

// Starts an effect, unless a weightier one is still playing.
void sound_play(Sound sound);
void sound_on_vertical_blank(void);
