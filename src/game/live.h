// A game or a recording, played in real time on a thread of its own. Once it is started, the runner
// is the only way to it. States are loaded on that thread, so whoever draws is never held up.
#pragma once

#include "game/game.h"
#include "game/runner.h"
#include "presenter/presenter.h"

typedef struct Live Live;

// What was opened. None of it changes.
typedef struct {
    const ControlSet *controls; // NULL for a recording
    int pads;
    bool reads_keyboard;
    bool is_players; // no script or pilot plays it, and it has the player's own saves
    char name[NAME_MAX + 1];
    char key[FINGERPRINT_SIZE]; // these three are empty for a recording
    char core[PATH_MAX];        // its file, if it runs in one
    char first_slot[PATH_MAX];  // the file of that state, if there is a place for any
    json_t *about;
    Runner *runner;
    Listener listener; // its alerts become events
} LiveFacts;

// The config's subject may be a recording. Its listener must bear notes from any thread.
Live *live_open(const GameConfig *config, Error *error);
const LiveFacts *live_facts(const Live *live);
// The presenter has its art prepared, and must outlast the run. `speaker` and `record` may be NULL.
bool live_start(Live *live, Presenter *presenter, Speaker *speaker, const char *record,
                Error *error);
// Calls `change` while the game's thread is held still, as a change of the presenter's packs needs.
bool live_hold_for(Live *live, bool (*change)(void *context, Error *error), void *context,
                   Error *error);
// Before the start, or while the game is held: these are the presenter's packs now. The game is
// opened again, as it stands, if they need another profile.
void live_follow_packs(Live *live, const PathList *packs);
void live_stop(Live *live);
// Once it is stopped. Keeps the place of a player who leaves. Fails with the first trouble that
// play went on from.
bool live_finish(Live *live, uint64_t *state_hash, Error *error);
// Accepts NULL.
void live_close(Live *live);
