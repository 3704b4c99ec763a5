// Starts the game that a command line names, with its TOS and profile.
#pragma once

#include "app/options.h"
#include "host/hatari/hatari.h"
#include "pilot/model.h"
#include "record/recorder.h"
#include "session/session.h"
#include "store/save_keeper.h"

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
    bool is_ours;        // the Gatecrash that comes with this Burnish
    char path[PATH_MAX]; // where the user has it; empty if that is not known
    int place;           // which of the user's copies it is (store/places.h)
    bool lacks_folder;   // it is from a checkpoint, and the files that lay beside it were not found
    StModel model;
    json_t *saves; // at power-on, or NULL
    int64_t date;  // at power-on, for a cartridge's clock; 0 unless the game is played live
    int disk;      // in drive A as the session began, from 1
    InputScript script;
    const char *checkpoints; // the folder for them, or NULL
    uint32_t step;
    TraceLevel trace_level;
    Input held_at_start;
    bool is_live, spares_saves; // as in Options
    const Listener *listener;

    SaveKeeper keeper;
    uint32_t kept_vbl, first_unkept_vbl;
    double time;
    bool saving_fails, has_told_of_files;
    Error trouble; // the first that live play went on from
} Game;

typedef struct {
    const HostKind *host;
    bool has_model; // so that the pilot can fly it
} GameKind;

// These tell what game_open would run, and start no emulator. Close the game even if it fails.
bool game_read(Game *game, const Options *options, Error *error);
bool game_identify(const Options *options, GameKind *kind, Error *error);
// The subject may be a checkpoint. `default_vbls` applies without --vbls, and counts from where the
// game starts; 0 runs for ever. Close the game even if these fail.
bool game_open(Game *game, const Options *options, uint32_t default_vbls, Error *error);
// Starts the game as a recording with this description did, but with no profile unless one is
// named.
bool game_open_again(Game *game, const Options *options, const json_t *about, Error *error);
void game_close(Game *game);

// Two builds of Gatecrash count as one game.
bool game_is_same(const Game *a, const Game *b);
// NULL when memory runs out.
Model *game_make_model(const Options *options);
// game_open does this for --pilot. With `ends`, the source ends soon after the first game does.
bool game_add_pilot(Game *game, const Options *options, bool ends, Error *error);

// Call after each tick, for --checkpoints and the saves.
bool game_follow(Game *game, const Tick *tick, Error *error);
// Writes now what game_follow has not yet. Call before a command says that it is done.
bool game_keep_saves(Game *game, Error *error);
// For a state that has been loaded in the place of a game that is now closed.
bool game_take_over_saves(Game *game, Error *error);
// The file of the player's state, which need not exist.
bool game_find_state(const Game *game, char path[PATH_MAX], Error *error);
bool game_save(const Game *game, const Input *held, const char *path, Error *error);
// Returns the state hash, and tells the user if the profile never recognised the game.
uint64_t game_finish(const Game *game);
