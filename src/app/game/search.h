// Finds what a game needs beside itself. `named` is what the user said: a file, "none", or NULL.
#pragma once

#include "app/game/game.h"

// `usual` is the one in the settings, or NULL.
bool find_tos(Game *game, const char *named, const char *usual, bool needs_one, Error *error);
// Tells the user how to get one, if there is none.
bool find_profile(Game *game, const char *named, Error *error);
