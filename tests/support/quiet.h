// For tests of long jobs: what needs no one to watch, and a call that must succeed.
#pragma once

#include "base/listener.h"

static inline bool go_on(void *context, const char *stage, int done, int total, Error *error) {
    (void)context, (void)stage, (void)done, (void)total, (void)error;
    return true;
}

// It shows the message of the test's own `error`.
#define MUST(call) assert_string_equal((call) ? "" : error.message, "")
