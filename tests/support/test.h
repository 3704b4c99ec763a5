// What every test includes: cmocka with the headers it needs first, and seeded random numbers.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// The same sequence on every machine, for any seed.
static inline uint32_t random_next(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 32);
}

// From `low` to `high`, both included.
static inline int random_between(uint64_t *seed, int low, int high) {
    return low + (int)(random_next(seed) % (uint32_t)(high - low + 1));
}
