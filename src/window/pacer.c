#include "window/pacer.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

// The share of its error by which a picture's time moves toward a display's real beat, which is
// never quite the rate that it reports.
static const double pull = 0.02;
// Shares of a period: how far a swap may be off the beat, and how far the beat from a reported one.
static const double jitter = 0.2, same_rate = 0.01;

double pacer_wake_time(const Pacer *pacer) {
    // A synced display sets the pace itself; this only guards against one that does not wait.
    return pacer->last + pacer->period * (pacer->synced ? 0.75 : 1);
}

// With two monitors, the swaps may wait for the one that was not asked. Swaps that come at every
// second refresh are only slow, and count as skipping.
static void learn_period(Pacer *pacer) {
    double sorted[PACER_SWAPS], sum = 0;
    memcpy(sorted, pacer->swaps, sizeof sorted);
    qsort(sorted, PACER_SWAPS, sizeof *sorted, compare_doubles);
    double median = sorted[PACER_SWAPS / 2];
    int count = 0;
    for (int i = 0; i < PACER_SWAPS; i++) {
        bool is_on_beat = fabs(sorted[i] - median) <= jitter * median;
        sum += is_on_beat ? sorted[i] : 0;
        count += is_on_beat;
    }
    if (count < PACER_SWAPS * 3 / 4 || median <= 0)
        return;
    double refreshes = sum / count / pacer->period;
    pacer->real_period =
        fabs(refreshes / fmax(round(refreshes), 1) - 1) > same_rate ? sum / count : 0;
}

void pacer_resume(Pacer *pacer, double now) {
    pacer->last = pacer->last_begun = now - pacer->period;
}

double pacer_begin_picture(Pacer *pacer, double now) {
    pacer->swaps[pacer->pictures % PACER_SWAPS] = now - pacer->last_begun;
    pacer->last_begun = now;
    if (!pacer->pictures++)
        return pacer->last = now;
    if (pacer->synced && pacer->pictures > PACER_SWAPS)
        learn_period(pacer);
    double period = pacer->real_period ? pacer->real_period : pacer->period;
    double refreshes = fmax(1, floor((now - pacer->last) / period + 0.25));
    pacer->skipped += (uint64_t)refreshes - 1;
    pacer->last += refreshes * period;
    if (pacer->synced)
        pacer->last += (now - pacer->last) * pull;
    return pacer->last;
}
