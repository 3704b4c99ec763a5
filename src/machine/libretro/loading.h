// Starts a core with a game, or says why that cannot be.
#pragma once

#include "machine/kind.h"
#include "machine/libretro/storage.h"
#include "machine/libretro/worker.h"

// Zeroed, it is unloaded.
typedef struct {
    Host host;
    Worker *worker;
    CoreStorage storage;
    json_t *options; // as a Machine has them
    bool is_computer;
} LoadedCore;

// `state` is as for a kind's `open`. Unload it even if this fails.
bool core_load_game(LoadedCore *core, const Setup *setup, const Buffer *state, Error *error);
void core_unload(LoadedCore *core);
