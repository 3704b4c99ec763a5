// The crab at the end of the level: a carapace, an eye to shoot at, and two jointed arms.
#pragma once

#include "logic/game.h"

void guardian_wake(Game *game);
void guardian_step(Game *game);

void part_update(Game *game, Object *part);
void eye_update(Game *game, Object *eye);
void claw_update(Game *game, Object *claw);
