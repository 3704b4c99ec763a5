// The machines whose files are known by their endings, even with no core installed.
#pragma once

#include "stream/display.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *title;
    const char *endings, *cores; // with spaces between; the best core first
    const char *package;         // Debian's for one of those, or NULL
    bool is_computer;
} System;

// Both are NULL for one that is not known.
const System *system_of_file(const char *name);
const char *package_of_core(const char *core);
// What a copying device has put before a cartridge, which not every core passes over.
size_t copier_header_size(const char *name, size_t size);
DisplayKind display_of_file(const char *name);
