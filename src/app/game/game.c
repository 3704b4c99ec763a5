#include "app/game/game.h"

#include "app/game/hosts.h"
#include "app/game/origin.h"
#include "app/game/saving.h"
#include "app/game/search.h"
#include "app/report.h"
#include "app/runtime.h"
#include "gatecrash/pilot/model.h"
#include "pilot/pilot.h"
#include "record/chunk.h"
#include "store/states.h"

#include <sha1.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES_PER_CHECKPOINT = 150 };

// Gatecrash marks itself, and keeps its seed, just after the program header and a branch.
static const char gatecrash_mark[] = "GATECRASH";
enum { GATECRASH_USUAL_SEED = 1 };
enum { GATECRASH_MARK_AT = 30, GATECRASH_SEED_AT = GATECRASH_MARK_AT + sizeof gatecrash_mark };

static bool is_gatecrash(const GameFile *file) {
    return file->contents.size > GATECRASH_SEED_AT + 4 &&
           !memcmp(file->contents.bytes + GATECRASH_MARK_AT, gatecrash_mark, sizeof gatecrash_mark);
}

static void put_seed(GameFile *file, uint32_t seed) {
    for (int i = 0; i < 4; i++)
        file->contents.bytes[GATECRASH_SEED_AT + i] = (uint8_t)(seed >> (24 - 8 * i));
}

// Its builds differ with the compiler, and a state is to outlive them.
static bool is_our_gatecrash(const GameFile *file) {
    char own[PATH_MAX], fingerprint[FINGERPRINT_SIZE];
    return is_gatecrash(file) && runtime_path(own, "gatecrash.prg", &(Error){0}) &&
           SHA1File(own, fingerprint) && strcmp(fingerprint, file->fingerprint) == 0;
}

// `seed` may be NULL.
static bool take_game(Game *game, const json_t *seed, Error *error) {
    GameFile *file = &game->file;
    game->host = host_of_file(file);
    if (!game->host->check_game(file, error))
        return false;
    snprintf(game->name, sizeof game->name, "%s", basename(file->path));
    game->disk = 1;
    if (json_is_integer(seed) && !is_gatecrash(file))
        return error_set(error, ERROR_USAGE, "--seed is for Gatecrash alone");
    if (json_is_integer(seed)) {
        // A seed makes no other game, but a checkpoint has the program with its seed in place.
        put_seed(file, GATECRASH_USUAL_SEED);
        SHA1Data(file->contents.bytes, file->contents.size, file->fingerprint);
        put_seed(file, (uint32_t)json_integer_value(seed));
    }
    game->is_ours = is_our_gatecrash(file);
    return true;
}

// `path` and `seed` may be NULL.
static bool read_game(Game *game, const char *path, const json_t *seed, Error *error) {
    char own[PATH_MAX];
    return runtime_path(own, "gatecrash.prg", error) &&
           game_file_read(&game->file, path ? path : own, error) && take_game(game, seed, error);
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
                                                       .forgives = game->is_live,
                                                       .past = past},
                                     error);
    return (game->source = game->session) != NULL;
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

// The fingerprint is that of the game inside, whatever the checkpoint says: it names the saves.
static bool take_from_checkpoint(Game *game, const Options *options, Checkpoint *checkpoint,
                                 Error *error) {
    return origin_unpack_game(game, checkpoint, options->subject, error) &&
           take_game(game, json_object_get(checkpoint->about, "seed"), error);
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
    bool is_own = is_own_state(options->subject);
    if (!take_from_checkpoint(game, options, checkpoint, error) ||
        !origin_find_folder(game, options, about, is_own, error) ||
        !origin_set_up(game, options, about, error) || !saving_locate(game, options, error))
        return false;
    game->lacks_folder &= !is_gatecrash(&game->file);
    if (game->lacks_folder)
        report_note("the files that lay beside %s were not found; if it needs them, --game says "
                    "where it is now",
                    game->name);
    for (int i = 0; i < BUFFER_COUNT(past->inputs.changes, InputChange); i++) {
        int disk = BUFFER_ITEMS(past->inputs.changes, InputChange)[i].input.disk;
        game->disk = disk ? disk : game->disk;
    }
    game->step = past->step;
    game->held_at_start = input_script_at(&past->inputs, past->vbl);
    if (!read_companions(game, options, error))
        return false;
    origin_describe(game, json_object_get(about, "seed"), past);
    Host *host =
        checkpoint->machine.size ? open_host(game, &checkpoint->machine, past, error) : NULL;
    if (!host && error->code != ERROR_PROFILE && error->code != ERROR_MISSING) {
        report_note(
            "this emulator cannot take the state in %s, so the game is played to there again",
            options->subject);
        host = open_host(game, NULL, past, error);
    }
    uint32_t vbls = default_vbls ? past->vbl + default_vbls : 0;
    return open_session(game, host, past, options->vbls ? options->vbls : vbls, error) &&
           saving_begin(game, is_own, error);
}

static bool set_up(Game *game, const Options *options, Error *error) {
    game->model = (StModel){.ste = options->ste,
                            .mono = options->given & TAKES(MONO),
                            .one_drive = options->given & TAKES(ONE_DRIVE)};
    if (game->host->set_up && !game->host->set_up(game, options, error))
        return false;
    for (int i = 0; i < options->disk_count; i++)
        if (!origin_add_disks(game, options->disks[i], error))
            return false;
    return saving_locate(game, options, error) && saving_read(game, options, error) &&
           find_tos(game, options->tos, options->usual_tos, !is_gatecrash(&game->file), error) &&
           read_companions(game, options, error);
}

