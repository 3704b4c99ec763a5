// Failures carry a code that a test can assert and one sentence that a user can act on.
//
//     if (count > MAX_QUADS)
//         return error_set(error, ERROR_LIMIT, "more than %d quads in a frame", MAX_QUADS);
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    ERROR_NONE,
    ERROR_MEMORY,
    ERROR_LIMIT,    // past a stated limit
    ERROR_USAGE,    // a wrong command line or argument
    ERROR_FILE,     // cannot be read or written
    ERROR_FORMAT,   // readable, but not what it should be
    ERROR_SIZE,     // art that is not a whole multiple of its original
    ERROR_MISSING,  // a program or ROM that we need is not there
    ERROR_EMULATOR, // unsupported, dead or hung
    ERROR_PROFILE,  // a fault in a Lua profile
    ERROR_GRAPHICS, // no window, context or texture
    ERROR_INTERRUPTED,
    ERROR_INEXACT,  // a frame does not equal the emulator's picture
    ERROR_DIVERGED, // a run does not go as it once did
    ERROR_NO_DISPLAY,
    ERROR_NO_FIRMWARE, // the user has yet to say where it is
} ErrorCode;

typedef struct {
    ErrorCode code;
    char message[1024];
} Error;

// Both return false, so that a caller can return the call.
bool error_set(Error *error, ErrorCode code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline bool error_no_memory(Error *error) {
    error_set(error, ERROR_MEMORY, "out of memory");
    return false;
}

// Zeroed memory, or NULL with the error set.
void *allocate(size_t size, Error *error);
