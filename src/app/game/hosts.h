// All that differs between the machines that games run on.
#pragma once

#include "app/game/game.h"
#include "app/settings/action_table.h"
#include "host/saves.h"

struct HostKind {
    const char *name; // as a recording names it
    const char *machine;
    Context keys;
    bool takes_tos, takes_profile;
    bool (*check_game)(const GameFile *file, Error *error);
    // Finishes a game that was made from options. May be NULL.
    bool (*set_up)(Game *game, const Options *options, Error *error);
    // Other emulators' saves, as in gameboy.h. NULL where emulators share no form of them.
    void (*find_saves)(const GameFile *file, Buffer *found);
    bool (*read_save)(const GameFile *file, const char *path, ForeignSave *save, Error *error);
    bool (*export_save)(const GameFile *file, const json_t *saves, const char *path, Buffer *bytes,
                        ForeignSave *save, Error *error);
    // `state` may be NULL.
    Host *(*open)(const Game *game, const Buffer *state, Error *error);
};

const HostKind *host_of_file(const GameFile *file);
// `about` is a recording's.
const HostKind *host_of_recording(const json_t *about);
