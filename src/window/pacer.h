// Gives each picture an evenly spaced time, although the thread that draws it wakes unevenly.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double period; // seconds between the display's refreshes
    bool synced;   // presenting a picture waits for the display
    double last;   // 0 before the first picture
    uint64_t pictures, skipped;
} Pacer;

// Drawing need not begin before this time.
double pacer_wake_time(const Pacer *pacer);
// The time of the picture that is begun at `now`. Refreshes that have gone by count as skipped.
double pacer_begin_picture(Pacer *pacer, double now);
