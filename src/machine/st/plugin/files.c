// SPDX-License-Identifier: GPL-2.0-or-later
// Every library function with which Hatari reaches a file. It may change those of drive C: alone,
// and only once they no longer lead to the user's own (drive.h). It may read those, and the TOS.
#include "machine/st/plugin/plugin.h"

#include "machine/st/drive.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <utime.h>

#define DRIVE CHILD_HOME_PATH "/" DRIVE_FOLDER

static bool claiming; // a claim calls these functions itself
static bool confined;

void files_confine(bool on) {
    confined = on;
}

static bool is_on_drive(const char *path) {
    size_t length = strlen(DRIVE);
    return strncmp(path, DRIVE, length) == 0 && (!path[length] || path[length] == '/') &&
           !strstr(path, "/../") && !path_ends_with(path, "/..");
}

// A pipe or a device would hold Hatari up, or be disturbed.
static bool may_read(const char *path) {
    struct stat status;
    if (claiming || !confined || strcmp(path, CHILD_HOME_PATH "/" TOS_FILE) == 0 ||
        (is_on_drive(path) && (fstatat(AT_FDCWD, path, &status, 0) != 0 ||
                               S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))))
        return true;
    errno = ENOENT;
    return false;
}

// TOS looks for the desktop's settings, and seldom finds any.
static void note_if_missing(const char *path) {
    if (errno == ENOENT && !claiming && is_on_drive(path) && !path_ends_with(path, ".inf"))
        serve_file_missed();
}

static bool may_change(const char *path, bool keeps_contents) {
    if (claiming)
        return true;
    // Hatari leaves doubled slashes and dots in its paths.
    char name[PATH_MAX];
    size_t length = 0;
    bool on_drive = strncmp(path, DRIVE "/", sizeof DRIVE) == 0 && strlen(path) < PATH_MAX;
    for (const char *next = path + (on_drive ? sizeof DRIVE : strlen(path)); *next; next++) {
        bool begins = !length || name[length - 1] == '/';
        if (!begins || (*next != '/' && strncmp(next, "./", 2) != 0))
            name[length++] = *next;
    }
    name[length - (length && name[length - 1] == '/')] = 0;
    claiming = true;
    bool claimed = on_drive && drive_claim(DRIVE, name, keeps_contents, &(Error){0});
    claiming = false;
    if (claimed)
        serve_file_written();
    else
        errno = EROFS;
    return claimed;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved

OVERRIDE FILE *fopen64(const char *restrict path, const char *restrict mode) {
    FILE *(*real)(const char *, const char *);
    *(void **)&real = dlsym(RTLD_NEXT, "fopen64");
    // Hatari opens a saved state's files again as they first were, which would empty a new one.
    if (!claiming && serve_is_resuming() && mode[0] == 'w')
        mode = "rb+";
    if (!may_read(path) || (strpbrk(mode, "wa+") && !may_change(path, mode[0] != 'w')))
        return NULL;
    FILE *file = real(path, mode);
    if (!file)
        note_if_missing(path);
    return file;
}

OVERRIDE FILE *fopen(const char *restrict path, const char *restrict mode) {
    return fopen64(path, mode);
}

// Hatari opens only devices so.
OVERRIDE int open64(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode =
        flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    errno = ENOENT;
    return claiming || !confined ? openat(AT_FDCWD, path, flags, mode) : -1;
}

OVERRIDE int access(const char *path, int mode) {
    return may_read(path) ? faccessat(AT_FDCWD, path, mode, 0) : -1;
}

OVERRIDE DIR *opendir(const char *path) {
    DIR *(*real)(const char *);
    *(void **)&real = dlsym(RTLD_NEXT, "opendir");
    return may_read(path) ? real(path) : NULL;
}

OVERRIDE int scandir64(const char *restrict path, struct dirent64 ***restrict entries,
                       int (*keeps)(const struct dirent64 *),
                       int (*compare)(const struct dirent64 **, const struct dirent64 **)) {
    if (serve_has_started())
        serve_file_missed();
    return may_read(path) ? scandirat64(AT_FDCWD, path, entries, keeps, compare) : -1;
}

OVERRIDE int unlink(const char *path) {
    return may_change(path, false) ? unlinkat(AT_FDCWD, path, 0) : -1;
}

OVERRIDE int mkdir(const char *path, mode_t mode) {
    return may_change(path, true) ? mkdirat(AT_FDCWD, path, mode) : -1;
}

OVERRIDE int rmdir(const char *path) {
    return may_change(path, true) ? unlinkat(AT_FDCWD, path, AT_REMOVEDIR) : -1;
}

// As in TOS 1.0, a folder cannot be renamed.
OVERRIDE int rename(const char *from, const char *to) {
    struct stat status;
    if (may_read(from) && stat(from, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EACCES;
        return -1;
    }
    return may_change(from, true) && may_change(to, true) ? renameat(AT_FDCWD, from, AT_FDCWD, to)
                                                          : -1;
}

// Every file is writable and of the same date, so that a run does not depend on when its files were
// laid out.
OVERRIDE int stat64(const char *restrict path, struct stat64 *restrict status) {
    if (!may_read(path) || fstatat64(AT_FDCWD, path, status, 0) != 0) {
        // So Hatari looks for the files that a state had open.
        if (serve_is_resuming())
            note_if_missing(path);
        return -1;
    }
    status->st_mtime = FIXED_TIME;
    status->st_mode |= S_IWUSR;
    return 0;
}

// Hatari then tells the ST of 32 MiB, half of them free, whatever room the machine has.
OVERRIDE int statvfs64(const char *restrict path, struct statvfs64 *restrict status) {
    (void)path, (void)status;
    errno = ENOSYS;
    return -1;
}

OVERRIDE int chmod(const char *path, mode_t mode) {
    (void)mode;
    return access(path, F_OK);
}

OVERRIDE int utime(const char *path, const struct utimbuf *times) {
    (void)times;
    return access(path, F_OK);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
