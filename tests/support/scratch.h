// A temporary folder for a test program, as a cmocka group's set-up and tear-down.
#pragma once

#include <stddef.h>

int scratch_create(void **state);
int scratch_remove(void **state);

// Both return a path in the folder, which is valid for the next few calls.
const char *scratch_path(const char *name);
const char *scratch_write(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);

void assert_contains(const char *text, const char *part);
