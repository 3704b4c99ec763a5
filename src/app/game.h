// Starts the game that a command line names, with its TOS and profile.
#pragma once

#include "app/options.h"
#include "host/game_file.h"
#include "record/recorder.h"
#include "session/session.h"

typedef struct {
    Source *session;
    char name[NAME_MAX + 1];
    char profile[PATH_MAX]; // empty without one
    json_t *about;          // for a recording
    GameFile file;
    InputScript script;
} Game;

// `default_vbls` applies without --vbls; 0 runs for ever. Close the game even if this fails.
bool game_open(Game *game, const Options *options, uint32_t default_vbls, Error *error);
void game_close(Game *game);

// Tells the user if the profile never recognised the game.
bool game_finish(const Game *game, uint64_t *state_hash, Error *error);
