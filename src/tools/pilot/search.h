// Finds the joystick's next moves: a beam search over the model, with a turn allowed at each step.
#pragma once

#include "tools/pilot/model.h"

typedef struct {
    uint8_t moves[HORIZON]; // the directions held
    int safe_steps;         // before any thing now visible hits; HORIZON if none does
} Plan;

typedef struct Search Search;

// NULL when memory runs out.
Search *search_create(void);
void search_destroy(Search *search);

// What is left of `last`, the plan of the step before, is among those tried. It may be NULL.
Plan search_plan(Search *search, const Model *model, const Route *route, const Plan *last);
