// For check: which routines drew the pixels that were shown, and how each hook fared.
#pragma once

#include "art/bitmap.h"
#include "probe/census.h"
#include "session/session.h"

typedef struct {
    int64_t lit, missed; // pixels
} DrawerShare;

// Zeroed, it is ready.
typedef struct {
    Census census;
    const Trace *trace; // the host's; NULL if it cannot trace
    Buffer shares;      // a DrawerShare for the unknown drawer, then for each of the trace's
} RoutineReport;

SessionWatcher routines_watch;
// `hooked` is the frame that has just landed, as its hooks alone draw it.
bool routines_add(RoutineReport *report, const Frame *frame, const Bitmap *hooked, Error *error);
// Adds `routines` and `hooks`.
void routines_to_json(const RoutineReport *report, json_t *into);
void routines_print(const RoutineReport *report);
void routines_free(RoutineReport *report);
