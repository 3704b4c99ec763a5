// What the files of the inspect command share. Each part adds its members to the result, and prints
// them as text unless --json is given.
#pragma once

#include "app/options.h"

#include <jansson.h>

bool inspect_frame(const Options *options, json_t *result, Error *error);
bool inspect_timing(const Options *options, json_t *result, Error *error);
