#include "game/runner.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "base/numbers.h"
#include "game/game_clock.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// What may wait for a drawing thread that has stalled.
enum { MOST_TICKS = 32, MOST_EVENTS = 256 };

// A step begins this long, at most, before its picture is due: as long as the dear ones take.
static const double longest_lead = 0.012, lead_decay = 0.99;
// Shares of real time, averaged over about half a second. Above the first it looks less far ahead,
// and below the second further again.
static const double most_load = 0.9, easy_load = 0.6, load_smoothing = 0.04;
// Seconds before it tries that. They double each time that it proves too much.
static const double shortest_respite = 2, longest_respite = 32;
static const double fast_speed = 4;
static const double most_sound_queued = 0.25, longest_wait = 0.1;

struct Runner {
    RunnerHooks hooks;
    pthread_t thread;
    bool started;

    // The game thread's.
    Speaker *speaker;
    Input held, pressed; // the latter since the last step
    bool look_ahead, was_overtaxed, has_begun, ended;
    double tick_length, lead, load;
    int foresight;
    int frames_wanted, vbls_waited; // in a pause
    uint32_t step;
    double respite, changed_foresight; // the latter in the game's time

    // The lock guards all below. The game's thread needs none to read what only it writes.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Buffer commands, events;
    bool stopping;
    GameClock clock;
    double last_time, shown_time;
};

static void release_event(const GameEvent *event) {
    frame_release(event->tick.frame);
    outlook_release(&event->tick.outlook);
    free(event->text);
    json_decref(event->facts);
    if (event->tape)
        tape_free(event->tape);
    free(event->tape);
}

// With the lock. Takes the event over.
static void add_event(Runner *runner, GameEvent event) {
    if (!buffer_append(&runner->events, &event, sizeof event))
        release_event(&event);
}

// With the lock. Takes out the events that come at once, or else those up to `time`.
static Buffer take_events(Runner *runner, bool at_once, double time) {
    Buffer taken = {.failed = runner->events.failed};
    GameEvent *events = BUFFER_ITEMS(runner->events, GameEvent);
    size_t left = 0;
    for (int i = 0; i < BUFFER_COUNT(runner->events, GameEvent); i++) {
        bool is_due = events[i].kind > EVENT_ENDED ? at_once : events[i].tick.time <= time;
        if (!is_due || !buffer_append(&taken, &events[i], sizeof *events))
            events[left++] = events[i];
    }
    runner->events.size = left * sizeof *events;
    return taken;
}

static void release_events(Buffer events) {
    for (int i = 0; i < BUFFER_COUNT(events, GameEvent); i++)
        release_event(&BUFFER_ITEMS(events, GameEvent)[i]);
    buffer_free(&events);
}

Runner *runner_create(const RunnerHooks *hooks, Error *error) {
    Runner *runner = allocate(sizeof *runner, error);
    if (!runner)
        return NULL;
    *runner =
        (Runner){*hooks, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER,
                 .clock = game_clock_start(hooks->now(), 0)};
    return runner;
}

