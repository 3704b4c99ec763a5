// Keeping a recording of a game without a window, and running one again.
#pragma once

#include "game/game.h"

bool record_game(const GameConfig *config, const char *output, Report *report, Error *error);
// The config's subject is the recording.
bool verify_recording(const GameConfig *config, Report *report, Error *error);
