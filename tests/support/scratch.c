#include "support/scratch.h"

#include "base/file.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { PATHS_KEPT = 8 };

// With a space, as users' folders have.
static char folder[] = "/tmp/burnish test-XXXXXX";

int scratch_create(void **state) {
    (void)state;
    return mkdtemp(folder) ? 0 : -1;
}

int scratch_remove(void **state) {
    (void)state;
    return folder_remove(folder) ? 0 : -1;
}

const char *scratch_path(const char *name) {
    static char paths[PATHS_KEPT][PATH_MAX];
    static int next;
    char *path = paths[next++ % PATHS_KEPT];
    assert_true(path_join(path, folder, name, &(Error){0}));
    return path;
}

const char *scratch_write(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    assert_true(file_write(path, bytes, size, &(Error){0}));
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text, part);
}
