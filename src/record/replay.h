// A recording as a source of ticks. It needs no emulator and no game.
#pragma once

#include "stream/source.h"

#include <jansson.h>

Source *replay_open(const char *path, Error *error);
// What it was made with: `game`, `fingerprint` and so on. The source's.
const json_t *replay_about(const Source *source);
// Whether the file ended before the recording did. Known once the source has ended.
bool replay_was_cut_short(const Source *source);
