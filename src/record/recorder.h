// Writes ticks to a recording as they come. What is on disk is never more than a second behind.
#pragma once

#include "stream/source.h"

#include <jansson.h>
#include <sys/types.h>

typedef struct Recorder Recorder;

// `about` says what the recording was made with. An older recording at `path` is replaced once
// this one is finished; any other file is refused.
Recorder *recorder_open(const char *path, const json_t *about, Error *error);
bool recorder_add(Recorder *recorder, const Tick *tick, Error *error);
// The ticks from now on are of a game that was started anew, as `about` says. They are stored as if
// their times and numbers went on from the last.
bool recorder_note_load(Recorder *recorder, const json_t *about, Error *error);
// A place between two ticks, to which it can be cut back.
bool recorder_mark(Recorder *recorder, off_t *mark, Error *error);
// The next tick must have a frame.
bool recorder_cut(Recorder *recorder, off_t mark, Error *error);
// Marks the recording as complete.
bool recorder_finish(Recorder *recorder, uint64_t state_hash, Error *error);
// Keeps what was added, finished or not. Accepts NULL.
void recorder_close(Recorder *recorder);
