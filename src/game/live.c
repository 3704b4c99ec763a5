#include "game/live.h"

#include "base/clock.h"
#include "game/reload.h"
#include "game/rewinder.h"
#include "game/saving.h"
#include "record/chunk.h"
#include "record/replay.h"

#include <malloc.h>
#include <unistd.h>

enum { VBLS_BETWEEN_TRIMS = 1000 };

struct Live {
    LiveFacts facts;
    const Listener *caller;
    atomic_bool is_stopping;

    // The game thread's while it runs.
    GameConfig config;
    Game game;
    Source *replay;       // in the place of a game
    Presenter *presenter; // NULL until it is started
    Speaker *speaker;
    Reloader reloader;
    Rewinder rewinder;
    int disk;             // in drive A
    char state[PATH_MAX]; // empty until it is first needed
    Error trouble;        // of a game that has given way to a state
};

// Once it runs, it is the front end that hears of an interruption, and stops it.
static bool may_wait_on(void *context, const char *stage, int done, int total, Error *error) {
    const Live *live = context;
    if (!live->presenter)
        return tell_progress(live->caller, stage, done, total, error);
    return !live->is_stopping || error_set(error, ERROR_INTERRUPTED, "interrupted");
}

static void note(void *live, const char *message) {
    tell_note(((Live *)live)->caller, "%s", message);
}

static void alert(void *live, const char *message) {
    note(live, message);
    runner_post(((Live *)live)->facts.runner, EVENT_ALERT, 0, message);
}

static void note_disk(Live *live, int disk) {
    const GameFile *file = &live->game.setup.file;
    live->disk = disk;
    runner_post(live->facts.runner, EVENT_DISK, disk,
                disk <= game_file_disk_count(file)
                    ? basename(BUFFER_ITEMS(file->disks, GamePart)[disk - 1].name)
                    : NULL);
}

static SourceResult step_game(Live *live, const Input *input, int foresight, Tick *tick,
                              Error *error) {
    Rewinder *rewinder = &live->rewinder;
    if (!rewinder->is_running) {
        SourceResult result = game_next(&live->game, input, foresight, tick, error);
        return result != SOURCE_TICK || rewinder_follow(rewinder, &live->game, tick, error)
                   ? result
                   : SOURCE_FAILED;
    }
    if (rewinder->vbl == rewinder->oldest_vbl + 1)
        runner_post(live->facts.runner, EVENT_NO_WAY_BACK, 0, NULL);
    return rewinder_next(rewinder, tick, error) ? SOURCE_TICK : SOURCE_FAILED;
}

// Art is made ready in every look, so that a player can switch at once.
static SourceResult next(void *context, const Input *input, int foresight, Tick *tick,
                         Error *error) {
    Live *live = context;
    SourceResult result = live->replay
                              ? live->replay->next(live->replay, input, foresight, tick, error)
                              : step_game(live, input, foresight, tick, error);
    if (result != SOURCE_TICK)
        return result;
    // Art that has been let go leaves holes in the heap, which the allocator would keep for good.
    if (tick->vbl % VBLS_BETWEEN_TRIMS == 0)
        malloc_trim(0);
    if (tick->input.disk && tick->input.disk != live->disk)
        note_disk(live, tick->input.disk);
    return presenter_prepare(live->presenter, tick, error) ? SOURCE_TICK : SOURCE_FAILED;
}

static void begin(Live *live) {
    live->disk = live->game.disk;
    reloader_follow(&live->reloader, &live->game, live->facts.runner);
    runner_post(live->facts.runner, EVENT_DISKS, game_file_disk_count(&live->game.setup.file),
                NULL);
    runner_begin(live->facts.runner, live->speaker);
}

static void begin_rewind(Live *live) {
    if (rewinder_begin(&live->rewinder, &live->game))
        runner_begin(live->facts.runner, live->speaker);
    else
        runner_post(live->facts.runner, EVENT_NO_WAY_BACK, 0, NULL);
}

// Until then the machine is at no moment that may be saved.
static bool end_rewind(Live *live, Error *error) {
    if (!live->rewinder.is_running)
        return true;
    runner_begin(live->facts.runner, live->speaker);
    return rewinder_end(&live->rewinder, &live->game, error);
}

// It is that of the game that was opened, even after a state from another build of it.
static bool find_state(Live *live, Error *error) {
    char path[PATH_MAX];
    if (!live->state[0] && saving_find_state(&live->game, path, error))
        memcpy(live->state, path, sizeof path);
    return live->state[0];
}

static void save_state(Live *live, const Input *held) {
    Error failure;
    if (find_state(live, &failure) && game_save(&live->game, held, live->state, &failure))
        runner_post(live->facts.runner, EVENT_STATE_SAVED, 0, NULL);
    else
        tell_alert(live->config.listener, "the state is not saved: %s", failure.message);
}

// The running game has just told where its disks and firmware are, so those are found again. Two
// builds of our own game count as one.
static bool open_state(Live *live, Game *loaded, Error *error) {
    const Setup *old = &live->game.setup, *new = &loaded->setup;
    GameConfig config = live->config;
    config.subject = live->state;
    config.has_seed = false;
    config.model = NULL;
    config.firmware = config.game = NULL;
    config.usual_firmware = old->firmware[0] ? old->firmware : config.usual_firmware;
    config.usual_game = live->game.path;
    config.disks.count = 0;
    config.cores = (CoreChoice){.usual = old->core[0] ? old->core : NULL};
    return game_open(loaded, &config, error) &&
           (strcmp(old->file.fingerprint, new->file.fingerprint) == 0 ||
            (old->title && old->title == new->title) ||
            error_set(error, ERROR_FORMAT, "%s is of another game, %s", live->state, new->name));
}

