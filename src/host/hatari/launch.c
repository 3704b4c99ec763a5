#include "host/hatari/launch.h"

#include "base/bytes.h"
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

// An exported state is this mark, what is Carried, and Hatari's own file.
enum { STATE_MARK = 0x31545341, LARGEST_STATE = 64 << 20 };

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

static bool link_tos(const Launch *launch, const char *tos, Error *error) {
    char target[PATH_MAX], link[PATH_MAX];
    return path_join(link, launch->home, "tos.img", error) &&
           ((realpath(tos, target) && symlink(target, link) == 0) ||
            error_set(error, ERROR_FILE, "cannot make %s: %m", link));
}

static bool lay_out_state(Launch *launch, const Buffer *state, Error *error) {
    Span span = {state->bytes, state->size};
    Carried *carried = &launch->carried;
    bool known = get_number(&span, 4) == STATE_MARK;
    carried->ticks = get_number(&span, 8);
    carried->random = get_number(&span, 8);
    carried->vbl = (uint32_t)get_number(&span, 4);
    carried->held.buttons = (uint32_t)get_number(&span, 4);
    const uint8_t *keys = get_bytes(&span, sizeof carried->held.keys);
    if (!known || !keys)
        return error_set(error, ERROR_FORMAT, "the saved state is not one of this emulator");
    memcpy(carried->held.keys, keys, sizeof carried->held.keys);
    char path[PATH_MAX];
    return path_join(path, launch->home, STATE_FILE, error) &&
           file_write(path, span.next, span.left, error);
}

bool launch_collect_state(const Launch *launch, const Carried *carried, Buffer *state,
                          Error *error) {
    char path[PATH_MAX];
    Buffer file = {0};
    if (!path_join(path, launch->home, STATE_FILE, error) ||
        !file_read(path, LARGEST_STATE, &file, error))
        return false;
    unlink(path);
    put_number(state, STATE_MARK, 4);
    put_number(state, carried->ticks, 8);
    put_number(state, carried->random, 8);
    put_number(state, carried->vbl, 4);
    put_number(state, carried->held.buttons, 4);
    buffer_append(state, carried->held.keys, sizeof carried->held.keys);
    buffer_append(state, file.bytes, file.size);
    buffer_free(&file);
    return !state->failed || error_no_memory(error);
}

bool launch_prepare(Launch *launch, const HatariOptions *options, Error *error) {
    const GameFile *game = options->game;
    const MediaKind *kind = media_kind_of(game, error);
    if (!kind || (options->tos && !media_check_tos(options->tos, error)))
        return false;
    if (kind->is_disk && !options->tos)
        return error_set(error, ERROR_MISSING, "a disk cannot start without a TOS");
    char copy[PATH_MAX];
    if (!make_folders(launch, error) || !path_join(copy, launch->drive, kind->copy_name, error) ||
        !file_write(copy, game->contents.bytes, game->contents.size, error) ||
        (options->tos && !link_tos(launch, options->tos, error)) ||
        (options->state && !lay_out_state(launch, options->state, error)))
        return false;
    snprintf(launch->game, sizeof launch->game, CHILD_HOME_PATH "/drive/%s", kind->copy_name);
    if (!kind->is_disk && options->tos && access(game->path, F_OK) == 0 &&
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
    *next++ = options->tos ? CHILD_HOME_PATH "/tos.img" : "none";
    if (options->state) {
        *next++ = "--memstate";
        *next++ = CHILD_HOME_PATH "/" STATE_FILE;
    }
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
