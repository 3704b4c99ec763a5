#include "pack/archive.h"

#include "base/file.h"
#include "base/hash.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

struct Archive {
    char path[PATH_MAX];   // without links
    char prefix[PATH_MAX]; // of every name in a ZIP
    zip_t *zip;            // NULL for a folder
};

// ZIPs are made with backslashes, and with "./" in front. This changes only what is in memory,
// which is discarded.
static void tidy_entry(zip_t *zip, zip_int64_t index, const char *name, char tidy[PATH_MAX]) {
    path_tidy(tidy, name);
    if (strcmp(tidy, name) != 0 && !strchr("/\\", name[strlen(name) - 1]))
        zip_file_rename(zip, index, tidy, ZIP_FL_ENC_UTF_8);
}

static int depth_of(const char *name) {
    int depth = 0;
    for (; (name = strchr(name, '/')); name++)
        depth++;
    return depth;
}

// The pack's manifest is the one nearest to the top. Any below it are spares.
static bool open_zip(Archive *archive, const char *path, Error *error) {
    archive->zip = zip_open(archive->path, 0, NULL);
    if (!archive->zip)
        return error_set(error, ERROR_FORMAT, "%s is neither a folder nor a whole ZIP file", path);
    int least_depth = INT_MAX;
    char tidy[PATH_MAX], rival[PATH_MAX] = "";
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive->zip, 0); i++) {
        const char *name = zip_get_name(archive->zip, i, 0);
        if (!name)
            continue;
        if (!name_stays_inside(name))
            return error_set(error, ERROR_FORMAT, "%s names a path outside itself: %s", path, name);
        tidy_entry(archive->zip, i, name, tidy);
        if (strcasecmp(basename(tidy), PACK_MANIFEST) != 0 || depth_of(tidy) > least_depth)
            continue;
        *basename(tidy) = 0;
        *rival = 0;
        memcpy(depth_of(tidy) == least_depth ? rival : archive->prefix, tidy, sizeof tidy);
        least_depth = depth_of(tidy);
    }
    return !*rival || error_set(error, ERROR_FORMAT,
                                "%s holds two packs, in %s and %s; unpack it, and name one", path,
                                archive->prefix, rival);
}

Archive *archive_open(const char *path, Error *error) {
    Archive *archive = calloc(1, sizeof *archive);
    struct stat status;
    if (!archive)
        error_no_memory(error);
    else if (!realpath(path, archive->path) || stat(archive->path, &status) != 0)
        error_set(error, ERROR_FILE, "cannot read the pack %s: %m", path);
    else if (S_ISDIR(status.st_mode) || open_zip(archive, path, error))
        return archive;
    archive_close(archive);
    return NULL;
}

void archive_close(Archive *archive) {
    if (archive && archive->zip)
        zip_discard(archive->zip);
    free(archive);
}

static int64_t read_block(void *file, void *block, size_t room) {
    return zip_fread(file, block, room);
}

// The size that a ZIP states is not believed.
static bool read_from_zip(Archive *archive, const char *name, size_t limit, Buffer *contents,
                          Error *error) {
    char tidy[PATH_MAX], full[2 * PATH_MAX];
    path_tidy(tidy, name);
    snprintf(full, sizeof full, "%s%s", archive->prefix, tidy);
    zip_file_t *file = zip_fopen(archive->zip, full, 0);
    if (!file)
        file = zip_fopen(archive->zip, full, ZIP_FL_NOCASE);
    if (!file)
        return error_set(error, ERROR_FILE, "cannot read %s: %s", name, zip_strerror(archive->zip));
    bool done = buffer_fill(contents, read_block, file, limit);
    if (!done && contents->size > limit)
        error_set(error, ERROR_LIMIT, "%s expands past the limit of %zu KiB", name, limit >> 10);
    else if (!done && contents->failed)
        error_no_memory(error);
    else if (!done)
        error_set(error, ERROR_FORMAT, "cannot read %s: %s", name, zip_file_strerror(file));
    zip_fclose(file);
    if (!done)
        buffer_free(contents);
    return done;
}

// Leaves `path` as it is unless exactly one file has the name in another letter case.
static void find_in_any_case(const Archive *archive, char path[PATH_MAX]) {
    Buffer pattern = {0};
    for (const char *c = path; *c; c++) {
        bool folds = c > path + strlen(archive->path) && isalpha((unsigned char)*c);
        if (folds)
            buffer_append(&pattern, (char[]){'[', (char)tolower(*c), (char)toupper(*c), ']'}, 4);
        else if (*c == '/')
            buffer_append(&pattern, c, 1);
        else
            buffer_append(&pattern, (char[]){'\\', *c}, 2);
    }
    glob_t found = {0};
    if (buffer_append(&pattern, "", 1) && !pattern.failed &&
        glob((const char *)pattern.bytes, 0, NULL, &found) == 0 && found.gl_pathc == 1)
        snprintf(path, PATH_MAX, "%s", found.gl_pathv[0]);
    globfree(&found);
    buffer_free(&pattern);
}

static bool locate(const Archive *archive, const char *name, char resolved[PATH_MAX],
                   Error *error) {
    char tidy[PATH_MAX], path[PATH_MAX];
    path_tidy(tidy, name);
    if (!path_join(path, archive->path, tidy, error))
        return false;
    if (access(path, F_OK) != 0)
        find_in_any_case(archive, path);
    struct stat status;
    if (!realpath(path, resolved) || stat(resolved, &status) != 0)
        return error_set(error, ERROR_FILE, "cannot read %s: %m", name);
    size_t root = strlen(archive->path);
    if (strncmp(resolved, archive->path, root) != 0 || resolved[root] != '/')
        return error_set(error, ERROR_FORMAT, "%s is a link that leads outside the pack", name);
    return S_ISREG(status.st_mode) || error_set(error, ERROR_FILE, "%s is not a file", name);
}

bool archive_read(Archive *archive, const char *name, size_t limit, Buffer *contents,
                  Error *error) {
    char path[PATH_MAX];
    if (!name_stays_inside(name))
        return error_set(error, ERROR_FORMAT, "%s is outside the pack", name);
    if (archive->zip)
        return read_from_zip(archive, name, limit, contents, error);
    return locate(archive, name, path, error) && file_read(path, limit, contents, error);
}

uint64_t archive_stamp(const Archive *archive, const char *name) {
    char path[PATH_MAX];
    struct stat status;
    if (!archive->zip && !path_join(path, archive->path, name, &(Error){0}))
        return 0;
    if (stat(archive->zip ? archive->path : path, &status) != 0 &&
        (archive->zip || !locate(archive, name, path, &(Error){0}) || stat(path, &status) != 0))
        return 0;
    int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec};
    return XXH3_64bits(facts, sizeof facts) | 1;
}
