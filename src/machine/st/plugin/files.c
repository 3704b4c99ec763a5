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
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <utime.h>

static bool is_on_drive(const char *path) {
    size_t length = strlen(DRIVE_PATH);
    return strncmp(path, DRIVE_PATH, length) == 0 && (!path[length] || path[length] == '/') &&
           !strstr(path, "/../") && !path_ends_with(path, "/..");
}

static bool is_resuming(void) {
    return phase == PHASE_STARTING && mailbox->state_size;
}

// Once Hatari has set itself up, a state may name its files, and that may have come from anyone. A
// pipe or a device would hold Hatari up, or be disturbed.
static bool may_read(const char *path) {
    struct stat status;
    if (phase == PHASE_SETTING_UP || strcmp(path, TOS_PATH) == 0)
        return true;
    if (is_on_drive(path)) {
        serve_use_file();
        if (fstatat(AT_FDCWD, path, &status, 0) != 0 || S_ISREG(status.st_mode) ||
            S_ISDIR(status.st_mode))
            return true;
    }
    errno = ENOENT;
    return false;
}

// TOS looks for the desktop's settings, and seldom finds any.
static void note_if_missing(const char *path) {
    if (errno == ENOENT && is_on_drive(path) && !path_ends_with(path, ".inf"))
        serve_file_missed();
}

static bool may_change(const char *path, bool keeps_contents) {
    // Hatari leaves doubled slashes and dots in its paths.
    char name[PATH_MAX];
    size_t length = 0;
    bool on_drive = strncmp(path, DRIVE_PATH "/", sizeof DRIVE_PATH) == 0 &&
                    strlen(path) < PATH_MAX && phase != PHASE_REHEARSING;
    for (const char *next = path + (on_drive ? sizeof DRIVE_PATH : strlen(path)); *next; next++) {
        bool begins = !length || name[length - 1] == '/';
        if (!begins || (*next != '/' && strncmp(next, "./", 2) != 0))
            name[length++] = *next;
    }
    name[length - (length && name[length - 1] == '/')] = 0;
    if (on_drive)
        serve_use_file();
    bool claimed = on_drive && drive_claim(DRIVE_PATH, name, keeps_contents, &(Error){0});
    if (claimed)
        serve_file_written();
    else
        errno = EROFS;
    return claimed;
}

static bool is_the_program(const char *path) {
    return strcasecmp(basename(path), basename(mailbox->model.program)) == 0;
}

// TOS would start these before the game.
static int is_not_another_program(const struct dirent64 *entry) {
    return !path_ends_with_any(entry->d_name, "prg acc") || is_the_program(entry->d_name);
}

// Hatari's log, and the disks, are streams of ours without a descriptor.
static bool use_stream(FILE *stream) {
    bool is_file = fileno(stream) > STDERR_FILENO;
    if (is_file)
        serve_use_file();
    return is_file;
}