void runner_stop(Runner *runner) {
    pthread_mutex_lock(&runner->lock);
    runner->stopping = true;
    pthread_cond_signal(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
    if (runner->started)
        pthread_join(runner->thread, NULL);
    runner->started = false;
}

void runner_destroy(Runner *runner) {
    if (!runner)
        return;
    runner_stop(runner);
    release_events(runner->events);
    EACH(GameCommand, command, runner->commands) {
        json_decref(command->options);
    }
    buffer_free(&runner->commands);
    free(runner);
}

static bool is_fast(const Runner *runner) {
    return runner->clock.speed > 1;
}

double runner_due(const Runner *runner) {
    if (runner->frames_wanted && !runner->ended)
        return 0;
    if (runner->ended || (runner->has_begun && runner->clock.rate == 0))
        return INFINITY;
    if (!runner->has_begun)
        return 0;
    return game_clock_wall_time(&runner->clock, runner->last_time + runner->tick_length) -
           runner->lead;
}

void runner_begin(Runner *runner, Speaker *speaker) {
    if ((runner->speaker = speaker))
        speaker->clear(speaker);
    runner->has_begun = runner->ended = false;
    runner->tick_length = runner->load = 0;
    pthread_mutex_lock(&runner->lock);
    release_events(take_events(runner, false, INFINITY));
    pthread_mutex_unlock(&runner->lock);
}

void runner_post_event(Runner *runner, GameEvent event) {
    event.tick.time = event.kind == EVENT_ENDED && !event.number ? runner->last_time : -INFINITY;
    pthread_mutex_lock(&runner->lock);
    if (event.kind != EVENT_PROFILE_NOTE || BUFFER_COUNT(runner->events, GameEvent) < MOST_EVENTS)
        add_event(runner, event);
    else
        release_event(&event);
    pthread_mutex_unlock(&runner->lock);
}

void runner_post(Runner *runner, EventKind kind, int number, const char *text) {
    runner_post_event(runner, (GameEvent){kind, number, text ? strdup(text) : NULL});
}

// If too many wait, the oldest tick goes; its frame passes to the next if that has none.
static void add_tick(Runner *runner, const Tick *tick) {
    GameEvent *events = BUFFER_ITEMS(runner->events, GameEvent), *oldest[2];
    int count = BUFFER_COUNT(runner->events, GameEvent), ticks = 0;
    for (int i = 0; i < count; i++)
        if (events[i].kind == EVENT_TICK && ticks++ < 2)
            oldest[ticks - 1] = &events[i];
    if (ticks >= MOST_TICKS) {
        if (!oldest[1]->tick.frame)
            oldest[1]->tick.frame = frame_retain(oldest[0]->tick.frame);
        release_event(oldest[0]);
        memmove(oldest[0], oldest[0] + 1, sizeof *events * (events + count - 1 - oldest[0]));
        runner->events.size -= sizeof *events;
    }
    outlook_retain(&tick->outlook);
    add_event(runner, (GameEvent){EVENT_TICK, .tick = {tick->time, tick->vbl, tick->input,
                                                       frame_retain(tick->frame), tick->foresees,
                                                       tick->outlook}});
}

// Returns the seconds that were queued before this tick.
static double play_sound(Speaker *speaker, const Tick *tick) {
    double queued = speaker ? speaker->queued(speaker) : 0;
    if (!speaker || queued > most_sound_queued)
        return SOUND_RESERVE; // there is no device, or it has stopped taking sound
    if (queued <= 0) {
        // One gap that restores the reserve is better than a crackle of short ones.
        speaker->play(speaker, NULL, (int)(SOUND_RESERVE * SOUND_RATE));
        queued = SOUND_RESERVE;
    }
    speaker->play(speaker, tick->sound, tick->sound_pairs);
    return queued;
}

// A source may begin anywhere, and how long its VBLs are shows only with the second.
static void begin_with(Runner *runner, const Tick *tick) {
    runner->has_begun = true;
    runner->clock.wall = runner->hooks.now();
    runner->clock.game = runner->shown_time = runner->last_time = tick->time;
    runner->clock.sound_surplus = 0;
    add_event(runner, (GameEvent){EVENT_BEGUN, .tick.time = tick->time});
}

static void adapt_foresight(Runner *runner, double time) {
    int was = runner->foresight;
    double since = fabs(time - runner->changed_foresight);
    if (runner->load > most_load)
        runner->foresight = was > 1 ? max_int(was / 4, 1) : 0;
    else if (runner->load < easy_load && since > runner->respite)
        runner->foresight = was ? min_int(4 * was, FORESIGHT_VBLS) : 1;
    if (runner->foresight == was)
        return;
    if (runner->foresight < was)
        runner->respite =
            since > longest_respite ? shortest_respite : fmin(2 * runner->respite, longest_respite);
    if (!runner->foresight && !runner->was_overtaxed)
        add_event(runner, (GameEvent){EVENT_OVERTAXED});
    runner->was_overtaxed |= !runner->foresight;
    runner->changed_foresight = time;
    runner->load = fmin(runner->load, easy_load);
}

static void account_for(Runner *runner, const Tick *tick, double begun, double sound_queued) {
    double now = runner->hooks.now(), cost = now - begun;
    runner->tick_length = tick->time - runner->last_time;
    runner->last_time = tick->time;
    runner->lead = fmin(fmax(runner->lead * lead_decay, cost), longest_lead);
    // One stall, however long, is not a slow machine.
    runner->load += (fmin(cost / runner->tick_length, 4) - runner->load) * load_smoothing;
    if (runner->look_ahead && !is_fast(runner))
        adapt_foresight(runner, tick->time);
    game_clock_follow_sound(&runner->clock, now, sound_queued);
    game_clock_forgive(&runner->clock, now, tick->time);
}

// A screen that stands still has no next frame to wait for.
static void count_wanted_frame(Runner *runner, const Tick *tick, bool lands) {
    runner->clock.game = tick->time;
    if (lands || ++runner->vbls_waited == LOOKAHEAD_VBLS) {
        runner->frames_wanted--;
        runner->vbls_waited = 0;
    }
}

static void end(Runner *runner, const Error *failure) {
    runner->ended = true;
    runner_post(runner, EVENT_ENDED, failure ? (int)failure->code : 0,
                failure ? failure->message : NULL);
}

static void obey(Runner *runner, const GameCommand *command) {
    Error error;
    if (command->kind == GAME_HOLD) {
        Input fresh = input_without(&command->input, &runner->held);
        runner->held = command->input;
        input_merge(&runner->pressed, &fresh);
    } else if (command->kind == GAME_PRESS) {
        input_merge(&runner->pressed, &command->input);
    } else if (command->kind == GAME_LOOK_AHEAD) {
        runner->look_ahead = command->on;
        runner->foresight = command->on ? FORESIGHT_VBLS : 0;
        runner->respite = shortest_respite / 2;
        runner->load = 0;
    } else if (command->kind == GAME_FAST_FORWARD) {
        pthread_mutex_lock(&runner->lock);
        game_clock_set_speed(&runner->clock, runner->hooks.now(), command->on ? fast_speed : 1);
        pthread_mutex_unlock(&runner->lock);
    } else if (command->kind == GAME_NEXT_FRAME) {
        runner->frames_wanted += runner->clock.rate == 0;
    } else if (command->kind == GAME_PAUSE) {
        runner->frames_wanted = command->on ? runner->frames_wanted : 0;
        pthread_mutex_lock(&runner->lock);
        game_clock_pause(&runner->clock, runner->hooks.now(), command->on);
        pthread_mutex_unlock(&runner->lock);
        if (runner->speaker)
            runner->speaker->pause(runner->speaker, command->on);
    } else if (!runner->hooks.obey(runner->hooks.context, command, &runner->held, &error)) {
        end(runner, &error);
    }
}

// Also those that are sent meanwhile, so that no step has an input that is out of date.
static void obey_all(Runner *runner) {
    for (size_t size = 1; size;) {
        pthread_mutex_lock(&runner->lock);
        Buffer commands = runner->commands;
        runner->commands = (Buffer){0};
        pthread_mutex_unlock(&runner->lock);
        EACH(GameCommand, command, commands) {
            obey(runner, command);
            json_decref(command->options);
        }
        size = commands.size;
        buffer_free(&commands);
    }
}

void runner_step(Runner *runner) {
    const RunnerHooks *hooks = &runner->hooks;
    if (hooks->look_around)
        hooks->look_around(hooks->context);
    obey_all(runner);
    double begun = hooks->now();
    if (runner_due(runner) > begun)
        return;
    Input input = runner->held;
    input_merge(&input, &runner->pressed);
    runner->pressed = (Input){0};
    Tick tick;
    Error error;
    SourceResult result =
        hooks->next(hooks->context, &input, is_fast(runner) ? 0 : runner->foresight, &tick, &error);
    if (result != SOURCE_TICK) {
        end(runner, result == SOURCE_FAILED ? &error : NULL);
        return;
    }
    // At speed, only as much is heard as there is time for.
    bool is_heard =
        !runner->frames_wanted && !(is_fast(runner) && runner->speaker &&
                                    runner->speaker->queued(runner->speaker) > SOUND_RESERVE);
    double sound_queued = play_sound(is_heard ? runner->speaker : NULL, &tick);
    bool lands = tick.frame && tick.frame->step != runner->step;
    runner->step = lands ? tick.frame->step : runner->step;
    pthread_mutex_lock(&runner->lock);
    if (runner->has_begun)
        account_for(runner, &tick, begun, sound_queued);
    else
        begin_with(runner, &tick);
    if (runner->frames_wanted)
        count_wanted_frame(runner, &tick, lands);
    add_tick(runner, &tick);
    pthread_mutex_unlock(&runner->lock);
}

// Returns false when it is time to stop.
static bool wait_for_work(Runner *runner) {
    double due = fmin(runner_due(runner), clock_now() + longest_wait);
    struct timespec until = clock_moment(due);
    pthread_mutex_lock(&runner->lock);
    if (!runner->stopping && !runner->commands.size && due > clock_now())
        pthread_cond_clockwait(&runner->changed, &runner->lock, CLOCK_MONOTONIC, &until);
    bool stopping = runner->stopping;
    pthread_mutex_unlock(&runner->lock);
    return !stopping;
}

static void *run(void *runner) {
    while (wait_for_work(runner))
        runner_step(runner);
    // There may be a state to save, asked for just before leaving.
    obey_all(runner);
    return NULL;
}

bool runner_start(Runner *runner, Error *error) {
    runner->stopping = false;
    runner->started = pthread_create(&runner->thread, NULL, run, runner) == 0;
    return runner->started || error_set(error, ERROR_MEMORY, "cannot start the game's thread");
}

void runner_send(Runner *runner, GameCommand command) {
    pthread_mutex_lock(&runner->lock);
    runner->events.failed |= !buffer_append(&runner->commands, &command, sizeof command);
    // Input is not needed before the next step.
    if (command.kind > GAME_PRESS)
        pthread_cond_signal(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
}

bool runner_collect(Runner *runner, double now, double *time,
                    bool (*take)(void *context, const GameEvent *event, Error *error),
                    void *context, Error *error) {
    pthread_mutex_lock(&runner->lock);
    // Time that is going to be forgiven must not have been shown.
    *time = fmin(game_clock_read(&runner->clock, now), runner->last_time + MOST_LATENESS);
    *time = runner->shown_time = fmax(runner->shown_time, *time);
    Buffer events = take_events(runner, true, *time);
    pthread_mutex_unlock(&runner->lock);
    bool done = !events.failed || error_no_memory(error);
    for (int i = 0; done && i < BUFFER_COUNT(events, GameEvent); i++)
        done = take(context, &BUFFER_ITEMS(events, GameEvent)[i], error);
    release_events(events);
    return done;
}
