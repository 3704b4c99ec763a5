// The versions of a game's save and of its state. Both list them, after any change.
#pragma once

#include "game/game.h"

// At most one is set.
typedef struct {
    int restore;
    const char *import, *export;
} SavesChange;

bool saves_manage(const GameConfig *config, SavesChange change, Report *report, Error *error);
bool states_manage(const GameConfig *config, int slot, int restore, Report *report, Error *error);
