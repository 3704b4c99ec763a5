#include "game/versions.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_VERSION = 512 << 20, SECONDS_A_DAY = 24 * 60 * 60 };

const char *version_kind_name(VersionKind kind) {
    static const char *const names[VERSION_KIND_COUNT] = {"earlier", "apart", "imported",
                                                          "exported"};
    return names[kind];
}

int versions_lock(const char *path, Error *error) {
    return folder_make_for(path, error) ? folder_lock_for(path, error) : -1;
}

static bool find_folder(char folder[PATH_MAX], const char *path, Error *error) {
    const char *name = basename(path);
    return snprintf(folder, PATH_MAX, "%.*s.earlier/%.*s", (int)(name - path), path,
                    (int)(path_ending(name) - name), name) < PATH_MAX ||
           error_set(error, ERROR_FILE, "the path of %s is too long", name);
}

static void name_version(char name[NAME_MAX + 1], const char *path, Version version) {
    snprintf(name, NAME_MAX + 1, "%d%s%s%s", version.number, version.kind ? "-" : "",
             version.kind ? version_kind_name(version.kind) : "", path_ending(path));
}

bool version_path(char found[PATH_MAX], const char *path, Version version, Error *error) {
    char folder[PATH_MAX], name[NAME_MAX + 1];
    name_version(name, path, version);
    return find_folder(folder, path, error) && path_join(found, folder, name, error);
}

// False for a file that we would not have named so.
static bool parse_name(const char *name, const char *path, Version *version) {
    long number = strtol(name, NULL, 10);
    version->number = number > 0 && number < INT_MAX ? (int)number : 0;
    for (version->kind = 0; version->number && version->kind < VERSION_KIND_COUNT;
         version->kind++) {
        char own[NAME_MAX + 1];
        name_version(own, path, *version);
        if (strcmp(own, name) == 0)
            return true;
    }
    return false;
}

static int by_number(const void *a, const void *b) {
    return ((const Version *)a)->number - ((const Version *)b)->number;
}

bool versions_list(const char *path, Buffer *versions, Error *error) {
    char folder[PATH_MAX];
    if (!find_folder(folder, path, error))
        return false;
    DIR *entries = opendir(folder);
    if (!entries)
        return errno == ENOENT || error_set(error, ERROR_FILE, "cannot list %s: %m", folder);
    for (const struct dirent *entry; (entry = readdir(entries));) {
        Version version;
        struct stat status;
        if (!parse_name(entry->d_name, path, &version) ||
            fstatat(dirfd(entries), entry->d_name, &status, 0) != 0)
            continue;
        version.date = status.st_mtime;
        buffer_append(versions, &version, sizeof version);
    }
    closedir(entries);
    if (versions->size)
        qsort(versions->bytes, BUFFER_COUNT(*versions, Version), sizeof(Version), by_number);
    return !versions->failed || error_no_memory(error);
}

bool versions_add(const char *path, Version *version, char place[PATH_MAX], Error *error) {
    Buffer list = {0};
    bool done = versions_list(path, &list, error);
    int count = BUFFER_COUNT(list, Version);
    version->number = count ? BUFFER_ITEMS(list, Version)[count - 1].number + 1 : 1;
    buffer_free(&list);
    return done && version_path(place, path, *version, error) && folder_make_for(place, error);
}

// If this fails, more are kept than need be.
static void thin_out(const char *path) {
    Buffer list = {0};
    Error ignored;
    versions_list(path, &list, &ignored);
    const Version *versions = BUFFER_ITEMS(list, Version);
    int count = BUFFER_COUNT(list, Version), left = 0;
    for (int i = 0; i < count; i++)
        left += versions[i].kind == VERSION_EARLIER;
    time_t last_day = -1;
    for (int i = 0; i < count && left > VERSIONS_NEWEST_KEPT; i++) {
        char file[PATH_MAX];
        if (versions[i].kind != VERSION_EARLIER)
            continue;
        if (versions[i].date / SECONDS_A_DAY == last_day &&
            version_path(file, path, versions[i], &ignored))
            output_remove(file, &ignored);
        last_day = versions[i].date / SECONDS_A_DAY;
        left--;
    }
    buffer_free(&list);
}

bool versions_replace(const char *path, const OutputKind *kind, const Buffer *bytes, Error *error) {
    if (file_holds(path, bytes->bytes, bytes->size))
        return true;
    char place[PATH_MAX];
    bool exists = access(path, F_OK) == 0;
    if (!output_may_replace(path, kind, error) ||
        (exists && !(versions_add(path, &(Version){.kind = VERSION_EARLIER}, place, error) &&
                     output_copy(path, place, error))))
        return false;
    bool done = output_write(path, kind, bytes->bytes, bytes->size, error);
    // Tries that fail again and again are not to crowd out the real versions.
    if (!done && exists)
        output_remove(place, &(Error){0});
    if (done && exists)
        thin_out(path);
    return done;
}

static bool read_version(const char *path, int number, Buffer *bytes, Error *error) {
    char file[PATH_MAX] = "";
    Buffer list = {0};
    bool done = versions_list(path, &list, error);
    for (int i = 0; done && i < BUFFER_COUNT(list, Version); i++)
        if (BUFFER_ITEMS(list, Version)[i].number == number)
            done = version_path(file, path, BUFFER_ITEMS(list, Version)[i], error);
    buffer_free(&list);
    return done && (*file ? file_read(file, LARGEST_VERSION, bytes, error)
                          : error_set(error, ERROR_MISSING, "there is no version %d", number));
}

bool versions_restore(const char *path, const OutputKind *kind, int number, Error *error) {
    int lock = versions_lock(path, error);
    if (lock < 0)
        return false;
    Buffer bytes = {0};
    bool done =
        read_version(path, number, &bytes, error) && versions_replace(path, kind, &bytes, error);
    buffer_free(&bytes);
    close(lock);
    return done;
}

bool versions_retire(const char *path, Error *error) {
    char place[PATH_MAX];
    int lock = versions_lock(path, error);
    bool done = lock >= 0 &&
                versions_add(path, &(Version){.kind = VERSION_EARLIER}, place, error) &&
                output_copy(path, place, error) && output_remove(path, error);
    if (lock >= 0)
        close(lock);
    return done;
}

int versions_newest(const char *path) {
    Buffer list = {0};
    versions_list(path, &list, &(Error){0});
    int count = BUFFER_COUNT(list, Version);
    int number = count ? BUFFER_ITEMS(list, Version)[count - 1].number : 0;
    buffer_free(&list);
    return number;
}
