// Searches a game of which the pilot has no model for new art, and records what it finds.
#pragma once

#include "game/game.h"

// `at_random` presses buttons instead, to compare with. `output` is a folder, or NULL. After an
// interruption, what was found is still recorded.
bool explore_game(const GameConfig *config, bool at_random, const char *output, Report *report,
                  Error *error);