static void finish_game(Live *live) {
    Error failure;
    if (!(end_rewind(live, &failure) && game_finish(&live->game, &failure)) && !live->trouble.code)
        live->trouble = failure;
}

// The state starts a new emulator, so the old game goes on if it cannot.
static bool load_state(Live *live, Error *error) {
    Game loaded = {0};
    Error failure;
    bool is_found = find_state(live, &failure);
    if (is_found && access(live->state, F_OK) != 0) {
        runner_post(live->facts.runner, EVENT_NO_STATE, 0, NULL);
        return true;
    }
    if (!is_found || !open_state(live, &loaded, &failure)) {
        game_close(&loaded);
        tell_alert(live->config.listener, "the state is not loaded: %s", failure.message);
        return true;
    }
    runner_post(live->facts.runner, EVENT_STATE_LOADED, live->game.recorder != NULL, NULL);
    finish_game(live);
    game_close(&live->game);
    rewinder_free(&live->rewinder);
    live->game = loaded;
    begin(live);
    return saving_begin(&live->game, true, error);
}

// A command that is not for what is being played does nothing.
static bool obey(void *context, const GameCommand *command, const Input *held, Error *error) {
    Live *live = context;
    int disks = game_file_disk_count(&live->game.setup.file);
    if (!end_rewind(live, error))
        return false;
    if (!live->replay && command->kind == GAME_REWIND && command->on)
        begin_rewind(live);
    if (live->replay && command->kind == GAME_SEEK) {
        runner_begin(live->facts.runner, live->speaker);
        return command->step ? replay_seek_step(live->replay, command->step, error)
                             : replay_seek(live->replay, command->vbl, error);
    }
    if (disks && command->kind == GAME_NEXT_DISK) {
        note_disk(live, live->disk % disks + 1);
        runner_send(live->facts.runner, (GameCommand){GAME_PRESS, {.disk = (uint8_t)live->disk}});
    }
    if (!live->replay && command->kind == GAME_SAVE_STATE)
        save_state(live, held);
    return live->replay || command->kind != GAME_LOAD_STATE || load_state(live, error);
}

static void look_around(void *live) {
    if (!((Live *)live)->rewinder.is_running)
        reloader_run_if_due(&((Live *)live)->reloader);
}

static bool open_subject(Live *live, Error *error) {
    const char *subject = live->config.subject;
    const Setup *setup = &live->game.setup;
    LiveFacts *facts = &live->facts;
    if (subject && file_is_of_kind(subject, &recording_kind)
            ? !(live->replay = replay_open(subject, error))
            : !game_open(&live->game, &live->config, error))
        return false;
    snprintf(facts->name, sizeof facts->name, "%s",
             subject && live->replay ? basename(subject) : setup->name);
    facts->controls = live->replay ? NULL : live->game.machine->controls;
    // Our own game has one player, who may hold any controller, and reads no letters.
    facts->reads_keyboard = facts->controls && facts->controls->has_keyboard && !setup->title;
    facts->pads = facts->controls && !setup->title ? facts->controls->pads : 1;
    facts->about = json_deep_copy(live->replay ? replay_about(live->replay) : live->game.about);
    return true;
}

Live *live_open(const GameConfig *config, Error *error) {
    Live *live = allocate(sizeof *live, error);
    if (!live)
        return NULL;
    live->caller = config->listener;
    live->facts.listener = (Listener){may_wait_on, note, live, alert};
    live->config = *config;
    live->config.is_live = true;
    live->config.listener = &live->facts.listener;
    live->facts.runner =
        runner_create(&(RunnerHooks){live, clock_now, next, obey, look_around}, error);
    if (live->facts.runner && open_subject(live, error))
        return live;
    live_close(live);
    return NULL;
}

const LiveFacts *live_facts(const Live *live) {
    return &live->facts;
}

bool live_start(Live *live, Presenter *presenter, Speaker *speaker, const char *record,
                Error *error) {
    live->presenter = presenter;
    live->speaker = speaker;
    begin(live);
    return (!record || game_record(&live->game, record, error)) &&
           runner_start(live->facts.runner, error);
}

void live_stop(Live *live) {
    live->is_stopping = true;
    runner_stop(live->facts.runner);
}

bool live_finish(Live *live, uint64_t *state_hash, Error *error) {
    if (!live->replay)
        finish_game(live);
    else if (replay_was_cut_short(live->replay))
        tell_note(live->caller, "%s is incomplete", live->config.subject);
    *state_hash = live->game.state_hash;
    *error = live->trouble;
    return !error->code;
}

void live_close(Live *live) {
    if (!live)
        return;
    if (live->facts.runner)
        live_stop(live);
    reloader_close(&live->reloader);
    rewinder_free(&live->rewinder);
    source_close(live->replay);
    game_close(&live->game);
    runner_destroy(live->facts.runner);
    json_decref(live->facts.about);
    free(live);
}
