#include "tools/cores/cores.h"

bool cores_list(Report *report, Error *error) {
    json_t *cores = machine_kind_of_cores()->list_cores(), *core;
    size_t at;
    json_array_foreach(cores, at, core) {
        fprintf(report->text, "%s\n    %s\n    takes %s\n    %s\n", json_text_at(core, "name"),
                json_text_at(core, "title"), json_text_at(core, "endings"),
                json_text_at(core, "file"));
    }
    if (!json_array_size(cores))
        fputs("No core is installed.\n", report->text);
    return (report->json = json_pack("{so}", "cores", cores)) || error_no_memory(error);
}

static void print_options(const Game *game, Report *report) {
    const json_t *options = game->machine->options;
    const char *name;
    json_t *option, *value;
    size_t at;
    fprintf(report->text, "%s runs in %s, from %s\n", game->setup.name, game->machine->emulator,
            game->setup.core);
    json_object_foreach((json_t *)options, name, option) {
        fprintf(report->text, "\n%s = %s\n    %s", name, json_text_at(option, "value"),
                json_text_at(option, "title"));
        json_array_foreach(json_object_get(option, "values"), at, value) {
            fprintf(report->text, "%s%s", at ? " | " : ": ", json_string_value(value));
        }
        fputc('\n', report->text);
    }
    report->json = json_pack("{sO so so so}", "core", json_object_get(game->about, "core"),
                             "emulator", json_of_text(game->machine->emulator), "file",
                             json_of_text(game->setup.core), "options", json_deep_copy(options));
}

bool cores_list_options(const GameConfig *config, Report *report, Error *error) {
    Game game;
    GameConfig plain = *config;
    plain.saves = "none";
    bool done =
        game_read(&game, &plain, error) &&
        (game.setup.kind->find_core ||
         error_set(error, ERROR_USAGE, "%s runs in Burnish's own %s, unless --core names a core",
                   game.setup.name, game.setup.kind->title));
    game_close(&game);
    done = done && game_open(&game, &plain, error);
    if (done)
        print_options(&game, report);
    game_close(&game);
    return done;
}
