// From a recording to a pack of the game's own art.
#pragma once

#include "stream/source.h"
#include "tools/packtool/workshop.h"

// Makes the folder and the pack if there are none, and otherwise adds what the pack lacks. `about`
// has the source's `game` and `fingerprint`. With `force`, edited files become originals again.
bool pack_dump(const char *folder, Source *source, const json_t *about, bool force,
               const Listener *listener, Tally *tally, Error *error);
