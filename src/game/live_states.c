// Saving and loading in live play, starting again, and undoing each of those.
#include "game/live_game.h"

#include "game/saving.h"
#include "game/states.h"
#include "record/chunk.h"

#include <unistd.h>

static bool find_slot(const Live *live, int slot, char path[PATH_MAX], Error *error) {
    if (!live->facts.first_slot[0])
        *error = live->lack_of_states;
    return live->facts.first_slot[0] && slot_path(path, live->facts.first_slot, slot, error);
}

static void post(Live *live, EventKind kind, int number) {
    runner_post_event(live->facts.runner, (GameEvent){kind, number, .undo = live->undo});
}

static bool write_slot(Live *live, int slot, const Input *held, bool keeps_old, Error *error) {
    char path[PATH_MAX];
    return find_slot(live, slot, path, error) &&
           game_save(&live->game, held, live->shown, path, keeps_old, error);
}

void live_save_state(Live *live, int slot, const Input *held) {
    char path[PATH_MAX];
    Error failure;
    bool was_there = find_slot(live, slot, path, &failure) && access(path, F_OK) == 0;
    if (!write_slot(live, slot, held, true, &failure)) {
        tell_alert(live->config.listener, "the state is not saved: %s", failure.message);
        return;
    }
    live->undo = (Undo){UNDO_SAVE, slot};
    live->undone_version = was_there ? versions_newest(path) : 0;
    post(live, EVENT_STATE_SAVED, slot);
}

void live_keep_place(Live *live) {
    const GameConfig *config = &live->config;
    Error failure;
    if (live->facts.is_players && live->facts.first_slot[0] && live->shown && !live->has_failed &&
        !write_slot(live, SLOT_LEFT, &(Input){0}, !live->goes_on_from_place, &failure))
        tell_alert(config->listener, "your place is not kept: %s", failure.message);
}

// The running game has just told where its disks and firmware are, so those are found again.
static GameConfig config_like_running(const Live *live) {
    const Setup *old = &live->game.setup;
    GameConfig config = live->config;
    config.model = NULL;
    config.game = NULL;
    config.usual_firmware = old->firmware[0] ? old->firmware : config.usual_firmware;
    config.cores.options.count = 0;
    return config;
}

// Two builds of our own game count as one.
static bool is_same_game(const Live *live, const Game *next, const char *path, Error *error) {
    const Setup *old = &live->game.setup, *new = &next->setup;
    return strcmp(old->file.fingerprint, new->file.fingerprint) == 0 ||
           (old->title && old->title == new->title) ||
           error_set(error, ERROR_FORMAT, "%s is of another game, %s", path, new->name);
}

static bool open_state(const Live *live, const char *path, Game *next, Error *error) {
    const Setup *old = &live->game.setup;
    GameConfig config = config_like_running(live);
    config.subject = path;
    config.has_seed = false;
    config.firmware = NULL;
    config.usual_game = live->game.path;
    config.disks.count = 0;
    config.cores = (CoreChoice){.usual = old->core[0] ? old->core : NULL};
    return game_open(next, &config, error) && is_same_game(live, next, path, error);
}

// Leaves the old game finished, but not yet closed.
static bool hand_over(Live *live, Game *next, Undo undo, const Input *held, Error *error) {
    Error failure;
    live->undo = write_slot(live, SLOT_UNDO, held, false, &failure) ? undo : (Undo){0};
    bool done = game_take_recording(next, &live->game, error);
    live_finish_game(live);
    return done;
}

static bool go_on_with(Live *live, Game *next, Error *error) {
    game_close(&live->game);
    rewinder_free(&live->rewinder);
    live->game = *next;
    live->game.config.subject = live->config.subject;
    live->goes_on_from_place = false;
    live_begin_game(live);
    return saving_begin(&live->game, true, error);
}

// A state starts a new emulator, so the old game goes on if it cannot.
static bool load(Live *live, int slot, Undo undo, EventKind news, const Input *held, Error *error) {
    char path[PATH_MAX];
    Game next = {0};
    Error failure;
    bool is_found = find_slot(live, slot, path, &failure);
    if (is_found && access(path, F_OK) != 0) {
        post(live, EVENT_NO_STATE, slot);
        return true;
    }
    if (!is_found || !open_state(live, path, &next, &failure)) {
        game_close(&next);
        tell_alert(live->config.listener, "the state is not loaded: %s", failure.message);
        return true;
    }
    bool done = hand_over(live, &next, undo, held, error);
    post(live, news, slot);
    return go_on_with(live, &next, error) && done;
}

