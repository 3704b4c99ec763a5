#include "game/live_game.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "game/game_packs.h"
#include "game/saving.h"
#include "game/states.h"
#include "record/chunk.h"
#include "record/replay.h"

#include <malloc.h>
#include <unistd.h>

enum { VBLS_BETWEEN_TRIMS = 1000 };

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
        WatchList bytes = {0};
        if (live->presenter->packs)
            pack_set_list_bytes(live->presenter->packs, &bytes);
        session_watch_bytes(live->game.session, &bytes);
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
    live->has_failed = result == SOURCE_FAILED;
    if (result != SOURCE_TICK)
        return result;
    if (tick->frame && tick->frame->picture) {
        frame_release(live->shown);
        live->shown = frame_retain(tick->frame);
    }
    // Art that has been let go leaves holes in the heap, which the allocator would keep for good.
    if (tick->vbl % VBLS_BETWEEN_TRIMS == 0)
        malloc_trim(0);
    if (tick->input.disk && tick->input.disk != live->disk)
        note_disk(live, tick->input.disk);
    return presenter_prepare(live->presenter, tick, error) ? SOURCE_TICK : SOURCE_FAILED;
}

static json_t *describe_machine(const Game *game) {
    const MachineKind *kind = game->setup.kind;
    json_t *disks = json_array();
    EACH(GamePart, disk, game->setup.file.disks) {
        json_array_append_new(disks, json_of_text(basename(disk->name)));
    }
    return json_pack("{so* so si so*}", "about", json_deep_copy(game->about), "disks", disks,
                     "disk", game->disk, "options",
                     kind && kind->list_options ? kind->list_options(&game->setup, game->machine)
                                                : NULL);
}

