#include "motion/cadence.h"

#include "base/numbers.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void cadence_add(Cadence *cadence, double interval) {
    if (interval <= 0 || interval > CADENCE_LONGEST)
        return;
    memmove(cadence->intervals + 1, cadence->intervals, sizeof(double[CADENCE_MEMORY - 1]));
    cadence->intervals[0] = interval;
    cadence->count = min_int(cadence->count + 1, CADENCE_MEMORY);
}

static bool alike(double a, double b) {
    return fabs(a - b) < 0.001;
}

double cadence_expected(const Cadence *cadence) {
    const double *last = cadence->intervals;
    // 3, 4, 3, 4 VBLs: the median would be wrong every time.
    if (cadence->count >= 4 && alike(last[0], last[2]) && alike(last[1], last[3]))
        return last[1];
    // The median, so that one overrun changes nothing.
    Cadence sorted = *cadence;
    qsort(sorted.intervals, sorted.count, sizeof(double), compare_doubles);
    return sorted.intervals[max_int(sorted.count - 1, 0) / 2];
}