static void before_reading(FILE *stream, void *bytes, size_t size) {
    use_stream(stream);
    floppies_note_read(stream, bytes);
    pages_touch(bytes, size);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved

OVERRIDE FILE *fopen64(const char *restrict path, const char *restrict mode) {
    FIND_REAL(fopen64);
    if (!IS_CALLED_BY_HATARI())
        return real(path, mode);
    FILE *file =
        strcmp(path, TRACE_PATH) == 0 ? borders_open_trace() : floppies_open_file(path, mode);
    if (file)
        return file;
    // Hatari opens a saved state's files again as they first were, which would empty a new one.
    if (is_resuming() && mode[0] == 'w')
        mode = "rb+";
    bool writes = strpbrk(mode, "wa+");
    // With no TOS, the game runs from the start, and Hatari ends if it uses a file that did not
    // open.
    if (writes && phase == PHASE_REHEARSING)
        return real("/dev/null", mode);
    if (!may_read(path) || (writes && !may_change(path, mode[0] != 'w')))
        return NULL;
    if (!(file = real(path, mode)))
        note_if_missing(path);
    else if (phase == PHASE_SERVING && is_the_program(path))
        added.carried.is_booting = false;
    return file;
}

OVERRIDE FILE *fopen(const char *restrict path, const char *restrict mode)
    __attribute__((alias("fopen64")));

OVERRIDE size_t fread(void *restrict bytes, size_t size, size_t count, FILE *restrict stream) {
    FIND_REAL(fread);
    if (IS_CALLED_BY_HATARI())
        before_reading(stream, bytes, size * count);
    return real(bytes, size, count, stream);
}

// What a build with _FORTIFY_SOURCE calls instead.
size_t checked_fread(void *bytes, size_t room, size_t size, size_t count,
                     FILE *stream) __asm__("__fread_chk");

OVERRIDE size_t checked_fread(void *bytes, size_t room, size_t size, size_t count, FILE *stream) {
    static __typeof__(checked_fread) *real;
    if (!real)
        *(void **)&real = dlsym(RTLD_NEXT, "__fread_chk");
    if (IS_CALLED_BY_HATARI())
        before_reading(stream, bytes, size * count);
    return real(bytes, room, size, count, stream);
}

OVERRIDE size_t fwrite(const void *restrict bytes, size_t size, size_t count,
                       FILE *restrict stream) {
    FIND_REAL(fwrite);
    if (IS_CALLED_BY_HATARI() && use_stream(stream) && phase == PHASE_SERVING)
        serve_file_written();
    return real(bytes, size, count, stream);
}

OVERRIDE int fseek(FILE *stream, long offset, int whence) {
    FIND_REAL(fseek);
    if (IS_CALLED_BY_HATARI())
        use_stream(stream);
    return real(stream, offset, whence);
}

OVERRIDE int fseeko64(FILE *stream, off64_t offset, int whence) {
    FIND_REAL(fseeko64);
    if (IS_CALLED_BY_HATARI())
        use_stream(stream);
    return real(stream, offset, whence);
}

OVERRIDE int fclose(FILE *stream) {
    FIND_REAL(fclose);
    if (IS_CALLED_BY_HATARI())
        use_stream(stream);
    return real(stream);
}

// Hatari opens only devices so, and its pipe for commands.
OVERRIDE int open64(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode =
        flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    errno = ENOENT;
    return !IS_CALLED_BY_HATARI() || phase == PHASE_SETTING_UP ? openat(AT_FDCWD, path, flags, mode)
                                                               : -1;
}

OVERRIDE int access(const char *path, int mode) {
    return !IS_CALLED_BY_HATARI() || may_read(path) ? faccessat(AT_FDCWD, path, mode, 0) : -1;
}

OVERRIDE DIR *opendir(const char *path) {
    FIND_REAL(opendir);
    return !IS_CALLED_BY_HATARI() || may_read(path) ? real(path) : NULL;
}

OVERRIDE int scandir64(const char *restrict path, struct dirent64 ***restrict entries,
                       int (*keeps)(const struct dirent64 *),
                       int (*compare)(const struct dirent64 **, const struct dirent64 **)) {
    if (IS_CALLED_BY_HATARI()) {
        if (!may_read(path))
            return -1;
        if (phase == PHASE_SERVING)
            serve_file_missed();
        keeps = added.carried.is_booting ? is_not_another_program : keeps;
    }
    return scandirat64(AT_FDCWD, path, entries, keeps, compare);
}

OVERRIDE int unlink(const char *path) {
    return !IS_CALLED_BY_HATARI() || may_change(path, false) ? unlinkat(AT_FDCWD, path, 0) : -1;
}

OVERRIDE int remove(const char *path) {
    FIND_REAL(remove);
    bool may =
        !IS_CALLED_BY_HATARI() || strcmp(path, COMMANDS_PATH) == 0 || may_change(path, false);
    return may ? real(path) : -1;
}

OVERRIDE int mkdir(const char *path, mode_t mode) {
    return !IS_CALLED_BY_HATARI() || may_change(path, true) ? mkdirat(AT_FDCWD, path, mode) : -1;
}

OVERRIDE int rmdir(const char *path) {
    return !IS_CALLED_BY_HATARI() || may_change(path, true) ? unlinkat(AT_FDCWD, path, AT_REMOVEDIR)
                                                            : -1;
}

// As in TOS 1.0, a folder cannot be renamed.
OVERRIDE int rename(const char *from, const char *to) {
    struct stat status;
    if (IS_CALLED_BY_HATARI()) {
        if (may_read(from) && stat(from, &status) == 0 && S_ISDIR(status.st_mode)) {
            errno = EACCES;
            return -1;
        }
        if (!may_change(from, true) || !may_change(to, true))
            return -1;
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

// Every file is writable and of the same date, so that a run does not depend on when its files were
// laid out.
OVERRIDE int stat64(const char *restrict path, struct stat64 *restrict status) {
    if (!IS_CALLED_BY_HATARI())
        return fstatat64(AT_FDCWD, path, status, 0);
    *status = (struct stat64){.st_mode = S_IFREG | S_IRUSR};
    if (!floppies_has_file(path) &&
        (!may_read(path) || fstatat64(AT_FDCWD, path, status, 0) != 0)) {
        // So Hatari looks for the files that a state had open.
        if (is_resuming())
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
    if (!IS_CALLED_BY_HATARI())
        return fchmodat(AT_FDCWD, path, mode, 0);
    return may_read(path) ? faccessat(AT_FDCWD, path, F_OK, 0) : -1;
}

OVERRIDE int utime(const char *path, const struct utimbuf *times) {
    (void)times;
    return may_read(path) ? faccessat(AT_FDCWD, path, F_OK, 0) : -1;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