void live_begin_game(Live *live) {
    live->disk = live->game.disk;
    reloader_follow(&live->reloader, &live->game, live->facts.runner);
    runner_post_event(live->facts.runner,
                      (GameEvent){EVENT_MACHINE, .facts = describe_machine(&live->game)});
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

void live_finish_game(Live *live) {
    Error failure;
    if (!game_finish(&live->game, &failure) && !live->trouble.code)
        live->trouble = failure;
}

static void insert_disk(Live *live, int disk) {
    int count = game_file_disk_count(&live->game.setup.file);
    if (!count || disk > count)
        return;
    note_disk(live, disk ? disk : live->disk % count + 1);
    runner_send(live->facts.runner, (GameCommand){GAME_PRESS, {.disk = (uint8_t)live->disk}});
}

static void copy_clip(Live *live) {
    Error failure;
    uint32_t first = rewinder_clip_start(&live->rewinder);
    Tape *tape = allocate(sizeof *tape, &failure);
    if (tape && tape_copy(&live->rewinder.tape, first, tape, &failure)) {
        runner_post_event(live->facts.runner, (GameEvent){EVENT_CLIP, (int)first, .tape = tape});
        return;
    }
    tell_alert(live->config.listener, "the video is not made: %s", failure.message);
    if (tape)
        tape_free(tape);
    free(tape);
}

static bool obey_in_game(Live *live, const GameCommand *command, const Input *held, Error *error) {
    if (!end_rewind(live, error))
        return false;
    switch (command->kind) {
    case GAME_LOAD_STATE:
        return live_load_state(live, command->number, held, error);
    case GAME_RESTART:
        return live_restart(live, command->options, held, error);
    case GAME_UNDO:
        return live_undo(live, held, error);
    case GAME_FOLLOW_PACKS:
        return !game_packs_need_reopening(&live->game, &live->config.packs) ||
               live_reopen(live, held, error);
    case GAME_SAVE_STATE:
        live_save_state(live, command->number, held);
        break;
    case GAME_INSERT_DISK:
        insert_disk(live, command->number);
        break;
    case GAME_COPY_CLIP:
        copy_clip(live);
        break;
    case GAME_REWIND:
        if (command->on)
            begin_rewind(live);
        break;
    default:
        break;
    }
    return true;
}

static void explain_misfits(Live *live) {
    if (live->presenter->packs)
        pack_set_explain_misfits(live->presenter->packs,
                                 live->replay ? replay_about(live->replay) : live->game.about,
                                 live->config.listener);
}

// A command that is not for what is being played does nothing.
static bool obey(void *context, const GameCommand *command, const Input *held, Error *error) {
    Live *live = context;
    bool goes_on = live->replay || live->has_failed || obey_in_game(live, command, held, error);
    live->has_failed |= !goes_on;
    if (goes_on && command->kind == GAME_FOLLOW_PACKS)
        explain_misfits(live);
    if (!live->replay || command->kind != GAME_SEEK)
        return goes_on;
    runner_begin(live->facts.runner, live->speaker);
    return command->step ? replay_seek_step(live->replay, command->step, error)
                         : replay_seek(live->replay, command->vbl, error);
}

// An artist paints while the game is paused. If memory runs out, the next tick says so.
static void look_around(void *context) {
    Live *live = context;
    if (!live->rewinder.is_running)
        reloader_run_if_due(&live->reloader);
    if (runner_due(live->facts.runner) == INFINITY)
        presenter_refresh(live->presenter, &(Error){0});
}

// Options that no longer suit a game must not lock the player out of the menu that changes them.
static bool open_game(Live *live, Error *error) {
    Game *game = &live->game;
    if (game_open(game, &live->config, error))
        return true;
    if (!game->setup.chosen || error->code == ERROR_NO_FIRMWARE || error->code == ERROR_INTERRUPTED)
        return false;
    Error first = *error;
    json_object_del(live->chosen, game_key(game));
    game_close(game);
    if (!game_open(game, &live->config, error))
        return false;
    tell_alert(live->config.listener, "this game's options are left out: %s", first.message);
    return true;
}

// They are those of the game that was opened, even after a state from another build of it.
static void find_slots(Live *live) {
    LiveFacts *facts = &live->facts;
    char place[PATH_MAX];
    if (!saving_find_state(&live->game, facts->first_slot, &live->lack_of_states))
        facts->first_slot[0] = 0;
    live->goes_on_from_place = live->config.subject && facts->first_slot[0] &&
                               slot_path(place, facts->first_slot, SLOT_LEFT, &(Error){0}) &&
                               strcmp(place, live->config.subject) == 0;
}

static bool open_subject(Live *live, Error *error) {
    const char *subject = live->config.subject;
    const Setup *setup = &live->game.setup;
    LiveFacts *facts = &live->facts;
    if (subject && file_is_of_kind(subject, &recording_kind)
            ? !(live->replay = replay_open(subject, error))
            : !open_game(live, error))
        return false;
    snprintf(facts->name, sizeof facts->name, "%s",
             subject && live->replay ? basename(subject) : setup->name);
    facts->controls = live->replay ? NULL : live->game.machine->controls;
    // Our own game has one player, who may hold any controller, and reads no letters.
    facts->reads_keyboard = facts->controls && facts->controls->has_keyboard && !setup->title;
    facts->pads = facts->controls && !setup->title ? facts->controls->pads : 1;
    facts->about = json_deep_copy(live->replay ? replay_about(live->replay) : live->game.about);
    if (live->replay)
        return true;
    snprintf(facts->key, sizeof facts->key, "%s", game_key(&live->game));
    memcpy(facts->core, setup->core, sizeof facts->core);
    const GameConfig *config = &live->config;
    facts->is_players =
        !config->inputs && !config->vbls && !config->saves && !config->autoplayer.open;
    find_slots(live);
    return true;
}

static void keep_packs(Live *live, const PathList *packs) {
    live->config.packs.count = min_int(packs->count, PACK_SET_MOST);
    for (int i = 0; i < live->config.packs.count; i++) {
        snprintf(live->packs[i], sizeof live->packs[i], "%s", packs->items[i]);
        live->config.packs.items[i] = live->packs[i];
    }
}

Live *live_open(const GameConfig *config, Error *error) {
    Live *live = allocate(sizeof *live, error);
    if (!live)
        return NULL;
    live->caller = config->listener;
    live->facts.listener = (Listener){may_wait_on, note, live, alert};
    live->config = *config;
    live->config.is_live = true;
    keep_packs(live, &config->packs);
    live->config.chosen = live->chosen =
        config->chosen ? json_deep_copy(config->chosen) : json_object();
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

// Nothing has been played yet, so no state is needed. If it fails, the game goes on as it is.
static void open_for_packs(Live *live) {
    Game next;
    Error failure;
    bool is_open = game_open(&next, &live->config, &failure);
    game_close(is_open ? &live->game : &next);
    if (is_open)
        live->game = next;
    else
        live_refuse_packs(live, &failure);
}

void live_refuse_packs(Live *live, const Error *failure) {
    live->config.packs.count = 0;
    tell_alert(live->config.listener, "the pack's profile is not used: %s", failure->message);
}

void live_follow_packs(Live *live, const PathList *packs) {
    keep_packs(live, packs);
    if (!live->presenter && !live->replay && game_packs_need_reopening(&live->game, packs))
        open_for_packs(live);
    runner_send(live->facts.runner, (GameCommand){GAME_FOLLOW_PACKS});
}

bool live_start(Live *live, Presenter *presenter, Speaker *speaker, const char *record,
                Error *error) {
    live->presenter = presenter;
    live->speaker = speaker;
    live_begin_game(live);
    return (!record || game_record(&live->game, record, error)) &&
           runner_start(live->facts.runner, error);
}

bool live_hold_for(Live *live, bool (*change)(void *context, Error *error), void *context,
                   Error *error) {
    runner_stop(live->facts.runner);
    bool done = change(context, error);
    return runner_start(live->facts.runner, error) && done;
}

void live_stop(Live *live) {
    live->is_stopping = true;
    runner_stop(live->facts.runner);
}

static void leave_game(Live *live) {
    Error failure;
    if (!live->has_failed && !end_rewind(live, &failure)) {
        live->trouble = live->trouble.code ? live->trouble : failure;
        return;
    }
    live_keep_place(live);
    live_finish_game(live);
    char path[PATH_MAX];
    if (live->facts.first_slot[0] && slot_path(path, live->facts.first_slot, SLOT_UNDO, &failure))
        output_remove(path, &failure);
}

bool live_finish(Live *live, uint64_t *state_hash, Error *error) {
    if (!live->replay)
        leave_game(live);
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
    frame_release(live->shown);
    json_decref(live->chosen);
    json_decref(live->facts.about);
    free(live);
}
