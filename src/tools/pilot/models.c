#include "tools/pilot/models.h"

#include "gatecrash/pilot/model.h"
#include "tools/pilot/pilot.h"

#include <string.h>

ModelMaker *const pilot_model = gatecrash_model;

static bool is_gatecrash(const Setup *setup) {
    return setup->title && strcmp(setup->title, "Gatecrash") == 0;
}

bool pilot_knows_game(const GameConfig *config, bool *knows, Error *error) {
    Game game;
    bool done = game_read(&game, config, error) &&
                (!is_gatecrash(&game.setup) || game_find_profile(&game, error));
    *knows = game.setup.profile[0];
    game_close(&game);
    return done;
}

static Source *open_pilot(const Game *game, const void *config, Error *error) {
    const PilotConfig *pilot = config;
    if (is_gatecrash(&game->setup) && game->setup.profile[0])
        return pilot_open(game->session,
                          &(PilotOptions){.model = pilot_model(&pilot->model),
                                          .player = pilot->player,
                                          .seed = game->config.seed,
                                          .held = game->held_at_start,
                                          .ends = pilot->ends},
                          error);
    error_set(
        error, ERROR_USAGE,
        "the pilot flies only Gatecrash, with its profile; 'burnish pilot' explores other games");
    return NULL;
}

void pilot_join(GameConfig *config, const PilotConfig *pilot) {
    config->autoplayer = (Autoplayer){open_pilot, pilot_input, pilot};
    config->length = config->length ? PILOT_VBLS : 0;
}
