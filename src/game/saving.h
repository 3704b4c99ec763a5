// Where a game's saves and its state are kept, and when the saves are written.
#pragma once

#include "game/game.h"

// Sets the path of the game's keeper; it stays empty if saves are thrown away.
bool saving_locate(Game *game, Error *error);
// Sets the saves that the game is switched on with.
bool saving_read(Game *game, Error *error);
// Call when the session has opened. `own` is as for keeper_begin.
bool saving_begin(Game *game, bool own, Error *error);
// Call after each tick. In live play a failure is told and tried again, and ends nothing.
bool saving_follow(Game *game, const Tick *tick, Error *error);
// Writes now what saving_follow has not yet.
bool saving_keep(Game *game, Error *error);
// The game has gone back in time. The kept save stays until it next writes, and is then kept as a
// version.
void saving_note_rewind(Game *game);
// After the last tick. Writes what saving_follow has not yet.
bool saving_end(Game *game, Error *error);
// The file of the player's first slot, which need not exist.
bool saving_find_state(const Game *game, char path[PATH_MAX], Error *error);
// Whether a checkpoint lies among the user's own states.
bool is_own_state(const char *path);
