// Tells which cores are installed, and what can be set in one.
#pragma once

#include "game/game.h"

bool cores_list(Report *report, Error *error);
// A core names some of its options only once it has a game.
bool cores_list_options(const GameConfig *config, Report *report, Error *error);
