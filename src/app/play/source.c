// What play shows, a game or a recording, and the thread that runs it.
#include "app/play/play.h"

#include "app/game/hosts.h"
#include "app/runtime.h"
#include "base/numbers.h"
#include "record/chunk.h"
#include "record/replay.h"

#include <malloc.h>
#include <unistd.h>

enum { VBLS_BETWEEN_TRIMS = 1000 };

static double read_clock(void *play) {
    (void)play;
    return runtime_now();
}

static bool may_wait_on(void *context, const char *stage, int done, int total, Error *error) {
    (void)stage, (void)done, (void)total;
    const Play *play = context;
    return !play->is_stopping || error_set(error, ERROR_INTERRUPTED, "interrupted");
}

static void alert(void *context, const char *message) {
    report_note("%s", message);
    alerts_post(&((Play *)context)->alerts, message);
}

static void go_on_from(Play *play, const Error *trouble) {
    if (!play->trouble.code)
        play->trouble = *trouble;
}

static void end_recording(Play *play, const Error *failure) {
    if (failure) {
        Error trouble;
        error_set(&trouble, failure->code, "the recording ends here: %s", failure->message);
        alert(play, trouble.message);
        go_on_from(play, failure);
    }
    recorder_close(play->recorder);
    play->recorder = NULL;
}

// Art is made ready in every look, so that the key switches at once, and on every tick, since the
// cache waits for a fade to end before it traces an image for the last time.
static bool prepare_tick(void *context, const Tick *tick, Error *error) {
    Play *play = context;
    if (tick->frame) {
        frame_release(play->newest);
        play->newest = frame_retain(tick->frame);
    }
    // Art that has been let go leaves holes in the heap, which the allocator would keep for good.
    if (tick->vbl % VBLS_BETWEEN_TRIMS == 0)
        malloc_trim(0);
    if (tick->next && play->painter.packs)
        pack_set_expect(play->painter.packs, &tick->next->scene);
    Error failure;
    if (play->recorder && !recorder_add(play->recorder, tick, &failure))
        end_recording(play, &failure);
    return art_cache_prepare(play->painter.art, &play->newest->scene, error) &&
           (!play->game.session || game_follow(&play->game, tick, error));
}

static double measure_sound(void *play) {
    return sound_queued(((const Play *)play)->sound);
}

// The ear hears the square of a slider's place as about even steps.
static void queue_sound(void *context, const int16_t *sound, int pairs) {
    const Play *play = context;
    int volume = (int)play->options->volume;
    if (!sound || volume == FULL_VOLUME) {
        sound_play(play->sound, sound, pairs);
        return;
    }
    int16_t softer[2048];
    for (int done = 0; done < 2 * pairs; done += COUNT_OF(softer)) {
        int count = min_int(2 * pairs - done, COUNT_OF(softer));
        for (int i = 0; i < count; i++)
            softer[i] = (int16_t)(sound[done + i] * volume * volume / (FULL_VOLUME * FULL_VOLUME));
        sound_play(play->sound, softer, count / 2);
    }
}

static void note_snap(const Snap *snap, void *context) {
    Play *play = context;
    hud_count_snap(&play->hud, snap);
    if (play->options->given & TAKES(LOG_MOTION))
        report_snap(snap, &play->log);
}

static bool open_game(Play *play, Game *game, Options options, Error *error) {
    options.is_live = true;
    options.listener = &play->listener;
    return game_open(game, &options, 0, error);
}

static void take_over_disks(Play *play) {
    play->disk = play->game.disk;
    play->controls.has_disks = game_file_disk_count(&play->game.file) > 1;
}

bool play_open_source(Play *play, Error *error) {
    const Options *options = play->options;
    Context context = CONTEXT_RECORDING;
    play->listener = (Listener){may_wait_on, alert, play};
    if (options->subject && file_is_of_kind(options->subject, &recording_kind)) {
        if (options->given & (TAKES_A_GAME | TAKES(RECORD) | TAKES(PILOT)))
            return error_set(error, ERROR_USAGE,
                             "%s is a recording, and takes no options for a game",
                             options->subject);
        snprintf(play->name, sizeof play->name, "%s", basename(options->subject));
        play->source = replay_open(options->subject, error);
    } else if (open_game(play, &play->game, *options, error)) {
        context = play->game.host->keys;
        take_over_disks(play);
        memcpy(play->name, play->game.name, sizeof play->name);
        play->source = play->game.source;
    }
    play->controls.bindings = play->settings.keys[context];
    if (play->source)
        settings_note_losses(&play->settings, context);
    return play->source != NULL;
}

