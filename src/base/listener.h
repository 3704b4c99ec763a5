// How a long job tells its caller what it is doing.
#pragma once

#include "base/error.h"

typedef struct {
    // `total` is 0 if it is not known. False, with an error, stops the job.
    bool (*progress)(void *context, const char *stage, int done, int total, Error *error);
    // Something that the user should know, and that stops nothing.
    void (*note)(void *context, const char *message);
    void *context;
} Listener;

static inline bool tell_progress(const Listener *listener, const char *stage, int done, int total,
                                 Error *error) {
    return listener->progress(listener->context, stage, done, total, error);
}

void tell_note(const Listener *listener, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

static inline void listener_ignore_note(void *context, const char *message) {
    (void)context, (void)message;
}
