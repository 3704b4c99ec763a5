// What the program tells its user. Results go to standard output, and all else to standard error.
#pragma once

#include "base/listener.h"
#include "motion/meter.h"

#include <jansson.h>

void report_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Prints notes, shows no progress, and stops a job at Ctrl-C.
extern const Listener report_listener;
// A line of a result that has others' text in it.
void report_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Takes the object over. Only a run's first is printed, so that a failure after a result adds none.
void report_json(json_t *object);
// A JSON string. Of text that is not UTF-8, only the ASCII is kept.
json_t *report_text(const char *text);
json_t *report_hash(uint64_t hash);

// How far a long job has come. A terminal gets one line that changes; a log gets a line now and
// then. Zeroed, it is ready.
typedef struct {
    double start, shown;
    bool line_is_open;
} Countdown;

bool countdown_is_due(Countdown *countdown);
// Shows it at once, due or not.
void countdown_say(Countdown *countdown, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
// If due, shows `share`, from 0 to 1, and the time left.
void countdown_show(Countdown *countdown, double share);
// Clears a terminal's line.
void countdown_end(Countdown *countdown);

// For --log-motion. Zeroed, it is ready.
typedef struct {
    uint32_t period; // of 50 game frames
    int count;
    double sum, max;
} MotionLog;

// A callback for meter_create, with a MotionLog as its context.
void report_snap(const Snap *snap, void *context);
