#include "app/report.h"

#include "app/runtime.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

enum { FRAMES_PER_SUMMARY = 50 };

static const float loud_snap = 2;

static __attribute__((format(printf, 3, 0))) void
print_line(FILE *stream, const char *prefix, const char *format, va_list arguments) {
    char text[2048];
    vsnprintf(text, sizeof text, format, arguments);
    // File names and profiles are not to steer the terminal.
    for (char *c = text; *c; c++)
        if ((unsigned char)*c < ' ' && *c != '\n' && *c != '\t')
            *c = '?';
    fprintf(stream, "%s%s\n", prefix, text);
}

void report_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, "burnish: ", format, arguments);
    va_end(arguments);
}

void report_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, "", format, arguments);
    va_end(arguments);
}

static bool may_go_on(void *context, const char *stage, int done, int total, Error *error) {
    (void)context, (void)stage, (void)done, (void)total;
    return runtime_may_go_on(error);
}

static void print_note(void *context, const char *message) {
    (void)context;
    report_note("%s", message);
}

const Listener report_listener = {may_go_on, print_note};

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
    char *plain = string || !text ? NULL : strdup(text);
    for (char *c = plain; c && *c; c++)
        *c = (char)(*c & 0x80 ? '?' : *c);
    string = string ? string : json_string(plain);
    free(plain);
    return string ? string : json_null();
}

json_t *report_hash(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}

bool countdown_is_due(Countdown *countdown) {
    static const double terminal_period = 0.25, log_period = 5; // seconds
    double now = runtime_now();
    if (!countdown->start)
        countdown->start = countdown->shown = now;
    return now - countdown->shown >= (isatty(STDERR_FILENO) ? terminal_period : log_period);
}

void countdown_say(Countdown *countdown, const char *format, ...) {
    countdown_end(countdown);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    countdown->shown = runtime_now();
    countdown->line_is_open = isatty(STDERR_FILENO);
    if (!countdown->line_is_open)
        fputc('\n', stderr);
}

void countdown_show(Countdown *countdown, double share) {
    if (!countdown_is_due(countdown) || share <= 0)
        return;
    long left = lround((runtime_now() - countdown->start) * (1 - share) / share);
    countdown_say(countdown, "%2.0f%% done, %ld:%02ld left", floor(share * 100), left / 60,
                  left % 60);
}

void countdown_end(Countdown *countdown) {
    if (countdown->line_is_open)
        fputs("\r\033[K", stderr);
    countdown->line_is_open = false;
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
