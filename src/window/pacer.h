// Gives each picture an evenly spaced time, although the thread that draws it wakes unevenly.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PACER_SWAPS = 32 };

typedef struct {
    double period; // seconds between the display's refreshes, as it reports them
    bool synced;   // presenting a picture waits for the display
    double last;   // 0 before the first picture
    uint64_t pictures, skipped;
    double last_begun, swaps[PACER_SWAPS]; // seconds between the last pictures
    double real_period;                    // 0 unless those show another
} Pacer;

// Drawing need not begin before this time.
double pacer_wake_time(const Pacer *pacer);
// After a while in which no picture was wanted.
void pacer_resume(Pacer *pacer, double now);
// The time of the picture that is begun at `now`. Refreshes that have gone by count as skipped.
double pacer_begin_picture(Pacer *pacer, double now);
