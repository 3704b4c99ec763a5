// The commands that begin with "pack", whose names here have both words.
#pragma once

#include "app/options.h"

// Ends with one that has no name.
extern const Verb pack_verbs[];
