// The folders in which a player keeps games, and the games that were played last.
#pragma once

#include "collection/store.h"
#include "game/live.h"

#include <glib.h>

enum { MOST_RECENT = 10 };

typedef struct {
    char *key, *title;
    char *path; // NULL for our own game
    char *core; // the file of the one that it ran in, or NULL
} RecentGame;

// Each of these takes a store that this has opened, and is as store_open.
bool library_open(Store *library, bool is_kept, Error *error);

// Free them with g_strfreev.
char **library_folders(const Store *library);
bool library_set_folder(Store *library, const char *folder, bool is_in, Error *error);

// RecentGames, the newest first. Our own is always among them.
GPtrArray *library_recent(const Store *library);
// `path` is NULL for our own game.
bool library_note_played(Store *library, const LiveFacts *game, const char *path, Error *error);
bool library_forget(Store *library, const char *key, Error *error);

// A file's name as a game's: in UTF-8, and without its folder and ending. Free it with g_free.
char *title_of_file(const char *path);
// The same for what a game is called in play, which may be a title already.
char *title_of_game(const char *name);
