// Starts the game that a command line names, with its TOS and profile.
#pragma once

#include "app/game/setup.h"
#include "pilot/model.h"
#include "record/recorder.h"
#include "session/session.h"

// Twenty minutes: more than any campaign that is not stuck.
enum { PILOT_VBLS = 60000 };

typedef struct HostKind HostKind;

typedef struct {
    const HostKind *host;
    Source *session;
    Source *source; // to take ticks from: the session, or a pilot that plays it
    char name[NAME_MAX + 1];
    char tos[PATH_MAX], profile[PATH_MAX]; // empty without one
    json_t *about;                         // for a recording or a checkpoint
    GameFile file;
    Setup setup;
    int disk; // in drive A as the session began, from 1
    InputScript script;
    const char *checkpoints; // the folder for them, or NULL
    uint32_t step;
    TraceLevel trace_level;
    Input held_at_start;
} Game;

typedef struct {
    const HostKind *host;
    bool has_model; // so that the pilot can fly it
} GameKind;

// What game_open would run, without starting an emulator.
bool game_identify(const Options *options, GameKind *kind, Error *error);
// The subject may be a checkpoint. `default_vbls` applies without --vbls, and counts from where the
// game starts; 0 runs for ever. Close the game even if these fail.
bool game_open(Game *game, const Options *options, uint32_t default_vbls, Error *error);
// Starts the game as a recording with this description did, but with no profile unless one is
// named.
bool game_open_again(Game *game, const Options *options, const json_t *about, Error *error);
void game_close(Game *game);

// NULL when memory runs out.
Model *game_make_model(const Options *options);
// game_open does this for --pilot. With `ends`, the source ends soon after the first game does.
bool game_add_pilot(Game *game, const Options *options, bool ends, Error *error);

// Call after each tick, for --checkpoints and the saves.
bool game_follow(Game *game, const Tick *tick, Error *error);
bool game_save(const Game *game, const Input *held, const char *path, Error *error);
// Returns the state hash, and tells the user if the profile never recognised the game.
uint64_t game_finish(const Game *game);
