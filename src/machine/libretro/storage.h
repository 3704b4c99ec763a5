// What a core may write: its copy of the game, files beside that, and the battery. Our own copy of
// the battery outlasts the core.
#pragma once

#include "base/temp_folder.h"
#include "machine/libretro/protocol.h"
#include "machine/save_files.h"

#define CLOCK_SAVE_NAME "cartridge.rtc"

// Zeroed, it is closed.
typedef struct {
    TempFolder home;
    char folder[PATH_MAX];   // within that: the game, and the core's saves
    char stem[NAME_MAX + 1]; // the game's name, less its ending
    json_t *others;          // the saves that are not a core's files
    Buffer batteries[BATTERIES];
    uint64_t signature; // of the folder, when it was last looked at
} CoreStorage;

// Tells the mailbox where all is. `saves` may be NULL. Close it even if this fails.
bool core_storage_open(CoreStorage *storage, const GameFile *game, const json_t *saves,
                       Mailbox *mailbox, Error *error);
void core_storage_close(CoreStorage *storage);
// False when memory runs out.
bool core_storage_take_batteries(CoreStorage *storage, const Mailbox *mailbox);
// Whether a file has, since the last call.
bool core_storage_has_changed(CoreStorage *storage);
// A new reference; NULL on failure.
json_t *core_storage_saves(const CoreStorage *storage, Error *error);
