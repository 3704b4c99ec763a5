// A running game as a source of ticks: a host, its capture, and the runs ahead.
#pragma once

#include "host/host.h"
#include "host/input_script.h"
#include "stream/source.h"

typedef struct {
    Host *host;                        // the session takes it over, even if it fails to open
    const InputScript *script;         // held together with the caller's input; may be NULL
    uint32_t vbls;                     // ends after this many; 0 for never
    void (*on_note)(const char *text); // gets what the profile prints; may be NULL
} SessionOptions;

typedef struct {
    bool game_found;       // the profile recognised the game at some time
    uint64_t runs_ahead;   // with the ones that stopped short
    uint64_t runs_blocked; // stopped short of a file operation
} SessionCounts;

Source *session_open(const SessionOptions *options, Error *error);

// These two take only a source from session_open.
SessionCounts session_counts(const Source *source);
// A hash of the guest's RAM now, and of all its sound so far.
bool session_state_hash(Source *source, uint64_t *hash, Error *error);