bool live_load_state(Live *live, int slot, const Input *held, Error *error) {
    return load(live, slot, (Undo){UNDO_LOAD, slot}, EVENT_STATE_LOADED, held, error);
}

bool live_reopen(Live *live, const Input *held, Error *error) {
    TempFolder folder = {0};
    char path[PATH_MAX];
    Game next = {0};
    Error failure;
    // A state is written under a lock on its folder, and a temporary one is locked already.
    bool is_open = temp_folder_open(&folder, NULL, &failure) &&
                   path_join(path, folder.path, "state/game.ckp", &failure) &&
                   folder_make_for(path, &failure) &&
                   game_save(&live->game, held, NULL, path, false, &failure) &&
                   open_state(live, path, &next, &failure);
    temp_folder_close(&folder);
    if (!is_open) {
        game_close(&next);
        live_refuse_packs(live, &failure);
        return true;
    }
    bool done = game_take_recording(&next, &live->game, error);
    live_finish_game(live);
    return go_on_with(live, &next, error) && done;
}

// Those in force that are not the usual ones, with the changes on top.
static json_t *options_after(const Game *game, const json_t *changes) {
    const MachineKind *kind = game->setup.kind;
    json_t *listed = kind->list_options ? kind->list_options(&game->setup, game->machine) : NULL,
           *options = json_object(), *option;
    const char *name;
    json_object_foreach(listed, name, option) {
        json_t *value = json_object_get(option, "value");
        if (!json_equal(value, json_array_get(json_object_get(option, "values"), 0)))
            json_object_set(options, name, value);
    }
    json_object_update(options, (json_t *)changes);
    json_decref(listed);
    return options;
}

static bool open_anew(const Live *live, Game *next, Error *error) {
    const Game *old = &live->game;
    GameConfig config = config_like_running(live);
    const json_t *seed = json_object_get(old->about, "seed");
    config.has_seed = seed != NULL;
    config.seed = (uint32_t)json_integer_value(seed);
    config.firmware = old->setup.firmware[0] ? old->setup.firmware : "none";
    config.cores.named = old->setup.core[0] ? old->setup.core : NULL;
    if (is_checkpoint(config.subject)) {
        config.subject = config.usual_game ? config.usual_game : old->path[0] ? old->path : NULL;
        if (!config.subject && !old->setup.title)
            return error_set(error, ERROR_MISSING, "it came from a state; open %s itself",
                             basename(old->setup.file.path));
    }
    return game_open(next, &config, error) &&
           is_same_game(live, next, next->setup.file.path, error);
}

bool live_restart(Live *live, const json_t *options, const Input *held, Error *error) {
    Game next = {0};
    Error failure;
    json_object_set_new(live->chosen, game_key(&live->game), options_after(&live->game, options));
    if (!saving_keep(&live->game, &failure) || !open_anew(live, &next, &failure)) {
        game_close(&next);
        tell_alert(live->config.listener, "the game is not started again: %s", failure.message);
        return true;
    }
    uint32_t kept_vbl = live->game.kept_vbl;
    bool done = hand_over(live, &next, (Undo){UNDO_RESTART}, held, error);
    // Some emulators write a save only as they are switched off.
    if (done && live->game.kept_vbl != kept_vbl) {
        Game later = {0};
        bool is_newer = open_anew(live, &later, &failure);
        done = !is_newer || game_take_recording(&later, &next, error);
        game_close(is_newer ? &next : &later);
        next = is_newer ? later : next;
    }
    post(live, EVENT_RESTARTED, 0);
    return go_on_with(live, &next, error) && done;
}

static bool undo_save(Live *live, Error *error) {
    char path[PATH_MAX];
    if (!find_slot(live, live->undo.slot, path, error))
        return false;
    bool is_there = access(path, F_OK) == 0;
    if (live->undone_version
            ? !versions_restore(path, &checkpoint_kind.output, live->undone_version, error)
            : !versions_retire(path, error))
        return false;
    live->undone_version = is_there ? versions_newest(path) : 0;
    live->undo.is_undone = !live->undo.is_undone;
    return true;
}

bool live_undo(Live *live, const Input *held, Error *error) {
    Undo undo = live->undo;
    Error failure;
    undo.is_undone = !undo.is_undone;
    if (undo.kind == UNDO_LOAD || undo.kind == UNDO_RESTART)
        return load(live, SLOT_UNDO, undo, EVENT_UNDONE, held, error);
    if (undo.kind == UNDO_NOTHING || undo_save(live, &failure))
        post(live, EVENT_UNDONE, 0);
    else
        tell_alert(live->config.listener, "the save is not undone: %s", failure.message);
    return true;
}
