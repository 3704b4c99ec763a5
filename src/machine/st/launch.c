#include "machine/st/launch.h"

#include "base/bytes.h"
#include "base/numbers.h"
#include "machine/st/drive.h"
#include "machine/st/media.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// An exported state is this mark, what is Carried, the saves as they then were, and Hatari's own
// file.
enum { STATE_MARK = 0x32545341, LARGEST_STATE = 64 << 20 };

static const char *const fixed_arguments[][2] = {
    {"--memsize", "1"},
    {"--statusbar", "off"},
    {"--drive-led", "off"},
    {"--borders", "off"},
    {"--zoom", "1"},
    {"--max-width", "320"},
    {"--max-height", "200"},
    {"--frameskips", "0"},
    {"--sound", "44147"}, // as the plug-in has it at 50 Hz
    {"--joy1", "keys"},
    {"--confirm-quit", "off"},
    {"--alert-level", "fatal"},
    {"--log-level", "error"},
    {"--protect-floppy", "off"},
    {"--protect-hd", "off"},
};

static bool make_home(Launch *launch, Error *error) {
    char path[PATH_MAX];
    // Hatari would complain that it cannot make this.
    return temp_folder_open(&launch->home, NULL, error) &&
           path_join(path, launch->home.path, ".config/hatari/", error) &&
           folder_make_for(path, error);
}

static bool link_tos(const Launch *launch, const char *tos, Error *error) {
    char target[PATH_MAX], link[PATH_MAX];
    return path_join(link, launch->home.path, TOS_FILE, error) &&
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
    size_t saves_size = get_number(&span, 4);
    const char *saves = (const char *)get_bytes(&span, saves_size);
    if (!known || !keys || !saves)
        return error_set(error, ERROR_FORMAT, "the saved state is not one of this emulator");
    launch->saves = json_loadb(saves, saves_size, 0, NULL);
    if (!saves_check(launch->saves, "the saved state", error))
        return false;
    memcpy(carried->held.keys, keys, sizeof carried->held.keys);
    char path[PATH_MAX];
    return path_join(path, launch->home.path, STATE_FILE, error) &&
           output_write(path, &drive_file_kind, span.next, span.left, error);
}

static bool put_saves(const Launch *launch, const Disks *disks, Buffer *state, Error *error) {
    json_t *saves = storage_saves(&launch->storage, disks, error);
    if (!saves)
        return false;
    size_t size = json_dumpb(saves, NULL, 0, JSON_COMPACT);
    put_number(state, size, 4);
    char *text = buffer_extend(state, size);
    if (text)
        json_dumpb(saves, text, size, JSON_COMPACT);
    json_decref(saves);
    return true;
}

bool launch_collect_state(const Launch *launch, const Mailbox *mailbox, Buffer *state,
                          Error *error) {
    char path[PATH_MAX];
    Buffer file = {0};
    const Carried *carried = &mailbox->carried;
    if (!path_join(path, launch->home.path, STATE_FILE, error) ||
        !file_read(path, LARGEST_STATE, &file, error))
        return false;
    output_remove(path, error);
    put_number(state, STATE_MARK, 4);
    put_number(state, carried->ticks, 8);
    put_number(state, carried->random, 8);
    put_number(state, carried->vbl, 4);
    put_number(state, carried->held.buttons, 4);
    buffer_append(state, carried->held.keys, sizeof carried->held.keys);
    bool done = put_saves(launch, &mailbox->disks, state, error);
    buffer_append(state, file.bytes, file.size);
    buffer_free(&file);
    return done && (!state->failed || error_no_memory(error));
}

bool launch_prepare(Launch *launch, const HatariOptions *options, Error *error) {
    const GameFile *game = options->game;
    const MediaKind *kind = media_kind_of(game->name, &game->contents, error);
    const StModel *model = &options->model;
    if (!kind || (options->tos && !media_check_tos(options->tos, model->ste, error)))
        return false;
    if (!kind->copy_name && !options->tos)
        return error_set(error, ERROR_MISSING, "a disk cannot start without a TOS");
    launch->saves = options->state ? NULL : json_incref((json_t *)options->saves);
    if (!make_home(launch, error) || (options->tos && !link_tos(launch, options->tos, error)) ||
        (options->state && !lay_out_state(launch, options->state, error)) ||
        !storage_lay_out(&launch->storage, game, launch->home.path, kind->copy_name, launch->saves,
                         error))
        return false;

    const char **next = launch->arguments;
    *next++ = options->program;
    for (int i = 0; i < COUNT_OF(fixed_arguments); i++) {
        *next++ = fixed_arguments[i][0];
        *next++ = fixed_arguments[i][1];
    }
    *next++ = "--machine";
    *next++ = model->ste ? "ste" : "st";
    *next++ = "--monitor";
    *next++ = model->mono ? "mono" : "rgb";
    *next++ = "--drive-b";
    *next++ = model->one_drive ? "off" : "on";
    *next++ = "--benchmark";
    *next++ = "--tos";
    *next++ = options->tos ? CHILD_HOME_PATH "/" TOS_FILE : "none";
    if (options->state) {
        *next++ = "--memstate";
        *next++ = CHILD_HOME_PATH "/" STATE_FILE;
    }
    // The plug-in puts the disks in.
    if (kind->copy_name) {
        snprintf(launch->game, sizeof launch->game, CHILD_HOME_PATH "/" DRIVE_FOLDER "/%s",
                 kind->copy_name);
        *next = launch->game;
    }
    return true;
}

void launch_clean_up(Launch *launch) {
    temp_folder_close(&launch->home);
    storage_free(&launch->storage);
    json_decref(launch->saves);
    *launch = (Launch){0};
}
