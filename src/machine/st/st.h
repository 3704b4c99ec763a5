// The Atari ST as a kind of machine, and what the files behind that share.
#pragma once

#include "machine/kind.h"

extern const MachineKind st_kind;

// search.c
bool st_find_tos(Setup *setup, const char *named, const char *usual, bool needs_one, Error *error);
// Tells the user how to get one, if there is none.
bool st_find_profile(Setup *setup, const char *named, Error *error);
// gatecrash.c: leaves any other game as it is.
void gatecrash_identify(Setup *setup, const json_t *seed);
