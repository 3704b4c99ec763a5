// How a long job tells its caller what it is doing.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    // `stage` is NULL if there is nothing to show, and empty for a job of one stage. `done` is -1
    // and `total` 0 where they are not known. False, with an error, stops the job.
    bool (*progress)(void *context, const char *stage, int done, int total, Error *error);
    // Something that the user should know, and that stops nothing.
    void (*note)(void *context, const char *message);
    void *context;
    // A note that a player at a window must see too. With NULL, it is a note like any other.
    void (*alert)(void *context, const char *message);
} Listener;

static inline bool tell_progress(const Listener *listener, const char *stage, int done, int total,
                                 Error *error) {
    return listener->progress(listener->context, stage, done, total, error);
}

static inline bool may_go_on(const Listener *listener, Error *error) {
    return tell_progress(listener, NULL, -1, 0, error);
}

void tell_alert(const Listener *listener, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void tell_note(const Listener *listener, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

static inline void listener_ignore_note(void *context, const char *message) {
    (void)context, (void)message;
}
