// A picture of levels' maps, with a craft's way through them and what befell it.
#pragma once

#include "tools/pilot/debrief.h"

// The debrief needs only its charts and incidents.
bool pilot_map_write(const Debrief *debrief, const char *title, const char *path, Error *error);
