// Snapshots along the path that is being played: close together near its tip, and sparse far back.
#pragma once

#include "game/lookahead.h"

enum { MOST_WAYMARKS = MACHINE_SNAPSHOTS - FREE_SNAPSHOT };

typedef struct {
    int depth, slot;
} Waymark;

typedef struct {
    Waymark marks[MOST_WAYMARKS]; // those past `count` hold the free slots
    int count;
} Waymarks;

// Forgets every mark.
void waymarks_clear(Waymarks *waymarks);
// Saves the machine as it stands, `depth` legs from the start.
bool waymarks_add(Waymarks *waymarks, Machine *machine, int depth, Error *error);
// The last mark that is no deeper than `depth`, or else the first.
const Waymark *waymarks_find(const Waymarks *waymarks, int depth);
// Restores the machine, and forgets the later marks.
bool waymarks_return(Waymarks *waymarks, Machine *machine, const Waymark *mark, Error *error);
