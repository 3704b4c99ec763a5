// What the files behind live.h share.
#pragma once

#include "game/live.h"
#include "game/reload.h"
#include "game/rewinder.h"

struct Live {
    LiveFacts facts;
    const Listener *caller;
    atomic_bool is_stopping;

    // The game thread's while it runs.
    GameConfig config;
    char packs[PACK_SET_MOST][PATH_MAX]; // the config's
    Game game;
    Source *replay;       // in the place of a game
    Presenter *presenter; // NULL until it is started
    Speaker *speaker;
    Reloader reloader;
    Rewinder rewinder;
    const Frame *shown; // the newest with the emulator's picture
    int disk;           // in drive A
    bool has_failed;
    json_t *chosen; // what the config points to
    Undo undo;
    int undone_version; // what undoing a save brings back; 0 for an empty slot
    Error lack_of_states;
    bool goes_on_from_place; // nothing has been loaded since
    Error trouble;           // of a game that has given way to another
};

// live.c: tells the runner of a game that has just been opened.
void live_begin_game(Live *live);
// Remembers a failure as the `trouble`.
void live_finish_game(Live *live);
// They have no more say in the profile, until they change.
void live_refuse_packs(Live *live, const Error *failure);

// live_states.c. These tell the player of what goes wrong, and fail only if the game cannot go on.
void live_save_state(Live *live, int slot, const Input *held);
bool live_load_state(Live *live, int slot, const Input *held, Error *error);
bool live_restart(Live *live, const json_t *options, const Input *held, Error *error);
// From where it is, with the config as that is now.
bool live_reopen(Live *live, const Input *held, Error *error);
bool live_undo(Live *live, const Input *held, Error *error);
// Before the game is finished for good.
void live_keep_place(Live *live);
