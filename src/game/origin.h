// What a recording or a checkpoint says of the game that it came from, and how that is found again.
//
// It has names and fingerprints, and no paths. Where the files are is remembered on this machine
// (places.h). Burnish 1.0 did write paths, but anybody could have made those up.
#pragma once

#include "game/game.h"

// Remembers where a game is that the user has named.
void origin_note_game(Game *game, const char *path);
bool origin_add_disks(Game *game, const char *path, Error *error);
// Makes `game->about`, and remembers the firmware and the profile. `seed` and `past` may be NULL.
void origin_describe(Game *game, const json_t *seed, const Past *past);

// Takes the game out of a checkpoint.
bool origin_unpack_game(Game *game, Checkpoint *checkpoint, Error *error);
// Reads the game of a recording.
bool origin_find_game(Game *game, const json_t *about, Error *error);
// Finds the files that lay beside a checkpoint's program. `is_own` trusts the path in it.
bool origin_find_folder(Game *game, const json_t *about, bool is_own, Error *error);
// The model, disks, firmware and saves that the game had.
bool origin_set_up(Game *game, const json_t *about, Error *error);
