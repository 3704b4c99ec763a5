// Whether two producers describe the same frames. Not compared: a frame's time, VBL and step, which
// an ST's overruns decide, and the emulator's picture.
#pragma once

#include "base/key_map.h"
#include "stream/frame.h"

// Each producer's names for the other's, so far.
typedef struct {
    KeyMap forward, back;
} Renaming;

// Identities and the starts of channels may be named otherwise, but one to one over the whole run.
// It starts as zeros.
typedef struct {
    Renaming ids, starts;
    int quad; // where the last difference lay, or -1 for none in particular
} FrameMatch;

// The name of the first field that differs, or NULL.
const char *frame_difference(FrameMatch *match, const Frame *a, const Frame *b);
void frame_match_free(FrameMatch *match);
