// What the packs that a game is shown with need of it: their profile, and bytes of its RAM.
#pragma once

#include "game/game.h"

// For a game that has found its usual profile. The topmost pack that fits the game, and whose
// profile can be had, replaces that.
bool game_packs_choose_profile(Game *game, Error *error);
// Whether the game would run with another profile, if it were opened with these.
bool game_packs_need_reopening(const Game *game, const PathList *packs);
// Once it has a session.
bool game_packs_watch_bytes(Game *game, Error *error);

// Where the user keeps a profile that a pack names but does not carry. False if that is not known.
bool find_named_profile(const json_t *manifest, char path[PATH_MAX]);
