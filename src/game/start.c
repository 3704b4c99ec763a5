// From a config to a running game.
#include "game/game.h"

#include "base/folders.h"
#include "game/game_packs.h"
#include "game/origin.h"
#include "game/saving.h"
#include "machine/playlist.h"
#include "record/chunk.h"

#include <string.h>

enum { LONGEST_REPLAY = 36000 }; // VBLs

static Game game_for(const GameConfig *config) {
    return (Game){*config,
                  {.cores = config->cores,
                   .is_live = config->is_live,
                   .trace_level = config->trace_level,
                   .listener = config->listener},
                  .disk = 1};
}

// What was stored runs as it was made to, whatever the user would choose for a new game.
static bool choose_kind(Setup *setup, const json_t *about, Error *error) {
    const MachineKind *stored = machine_kind_of_recording(about);
    CoreChoice *cores = &setup->cores;
    if (about)
        cores->by_ending = cores->usual_options = NULL;
    setup->kind = stored && stored->find_core
                      ? stored
                      : machine_kind_for(&setup->file, about ? &(CoreChoice){0} : cores);
    if (!setup->kind && setup->file.is_whole_archive)
        return error_set(error, ERROR_FORMAT, "%s holds no game: no " GAME_IN_ZIP_TEXT,
                         setup->file.path);
    if (!setup->kind)
        return error_set(error, ERROR_FORMAT,
                         "%s is not a game that Burnish opens: it takes " GAMES_TEXT
                         ", or a .zip of them",
                         setup->file.name);
    return setup->kind->find_core || !(cores->named || cores->options.count) ||
           error_set(error, ERROR_USAGE, "%s %s Burnish's own %s, and not in a core", setup->name,
                     about ? "was run in" : "runs in", setup->kind->title);
}

// `about` is that of a recording or a checkpoint. It and `seed` may be NULL.
static bool identify(Setup *setup, const json_t *about, const json_t *seed, Error *error) {
    seed = about ? json_object_get(about, "seed") : seed;
    seed = json_is_integer(seed) ? seed : NULL;
    snprintf(setup->name, sizeof setup->name, "%s", basename(setup->file.path));
    return choose_kind(setup, about, error) && setup->kind->identify(setup, seed, error) &&
           (!seed || setup->title ||
            error_set(error, ERROR_USAGE, "--seed is for " OWN_GAME " alone"));
}

bool is_checkpoint(const char *subject) {
    return subject &&
           (path_ends_with(subject, ".ckp") || file_is_of_kind(subject, &checkpoint_kind));
}

// A playlist stands for its first disk, with the others added.
static bool read_game(Game *game, const char *path, Error *error) {
    if (!path_ends_with(path, ".m3u"))
        return game_file_read(&game->setup.file, path, error);
    Playlist list;
    bool done = playlist_read(&list, path, error) &&
                game_file_read(&game->setup.file, list.paths[0], error);
    for (int i = 1; done && i < list.count; i++)
        done = origin_add_disks(game, list.paths[i], error);
    return done;
}

// The fingerprint is that of the game inside, whatever a checkpoint says: it names the saves.
static bool read_subject(Game *game, Checkpoint *checkpoint, const json_t *seed, Error *error) {
    const char *path = game->config.subject;
    char own[PATH_MAX];
    if (is_checkpoint(path))
        return checkpoint_read(checkpoint, path, error) &&
               origin_unpack_game(game, checkpoint, error) &&
               identify(&game->setup, checkpoint->about, NULL, error);
    return (path || own_path(own, OWN_GAME_FILE, error)) &&
           read_game(game, path ? path : own, error) && identify(&game->setup, NULL, seed, error);
}

bool game_find_profile(Game *game, Error *error) {
    const char *named = game->config.profile;
    const MachineKind *kind = game->setup.kind;
    if (named && strcmp(named, "none") == 0)
        return true;
    if (kind->find_profile)
        return kind->find_profile(&game->setup, named, error);
    return !named || error_set(error, ERROR_USAGE, "a %s game needs no --profile", kind->title);
}

