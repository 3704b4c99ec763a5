// What a player has chosen in the window, for all games or for one. The file of settings is the
// player's own, and is never written. docs/settings.md says which wins.
#pragma once

#include "collection/store.h"

// Each of these takes a store that this has opened, and is as store_open.
bool choices_open(Store *choices, bool is_kept, Error *error);

// `game` is a game's key, or NULL for all games. `setting` is what the settings say of the same
// thing: a choice for all games lapses when that changes, so that editing the file always counts.
const char *choices_get(const Store *choices, const char *game, const char *name,
                        const char *setting);
// A `value` of NULL forgets the choice.
bool choices_set(Store *choices, const char *game, const char *name, const char *value,
                 const char *setting, Error *error);
// All of them, by name, in the order in which they were made.
json_t *choices_list(const Store *choices, const char *game);

// The machines' options, as a GameConfig takes them.
json_t *choices_options(const Store *choices);
// With a `name` of NULL, all of that game's are forgotten.
bool choices_set_option(Store *choices, const char *game, const char *name, const char *value,
                        Error *error);
