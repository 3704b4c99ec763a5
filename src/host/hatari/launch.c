#include "host/hatari/launch.h"

#include "base/file.h"
#include "base/numbers.h"
#include "host/hatari/media.h"

#include <dirent.h>
#include <ftw.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const fixed_arguments[][2] = {
    {"--machine", "st"},
    {"--memsize", "1"},
    {"--monitor", "rgb"},
    {"--statusbar", "off"},
    {"--drive-led", "off"},
    {"--borders", "off"},
    {"--zoom", "1"},
    {"--max-width", "320"},
    {"--max-height", "200"},
    {"--frameskips", "0"},
    // An ST shows 50.053 pictures a second. We call that 50, and this rate then gives 44,100
    // samples in one of our seconds.
    {"--sound", "44147"},
    {"--joy1", "keys"},
    {"--confirm-quit", "off"},
    {"--alert-level", "fatal"},
    {"--log-level", "error"},
    {"--protect-floppy", "on"},
    {"--protect-hd", "on"},
};

static bool link_neighbours(const Launch *launch, const char *original, const char *copy_name,
                            Error *error) {
    char resolved[PATH_MAX], target[PATH_MAX], link[PATH_MAX];
    const char *folder = realpath(original, resolved) ? dirname(resolved) : NULL;
    DIR *entries = folder ? opendir(folder) : NULL;
    if (!entries)
        return error_set(error, ERROR_FILE, "cannot list the folder of %s: %m", original);
    bool done = true;
    for (struct dirent *entry; done && (entry = readdir(entries));) {
        if (entry->d_name[0] == '.' || strcasecmp(entry->d_name, copy_name) == 0)
            continue;
        done = path_join(target, folder, entry->d_name, error) &&
               path_join(link, launch->drive, entry->d_name, error) &&
               (symlink(target, link) == 0 ||
                error_set(error, ERROR_FILE, "cannot make %s: %m", link));
    }
    closedir(entries);
    return done;
}

static bool make_folders(Launch *launch, Error *error) {
    const char *temporary = getenv("TMPDIR");
    char pattern[PATH_MAX];
    if (!path_join(pattern, temporary && *temporary ? temporary : "/tmp", "burnish-XXXXXX", error))
        return false;
    if (!mkdtemp(pattern))
        return error_set(error, ERROR_FILE, "cannot make %s: %m", pattern);
    memcpy(launch->home, pattern, sizeof pattern);
    return path_join(launch->drive, launch->home, "drive", error) &&
           (mkdir(launch->drive, 0700) == 0 ||
            error_set(error, ERROR_FILE, "cannot make %s: %m", launch->drive));
}

bool launch_prepare(Launch *launch, const HatariOptions *options, Error *error) {
    const GameFile *game = options->game;
    const MediaKind *kind = media_kind_of(game, error);
    if (!kind || (options->tos && !media_check_tos(options->tos, error)))
        return false;
    if (kind->is_disk && !options->tos)
        return error_set(error, ERROR_MISSING, "a disk cannot start without a TOS");
    if (!make_folders(launch, error) ||
        !path_join(launch->game, launch->drive, kind->copy_name, error) ||
        !file_write(launch->game, game->contents.bytes, game->contents.size, error))
        return false;
    if (!kind->is_disk && options->tos &&
        !link_neighbours(launch, game->path, kind->copy_name, error))
        return false;

    const char **next = launch->arguments;
    *next++ = options->program;
    for (int i = 0; i < COUNT_OF(fixed_arguments); i++) {
        *next++ = fixed_arguments[i][0];
        *next++ = fixed_arguments[i][1];
    }
    *next++ = "--benchmark";
    *next++ = "--tos";
    *next++ = options->tos ? options->tos : "none";
    *next = launch->game;
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void launch_clean_up(Launch *launch) {
    // FTW_PHYS: the links go, and what they point to stays.
    if (launch->home[0])
        nftw(launch->home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    launch->home[0] = 0;
}
