// What a recording holds, found without unpacking it.
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

typedef struct {
    uint32_t first_vbl, last_vbl, first_step, last_step; // all 0 if it has no tick
    bool complete;
    int loads; // times that the game was started anew
    uint64_t bytes;
    json_t *about, *ending; // its first and last chunks; either may be NULL
} Summary;

// With `thorough`, every byte is checked. Free the summary even if this fails.
bool summary_read(Summary *summary, const char *path, bool thorough, Error *error);
void summary_free(Summary *summary);
