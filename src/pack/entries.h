// The images, places and layers of a pack's manifest.
#pragma once

#include "pack/pack.h"

// Fills in the pack's entries and palettes. An entry that is not understood is named and skipped.
bool entries_parse(Pack *pack, PackComplaint *complain, void *context, Error *error);
