#include "window/pacer.h"

#include <math.h>

// The share of its error by which a picture's time moves toward a display's real beat, which is
// never quite the rate that it reports.
static const double pull = 0.02;

double pacer_wake_time(const Pacer *pacer) {
    // A synced display sets the pace itself; this only guards against one that does not wait.
    return pacer->last + pacer->period * (pacer->synced ? 0.75 : 1);
}

double pacer_begin_picture(Pacer *pacer, double now) {
    if (!pacer->pictures++)
        return pacer->last = now;
    double refreshes = fmax(1, floor((now - pacer->last) / pacer->period + 0.25));
    pacer->skipped += (uint64_t)refreshes - 1;
    pacer->last += refreshes * pacer->period;
    if (pacer->synced)
        pacer->last += (now - pacer->last) * pull;
    return pacer->last;
}
