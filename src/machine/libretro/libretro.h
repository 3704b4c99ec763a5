// Any machine that a libretro core emulates. It gives only pictures, in which the finder looks for
// motion. docs/cores.md tells how.
#pragma once

#include "machine/kind.h"

extern const MachineKind libretro_kind;

// Its sets of controls.
enum { CONTROLS_OF_CONSOLE, CONTROLS_OF_COMPUTER };

// These are the kind's.
Machine *core_machine_open(const Setup *setup, const Buffer *state, Error *error);
void core_find_saves(const GameFile *game, Buffer *found);
bool core_read_save(const GameFile *game, const char *path, ForeignSave *save, Error *error);
bool core_export_save(const GameFile *game, const json_t *saves, const char *path, Buffer *bytes,
                      ForeignSave *save, Error *error);