static bool read_companions(Game *game, Error *error) {
    const char *inputs = game->config.inputs;
    return (!inputs || input_script_load(&game->script, inputs, error)) &&
           game_find_profile(game, error) && game_packs_choose_profile(game, error);
}

// Returns a machine that has come to `past`, unless that is power-on. `state` may be NULL.
static Machine *open_machine(const Game *game, const Buffer *state, Past past, Error *error) {
    Machine *machine = game->setup.kind->open(&game->setup, state, error);
    if (!machine || !past.vbl || past_reach(&past, machine, game->config.listener, error))
        return machine;
    machine->close(machine);
    return NULL;
}

const char *game_other_emulator(const Game *game, const json_t *about) {
    const char *named = json_text_at(about, "emulator");
    named = named ? named : game->setup.kind->first_emulator;
    return strcmp(named, game->machine->emulator) == 0 ? NULL : named;
}

// Another version of an emulator leaves other bytes here and there, so there the RAM tells nothing.
static bool play_again(Game *game, Checkpoint *checkpoint, Error *error) {
    const GameConfig *config = &game->config;
    if (!(game->machine = game->setup.kind->open(&game->setup, NULL, error)))
        return false;
    tell_note(config->listener,
              "this emulator cannot take the state in %s, so the game is played to there again",
              config->subject);
    if (!checkpoint->past.vbl ||
        past_reach(&checkpoint->past, game->machine, config->listener, error))
        return true;
    const char *other = game_other_emulator(game, checkpoint->about);
    if (error->code != ERROR_DIVERGED || !other) {
        game->machine->close(game->machine);
        game->machine = NULL;
        return false;
    }
    tell_note(config->listener,
              "it was saved with %s, and this is %s, so the game may not be just where it was",
              other, game->machine->emulator);
    return true;
}

// A state that may be inexact serves a player, who cannot wait. A tool gets the very same game by
// its inputs, unless those are many, or were themselves played on from such a state.
static bool come_to_checkpoint(Game *game, Checkpoint *checkpoint, Error *error) {
    bool is_doubted =
        game->setup.kind->has_inexact_states && !game->config.is_live && checkpoint->state.size;
    *error = (Error){0};
    if (is_doubted && checkpoint->past.vbl <= LONGEST_REPLAY &&
        ((game->machine = open_machine(game, NULL, checkpoint->past, error)) ||
         error->code != ERROR_DIVERGED))
        return game->machine != NULL;
    if (checkpoint->state.size)
        game->machine = open_machine(game, &checkpoint->state, checkpoint->past, error);
    if (game->machine && is_doubted)
        tell_note(
            game->config.listener,
            "this goes on from the core's own state, which some cores do not restore exactly");
    return game->machine || (error->code != ERROR_PROFILE && error->code != ERROR_MISSING &&
                             play_again(game, checkpoint, error));
}

static bool do_without_hooks(Game *game, Error *error) {
    const char *lack = game->machine->lack_of_hooks;
    if (game->config.autoplayer.open || game->config.trace_level == TRACE_WITH_SAMPLES)
        return error_set(error, ERROR_EMULATOR, "%s", lack);
    if (game->setup.profile[0])
        tell_note(game->config.listener, "%s", lack);
    return true;
}

static bool open_session(Game *game, const Past *past, Error *error) {
    const GameConfig *config = &game->config;
    uint32_t usual_end = config->length ? past->vbl + config->length : 0;
    game->source = game->session =
        session_open(&(SessionOptions){.machine = game->machine,
                                       .script = game->script,
                                       .vbls = config->vbls ? config->vbls : usual_end,
                                       .listener = config->listener,
                                       .capture = config->capture,
                                       .is_timed = true,
                                       .forgives = config->is_live,
                                       .past = past},
                     error);
    if (game->session && game->machine->lack_of_hooks && !do_without_hooks(game, error))
        return false;
    if (game->session && config->autoplayer.open)
        game->source = config->autoplayer.open(game, config->autoplayer.config, error);
    return game->source != NULL;
}

