#include "app/game/game.h"

#include "app/game/hosts.h"
#include "app/game/search.h"
#include "app/report.h"
#include "app/runtime.h"
#include "gatecrash/pilot/model.h"
#include "pilot/pilot.h"
#include "record/chunk.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FRAMES_PER_CHECKPOINT = 150 };

// Gatecrash marks itself, and keeps its seed, just after the program header and a branch.
static const char gatecrash_mark[] = "GATECRASH";
enum { GATECRASH_MARK_AT = 30, GATECRASH_SEED_AT = GATECRASH_MARK_AT + sizeof gatecrash_mark };

static bool is_gatecrash(const GameFile *file) {
    return file->contents.size > GATECRASH_SEED_AT + 4 &&
           !memcmp(file->contents.bytes + GATECRASH_MARK_AT, gatecrash_mark, sizeof gatecrash_mark);
}

static const char *text_in(const json_t *about, const char *name) {
    return json_string_value(json_object_get(about, name));
}

// `seed` may be NULL.
static bool take_game(Game *game, const json_t *seed, Error *error) {
    game->host = host_of_file(&game->file);
    if (!game->host->check_game(&game->file, error))
        return false;
    snprintf(game->name, sizeof game->name, "%s", basename(game->file.path));
    game->disk = 1;
    if (!json_is_integer(seed))
        return true;
    if (!is_gatecrash(&game->file))
        return error_set(error, ERROR_USAGE, "--seed is for Gatecrash alone");
    for (int i = 0; i < 4; i++)
        game->file.contents.bytes[GATECRASH_SEED_AT + i] =
            (uint8_t)(json_integer_value(seed) >> (24 - 8 * i));
    return true;
}

// `path` and `seed` may be NULL.
static bool read_game(Game *game, const char *path, const json_t *seed, Error *error) {
    char own[PATH_MAX];
    return runtime_path(own, "gatecrash.prg", error) &&
           game_file_read(&game->file, path ? path : own, error) && take_game(game, seed, error);
}

// The one that it had before, if that is still there.
static bool find_tos_again(Game *game, const Options *options, const json_t *about, Error *error) {
    const char *old = text_in(about, "tos");
    return find_tos(game, !options->tos && old && access(old, F_OK) == 0 ? old : options->tos,
                    options->usual_tos, old != NULL, error);
}

static void describe(Game *game, const json_t *seed, const Past *past) {
    game->about =
        json_pack("{ss ss so ss so so so so* so*}", "made_by", "burnish " BURNISH_VERSION, "host",
                  game->host->name, "game", report_text(game->name), "fingerprint",
                  game->file.fingerprint, "file", whole_path(game->file.path), "tos",
                  whole_path(game->tos), "profile", whole_path(game->profile), "seed",
                  json_copy((json_t *)seed), "resumed", past ? past_to_json(past) : NULL);
    setup_describe(&game->setup, &game->file, game->about);
}

// Returns a host that has come to `past`, if there is one. `state` may be NULL.
static Host *open_host(const Game *game, const Buffer *state, const Past *past, Error *error) {
    Host *host = game->host->open(game, state, error);
    if (!host || !past || past_reach(past, host, runtime_may_go_on, error))
        return host;
    host->close(host);
    return NULL;
}

static void print_profile_note(const char *text) {
    report_note("profile: %s", text);
}

static bool open_session(Game *game, Host *host, const Past *past, uint32_t vbls, Error *error) {
    if (host)
        game->session = session_open(&(SessionOptions){.host = host,
                                                       .script = game->script,
                                                       .vbls = vbls,
                                                       .on_note = print_profile_note,
                                                       .now = runtime_now,
                                                       .past = past},
                                     error);
    return (game->source = game->session) && setup_begin_saves(&game->setup, game->session, error);
}

static bool read_companions(Game *game, const Options *options, Error *error) {
    game->checkpoints = options->checkpoints;
    return (!options->inputs || input_script_load(&game->script, options->inputs, error)) &&
           find_profile(game, options->profile, error);
}

static bool is_checkpoint(const char *subject) {
    return subject &&
           (path_ends_with(subject, ".ckp") || file_is_of_kind(subject, &checkpoint_kind));
}

