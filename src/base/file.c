#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BLOCK = 1 << 16 };

static bool read_stream(FILE *stream, const char *path, size_t limit, Buffer *contents,
                        Error *error) {
    for (size_t got = READ_BLOCK; got == READ_BLOCK;) {
        uint8_t *block = buffer_extend(contents, READ_BLOCK + 1);
        if (!block)
            return error_no_memory(error);
        got = fread(block, 1, READ_BLOCK, stream);
        block[got] = 0;
        contents->size -= READ_BLOCK + 1 - got;
        if (contents->size > limit)
            return error_set(error, ERROR_LIMIT, "%s is larger than the limit of %g MiB", path,
                             (double)limit / (1 << 20));
    }
    return !ferror(stream) || error_set(error, ERROR_FILE, "cannot read %s: %m", path);
}

bool file_read(const char *path, size_t limit, Buffer *contents, Error *error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    bool done = read_stream(stream, path, limit, contents, error);
    fclose(stream);
    if (!done)
        buffer_free(contents);
    return done;
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error) {
    DraftFile draft;
    if (!draft_open(&draft, path, error))
        return false;
    fwrite(bytes, 1, size, draft.stream);
    return draft_commit(&draft, error);
}

bool path_join(char path[PATH_MAX], const char *folder, const char *name, Error *error) {
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ||
           error_set(error, ERROR_FILE, "the path of %s is too long", name);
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

bool path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path), tail = strlen(ending);
    return length >= tail && strcasecmp(path + length - tail, ending) == 0;
}

bool draft_open(DraftFile *draft, const char *path, Error *error) {
    draft->stream = NULL;
    snprintf(draft->path, sizeof draft->path, "%s", path);
    errno = ENAMETOOLONG;
    if (snprintf(draft->temporary, PATH_MAX, "%s.%d.part", path, (int)getpid()) < PATH_MAX)
        draft->stream = fopen(draft->temporary, "wbe");
    if (!draft->stream)
        error_set(error, ERROR_FILE, "cannot write %s: %m", path);
    return draft->stream != NULL;
}

bool draft_commit(DraftFile *draft, Error *error) {
    bool whole = !ferror(draft->stream);
    whole = fclose(draft->stream) == 0 && whole;
    draft->stream = NULL;
    if (whole && rename(draft->temporary, draft->path) == 0)
        return true;
    error_set(error, ERROR_FILE, "cannot write %s: %m", draft->path);
    unlink(draft->temporary);
    return false;
}

void draft_discard(DraftFile *draft) {
    if (!draft->stream)
        return;
    fclose(draft->stream);
    draft->stream = NULL;
    unlink(draft->temporary);
}