static bool resume(Game *game, Checkpoint *checkpoint, Error *error) {
    const GameConfig *config = &game->config;
    const Past *past = &checkpoint->past;
    if (config->has_seed || config->model || config->cores.options.count)
        return error_set(error, ERROR_USAGE, "a checkpoint has its %s already",
                         config->has_seed ? "seed"
                         : config->model  ? "machine"
                                          : "core's options");
    if (config->vbls && config->vbls <= past->vbl)
        return error_set(error, ERROR_USAGE, "--vbls counts from power-on, and %s is at VBL %u",
                         config->subject, past->vbl);
    bool is_own = is_own_state(config->subject);
    if (!origin_find_folder(game, checkpoint->about, is_own, error) ||
        !origin_set_up(game, checkpoint->about, error) || !saving_locate(game, error))
        return false;
    if (game->lacks_folder)
        tell_note(config->listener,
                  "the files that lay beside %s were not found; if it needs them, --game says "
                  "where it is now",
                  game->setup.name);
    for (int i = 0; i < BUFFER_COUNT(past->inputs.changes, InputChange); i++) {
        int disk = BUFFER_ITEMS(past->inputs.changes, InputChange)[i].input.disk;
        game->disk = disk ? disk : game->disk;
    }
    game->step = past->step;
    game->held_at_start = input_script_at(&past->inputs, past->vbl);
    if (!read_companions(game, error) || !come_to_checkpoint(game, checkpoint, error))
        return false;
    origin_describe(game, json_object_get(checkpoint->about, "seed"), past);
    return open_session(game, past, error) && saving_begin(game, is_own, error);
}

static bool switch_on(Game *game, const json_t *seed, Error *error) {
    const GameConfig *config = &game->config;
    Setup *setup = &game->setup;
    if (config->game)
        return error_set(error, ERROR_USAGE, "--game goes with a checkpoint or a recording");
    setup->chosen = json_object_get(config->chosen, game_key(game));
    if ((setup->kind->find_firmware &&
         !setup->kind->find_firmware(setup, config->firmware, config->usual_firmware, !setup->title,
                                     error)) ||
        (setup->kind->find_core && !setup->kind->find_core(setup, NULL, error)) ||
        !setup->kind->choose_model(setup, config->model, config->disks.count, error))
        return false;
    for (int i = 0; i < config->disks.count; i++)
        if (!origin_add_disks(game, config->disks.items[i], error))
            return false;
    if (!saving_locate(game, error) || !saving_read(game, error) || !read_companions(game, error))
        return false;
    origin_note_game(game, setup->file.path);
    const Past power_on = {0};
    if (!(game->machine = open_machine(game, NULL, power_on, error)))
        return false;
    origin_describe(game, seed, NULL);
    return open_session(game, &power_on, error) && saving_begin(game, true, error);
}

bool game_read(Game *game, const GameConfig *config, Error *error) {
    *game = game_for(config);
    Checkpoint checkpoint = {0};
    bool done = read_subject(game, &checkpoint, NULL, error);
    checkpoint_free(&checkpoint);
    return done;
}

bool game_open(Game *game, const GameConfig *config, Error *error) {
    *game = game_for(config);
    Checkpoint checkpoint = {0};
    json_t *seed = config->has_seed ? json_integer(config->seed) : NULL;
    bool done =
        read_subject(game, &checkpoint, seed, error) &&
        (checkpoint.about ? resume(game, &checkpoint, error) : switch_on(game, seed, error)) &&
        (config->is_live || game_packs_watch_bytes(game, error));
    json_decref(seed);
    checkpoint_free(&checkpoint);
    return done;
}

bool game_open_again(Game *game, const GameConfig *config, const json_t *about, Error *error) {
    *game = game_for(config);
    game->config.vbls = game->config.length = 0;
    snprintf(game->setup.profile, sizeof game->setup.profile, "%s",
             config->profile ? config->profile : "");
    const json_t *resumed = json_object_get(about, "resumed");
    Past past = {0};
    bool done =
        origin_find_game(game, about, error) && identify(&game->setup, about, NULL, error) &&
        (!resumed || past_from_json(resumed, &past) ||
         error_set(error, ERROR_FORMAT, "the recording's start makes no sense")) &&
        origin_set_up(game, about, error) &&
        (game->machine = open_machine(game, NULL, past, error)) && open_session(game, &past, error);
    input_script_free(&past.inputs);
    return done;
}
