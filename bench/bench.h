// Each benchmark prints its figures beside a peer's from the same run.
#pragma once

#include "app/options.h"

// A game with scripted input, as the options of a command that would run it.
typedef struct {
    const char *name;
    Options options;
} Subject;

bool bench_live_path(const Subject *subject, Error *error);
