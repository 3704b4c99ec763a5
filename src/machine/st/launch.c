#include "machine/st/launch.h"

#include "base/file.h"
#include "base/numbers.h"
#include "base/output.h"
#include "machine/st/media.h"
#include "machine/st/state.h"
#include "machine/st/tos.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const fixed_arguments[][2] = {
    {"--statusbar", "off"},
    {"--drive-led", "off"},
    // Room for all borders, but too narrow for Hatari to double the low resolution.
    {"--max-width", "416"},
    {"--max-height", "552"},
    {"--frameskips", "0"},
    {"--joy0", "real"},
    {"--joy1", "real"},
    {"--confirm-quit", "off"},
    {"--alert-level", "fatal"},
    {"--log-level", "error"},
    {"--protect-floppy", "off"},
    {"--protect-hd", "off"},
    {"--cmd-fifo", COMMANDS_PATH},
    {"--trace-file", TRACE_PATH},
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

static bool check_game(const HatariOptions *options, const StModel *model, Error *error) {
    const GameFile *game = options->game;
    bool is_program = game_file_is_program(game);
    Tos tos;
    if (!media_check(game->name, &game->contents, error) ||
        (is_program && !media_check_room(game, model->ram_size, error)))
        return false;
    if (options->tos)
        return tos_read(&tos, options->tos, error) && tos_check(&tos, model, is_program, error);
    return is_program || error_set(error, ERROR_MISSING, "a disk cannot start without a TOS");
}

static void complete_model(StModel *model, const GameFile *game) {
    model->ram_size = model->ram_size ? model->ram_size : ST_USUAL_RAM;
    if (!game_file_is_program(game))
        model->program[0] = 0;
    else if (!model->program[0])
        model_name_program(model, path_ends_with(game->name, ".tos") ? "GAME.TOS" : "GAME.PRG",
                           false);
}

static const char **add_option(const char **next, const char *name, const char *value) {
    *next++ = name;
    *next++ = value;
    return next;
}

static void list_arguments(Launch *launch, const HatariOptions *options, const Mailbox *mailbox) {
    const StModel *model = &mailbox->model;
    const char **next = launch->arguments;
    *next++ = options->program;
    *next++ = "--benchmark";
    for (int i = 0; i < COUNT_OF(fixed_arguments); i++)
        next = add_option(next, fixed_arguments[i][0], fixed_arguments[i][1]);
    snprintf(launch->ram, sizeof launch->ram, "%u", model->ram_size >> 10);
    snprintf(launch->sound_rate, sizeof launch->sound_rate, "%d", ST_SOUND_RATE);
    next = add_option(next, "--memsize", launch->ram);
    next = add_option(next, "--sound", launch->sound_rate);
    next = add_option(next, "--machine", model->ste ? "ste" : "st");
    next = add_option(next, "--monitor", model->mono ? "mono" : "rgb");
    next = add_option(next, "--borders", model->shows_borders ? "on" : "off");
    next = add_option(next, "--drive-b", model->one_drive ? "off" : "on");
    next = add_option(next, "--tos", options->tos ? TOS_PATH : "none");
    if (model->medium)
        next = add_option(next, "--tos-res", "med");
    // A state brings its own.
    int disks = options->state ? 0 : min_int(mailbox->disks.count, model->one_drive ? 1 : 2);
    for (int drive = 0; drive < disks; drive++) {
        disk_path(launch->disks[drive], drive, drive + 1, mailbox->disks.items[drive].is_pasti);
        next = add_option(next, drive ? "--disk-b" : "--disk-a", launch->disks[drive]);
    }
    // Given the drive alone, Hatari boots from it.
    snprintf(launch->game, sizeof launch->game, DRIVE_PATH "/%s",
             model_boots_program(model) ? "" : model->program);
    *next = model->program[0] ? launch->game : NULL;
}

bool launch_prepare(Launch *launch, const HatariOptions *options, Mailbox *mailbox, Error *error) {
    const GameFile *game = options->game;
    StModel *model = &mailbox->model;
    *model = options->model;
    mailbox->carried.is_booting = model->program[0] && options->tos;
    complete_model(model, game);
    json_t *saves = options->state ? NULL : json_incref((json_t *)options->saves);
    bool done =
        check_game(options, model, error) && make_home(launch, error) &&
        (!options->tos || link_tos(launch, options->tos, error)) &&
        storage_read_disks(&launch->storage, game, error) &&
        (!options->state ||
         state_unpack(options->state, &launch->storage, mailbox, &saves, error)) &&
        storage_fill_disks(&launch->storage, saves, &mailbox->disks, error) &&
        (!model->program[0] ||
         storage_lay_out_drive(&launch->storage, game, launch->home.path, model, saves, error));
    json_decref(saves);
    list_arguments(launch, options, mailbox);
    return done;
}

void launch_clean_up(Launch *launch) {
    temp_folder_close(&launch->home);
    storage_free(&launch->storage);
    *launch = (Launch){0};
}