static bool take_from_checkpoint(Game *game, const Options *options, Checkpoint *checkpoint,
                                 Error *error) {
    const json_t *about = checkpoint->about;
    if (!text_in(about, "file") || !text_in(about, "fingerprint"))
        return error_set(error, ERROR_FORMAT, "%s does not say what game it is of",
                         options->subject);
    if (!game_file_take(&game->file, text_in(about, "file"), &checkpoint->game, error) ||
        !take_game(game, json_object_get(about, "seed"), error))
        return false;
    // A seed has changed the contents. The fingerprint names the file of saves.
    const char *fingerprint = text_in(about, "fingerprint");
    snprintf(game->file.fingerprint, sizeof game->file.fingerprint, "%.*s",
             (int)strcspn(fingerprint, "/"), fingerprint);
    return true;
}

static bool resume(Game *game, const Options *options, Checkpoint *checkpoint,
                   uint32_t default_vbls, Error *error) {
    const json_t *about = checkpoint->about;
    const Past *past = &checkpoint->past;
    if (options->given & TAKES(SEED))
        return error_set(error, ERROR_USAGE, "a checkpoint has its seed already");
    if (options->given & TAKES_A_MACHINE)
        return error_set(error, ERROR_USAGE, "a checkpoint has its machine already");
    if (options->vbls && options->vbls <= past->vbl)
        return error_set(error, ERROR_USAGE, "--vbls counts from power-on, and %s is at VBL %u",
                         options->subject, past->vbl);
    if (!take_from_checkpoint(game, options, checkpoint, error) ||
        !setup_as_before(&game->setup, &game->file, options, about, error))
        return false;
    for (int i = 0; i < BUFFER_COUNT(past->inputs.changes, InputChange); i++) {
        int disk = BUFFER_ITEMS(past->inputs.changes, InputChange)[i].input.disk;
        game->disk = disk ? disk : game->disk;
    }
    game->step = past->step;
    game->held_at_start = input_script_at(&past->inputs, past->vbl);
    if (!find_tos_again(game, options, about, error) || !read_companions(game, options, error))
        return false;
    describe(game, json_object_get(about, "seed"), past);
    Host *host =
        checkpoint->machine.size ? open_host(game, &checkpoint->machine, past, error) : NULL;
    if (!host && error->code != ERROR_PROFILE && error->code != ERROR_MISSING) {
        report_note(
            "this emulator cannot take the state in %s, so the game is played to there again",
            options->subject);
        host = open_host(game, NULL, past, error);
    }
    uint32_t vbls = default_vbls ? past->vbl + default_vbls : 0;
    return open_session(game, host, past, options->vbls ? options->vbls : vbls, error);
}

static bool start(Game *game, const Options *options, uint32_t default_vbls, Error *error) {
    *game = (Game){.trace_level = options->trace_level};
    *error = (Error){0};
    const char *subject = options->subject;
    if (is_checkpoint(subject)) {
        Checkpoint checkpoint = {0};
        bool done = checkpoint_read(&checkpoint, subject, error) &&
                    resume(game, options, &checkpoint, default_vbls, error);
        checkpoint_free(&checkpoint);
        return done;
    }
    json_t *seed = options->given & TAKES(SEED) ? json_integer(options->seed) : NULL;
    bool ready =
        read_game(game, subject, seed, error) &&
        setup_from_options(&game->setup, &game->file, options, error) &&
        (!game->host->set_up || game->host->set_up(&game->setup, &game->file, options, error)) &&
        find_tos(game, options->tos, options->usual_tos, !is_gatecrash(&game->file), error) &&
        read_companions(game, options, error);
    if (ready)
        describe(game, seed, NULL);
    json_decref(seed);
    return ready && open_session(game, open_host(game, NULL, NULL, error), NULL,
                                 options->vbls ? options->vbls : default_vbls, error);
}

static bool has_model(const Game *game) {
    return is_gatecrash(&game->file) && game->profile[0];
}

bool game_identify(const Options *options, GameKind *kind, Error *error) {
    Game game = {0};
    Checkpoint checkpoint = {0};
    bool done = is_checkpoint(options->subject)
                    ? checkpoint_read(&checkpoint, options->subject, error) &&
                          take_from_checkpoint(&game, options, &checkpoint, error)
                    : read_game(&game, options->subject, NULL, error);
    done = done && (!is_gatecrash(&game.file) || find_profile(&game, options->profile, error));
    *kind = (GameKind){game.host, has_model(&game)};
    checkpoint_free(&checkpoint);
    game_close(&game);
    return done;
}

Model *game_make_model(const Options *options) {
    return gatecrash_model(&(ModelOptions){
        .no_restoration = options->given & TAKES(NO_RESTORATION),
        .camera_limit = options->given & TAKES(CAMERA_LIMIT) ? (int)options->camera_limit : -1});
}

