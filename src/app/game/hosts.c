#include "app/game/hosts.h"

#include "app/runtime.h"
#include "base/numbers.h"
#include "host/gameboy/gameboy.h"
#include "host/hatari/hatari.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static Host *open_st(const Game *game, const Buffer *state, Error *error) {
    char plugin[PATH_MAX], modules[PATH_MAX];
    const char *program = getenv("BURNISH_HATARI");
    if (!runtime_path(plugin, "hatari-plugin.so", error) ||
        !runtime_path(modules, "profiles/lib", error))
        return NULL;
    return hatari_open(&(HatariOptions){.program = program && *program ? program : "hatari",
                                        .plugin = plugin,
                                        .game = &game->file,
                                        .model = game->model,
                                        .saves = game->saves,
                                        .tos = game->tos[0] ? game->tos : NULL,
                                        .profile = game->profile[0] ? game->profile : NULL,
                                        .modules = modules,
                                        .state = state,
                                        .trace_level = game->trace_level,
                                        .forgives_profile = game->is_live,
                                        .listener = game->listener},
                       error);
}

static Host *open_game_boy(const Game *game, const Buffer *state, Error *error) {
    return gameboy_open(&(GameboyOptions){&game->file, game->saves, game->date, state}, error);
}

static bool set_up_game_boy(Game *game, const Options *options, Error *error) {
    const GameFile *file = &game->file;
    if (options->given & TAKES_A_MACHINE || options->disk_count)
        return error_set(error, ERROR_USAGE,
                         "%s is a Game Boy game, so it takes no disk and no model of ST",
                         file->name);
    game->date = game->is_live && gameboy_has_clock(file) ? time(NULL) : 0;
    return true;
}

enum { HOST_ST, HOST_GAME_BOY };

static const HostKind hosts[] = {
    [HOST_ST] = {.name = "hatari",
                 .machine = "ST",
                 .keys = CONTEXT_ST,
                 .takes_tos = true,
                 .takes_profile = true,
                 .check_game = hatari_check_game,
                 .open = open_st},
    [HOST_GAME_BOY] = {.name = "gameboy",
                       .machine = "Game Boy",
                       .keys = CONTEXT_GAMEBOY,
                       .check_game = gameboy_check_game,
                       .set_up = set_up_game_boy,
                       .find_saves = gameboy_find_saves,
                       .read_save = gameboy_read_save,
                       .export_save = gameboy_export_save,
                       .open = open_game_boy},
};

const HostKind *host_of_file(const GameFile *file) {
    return &hosts[game_file_is_cartridge(file) ? HOST_GAME_BOY : HOST_ST];
}

const HostKind *host_of_recording(const json_t *about) {
    const char *host = json_string_value(json_object_get(about, "host"));
    for (int i = 0; host && i < COUNT_OF(hosts); i++)
        if (strcmp(host, hosts[i].name) == 0)
            return &hosts[i];
    return &hosts[HOST_ST];
}
