// Who touches whom, and what comes of it.
#pragma once

#include "logic/game.h"

void collisions_step(Game *game);
