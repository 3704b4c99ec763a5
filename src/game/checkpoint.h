// A moment of a game, from which a new process can go on. docs/recordings.md describes the file.
//
// The emulator's own state is only a short cut, since it may not outlive an upgrade. What always
// leads back is the game itself and its inputs from power-on.
#pragma once

#include "base/listener.h"
#include "game/cover.h"
#include "machine/input_script.h"
#include "machine/machine.h"

#include <jansson.h>

// How a game came to a moment.
typedef struct {
    uint32_t vbl, step;
    uint64_t ram_hash;
    InputScript inputs;
} Past;

typedef struct {
    json_t *about; // as a recording's
    Past past;
    Buffer game;  // the file as it was run
    Buffer state; // from the machine's export_state; may be empty
    Buffer cover; // from cover_pack; may be empty. It is written, but read only by itself
} Checkpoint;

// NULL when memory runs out.
json_t *past_to_json(const Past *past);
// Into a zeroed past, whose inputs must be freed either way. False if the JSON makes no sense.
bool past_from_json(const json_t *json, Past *past);

// Steps a machine that was just opened, from the checkpoint's state or from power-on, to that
// moment. Fails with ERROR_DIVERGED if its RAM is not then as it was, and then notes it as it is.
bool past_reach(Past *past, Machine *machine, const Listener *listener, Error *error);

// Fills an empty buffer with the file. Free it even if this fails.
bool checkpoint_pack(const Checkpoint *checkpoint, Buffer *file, Error *error);
// Only what the file says of its game; NULL if that cannot be read.
json_t *checkpoint_read_about(const char *path);
// Quick. One that has no cover gets its file's date. False if the file does not begin as a
// checkpoint does; otherwise release the picture.
bool checkpoint_read_cover(const char *path, Cover *cover);
// Free the zeroed checkpoint even if this fails.
bool checkpoint_read(Checkpoint *checkpoint, const char *path, Error *error);
void checkpoint_free(Checkpoint *checkpoint);
