// Keeps what a running game writes in its file of saves, and destroys nobody else's on the way.
//
// A run goes on from the save that it began with. If another run has changed that meanwhile, or a
// checkpoint has brought its own, the file stays as it is and this run's saves are kept apart.
#pragma once

#include "game/versions.h"

#include <jansson.h>

// Zeroed, it keeps nothing.
typedef struct {
    char path[PATH_MAX];
    json_t *seen; // the file, as far as this run knows it
    json_t *last; // the game's saves when they were last kept, or when the run began
    bool is_apart;
    Version apart; // its number is 0 until it is written
    bool has_kept_a_version;
    double version_time;
} SaveKeeper;

extern const OutputKind saves_kind;

// Writes the file, and with `keeps_version` keeps what was there. The caller holds the lock.
bool saves_write(const char *path, const json_t *saves, bool keeps_version, Error *error);

// Reads the file at `path`. `own` says that this run takes it over, whatever saves it has itself:
// so after power-on, or the player's own state. It takes over `now`, which may be NULL on failure.
bool keeper_begin(SaveKeeper *keeper, json_t *now, bool own, Error *error);
// Takes over `now` likewise. `time` is the run's, in seconds.
bool keeper_keep(SaveKeeper *keeper, json_t *now, double time, Error *error);
void keeper_free(SaveKeeper *keeper);
