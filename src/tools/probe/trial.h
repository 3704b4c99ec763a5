// Runs a game for probe, and measures its motion as `check` does.
#pragma once

#include "game/game.h"

typedef struct {
    double arrived, harm;
} Score;

typedef struct {
    char game[NAME_MAX + 1], fingerprint[64];
} GameName;

// The game that the config names, or that of the recording which it names, from the same saves each
// time.
typedef struct {
    const char *profile; // NULL for none
    const char *stage;   // for the listener
    SessionWatcher *watcher;
    void *context;
    const Error *failure; // of the watcher, or NULL
    Score *score;         // NULL if the run is to be traced instead
    GameName *name;       // NULL, or is filled in
} Trial;

bool trial_run(const GameConfig *config, const Trial *trial, Error *error);
// Whether the one run looks better than the other, by more than chance.
bool score_is_better(Score score, Score other);
