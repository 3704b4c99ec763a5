// A recording as a source of ticks. It needs no emulator and no game.
#pragma once

#include "stream/source.h"

#include <jansson.h>

// Motion and art depend a little on what went before, so a picture is approached from this far.
enum { REPLAY_RUN_UP_VBLS = 1500 };

Source *replay_open(const char *path, Error *error);
// What it was made with: `game`, `fingerprint` and so on. The source's.
const json_t *replay_about(const Source *source);
// The same for a game that was started anew just before the last tick, from a state or from
// power-on; otherwise NULL. For a reader that neither seeks nor looks ahead.
const json_t *replay_load(const Source *source);
// Whether the file ended before the recording did. Known once the source has ended.
bool replay_was_cut_short(const Source *source);

// The next tick will be this VBL's, or the nearest that there is, and will have a frame.
bool replay_seek(Source *source, uint32_t vbl, Error *error);
// The same for the VBL at which this game frame lands.
bool replay_seek_step(Source *source, uint32_t step, Error *error);
// The first VBL that is so many seconds from the first, or else the one after the last.
bool replay_find_time(const char *path, double seconds, uint32_t *vbl, Error *error);
