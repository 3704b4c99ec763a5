// The commands that begin with "pack", whose names here have both words.
#pragma once

#include "app/options.h"

// Ends with one that has no name.
extern const Verb pack_verbs[];

bool verb_pack_dump(const Options *options, Error *error);
bool verb_pack_upscale(const Options *options, Error *error);
bool verb_pack_build(const Options *options, Error *error);
bool verb_pack_check(const Options *options, Error *error);
