// For check: which routines drew the pixels that were shown, and how each hook fared.
#pragma once

#include "art/bitmap.h"
#include "base/report.h"
#include "game/session.h"
#include "machine/st/trace.h"
#include "tools/probe/census.h"

typedef struct {
    int64_t lit, missed; // pixels
} DrawerShare;

// Zeroed, it is ready.
typedef struct {
    Census census;
    const Trace *trace; // the machine's; NULL if it cannot trace
    Buffer shares;      // a DrawerShare for the unknown drawer, then for each of the trace's
} Routines;

SessionWatcher routines_watch;
// `hooked` is the frame that has just landed, as its hooks alone draw it.
bool routines_add(Routines *tally, const Frame *frame, const Bitmap *hooked, Error *error);
// Adds `routines` and `hooks`.
void routines_to_json(const Routines *tally, json_t *into);
void routines_print(const Routines *tally, Report *report);
void routines_free(Routines *tally);
