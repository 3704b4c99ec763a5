// Small arithmetic that C lacks.
#pragma once

#include <math.h>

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