bool play_start(Play *play, Error *error) {
    timeline_destroy(play->timeline);
    meter_destroy(play->meter);
    SDL_ClearQueuedAudio(play->sound);
    RunnerHooks hooks = {play, read_clock, prepare_tick, play->sound ? measure_sound : NULL,
                         play->sound ? queue_sound : NULL};
    play->timeline = timeline_create(play->motion, error);
    play->meter = meter_create(note_snap, play, error);
    play->runner = runner_create(play->source, &hooks, error);
    if (!play->timeline || !play->meter || !play->runner)
        return false;
    reloader_follow(&play->reloader, &play->game);
    Input held = controls_input(&play->controls);
    runner_set_input(play->runner, &held);
    runner_set_paused(play->runner, play->paused);
    play_set_motion(play, play->motion);
    return runner_start(play->runner, error);
}

void play_stop(Play *play) {
    play->is_stopping = true;
    runner_destroy(play->runner);
    play->is_stopping = false;
    frame_release(play->newest);
    play->runner = NULL;
    play->newest = NULL;
}

bool play_seek(Play *play, uint32_t vbl, uint32_t step, Error *error) {
    play_stop(play);
    play->tells_place = true;
    return (step ? replay_seek_step(play->source, step, error)
                 : replay_seek(play->source, vbl, error)) &&
           play_start(play, error);
}

uint64_t play_finish_game(Play *play) {
    Error failure;
    uint64_t hash = game_finish(&play->game);
    if (play->recorder)
        end_recording(play, recorder_finish(play->recorder, hash, &failure) ? NULL : &failure);
    if (!game_keep_saves(&play->game, &failure))
        go_on_from(play, &failure);
    if (play->game.trouble.code)
        go_on_from(play, &play->game.trouble);
    return hash;
}

// It is that of the game that was opened, even after a state from another build of it.
static bool find_state(Play *play, Error *error) {
    char path[PATH_MAX];
    if (!play->state[0] && game_find_state(&play->game, path, error))
        memcpy(play->state, path, sizeof path);
    return play->state[0];
}

static void save_state(Play *play, const Input *held) {
    Error failure;
    play->state_was_saved =
        find_state(play, &failure) && game_save(&play->game, held, play->state, &failure);
    if (!play->state_was_saved) {
        error_set(&failure, failure.code, "the state is not saved: %s", failure.message);
        alert(play, failure.message);
    }
    play->save_stage = SAVE_DONE;
}

// The runner keeps one job, so this one does all that is waiting.
static void run_errands(void *context, const Input *held) {
    Play *play = context;
    reloader_run_if_due(&play->reloader);
    if (play->save_stage == SAVE_ASKED)
        save_state(play, held);
}

void play_follow_profile(Play *play) {
    if (reloader_is_due(&play->reloader))
        runner_post(play->runner, run_errands);
    ReloadNews news = reloader_take_news(&play->reloader, NEWS_MESSAGE);
    if (news.seconds)
        hud_say(&play->hud, news.panel.text, runtime_now(), news.seconds);
    news = reloader_take_news(&play->reloader, NEWS_NOTES);
    if (news.seconds)
        hud_show_notes(&play->hud, news.panel.text, runtime_now(), news.seconds);
}

void play_save_state(Play *play) {
    if (play->game.session && play->save_stage == SAVE_NONE) {
        play->save_stage = SAVE_ASKED;
        runner_post(play->runner, run_errands);
    }
}

// The running game has just told where its disks and its TOS are, so those are found again.
static bool open_state(Play *play, Game *loaded, Error *error) {
    Game *game = &play->game;
    Options options = *play->options;
    options.subject = play->state;
    options.given &= ~(TAKES(SEED) | TAKES_A_MACHINE);
    options.tos = NULL;
    options.usual_tos = game->tos[0] ? game->tos : options.usual_tos;
    options.game = NULL;
    options.usual_game = game->path;
    options.disk_count = 0;
    return open_game(play, loaded, options, error) &&
           (game_is_same(game, loaded) ||
            error_set(error, ERROR_FORMAT, "%s is of another game, %s", play->state, loaded->name));
}

// The state starts a new emulator, so the old game goes on if it cannot.
bool play_load_state(Play *play, Error *error) {
    if (!play->game.session || play->save_stage == SAVE_ASKED)
        return true;
    Game loaded = {0};
    Error failure;
    bool is_found = find_state(play, &failure);
    if (is_found && access(play->state, F_OK) != 0) {
        play_say_with_key(play, "No state to load", ACTION_SAVE, "saves one");
        return true;
    }
    if (!is_found || !open_state(play, &loaded, &failure)) {
        game_close(&loaded);
        error_set(&failure, failure.code, "the state is not loaded: %s", failure.message);
        alert(play, failure.message);
        return true;
    }
    play_stop(play);
    play_say(play, play->recorder ? "State loaded\tthe recording ends here" : "State loaded");
    play_finish_game(play);
    game_close(&play->game);
    play->game = loaded;
    take_over_disks(play);
    play->source = loaded.source;
    return game_take_over_saves(&play->game, error) && play_start(play, error);
}