static Game game_for(const Options *options) {
    return (Game){.trace_level = options->trace_level,
                  .is_live = options->is_live,
                  .spares_saves = options->spares_saves,
                  .listener = options->listener ? options->listener : &report_listener};
}

static bool start(Game *game, const Options *options, uint32_t default_vbls, Error *error) {
    *game = game_for(options);
    *error = (Error){0};
    const char *subject = options->subject;
    if (is_checkpoint(subject)) {
        Checkpoint checkpoint = {0};
        bool done = checkpoint_read(&checkpoint, subject, error) &&
                    resume(game, options, &checkpoint, default_vbls, error);
        checkpoint_free(&checkpoint);
        return done;
    }
    if (options->game)
        return error_set(error, ERROR_USAGE, "--game goes with a checkpoint or a recording");
    json_t *seed = options->given & TAKES(SEED) ? json_integer(options->seed) : NULL;
    bool ready = read_game(game, subject, seed, error) && set_up(game, options, error);
    if (ready) {
        origin_note_game(game, game->file.path);
        origin_describe(game, seed, NULL);
    }
    json_decref(seed);
    return ready &&
           open_session(game, open_host(game, NULL, NULL, error), NULL,
                        options->vbls ? options->vbls : default_vbls, error) &&
           saving_begin(game, true, error);
}

static bool has_model(const Game *game) {
    return is_gatecrash(&game->file) && game->profile[0];
}

bool game_read(Game *game, const Options *options, Error *error) {
    *game = game_for(options);
    Checkpoint checkpoint = {0};
    bool done = is_checkpoint(options->subject)
                    ? checkpoint_read(&checkpoint, options->subject, error) &&
                          take_from_checkpoint(game, options, &checkpoint, error)
                    : read_game(game, options->subject, NULL, error);
    checkpoint_free(&checkpoint);
    return done;
}

bool game_identify(const Options *options, GameKind *kind, Error *error) {
    Game game;
    bool done = game_read(&game, options, error);
    done = done && (!is_gatecrash(&game.file) || find_profile(&game, options->profile, error));
    *kind = (GameKind){game.host, has_model(&game)};
    game_close(&game);
    return done;
}

bool game_is_same(const Game *a, const Game *b) {
    return strcmp(a->file.fingerprint, b->file.fingerprint) == 0 ||
           (is_gatecrash(&a->file) && is_gatecrash(&b->file));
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
    *game = game_for(options);
    snprintf(game->profile, sizeof game->profile, "%s", options->profile ? options->profile : "");
    if (!origin_find_game(game, options, about, error) ||
        !take_game(game, json_object_get(about, "seed"), error))
        return false;
    const json_t *resumed = json_object_get(about, "resumed");
    Past past = {0};
    bool done =
        (!resumed || past_from_json(resumed, &past) ||
         error_set(error, ERROR_FORMAT, "the recording's start makes no sense")) &&
        origin_set_up(game, options, about, error) &&
        open_session(game, open_host(game, NULL, resumed ? &past : NULL, error), &past, 0, error);
    input_script_free(&past.inputs);
    return done;
}

void game_close(Game *game) {
    // A command that fails for another reason has not asked for this.
    Error error;
    if (game->session && !game->saving_fails && !game_keep_saves(game, &error))
        report_note("%s", error.message);
    keeper_free(&game->keeper);
    json_decref(game->saves);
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
                state_write(&checkpoint, path, error);
    checkpoint.game = (Buffer){0};
    checkpoint_free(&checkpoint);
    return done;
}

static bool keep_checkpoints(Game *game, const Tick *tick, Error *error) {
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
           (path_join(path, game->checkpoints, name, error) && game_save(game, &held, path, error));
}

static bool has_its_files(const Game *game, Error *error) {
    return !game->lacks_folder || !session_counts(game->session).has_missed_file ||
           error_set(error, ERROR_MISSING,
                     "%s needs the files that lay beside it; --game says where it is now, and "
                     "'--game none' goes on without them",
                     game->name);
}

// A player would lose the game in progress, so is told once, and plays on.
static bool may_go_on_from(Game *game, const Error *error) {
    if (game->is_live && !game->trouble.code)
        game->trouble = *error;
    if (game->is_live)
        tell_note(game->listener, "%s", error->message);
    return game->is_live;
}

bool game_follow(Game *game, const Tick *tick, Error *error) {
    if (!game->has_told_of_files && !has_its_files(game, error)) {
        game->has_told_of_files = true;
        if (!may_go_on_from(game, error))
            return false;
    }
    if (!keep_checkpoints(game, tick, error)) {
        game->checkpoints = NULL;
        if (!may_go_on_from(game, error))
            return false;
    }
    return saving_follow(game, tick, error);
}

uint64_t game_finish(const Game *game) {
    if (game->profile[0] && !session_counts(game->session).game_found)
        report_note("%s never found its signature in the ST's memory: the game had not loaded yet, "
                    "or it is another release",
                    game->profile);
    return session_state_hash(game->session);
}
