// The wall clock, in seconds, on CLOCK_MONOTONIC.
#pragma once

#include <math.h>
#include <time.h>

static inline double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline struct timespec clock_moment(double time) {
    return (struct timespec){(time_t)time, (long)(fmod(time, 1) * 1e9)};
}

static inline void clock_sleep_until(double time) {
    struct timespec until = clock_moment(time);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}
