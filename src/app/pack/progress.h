// What the pack commands print on standard error while they work.
#pragma once

#include "packtool/workshop.h"

typedef struct {
    Listener listener;
    bool terminal, always, line_is_open;
    double next_time;
    const char *stage;
    int done;
} Progress;

// On a terminal, one line is rewritten. Elsewhere a line is added every two seconds, and if
// `always`, at the end of each stage.
void progress_start(Progress *progress, bool always);
void progress_end(Progress *progress);

// Tells of the artist's files that a tool spared, or uncovered.
void report_edits(const Tally *tally);
void report_tally(const char *folder, const Tally *tally);
