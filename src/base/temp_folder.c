#include "base/temp_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// A user's folder may have a name like ours, but has no such file.
#define MARK ".burnish-temporary"

enum { OPEN_FOLDERS = 8 };

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type;
    // The mark goes last, so that a kill in the midst of this leaves a folder that is still known.
    if (walk->level == 1 && strcmp(path + walk->base, MARK) == 0)
        return 0;
    char mark[PATH_MAX];
    if (walk->level == 0 && path_join(mark, path, MARK, &(Error){0}))
        unlink(mark);
    return remove(path);
}

static void remove_all(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static int open_folder(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void remove_if_abandoned(const char *path) {
    int folder = open_folder(path);
    if (folder < 0)
        return;
    struct stat status;
    if (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
        faccessat(folder, MARK, F_OK, 0) == 0 && flock(folder, LOCK_EX | LOCK_NB) == 0)
        remove_all(path);
    close(folder);
}

void temp_folder_sweep(const char *parent) {
    DIR *entries = opendir(parent);
    if (!entries)
        return;
    char path[PATH_MAX];
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (fnmatch("burnish-??????", entry->d_name, 0) == 0 &&
            path_join(path, parent, entry->d_name, &(Error){0}))
            remove_if_abandoned(path);
    closedir(entries);
}

bool temp_folder_open(TempFolder *folder, const char *parent, Error *error) {
    const char *usual = getenv("TMPDIR");
    if (!parent)
        parent = usual && *usual ? usual : "/tmp";
    temp_folder_sweep(parent);
    char whole[PATH_MAX], path[PATH_MAX];
    if (!realpath(parent, whole) || !path_join(path, whole, "burnish-XXXXXX", error) ||
        !mkdtemp(path))
        return error_set(error, ERROR_FILE, "cannot make a temporary folder in %s: %m", parent);
    memcpy(folder->path, path, PATH_MAX);
    folder->lock = open_folder(path);
    // Where there are no locks, the folder stays unmarked, and so is never taken for abandoned.
    if (flock(folder->lock, LOCK_EX) == 0)
        mknodat(folder->lock, MARK, S_IFREG | 0600, 0);
    return true;
}

void temp_folder_close(TempFolder *folder) {
    if (!folder->path[0])
        return;
    remove_all(folder->path);
    close(folder->lock);
    folder->path[0] = 0;
}
