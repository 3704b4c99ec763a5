// A kind of machine: which files it opens, what a player holds, and how it is switched on.
// docs/architecture.md tells how to add one.
#pragma once

#include "base/report.h"
#include "machine/game_file.h"
#include "machine/machine.h"
#include "machine/saves.h"

typedef struct MachineKind MachineKind;

// A game, and all that its machine is switched on with.
typedef struct {
    const MachineKind *kind;
    GameFile file;
    char name[NAME_MAX + 1];
    const char *title; // of a game that comes with Burnish, in any build of it; otherwise NULL
    bool is_own_build;
    char firmware[PATH_MAX], profile[PATH_MAX]; // empty without one
    json_t *model; // an object with those of the kind's `model_members` that are not as usual
    json_t *saves; // at power-on, or NULL
    bool is_live;  // a player is at it
    TraceLevel trace_level;
    const Listener *listener;
} Setup;

// A function that may be NULL says so. The machine then lacks that feature alone.
struct MachineKind {
    const char *id;             // in the settings
    const char *stored;         // its name in recordings and checkpoints, which must never change
    const char *first_emulator; // the one that made those which name none
    const char *title;
    const char *programs, *disks, *cartridges; // the endings of its files, with spaces between
    // Those of the disks that a ZIP may have as well as another form of its game, the best first.
    const char *spare_disks;
    const char *boot_folder;      // or NULL. A program in one has its data in the folder above.
    const char *model_members[8]; // which recordings keep, to make the same machine

    uint32_t buttons;      // BUTTON_ bits
    const char *keys_help; // heads its section of the settings
    // For a keyboard: its name for a key that a PC calls otherwise, or NULL. May be NULL.
    const char *(*key_name)(int key);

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

    // `named` is what the user said: a file, "none" or NULL. These may be NULL.
    bool (*find_firmware)(Setup *setup, const char *named, const char *usual, bool is_needed,
                          Error *error);
    bool (*may_be_firmware)(size_t size);
    bool (*find_profile)(Setup *setup, const char *named, Error *error);

    // Other emulators' saves. These may be NULL. Free each ForeignSave, even after a failure.
    // Appends those that lie beside the game or in its ZIP.
    void (*find_saves)(const GameFile *game, Buffer *found);
    bool (*read_save)(const GameFile *game, const char *path, ForeignSave *save, Error *error);
    // Fills an empty `bytes` with the file, and says what that would read as at `path`.
    bool (*export_save)(const GameFile *game, const json_t *saves, const char *path, Buffer *bytes,
                        ForeignSave *save, Error *error);
};
