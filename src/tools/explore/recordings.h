// Plays the paths that a search has found again, and records them.
#pragma once

#include "game/game.h"
#include "tools/explore/journal.h"

#define EXPLORED_PREFIX "explored-"

// A game that is given its input VBL by VBL, and never ends.
typedef struct {
    GameConfig config; // borrowed
    Game game;
    InputScript lead_in; // from --inputs
    Past past;
} Run;

// Close the run even if this fails.
bool run_open(Run *run, const GameConfig *config, Error *error);
void run_close(Run *run);
// One VBL of a session, whose past it brings up to date.
bool run_step(Source *session, Past *past, const Input *input, Tick *tick, Error *error);

// `run` has just been opened. Appends the path of each new file to the array `recordings`.
bool explore_record(Run *run, const Journal *journal, const char *folder, json_t *recordings,
                    Error *error);
