// The last steps of a run, to hold what was foreseen in them against what has happened since.
#pragma once

#include "tools/pilot/debrief.h"
#include "tools/pilot/intent.h"

typedef struct {
    Situation now;
    uint32_t ground_version;
    bool has_intent;
    Intent intent;
    Buffer readings;
} PastStep;

typedef struct {
    Model *model; // is shown past steps again
    Search *search;
    PastStep steps[HORIZON + 1];
    uint64_t count; // of the unbroken steps that lead to the newest
} Hindsight;

// `model` has just seen these readings. False when memory runs out.
bool hindsight_add(Hindsight *hindsight, const Model *model, Readings readings);
// With `ago` 0 the newest; NULL if it is not known.
const PastStep *hindsight_step(const Hindsight *hindsight, int ago);
// Scores the forecasts that were made HORIZON steps ago.
bool hindsight_score(Hindsight *hindsight, Debrief *debrief, Error *error);
// Fills in the cause of a hit in the newest step, and what could have been done about it.
bool hindsight_explain(Hindsight *hindsight, Incident *hit, Error *error);
void hindsight_free(Hindsight *hindsight);

// NULL if it is not there.
const Thing *situation_find(const Situation *now, uint32_t id);
