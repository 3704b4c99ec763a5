#include "base/output.h"

#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 1 << 16, LONGEST_ENDING = 256 };

const OutputKind vouched_file = {.is_vouched_for = true};

static bool cannot_write(const char *name, Error *error) {
    error_set(error, ERROR_FILE, "cannot write %s: %m", name);
    return false;
}

// The ending for the file's first `size` bytes.
static bool make_seal(int file, off_t size, const OutputKind *kind, Buffer *ending) {
    uint8_t block[BLOCK];
    uint64_t hash = 0;
    for (off_t at = 0; at < size; at += BLOCK) {
        ssize_t length = size - at < BLOCK ? size - at : BLOCK;
        if (pread(file, block, length, at) != length)
            return false;
        hash = XXH3_64bits_withSeed(block, length, hash);
    }
    ending->size = 0;
    kind->seal(ending, hash);
    return !ending->failed;
}

static bool holds_at(int file, off_t at, const void *bytes, size_t size) {
    uint8_t held[LONGEST_ENDING];
    return size <= sizeof held && pread(file, held, size, at) == (ssize_t)size &&
           memcmp(held, bytes, size) == 0;
}

static bool is_ours(int file, off_t size, const OutputKind *kind) {
    if (kind->signature)
        return holds_at(file, 0, kind->signature, strlen(kind->signature));
    if (!kind->seal)
        return false;
    Buffer ending = {0};
    kind->seal(&ending, 0);
    off_t body = size - (off_t)ending.size;
    bool fits = body >= 0 && make_seal(file, body, kind, &ending) &&
                holds_at(file, body, ending.bytes, ending.size);
    buffer_free(&ending);
    return fits;
}

static bool is_device(const struct stat *status) {
    return S_ISCHR(status->st_mode) || S_ISFIFO(status->st_mode);
}

// Returns why the file must stay, or NULL.
static const char *objection_to_replacing(const char *path, const OutputKind *kind) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return NULL;
    if (stat(path, &status) != 0)
        return "is a link that leads nowhere";
    if (is_device(&status))
        return NULL;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? "is a folder" : "is no ordinary file";
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return "is write-protected";
    if (kind->is_vouched_for)
        return NULL;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return "cannot be read";
    const char *objection = NULL;
    if (kind->lasts_unfinished && flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        objection = "is being written by another Burnish";
    else if (status.st_size && !is_ours(file, status.st_size, kind))
        objection = "";
    close(file);
    return objection;
}

bool output_may_replace(const char *path, const OutputKind *kind, Error *error) {
    const char *objection = objection_to_replacing(path, kind);
    if (!objection)
        return true;
    if (*objection)
        return error_set(error, ERROR_FILE, "%s %s, so it is left alone", path, objection);
    return error_set(error, ERROR_FILE,
                     "%s is %s, so it is left alone; remove it, or choose another name", path,
                     kind->stranger);
}

// `name` in the folder of the output's file.
static bool path_beside(char path[PATH_MAX], const Output *output, const char *name) {
    int folder = (int)(basename(output->path) - output->path);
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%.*s%s", folder, output->path, name) < PATH_MAX;
}

// The lock keeps a second writer out, and tells its draft from one that a crash has left.
static int open_draft(const char *draft) {
    int file = open(draft, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        return -1;
    bool is_taken = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!is_taken && ftruncate(file, 0) == 0)
        return file;
    close(file);
    errno = is_taken ? EBUSY : errno;
    return -1;
}

static int open_unnamed(Output *output) {
    char folder[PATH_MAX], name[64];
    if (!path_beside(folder, output, "."))
        return -1;
    int file = open(folder, O_RDWR | O_TMPFILE | O_CLOEXEC, 0666);
    if (file >= 0 || errno != EOPNOTSUPP)
        return file;
    // FAT and NFS have no unnamed files. There, the next try takes over what a kill has left.
    const char *own = basename(output->path);
    snprintf(name, sizeof name, ".burnish-%016" PRIx64 ".part", XXH3_64bits(own, strlen(own)));
    return path_beside(output->draft, output, name) ? open_draft(output->draft) : -1;
}

static bool name_lasting_draft(Output *output, bool replaces, Error *error) {
    const char *path = output->path, *ending = path_ending(path);
    errno = ENAMETOOLONG;
    if (snprintf(output->draft, PATH_MAX, "%.*s%s%s", (int)(ending - path), path,
                 replaces ? ".incomplete" : "", ending) >= PATH_MAX)
        return cannot_write(output->name, error);
    return output_may_replace(output->draft, output->kind, error);
}

