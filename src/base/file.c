#include "base/file.h"

#include <errno.h>
#include <ftw.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 8 };

static int64_t read_block(void *stream, void *block, size_t room) {
    size_t got = feof(stream) ? 0 : fread(block, 1, room, stream);
    return ferror(stream) ? -1 : (int64_t)got;
}

bool file_read(const char *path, size_t limit, Buffer *contents, Error *error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    bool done = buffer_fill(contents, read_block, stream, limit);
    if (!done && contents->size > limit)
        error_set(error, ERROR_LIMIT, "%s is larger than the limit of %g MiB", path,
                  (double)limit / (1 << 20));
    else if (!done && contents->failed)
        error_no_memory(error);
    else if (!done)
        error_set(error, ERROR_FILE, "cannot read %s: %m", path);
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

size_t byte_order_mark_size(const char *text) {
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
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

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

bool folder_remove(const char *folder) {
    return nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0;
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
