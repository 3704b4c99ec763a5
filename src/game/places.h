// Where the user keeps each game, disk, firmware and profile that they have named, by its
// fingerprint. Recordings and checkpoints are made to be shared, so they hold no path; this is how
// their files are found.
//
// It is only a memory. If it cannot be kept, the user has to name those files again.
#pragma once

#include <stdbool.h>

// `name` is a game's, and otherwise empty. Returns this place's number among the file's copies.
int places_note(const char *fingerprint, const char *name, const char *path);

// Offers each place, that with the number `first` first, until `takes` returns true.
bool places_try(const char *fingerprint, int first, bool (*takes)(const char *path, void *context),
                void *context);

// Whether a game with this name or fingerprint has been run here. Any letter case will do.
bool places_know_game(const char *name);
