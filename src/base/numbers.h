// Small arithmetic that C lacks.
#pragma once

#include <math.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

static inline double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

// The remainder from 0 to period - 1, for negative values too.
static inline int wrap_int(int value, int period) {
    int rest = value % period;
    return rest < 0 ? rest + period : rest;
}

static inline int round_up(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

// For qsort.
static inline int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// A byte of 0 or 1 for each bit, the highest bit in the lowest byte.
static inline uint64_t spread_bits(uint8_t bits) {
    return bits * UINT64_C(0x8040201008040201) >> 7 & UINT64_C(0x0101010101010101);
}
