// Loads a game's profile again whenever it is saved, and keeps what the window should say of it.
#pragma once

#include "app/game/game.h"
#include "app/panel.h"
#include "app/play/notes.h"

#include <pthread.h>

typedef enum { NEWS_MESSAGE, NEWS_NOTES, NEWS_KINDS } NewsKind;

typedef struct {
    PanelText panel;
    double seconds; // to show it for; 0 if there is none
} ReloadNews;

typedef struct {
    const Game *game; // NULL without a profile
    int watcher, folder_watch;
    char file_name[NAME_MAX + 1];
    _Atomic bool is_due;
    // The game thread's. A hook that is at fault is so in every frame, so that is shown once.
    bool has_shown_fault;
    Notes notes;
    pthread_mutex_t lock; // guards `news`
    ReloadNews news[NEWS_KINDS];
} Reloader;

// While the game's thread is stopped: at first, and whenever the game has been opened anew.
void reloader_follow(Reloader *reloader, const Game *game);
void reloader_close(Reloader *reloader);

// For the drawing thread.
bool reloader_is_due(Reloader *reloader);
ReloadNews reloader_take_news(Reloader *reloader, NewsKind kind);

// For the game's thread, between two ticks.
void reloader_run_if_due(Reloader *reloader);
