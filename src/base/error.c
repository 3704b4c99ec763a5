#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool error_set(Error *error, ErrorCode code, const char *format, ...) {
    // Formatted aside, since an argument may be the message that is being replaced.
    Error made = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *error = made;
    return false;
}

void *allocate(size_t size, Error *error) {
    void *memory = calloc(1, size);
    if (!memory)
        error_no_memory(error);
    return memory;
}
