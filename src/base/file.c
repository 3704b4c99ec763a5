#include "base/file.h"

#include "base/phrase.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

bool file_holds(const char *path, const void *bytes, size_t size) {
    Buffer held = {0};
    bool same = file_read(path, size, &held, &(Error){0}) && held.size == size &&
                (!size || memcmp(held.bytes, bytes, size) == 0);
    buffer_free(&held);
    return same;
}

size_t byte_order_mark_size(const char *text) {
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

bool path_join(char path[PATH_MAX], const char *folder, const char *name, Error *error) {
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ||
           error_set(error, ERROR_FILE, "the path of %s is too long", name);
}

bool path_whole(char whole[PATH_MAX], const char *path) {
    char given[PATH_MAX], folder[PATH_MAX];
    const char *name = basename(path);
    snprintf(given, sizeof given, "%.*s.", (int)(name - path), path);
    if (!realpath(given, folder))
        return false;
    errno = ENAMETOOLONG;
    return path_join(whole, folder[1] ? folder : "", name, &(Error){0});
}

bool path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path), tail = strlen(ending);
    return length >= tail && strcasecmp(path + length - tail, ending) == 0;
}

const char *path_ending(const char *path) {
    const char *name = basename(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

void path_tidy(char tidy[PATH_MAX], const char *name) {
    size_t used = 0;
    *tidy = 0;
    for (const char *part = name; *part && used < PATH_MAX; part += strspn(part, "/\\")) {
        int length = (int)strcspn(part, "/\\");
        if (length > 1 || (length && *part != '.'))
            used += snprintf(tidy + used, PATH_MAX - used, "%s%.*s", used ? "/" : "", length, part);
        part += length;
    }
}

bool path_ends_with_any(const char *path, const char *endings) {
    const char *ending = path_ending(path);
    return endings && *ending && words_include(endings, ending + 1);
}

bool path_stays_within(const char *name) {
    for (size_t length;; name += length + 1) {
        length = strcspn(name, "/");
        if (length <= 2 && strspn(name, ".") == length)
            return false;
        if (!name[length])
            return true;
    }
}
