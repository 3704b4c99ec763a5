// The user's folder of packs, in which each game finds its own.
#pragma once

#include "base/listener.h"

#include <glib.h>
#include <jansson.h>

// The paths of those that name the game which `about` describes, by their names' order.
GStrv user_packs_find(const json_t *about, const Listener *listener);
bool user_pack_fits(const char *path, const json_t *about, const Listener *listener);
// Whether it has a manifest, however bad.
bool looks_like_a_pack(const char *path);
// Copies a ZIP into the folder, or links a folder there. Returns where it now is, or NULL. `*game`
// is the name of its game. Free both.
char *user_packs_add(const char *path, char **game, Error *error);
// A path in the folder for a new pack, which no file has yet. NULL if it is too long.
char *user_packs_name(const char *name, Error *error);
