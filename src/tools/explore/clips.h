// What to record of a search, so that all its images are seen.
#pragma once

#include "machine/input_script.h"
#include "tools/explore/journal.h"

typedef struct {
    uint32_t fork;      // its path is the first clip's up to here; all three are VBLs from power-on
    uint32_t from, to;  // the stretch that shows something
    InputScript inputs; // of its path, from the start of the search on
} Clip;

// Fills an empty buffer with Clips. The first runs from the start along the longest path that is
// needed, and the others follow in the order of their forks. Where no quad was drawn there is one,
// since any other path would add cells too. False when memory runs out; free the clips either way.
bool clips_choose(const Journal *journal, Buffer *clips);
void clips_free(Buffer *clips);
