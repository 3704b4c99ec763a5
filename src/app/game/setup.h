// What a game runs on besides its file and its TOS: the model of ST, more disks, and its saves.
#pragma once

#include "app/options.h"
#include "host/hatari/hatari.h"
#include "session/session.h"

typedef struct {
    StModel model;
    json_t *disk_files; // the paths of those that were added
    json_t *saves;      // at power-on, or NULL
    int64_t date;       // at power-on, for a cartridge's clock; 0 unless the game is played live

    char saves_path[PATH_MAX]; // empty if saves are thrown away
    json_t *kept;              // the saves when they were last kept, or when the session began
    uint32_t kept_vbl, first_unkept_vbl;
    bool has_told_of_failure;
} Setup;

// These fill in a zeroed setup, which must be freed either way, and add the disks to `file`.
bool setup_from_options(Setup *setup, GameFile *file, const Options *options, Error *error);
// As it was for a recording or a checkpoint with this description.
bool setup_as_before(Setup *setup, GameFile *file, const Options *options, const json_t *about,
                     Error *error);
// What a Game Boy game needs after setup_from_options.
bool setup_for_cartridge(Setup *setup, const GameFile *file, const Options *options, Error *error);
void setup_describe(const Setup *setup, const GameFile *file, json_t *about);
void setup_free(Setup *setup);

// Call when the session has opened, after each tick, and before it closes. A failure to keep the
// saves is told to the user and tried again, and does not end the game.
bool setup_begin_saves(Setup *setup, Source *session, Error *error);
void setup_follow_saves(Setup *setup, Source *session, uint32_t vbl);
void setup_end_saves(Setup *setup, Source *session);
// The game has started from its saves, but what it writes is thrown away.
void setup_discard_saves(Setup *setup);

// A path as a description has it; null for an empty one.
json_t *whole_path(const char *path);
