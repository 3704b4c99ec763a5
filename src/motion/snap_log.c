#include "motion/snap_log.h"

#include <inttypes.h>
#include <math.h>

enum { FRAMES_PER_SUMMARY = 50 };

static const float loud_snap = 2;

void snap_log_add(const Snap *snap, void *context) {
    SnapLog *log = context;
    uint32_t period = snap->step / FRAMES_PER_SUMMARY;
    if (period != log->period) {
        if (log->count)
            tell_note(log->listener, "frames %u to %u: %d moves, snap mean %.3f px, max %.2f px",
                      log->period * FRAMES_PER_SUMMARY, (log->period + 1) * FRAMES_PER_SUMMARY - 1,
                      log->count, log->sum / log->count, log->max);
        *log = (SnapLog){log->listener, .period = period};
    }
    log->count++;
    log->sum += snap->distance;
    log->max = fmax(log->max, snap->distance);
    if (snap->distance > loud_snap)
        tell_note(log->listener,
                  "frame %u: object %016" PRIx64 " with art %016" PRIx64
                  " snapped %.2f px, from %.2f, %.2f to %.2f, %.2f",
                  snap->step, snap->id, snap->art, snap->distance, snap->heading.x, snap->heading.y,
                  snap->drawn.x, snap->drawn.y);
}
