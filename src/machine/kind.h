// A kind of machine: which files it opens, what a player holds, and how it is switched on.
// docs/architecture.md tells how to add one.
#pragma once

#include "base/file.h"
#include "base/report.h"
#include "machine/game_file.h"
#include "machine/machine.h"
#include "machine/saves.h"

typedef struct MachineKind MachineKind;

// What the user says of cores, which are emulators that come as libraries.
typedef struct {
    const char *named; // a core's name or file, or NULL
    const char *usual; // a file to try first for the core that a checkpoint names, or NULL
    PathList options;  // each NAME=VALUE
    // From the settings, or NULL: a core's name or file by a game's ending, and options by a core's
    // name.
    const json_t *by_ending, *usual_options;
} CoreChoice;

static inline bool names_a_library(const char *core) {
    return strchr(core, '/') || path_ends_with(core, ".so");
}

// A game, and all that its machine is switched on with.
typedef struct {
    const MachineKind *kind;
    GameFile file;
    char name[NAME_MAX + 1];
    const char *title; // of a game that comes with Burnish, in any build of it; otherwise NULL
    bool is_own_build;
    CoreChoice cores;
    char firmware[PATH_MAX], profile[PATH_MAX], core[PATH_MAX]; // empty without one
    json_t *model; // an object with those of the kind's `model_members` that are not as usual
    // The values that a player has chosen from list_options, by name, or NULL. Any other way of
    // saying one wins, but for the settings.
    const json_t *chosen;
    json_t *saves; // at power-on, or NULL
    bool is_live;  // a player is at it
    TraceLevel trace_level;
    const Listener *listener;
} Setup;

// A function that may be NULL says so. The machine then lacks that feature alone.
struct MachineKind {
    const char *stored;         // its name in recordings and checkpoints, which must never change
    const char *first_emulator; // the one that made those which name none
    const char *title;
    const char *programs, *disks, *cartridges; // the endings of its files, with spaces between
    // Those of the disks that a ZIP may have as well as another form of its game, the best first.
    const char *spare_disks;
    const char *boot_folder;      // or NULL. A program in one has its data in the folder above.
    const char *model_members[8]; // which recordings keep, to make the same machine

    bool has_inexact_states; // a game may run on otherwise from a state than it did without one

    ControlSet controls[2]; // the second may have no id

    // Checks the file, and tells whether it is one of our own. `seed` is NULL, or goes into those.
    bool (*identify)(Setup *setup, const json_t *seed, Error *error);
    // `options` has those of MODEL_OPTIONS that were given, by name, or is NULL. The firmware has
    // been found.
    bool (*choose_model)(Setup *setup, const json_t *options, bool has_more_disks, Error *error);
    // A name for the game in a checkpoint of Burnish 1.0, which left out one that was not UTF-8.
    const char *(*guess_file_name)(const json_t *about, const Buffer *game);
    // `state` is NULL for power-on, or from export_state; the first step is then the one that it
    // was made for.
    Machine *(*open)(const Setup *setup, const Buffer *state, Error *error);

    // A new object with what a player can choose, in the form of a core's options. May be NULL.
    json_t *(*list_options)(const Setup *setup, const Machine *machine);

    // `named` is what the user said: a file, "none" or NULL. These may be NULL.
    bool (*find_firmware)(Setup *setup, const char *named, const char *usual, bool is_needed,
                          Error *error);
    bool (*may_be_firmware)(size_t size);
    bool (*find_profile)(Setup *setup, const char *named, Error *error);

    // These three are NULL unless it runs cores. `about` is that of a recording or a checkpoint, or
    // NULL.
    bool (*find_core)(Setup *setup, const json_t *about, Error *error);
    // Whether one that is installed, or known, takes files with this ending, beyond those above.
    bool (*takes_file)(const char *name);
    // A new list of those, each with its `name`, `title`, `endings` and `file`.
    json_t *(*list_cores)(void);

    // Other emulators' saves. These may be NULL. Free each ForeignSave, even after a failure.
    // Appends those that lie beside the game or in its ZIP.
    void (*find_saves)(const GameFile *game, Buffer *found);
    bool (*read_save)(const GameFile *game, const char *path, ForeignSave *save, Error *error);
    // Fills an empty `bytes` with the file, and says what that would read as at `path`.
    bool (*export_save)(const GameFile *game, const json_t *saves, const char *path, Buffer *bytes,
                        ForeignSave *save, Error *error);
};
