// Finds an ST game's draw routines, and drafts its profile. The subject may be a recording.
#pragma once

#include "game/game.h"

// False, with the reason, if probe_game would refuse at once.
bool probe_accepts(const GameConfig *config, const char *output, Error *error);
bool probe_game(const GameConfig *config, const char *output, Report *report, Error *error);
