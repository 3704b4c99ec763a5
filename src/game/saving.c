#include "game/saving.h"

#include "base/folders.h"
#include "game/foreign_saves.h"
#include "game/states.h"

#include <stdlib.h>
#include <string.h>

// Saves are kept once the game has left off writing, so that they are not caught half made.
enum { QUIET_VBLS = 25, MOST_UNKEPT_VBLS = 500 };

static bool wants_no_saves(const Game *game) {
    return game->config.saves && strcmp(game->config.saves, "none") == 0;
}

bool saving_locate(Game *game, Error *error) {
    if (wants_no_saves(game) || (!game->config.saves && !game->config.is_live))
        return true;
    if (game->config.saves && !*game->config.saves)
        return error_set(error, ERROR_USAGE, "--saves takes a folder, or 'none'");
    char own[PATH_MAX], name[FINGERPRINT_SIZE + 8];
    snprintf(name, sizeof name, "%s.json", game->setup.file.fingerprint);
    return user_path(own, "saves", error) &&
           path_join(game->keeper.path, game->config.saves ? game->config.saves : own, name, error);
}

bool saving_read(Game *game, Error *error) {
    const char *path = game->keeper.path;
    if (*path && !(game->setup.saves = saves_read(path, error)))
        return error_set(error, error->code, "%s; 'burnish saves GAME' lists the earlier versions",
                         error->message);
    if (wants_no_saves(game) || !game->setup.kind->find_saves)
        return true;
    Buffer found = {0};
    json_t *own = game->setup.saves;
    game->setup.kind->find_saves(&game->setup.file, &found);
    game->setup.saves =
        foreign_saves_adopt(path, !game->config.spares_saves, own, &found, game->config.listener);
    json_decref(own);
    for (int i = 0; i < BUFFER_COUNT(found, ForeignSave); i++)
        foreign_save_free(&BUFFER_ITEMS(found, ForeignSave)[i]);
    buffer_free(&found);
    return true;
}

bool saving_begin(Game *game, bool own, Error *error) {
    return !game->keeper.path[0] || game->config.spares_saves ||
           keeper_begin(&game->keeper, game->machine->saves(game->machine, error), own, error);
}

static bool has_unkept_saves(const Game *game) {
    return game->keeper.seen && session_counts(game->session).written_vbl > game->kept_vbl;
}

bool saving_keep(Game *game, Error *error) {
    if (!has_unkept_saves(game))
        return true;
    bool was_told = game->keeper.apart.number;
    game->first_unkept_vbl = 0;
    game->saving_fails =
        !keeper_keep(&game->keeper, game->machine->saves(game->machine, error), game->time, error);
    if (game->saving_fails)
        return error_set(error, error->code, "the game's saves are not kept: %s", error->message);
    game->kept_vbl = session_counts(game->session).written_vbl;
    if (game->keeper.apart.number && !was_told)
        tell_alert(game->config.listener,
                   "this run did not begin from your present save, so that stays as it is; this "
                   "run's is kept apart, and 'burnish saves GAME --restore %d' takes it instead",
                   game->keeper.apart.number);
    return true;
}

bool saving_end(Game *game, Error *error) {
    if (game->keeper.seen)
        session_switch_off(game->session);
    return saving_keep(game, error);
}

void saving_note_rewind(Game *game) {
    game->kept_vbl = game->first_unkept_vbl = 0;
    game->keeper.has_kept_a_version = false;
}

bool saving_follow(Game *game, const Tick *tick, Error *error) {
    game->time = tick->time;
    if (!has_unkept_saves(game))
        return true;
    game->first_unkept_vbl = game->first_unkept_vbl ? game->first_unkept_vbl : tick->vbl;
    bool is_quiet = tick->vbl - session_counts(game->session).written_vbl >= QUIET_VBLS;
    if ((!is_quiet || game->saving_fails) && tick->vbl - game->first_unkept_vbl < MOST_UNKEPT_VBLS)
        return true;
    bool failed_before = game->saving_fails;
    if (!saving_keep(game, error) && game->config.is_live)
        tell_alert(game->config.listener, "%s", error->message);
    else if (failed_before && !game->saving_fails)
        tell_alert(game->config.listener, "the game's saves are kept again");
    return !game->saving_fails || game->config.is_live;
}

bool saving_find_state(const Game *game, char path[PATH_MAX], Error *error) {
    return first_slot_path(path, game_key(game), error) &&
           states_move_over(path, game->setup.file.fingerprint, error);
}

bool is_own_state(const char *path) {
    char states[PATH_MAX], folder[PATH_MAX], file[PATH_MAX];
    return user_path(states, "states", &(Error){0}) && realpath(states, folder) &&
           realpath(path, file) && strncmp(file, folder, strlen(folder)) == 0 &&
           file[strlen(folder)] == '/';
}
