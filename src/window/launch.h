// A game from the moment that it is asked for. It may be opened on a thread, while the window goes
// on.
#pragma once

#include "game/live.h"

#include <glib.h>

// What is not given is NULL.
typedef struct {
    const GameConfig *first; // the command line's, in the place of the next three
    const char *path;        // none is our own game
    const char *state;       // to go on from
    const char *core;        // the file of the one that the state was made with
    const char *firmware;    // that the player has just chosen
} GameWish;

typedef struct {
    GameWish wish; // with its own copies of the texts
    GameConfig config;
    Live *live; // NULL if it has failed
    Error error;

    const Listener *caller;
    Listener listener;
    char *usual_firmware;
    json_t *chosen;
    GThread *thread;
    atomic_bool is_done, is_given_up;
} Launch;

// Any game gets the listener of `usual`, and what that has from the settings. It takes
// `usual_firmware` over, which may be NULL, and copies `chosen`.
Launch *launch_create(GameWish wish, const GameConfig *usual, char *usual_firmware,
                      const json_t *chosen);
// One of these two.
void launch_open(Launch *launch);
void launch_open_on_thread(Launch *launch);
// Whether `live` and `error` may be read.
bool launch_is_done(Launch *launch);
// Closes the game too. Accepts NULL.
void launch_close(Launch *launch);
