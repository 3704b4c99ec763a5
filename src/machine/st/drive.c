#include "machine/st/drive.h"

#include "base/output.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_COPY = 16 << 20, LARGEST_LIST = 64 << 20 };

const OutputKind drive_file_kind = {.is_vouched_for = true, .is_one_of_many = true};

// Beside the drive, where the game cannot see it.
static void find_list(char path[PATH_MAX], const char *drive) {
    snprintf(path, PATH_MAX, "%s.claims", drive);
}

bool drive_lay_over(const char *drive, const char *original, Error *error) {
    if (mkdir(drive, 0700) != 0)
        return error_set(error, ERROR_FILE, "cannot make %s: %m", drive);
    DIR *entries = opendir(original);
    if (!entries)
        return error_set(error, ERROR_FILE, "cannot list the folder %s: %m", original);
    char target[PATH_MAX], link[PATH_MAX];
    bool done = true;
    for (struct dirent *entry; done && (entry = readdir(entries));)
        done =
            entry->d_name[0] == '.' || (path_join(target, original, entry->d_name, error) &&
                                        path_join(link, drive, entry->d_name, error) &&
                                        (symlink(target, link) == 0 ||
                                         error_set(error, ERROR_FILE, "cannot make %s: %m", link)));
    closedir(entries);
    return done;
}

static bool replace_link(const char *path, bool keeps_contents, Error *error) {
    char target[PATH_MAX] = "";
    struct stat status = {0};
    if (readlink(path, target, sizeof target - 1) < 0)
        return true;
    bool exists = stat(target, &status) == 0;
    Buffer contents = {0};
    if (S_ISREG(status.st_mode) && keeps_contents &&
        !file_read(target, LARGEST_COPY, &contents, error))
        return false;
    bool done = unlink(path) == 0 || error_set(error, ERROR_FILE, "cannot remove %s: %m", path);
    if (done && exists)
        done = S_ISDIR(status.st_mode)
                   ? drive_lay_over(path, target, error)
                   : output_write(path, &drive_file_kind, contents.bytes, contents.size, error);
    buffer_free(&contents);
    return done;
}

bool drive_open_folder(const char *path, Error *error) {
    return replace_link(path, true, error);
}

static bool note_claim(const char *drive, const char *name, Error *error) {
    char path[PATH_MAX];
    find_list(path, drive);
    FILE *list = fopen(path, "abe");
    if (list)
        fwrite(name, 1, strlen(name) + 1, list);
    return (list && fclose(list) == 0) || error_set(error, ERROR_FILE, "cannot write %s: %m", path);
}

bool drive_claim(const char *drive, const char *name, bool keeps_contents, Error *error) {
    char path[PATH_MAX];
    if (!path_stays_within(name))
        return error_set(error, ERROR_FORMAT, "%s is not on the game's drive", name);
    if (!path_join(path, drive, name, error))
        return false;
    for (char *slash = path + strlen(drive); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        if (!drive_open_folder(path, error))
            return false;
    }
    return replace_link(path, keeps_contents, error) && note_claim(drive, name, error);
}

bool drive_claims(const char *drive, Buffer *names, Error *error) {
    char path[PATH_MAX];
    find_list(path, drive);
    return access(path, F_OK) != 0 || file_read(path, LARGEST_LIST, names, error);
}
