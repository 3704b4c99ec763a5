#include "base/folders.h"

#include "installed_folders.h"

#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool find_own(char path[PATH_MAX], const char *name, const char *way, Error *error) {
    char program[PATH_MAX], folder[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return error_set(error, ERROR_FILE, "cannot find the program's own folder: %m");
    const char *beside = dirname(program);
    struct stat status;
    if (!path_join(folder, beside, "runtime", error))
        return false;
    if (stat(folder, &status) == 0 && S_ISDIR(status.st_mode))
        return path_join(path, folder, name, error);
    char installed[PATH_MAX];
    if (!path_join(installed, beside, way, error))
        return false;
    if (!realpath(installed, folder))
        return error_set(error, ERROR_MISSING, "Burnish is not installed whole: cannot find %s: %m",
                         installed);
    return path_join(path, folder, name, error);
}

bool own_path(char path[PATH_MAX], const char *name, Error *error) {
    return find_own(path, name, INSTALLED_DATA_FOLDER, error);
}

bool own_code_path(char path[PATH_MAX], const char *name, Error *error) {
    return find_own(path, name, INSTALLED_PLUGIN_FOLDER, error);
}

const char *folder_from(const char *variable) {
    const char *folder = getenv(variable);
    return folder && *folder == '/' ? folder : NULL;
}

bool user_path(char path[PATH_MAX], const char *name, Error *error) {
    const char *data = folder_from("XDG_DATA_HOME"), *home = getenv("HOME");
    char folder[PATH_MAX];
    bool joined = data ? path_join(folder, data, "burnish", error)
                       : path_join(folder, home ? home : "", ".local/share/burnish", error);
    return joined && path_join(path, folder, name, error);
}
