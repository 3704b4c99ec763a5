// The files of a player's states.
#pragma once

#include "game/checkpoint.h"

// Writes a checkpoint, and keeps any that was there as an earlier version.
bool state_write(const Checkpoint *checkpoint, const char *path, Error *error);

// Burnish 1.0 named a state after its game. This moves such files of the game with this
// fingerprint to `path`, from the same folder.
bool states_move_over(const char *path, const char *fingerprint, Error *error);
