// Plays a game that it knows nothing about, to see as much of its art as it can in a given time.
// docs/explorer.md says how.
//
//     Journal journal = {0};
//     explore(machine, &(ExploreOptions){.vbl = vbls_so_far, .budget = 30000}, &journal, error);
//     clips_choose(&journal, &clips); // what to record
//     journal_free(&journal);
#pragma once

#include "base/listener.h"
#include "machine/machine.h"
#include "tools/explore/journal.h"

enum { EXPLORE_MAX_VBLS = 10000000 };

typedef struct {
    uint32_t vbl;    // where the machine stands, after one step at least
    uint32_t budget; // VBLs to emulate, on whichever path, and at most EXPLORE_MAX_VBLS
    uint64_t seed;
    bool in_play;             // otherwise there may be a title screen to get past
    bool at_random;           // the same hands with no search, to compare with
    const Listener *listener; // may be NULL; if it stops the search, that is no failure
} ExploreOptions;

// Uses every snapshot but the first, and leaves the machine anywhere. The zeroed `journal` holds
// what was found even if this fails.
bool explore(Machine *machine, const ExploreOptions *options, Journal *journal, Error *error);
