// Runs the machine for a search, and notes what it shows. Every VBL is charged here.
#pragma once

#include "machine/machine.h"
#include "tools/explore/journal.h"

enum {
    CONTROL_VBLS = 16, // long enough for a slow game to show a move
    // The most that one call emulates.
    SCOUT_LEG_COST = LEG_VBLS + 1,
    SCOUT_CONTROL_COST = 2 * (CONTROL_VBLS + 1),
};

typedef struct {
    Machine *machine;
    Journal *journal;
    uint64_t picture; // a hash of the screen at the end of the last leg
} Scout;

// Plays the journal's tip. A tentative leg leaves every snapshot good, and may be blocked.
StepResult scout_play(Scout *scout, bool tentative, Error *error);
// Whether the stick changes the picture that follows a snapshot. Restore one afterwards.
bool scout_has_control(Scout *scout, int slot, bool *in_control, Error *error);
