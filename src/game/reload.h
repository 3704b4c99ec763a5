// Loads a game's profile again whenever it is saved, and posts what comes of that and what the
// profile says. It is the game thread's.
#pragma once

#include "game/game.h"
#include "game/runner.h"

// Zeroed, it follows nothing.
typedef struct {
    const Game *game;
    Runner *runner;
    int watcher, folder_watch;
    char file_name[NAME_MAX + 1];
    bool has_told_of_fault; // a hook that is at fault is so in every frame
} Reloader;

// At first, and whenever the game has been opened anew.
void reloader_follow(Reloader *reloader, const Game *game, Runner *runner);
void reloader_close(Reloader *reloader);
// Between two ticks.
void reloader_run_if_due(Reloader *reloader);
