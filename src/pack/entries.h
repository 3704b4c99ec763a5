// The images, places and layers of a pack's manifest.
#pragma once

#include "pack/pack.h"

// Fills in the pack's entries and palettes. An entry that is not understood is named and skipped.
bool entries_parse(Pack *pack, PackComplaint *complain, void *context, Error *error);
// Returns what is wrong, or NULL. There is nothing to free.
const char *entries_parse_atlas(const Pack *pack, json_t *json, PackEntry *entry);
