// All that differs between the machines that games run on.
#pragma once

#include "app/game/game.h"
#include "app/settings/action_table.h"

struct HostKind {
    const char *name; // as a recording names it
    const char *machine;
    Context keys;
    bool takes_tos, takes_profile;
    bool (*check_game)(const GameFile *file, Error *error);
    // Finishes a setup that was made from options. May be NULL.
    bool (*set_up)(Setup *setup, const GameFile *file, const Options *options, Error *error);
    // `state` may be NULL.
    Host *(*open)(const Game *game, const Buffer *state, Error *error);
};

const HostKind *host_of_file(const GameFile *file);
// `about` is a recording's.
const HostKind *host_of_recording(const json_t *about);
