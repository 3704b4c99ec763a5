#include "support/scratch.h"

#include "base/output.h"
#include "base/temp_folder.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { PATHS_KEPT = 8 };

static TempFolder outer;
static char folder[PATH_MAX];

int scratch_create(void **state) {
    (void)state;
    Error error;
    // With a space, as users' folders have.
    bool made = temp_folder_open(&outer, NULL, &error) &&
                path_join(folder, outer.path, "a test", &error) && mkdir(folder, 0700) == 0;
    return made ? 0 : -1;
}

int scratch_remove(void **state) {
    (void)state;
    temp_folder_close(&outer);
    return 0;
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
    assert_true(output_write(path, &vouched_file, bytes, size, &(Error){0}));
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text, part);
}
