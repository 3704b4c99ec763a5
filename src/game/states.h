// The files of a player's states.
#pragma once

#include "base/file.h"
#include "game/checkpoint.h"

// The player's own count from 0 here, and from 1 wherever they are shown.
enum {
    PLAYER_SLOTS = 9,
    SLOT_LEFT = PLAYER_SLOTS, // where the game was left
    SLOT_UNDO,                // where it was before the last load
};

extern const char *const slot_names[SLOT_UNDO + 1]; // ends with NULL in the place of the last

// Of the game with this key.
bool first_slot_path(char path[PATH_MAX], const char *key, Error *error);
// `first` is the file of the first slot.
bool slot_path(char path[PATH_MAX], const char *first, int slot, Error *error);
// Of where the game with this key was left. Returns whether there is such a file.
bool find_left_state(char path[PATH_MAX], const char *key);

// Writes a checkpoint. With `keeps_old`, any that was there becomes an earlier version.
bool state_write(const Checkpoint *checkpoint, const char *path, bool keeps_old, Error *error);

// Burnish 1.0 named a state after its game. This moves such files of the game with this
// fingerprint to `path`, from the same folder.
bool states_move_over(const char *path, const char *fingerprint, Error *error);