bool output_open(Output *output, const char *path, const OutputKind *kind, Error *error) {
    *output = (Output){.kind = kind};
    if (!output_may_replace(path, kind, error))
        return false;
    errno = *path ? ENAMETOOLONG : ENOENT;
    if (!*path || snprintf(output->name, PATH_MAX, "%s", path) >= PATH_MAX)
        return cannot_write(path, error);
    struct stat old = {0};
    bool exists = stat(path, &old) == 0;
    output->is_device = is_device(&old);
    // A link stays, and the file that it leads to is replaced.
    if (!(exists ? output->is_device || realpath(path, output->path)
                 : path_whole(output->path, path)))
        return cannot_write(path, error);
    if (output->is_device)
        output->file = open(path, O_WRONLY | O_CLOEXEC);
    else if (!kind->lasts_unfinished)
        output->file = open_unnamed(output);
    else if (name_lasting_draft(output, old.st_size > 0, error))
        output->file = open_draft(output->draft);
    else
        return false;
    if (output->file < 0)
        return cannot_write(path, error);
    if (S_ISREG(old.st_mode))
        fchmod(output->file, old.st_mode & ACCESSPERMS);
    output->stream = fdopen(fcntl(output->file, F_DUPFD_CLOEXEC, 0), "wb");
    if (output->stream)
        return true;
    cannot_write(path, error);
    close(output->file);
    return false;
}

static bool put_seal(const Output *output) {
    struct stat status;
    if (fstat(output->file, &status) != 0)
        return false;
    Buffer ending = {0};
    off_t body = status.st_size - output->kind->sealed_over;
    bool done = make_seal(output->file, body, output->kind, &ending) &&
                fseeko(output->stream, body, SEEK_SET) == 0 &&
                fwrite(ending.bytes, ending.size, 1, output->stream) == 1;
    buffer_free(&ending);
    return done;
}

// Some file systems tell of a full disk only when a file is closed or synced.
static bool finish_writing(Output *output) {
    const OutputKind *kind = output->kind;
    bool whole = fflush(output->stream) == 0 && !ferror(output->stream) &&
                 (output->is_device || !kind->seal || put_seal(output));
    int cause = errno;
    bool closed = fclose(output->stream) == 0;
    output->stream = NULL;
    errno = whole ? errno : cause;
    return whole && closed &&
           (output->is_device || kind->is_one_of_many || fsync(output->file) == 0);
}

static bool give_name(const Output *output, const char *path) {
    char own[32];
    snprintf(own, sizeof own, "/proc/self/fd/%d", output->file);
    return linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

static bool put_in_place(Output *output, Error *error) {
    if (output->is_device || strcmp(output->draft, output->path) == 0)
        return true;
    if (!output->draft[0] && give_name(output, output->path))
        return true;
    // Another file may have come meanwhile.
    if (!output_may_replace(output->path, output->kind, error))
        return false;
    // Only a file with a name can take another's place.
    char name[64], passing[PATH_MAX];
    snprintf(name, sizeof name, ".burnish-%d-%d.part", (int)getpid(), output->file);
    if (!output->draft[0] && path_beside(passing, output, name) && give_name(output, passing))
        memcpy(output->draft, passing, PATH_MAX);
    return (output->draft[0] && rename(output->draft, output->path) == 0) ||
           cannot_write(output->name, error);
}

bool output_commit(Output *output, Error *error) {
    bool done =
        finish_writing(output) ? put_in_place(output, error) : cannot_write(output->name, error);
    if (!done && output->draft[0] && !output->kind->lasts_unfinished)
        unlink(output->draft);
    close(output->file);
    return done;
}

void output_leave(Output *output) {
    if (!output->stream)
        return;
    fclose(output->stream);
    output->stream = NULL;
    close(output->file);
}

void output_discard(Output *output) {
    if (output->stream && output->draft[0])
        unlink(output->draft);
    output_leave(output);
}

bool output_write(const char *path, const OutputKind *kind, const void *bytes, size_t size,
                  Error *error) {
    Output output;
    if (!output_open(&output, path, kind, error))
        return false;
    if (size)
        fwrite(bytes, 1, size, output.stream);
    return output_commit(&output, error);
}

bool output_copy(const char *from, const char *to, Error *error) {
    static const OutputKind copy = {"there already"};
    Buffer bytes = {0};
    struct stat status;
    bool done = file_read(from, SIZE_MAX, &bytes, error) &&
                output_write(to, &copy, bytes.bytes, bytes.size, error);
    buffer_free(&bytes);
    if (done && stat(from, &status) == 0)
        utimensat(AT_FDCWD, to, (struct timespec[]){status.st_atim, status.st_mtim}, 0);
    return done;
}

bool output_link(const char *from, const char *to, Error *error) {
    return symlink(from, to) == 0 || error_set(error, ERROR_FILE, "cannot make %s: %m", to);
}

bool output_remove(const char *path, Error *error) {
    return unlink(path) == 0 || errno == ENOENT ||
           error_set(error, ERROR_FILE, "cannot remove %s: %m", path);
}

bool folder_make_for(const char *path, Error *error) {
    char folder[PATH_MAX];
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return error_set(error, ERROR_FILE, "cannot make the folder %s: %m", folder);
    }
    return true;
}

int folder_lock_for(const char *path, Error *error) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(basename(path) - path), path);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        cannot_write(path, error);
    else
        flock(lock, LOCK_EX); // where there are no locks, the work goes on without
    return lock;
}
