// A game once it runs. start.c opens it.
#include "game/game.h"

#include "game/saving.h"
#include "game/states.h"

enum { FRAMES_PER_CHECKPOINT = 150 };

void game_close(Game *game) {
    // A command that fails for another reason has not asked for this.
    Error error;
    if (game->session && !game->saving_fails && !saving_end(game, &error))
        tell_note(game->config.listener, "%s", error.message);
    recorder_close(game->recorder);
    keeper_free(&game->keeper);
    if (game->source != game->session)
        source_close(game->source);
    source_close(game->session);
    json_decref(game->about);
    json_decref(game->setup.saves);
    json_decref(game->setup.model);
    input_script_free(&game->script);
    game_file_free(&game->setup.file);
    temp_folder_close(&game->unpacked);
    *game = (Game){0};
}

bool game_record(Game *game, const char *path, Error *error) {
    session_set_kept(game->session, true);
    return (game->recorder = recorder_open(path, game->about, error)) != NULL;
}

const char *game_key(const Game *game) {
    const char *title = game->setup.title, *subject = game->config.subject;
    bool is_from_its_slot = title && subject && is_own_state(subject) &&
                            strncmp(basename(subject), title, strlen(title)) == 0;
    return game->setup.is_own_build || is_from_its_slot ? title : game->setup.file.fingerprint;
}

bool game_save(const Game *game, const Input *held, const Frame *shown, const char *path,
               bool keeps_old, Error *error) {
    const GameFile *file = &game->setup.file;
    Checkpoint checkpoint = {.about = json_copy(game->about),
                             .game = file->archive.size ? file->archive : file->contents};
    json_object_del(checkpoint.about, "resumed");
    if (shown)
        cover_pack(shown, time(NULL), &checkpoint.cover);
    bool done = (!checkpoint.cover.failed || error_no_memory(error)) &&
                session_checkpoint(game->session, held, &checkpoint, error) &&
                state_write(&checkpoint, path, keeps_old, error);
    checkpoint.game = (Buffer){0};
    checkpoint_free(&checkpoint);
    return done;
}

// A player would lose the game in progress, so is told once, and plays on.
static bool may_go_on_from(Game *game, const char *lead, const Error *error) {
    if (!game->config.is_live)
        return false;
    if (!game->trouble.code)
        game->trouble = *error;
    tell_alert(game->config.listener, "%s%s", lead, error->message);
    return true;
}

static bool end_recording(Game *game, bool is_whole, Error *error) {
    recorder_close(game->recorder);
    game->recorder = NULL;
    session_set_kept(game->session, false);
    return is_whole || may_go_on_from(game, "the recording ends here: ", error);
}

bool game_take_recording(Game *game, Game *old, Error *error) {
    if (!(game->recorder = old->recorder))
        return true;
    old->recorder = NULL;
    session_set_kept(game->session, true);
    return recorder_note_load(game->recorder, game->about, error) ||
           end_recording(game, false, error);
}

static bool record_tick(void *context, const Tick *tick, Error *error) {
    Game *game = context;
    return !game->recorder || recorder_add(game->recorder, tick, error) ||
           end_recording(game, false, error);
}

static bool keep_checkpoints(Game *game, const Tick *tick, Error *error) {
    if (!game->config.checkpoints || !tick->frame || tick->frame->step == game->step)
        return true;
    game->step = tick->frame->step;
    char name[32], path[PATH_MAX];
    snprintf(name, sizeof name, "%06u.ckp", game->step);
    // The script and the pilot speak for themselves in the VBL that a checkpoint adds; a player is
    // taken to hold on.
    Input scripted = input_script_at(&game->script, tick->vbl - 1),
          held = game->source == game->session ? input_without(&tick->input, &scripted)
                                               : game->config.autoplayer.held(game->source);
    if (game->step % FRAMES_PER_CHECKPOINT ||
        (path_join(path, game->config.checkpoints, name, error) &&
         game_save(game, &held, NULL, path, true, error)))
        return true;
    game->config.checkpoints = NULL;
    return may_go_on_from(game, "", error);
}

static bool has_its_files(Game *game, Error *error) {
    if (!game->lacks_folder || !session_counts(game->session).has_missed_file)
        return true;
    game->lacks_folder = false;
    error_set(error, ERROR_MISSING,
              "%s needs the files that lay beside it; --game says where it is now, and "
              "'--game none' goes on without them",
              game->setup.name);
    return may_go_on_from(game, "", error);
}

SourceResult game_next(Game *game, const Input *input, int foresight, Tick *tick, Error *error) {
    SourceResult result = game->source->next(game->source, input, foresight, tick, error);
    if (result != SOURCE_TICK)
        return result;
    // Live play is stopped between two ticks, by its runner.
    bool goes_on = record_tick(game, tick, error) && has_its_files(game, error) &&
                   keep_checkpoints(game, tick, error) && saving_follow(game, tick, error) &&
                   (game->config.is_live || may_go_on(game->config.listener, error));
    return goes_on ? SOURCE_TICK : SOURCE_FAILED;
}

bool game_mark(Game *game, int slot, GameMark *mark, Error *error) {
    return (!game->recorder || recorder_mark(game->recorder, &mark->recording, error) ||
            end_recording(game, false, error)) &&
           session_mark(game->session, slot, &mark->session, error);
}

bool game_go_back(Game *game, const GameMark *mark, uint32_t vbl, uint32_t step, Error *error) {
    if (game->recorder && !recorder_cut(game->recorder, mark->recording, error) &&
        !end_recording(game, false, error))
        return false;
    saving_note_rewind(game);
    return session_go_back(game->session, &mark->session, vbl, step,
                           game->recorder ? record_tick : NULL, game, error);
}

bool game_finish(Game *game, Error *error) {
    if (game->setup.profile[0] && !game->machine->lack_of_hooks &&
        !session_counts(game->session).game_found)
        tell_note(game->config.listener,
                  "%s never found its signature in the %s's memory: the game had not loaded yet, "
                  "or it is another release",
                  game->setup.profile, game->setup.kind->title);
    game->state_hash = session_state_hash(game->session);
    bool done =
        (!game->recorder ||
         end_recording(game, recorder_finish(game->recorder, game->state_hash, error), error)) &&
        saving_end(game, error);
    if (game->trouble.code)
        *error = game->trouble;
    return done && !game->trouble.code;
}
