// A level in play: the order of a step, and what follows a lost life.
#pragma once

#include "logic/game.h"

void play_begin(Game *game);
void play_step(Game *game);
