// What `pilot` does with a game of which it has no model.
#pragma once

#include "app/options.h"
#include "explore/journal.h"

bool explore_game(const Options *options, Error *error);
// The search alone, with no recording or report. Free the zeroed journal even if this fails.
bool explore_quietly(const Options *options, Journal *journal, Error *error);
