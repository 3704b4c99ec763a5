// What the pilot meant to do after a step. It goes into the recording as one more reading, so that
// it can be held against what then happened.
#pragma once

#include "tools/pilot/search.h"

typedef struct {
    Plan plan;
    int gate; // of the goal being tried, or 0
    bool route_found;
} Intent;

void intent_write(const Intent *intent, Buffer *readings);
// False if there is none.
bool intent_read(Intent *intent, Readings readings);
