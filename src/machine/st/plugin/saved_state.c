// SPDX-License-Identifier: GPL-2.0-or-later
// The functions with which Hatari writes and reads its saved states.
#include "machine/st/plugin/plugin.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): zlib's are left out

// From here on, it is the state that names Hatari's files, and it may have come from anyone.
OVERRIDE gzFile gzopen64(const char *path, const char *mode) {
    gzFile (*real)(const char *, const char *);
    *(void **)&real = dlsym(RTLD_NEXT, "gzopen64");
    files_confine(true);
    return strcmp(path, CHILD_HOME_PATH "/" STATE_FILE) == 0 ? real(path, mode) : NULL;
}

// Hatari writes each array for a path whole, by one call. After the path, it has whatever was in
// that memory before, such as the names in a folder. Those of its settings that we do not give
// begin as the current folder. A state is to be shared, so it keeps only paths that are ours.
OVERRIDE int gzwrite(gzFile file, const void *bytes, unsigned size) {
    int (*real)(gzFile, const void *, unsigned);
    *(void **)&real = dlsym(RTLD_NEXT, "gzwrite");
    char path[FILENAME_MAX] = "";
    bool is_ours = size >= sizeof CHILD_HOME_PATH && size <= sizeof path &&
                   memcmp(bytes, CHILD_HOME_PATH "/", sizeof CHILD_HOME_PATH) == 0;
    if (!is_ours && size != sizeof path)
        return real(file, bytes, size);
    if (is_ours || *(const char *)bytes != '/')
        memcpy(path, bytes, strnlen(bytes, size));
    return real(file, path, size);
}

// Our only foothold between Hatari's reading of a saved state and its running on.
OVERRIDE int gzclose(gzFile file) {
    int (*real)(gzFile);
    *(void **)&real = dlsym(RTLD_NEXT, "gzclose");
    int result = real(file);
    serve_file_closed();
    return result;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
