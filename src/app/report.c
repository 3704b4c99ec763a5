#include "app/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

enum { FRAMES_PER_SUMMARY = 50 };

static const float loud_snap = 2;

void report_note(const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    // File names and profiles are not to steer the terminal.
    for (char *c = text; *c; c++)
        if ((unsigned char)*c < ' ' && *c != '\n' && *c != '\t')
            *c = '?';
    fprintf(stderr, "burnish: %s\n", text);
}

void report_json(json_t *object) {
    static bool printed;
    if (!printed) {
        json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(8));
        putchar('\n');
    }
    printed = true;
    json_decref(object);
}

json_t *report_text(const char *text) {
    json_t *string = json_string(text);
    return string ? string : json_null();
}

json_t *report_hash(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}

void report_snap(const Snap *snap, void *context) {
    MotionLog *log = context;
    uint32_t period = snap->step / FRAMES_PER_SUMMARY;
    if (period != log->period) {
        if (log->count)
            report_note("frames %u to %u: %d moves, snap mean %.3f px, max %.2f px",
                        log->period * FRAMES_PER_SUMMARY,
                        (log->period + 1) * FRAMES_PER_SUMMARY - 1, log->count,
                        log->sum / log->count, log->max);
        *log = (MotionLog){.period = period};
    }
    log->count++;
    log->sum += snap->distance;
    log->max = fmax(log->max, snap->distance);
    if (snap->distance > loud_snap)
        report_note("frame %u: object %016" PRIx64 " with art %016" PRIx64
                    " snapped %.2f px, from %.2f, %.2f to %.2f, %.2f",
                    snap->step, snap->id, snap->art, snap->distance, snap->heading.x,
                    snap->heading.y, snap->drawn.x, snap->drawn.y);
}
