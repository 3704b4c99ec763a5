// SPDX-License-Identifier: GPL-2.0-or-later
// Chance and the date are ours, so that every run is the same.
#include "machine/st/plugin/plugin.h"

#include <stdlib.h>
#include <time.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved

OVERRIDE time_t time(time_t *now) {
    if (now)
        *now = FIXED_TIME;
    return FIXED_TIME;
}

OVERRIDE void srand(unsigned seed) {
    added.carried.random = seed;
}

OVERRIDE int rand(void) {
    uint64_t *state = &added.carried.random;
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (int)(*state >> 33);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
