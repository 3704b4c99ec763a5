#pragma once

#include "base/output.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// run.sh gives each fuzzer a folder of its own, as the current one and as its home.
static inline void fuzz_write(const char *path, const void *bytes, size_t size) {
    static const OutputKind quick = {.is_vouched_for = true, .is_one_of_many = true};
    Error error;
    if (!folder_make_for(path, &error) || !output_write(path, &quick, bytes, size, &error))
        abort();
}