bool game_add_pilot(Game *game, const Options *options, bool ends, Error *error) {
    if (!has_model(game))
        return error_set(error, ERROR_USAGE,
                         "the pilot flies only Gatecrash, with its profile; 'burnish pilot' "
                         "explores other games");
    return (game->source = pilot_open(game->session,
                                      &(PilotOptions){.model = game_make_model(options),
                                                      .player = options->player,
                                                      .seed = options->seed,
                                                      .held = game->held_at_start,
                                                      .ends = ends},
                                      error));
}

bool game_open(Game *game, const Options *options, uint32_t default_vbls, Error *error) {
    if (!(options->given & TAKES(PILOT)))
        return start(game, options, default_vbls, error);
    return start(game, options, default_vbls ? PILOT_VBLS : 0, error) &&
           game_add_pilot(game, options, default_vbls && !options->vbls, error);
}

bool game_open_again(Game *game, const Options *options, const json_t *about, Error *error) {
    *game = (Game){.trace_level = options->trace_level};
    snprintf(game->profile, sizeof game->profile, "%s", options->profile ? options->profile : "");
    const char *path = options->game ? options->game : text_in(about, "file");
    const char *fingerprint = text_in(about, "fingerprint");
    if (!fingerprint)
        return error_set(error, ERROR_FORMAT,
                         "%s has no game to run: it was not made in an emulator", options->subject);
    // Our own game may have moved with us.
    if (!options->game && path && strcmp(basename(path), "gatecrash.prg") == 0 &&
        access(path, F_OK) != 0)
        path = NULL;
    if (!read_game(game, path, json_object_get(about, "seed"), error))
        return error_set(error, error->code, "%s; --game says where the game is now",
                         error->message);
    if (strcmp(fingerprint, game->file.fingerprint) != 0)
        return error_set(error, ERROR_FORMAT,
                         "%s is not the file that was recorded; name that with --game",
                         game->file.path);
    // A run that is repeated keeps no saves.
    Options repeating = *options;
    repeating.saves = "none";
    const json_t *resumed = json_object_get(about, "resumed");
    Past past = {0};
    bool done =
        (!resumed || past_from_json(resumed, &past) ||
         error_set(error, ERROR_FORMAT, "the recording's start makes no sense")) &&
        setup_as_before(&game->setup, &game->file, &repeating, about, error) &&
        find_tos_again(game, options, about, error) &&
        open_session(game, open_host(game, NULL, resumed ? &past : NULL, error), &past, 0, error);
    input_script_free(&past.inputs);
    return done;
}

void game_close(Game *game) {
    if (game->session)
        setup_end_saves(&game->setup, game->session);
    setup_free(&game->setup);
    if (game->source && game->source != game->session)
        game->source->close(game->source);
    if (game->session)
        game->session->close(game->session);
    json_decref(game->about);
    input_script_free(&game->script);
    game_file_free(&game->file);
    *game = (Game){0};
}

bool game_save(const Game *game, const Input *held, const char *path, Error *error) {
    Checkpoint checkpoint = {.about = json_copy(game->about),
                             .game = game->file.archive.size ? game->file.archive
                                                             : game->file.contents};
    json_object_del(checkpoint.about, "resumed");
    bool done = session_checkpoint(game->session, held, &checkpoint, error) &&
                checkpoint_write(&checkpoint, path, error);
    checkpoint.game = (Buffer){0};
    checkpoint_free(&checkpoint);
    return done;
}

bool game_follow(Game *game, const Tick *tick, Error *error) {
    setup_follow_saves(&game->setup, game->session, tick->vbl);
    if (!game->checkpoints || !tick->frame || tick->frame->step == game->step)
        return true;
    game->step = tick->frame->step;
    char name[32], path[PATH_MAX];
    snprintf(name, sizeof name, "%06u.ckp", game->step);
    // The script and the pilot speak for themselves in the VBL that a checkpoint adds; a player is
    // taken to hold on.
    Input scripted = input_script_at(&game->script, tick->vbl - 1),
          held = game->source == game->session ? input_without(&tick->input, &scripted)
                                               : pilot_input(game->source);
    return game->step % FRAMES_PER_CHECKPOINT ||
           (path_join(path, game->checkpoints, name, error) && folder_make_for(path, error) &&
            game_save(game, &held, path, error));
}

uint64_t game_finish(const Game *game) {
    if (game->profile[0] && !session_counts(game->session).game_found)
        report_note("%s never found its signature in the ST's memory: the game had not loaded yet, "
                    "or it is another release",
                    game->profile);
    return session_state_hash(game->session);
}
