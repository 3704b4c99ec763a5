// Tells of each large snap, and sums up the rest every 50 game frames.
#pragma once

#include "base/listener.h"
#include "motion/meter.h"

// With a listener, and otherwise zeroed, it is ready.
typedef struct {
    const Listener *listener;
    uint32_t period;
    int count;
    double sum, max;
} SnapLog;

// A callback for meter_create, with a SnapLog as its context.
void snap_log_add(const Snap *snap, void *context);
