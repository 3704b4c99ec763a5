// The games that the pilot has a model of, and its joining one.
#pragma once

#include "game/game.h"
#include "tools/pilot/model.h"
#include "tools/pilot/player.h"

// Twenty minutes: more than any campaign that is not stuck.
enum { PILOT_VBLS = 60000 };

typedef struct {
    PlayerKind player;
    ModelOptions model;
    bool ends; // soon after the first game does
} PilotConfig;

// There is one model, so a recording is taken to be of its game.
extern ModelMaker *const pilot_model;

// Starts no emulator.
bool pilot_knows_game(const GameConfig *config, bool *knows, Error *error);
// Has the pilot play the game that `config` opens. `pilot` must outlast that.
void pilot_join(GameConfig *config, const PilotConfig *pilot);
