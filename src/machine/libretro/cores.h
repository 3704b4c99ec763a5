// The cores that are installed, and which of them is for a game.
#pragma once

#include "base/file.h"
#include "base/phrase.h"
#include "base/report.h"

// Of a core's file, or as a user may spell it: "mgba" for "/cores/mgba_libretro.so".
Phrase core_name_of(const char *file);
// Each of these three gives the whole path.
// Among those that are installed, whatever the name looks like.
bool core_find_by_name(const char *name, char file[PATH_MAX], Error *error);
// By a name or a file that the user has given.
bool core_find_chosen(const char *chosen, char file[PATH_MAX], Error *error);
// The listener hears if a core of another machine takes the game too. It may be NULL.
bool core_find_for_game(const char *game, char file[PATH_MAX], const Listener *listener,
                        Error *error);
// As a kind's `list_cores`.
json_t *cores_describe(void);
