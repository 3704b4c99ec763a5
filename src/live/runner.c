#include "live/runner.h"

#include "base/numbers.h"
#include "live/game_clock.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { QUEUE = 32 };

// A step begins this long, at most, before its picture is due: as long as the dear ones take.
static const double longest_lead = 0.012, lead_decay = 0.99;
// The share of real time above which looking ahead is given up, averaged over about two seconds.
static const double most_load = 0.9, load_smoothing = 0.01;
static const double most_sound_queued = 0.25;

struct Runner {
    Source *source;
    RunnerHooks hooks;
    pthread_t thread;
    bool started;

    pthread_mutex_t lock; // guards all below
    pthread_cond_t changed;
    GameClock clock;
    Input held;
    Input pressed; // since the last step
    bool look_ahead, stopping, ended, overtaxed;
    void (*job)(void *context, const Input *held);
    Error error;
    double last_time, tick_length, lead, load, shown_time;
    Tick queue[QUEUE];
    uint64_t added, taken;
};

static double now_of(const Runner *runner) {
    return runner->hooks.now(runner->hooks.context);
}

static void release_tick(const Tick *tick) {
    frame_release(tick->frame);
    frame_release(tick->next);
}

Runner *runner_create(Source *source, const RunnerHooks *hooks, Error *error) {
    Runner *runner = calloc(1, sizeof *runner);
    if (!runner) {
        error_no_memory(error);
        return NULL;
    }
    runner->source = source;
    runner->hooks = *hooks;
    runner->clock = game_clock_start(now_of(runner), 0);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&runner->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&runner->lock, NULL);
    return runner;
}

void runner_destroy(Runner *runner) {
    if (!runner)
        return;
    pthread_mutex_lock(&runner->lock);
    runner->stopping = true;
    pthread_cond_signal(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
    if (runner->started)
        pthread_join(runner->thread, NULL);
    while (runner->taken < runner->added)
        release_tick(&runner->queue[runner->taken++ % QUEUE]);
    pthread_cond_destroy(&runner->changed);
    pthread_mutex_destroy(&runner->lock);
    free(runner);
}

static double due_time(const Runner *runner) {
    if (runner->job || (!runner->added && !runner->ended))
        return 0;
    if (runner->ended || runner->clock.rate == 0)
        return INFINITY;
    return game_clock_wall_time(&runner->clock, runner->last_time + runner->tick_length) -
           runner->lead;
}

double runner_due(Runner *runner) {
    pthread_mutex_lock(&runner->lock);
    double due = due_time(runner);
    pthread_mutex_unlock(&runner->lock);
    return due;
}

// If the drawing thread has stalled, the oldest tick goes; its frame passes to the next if needed.
static void enqueue(Runner *runner, const Tick *tick) {
    if (runner->added - runner->taken == QUEUE) {
        Tick *oldest = &runner->queue[runner->taken++ % QUEUE];
        Tick *following = &runner->queue[runner->taken % QUEUE];
        if (!following->frame)
            following->frame = frame_retain(oldest->frame);
        release_tick(oldest);
    }
    Tick *kept = &runner->queue[runner->added++ % QUEUE];
    *kept = *tick;
    kept->sound = NULL;
    kept->sound_pairs = 0;
    kept->readings = (Readings){0};
    frame_retain(kept->frame);
    frame_retain(kept->next);
}

// Returns the seconds that were queued before this tick.
static double play_sound(const Runner *runner, const Tick *tick) {
    const RunnerHooks *hooks = &runner->hooks;
    if (!hooks->sound_play)
        return SOUND_RESERVE;
    double queued = hooks->sound_queued(hooks->context);
    if (queued > most_sound_queued)
        return SOUND_RESERVE; // the device has stopped taking it
    if (queued <= 0) {
        // One gap that restores the reserve is better than a crackle of short ones.
        hooks->sound_play(hooks->context, NULL, (int)(SOUND_RESERVE * SOUND_RATE));
        queued = SOUND_RESERVE;
    }
    hooks->sound_play(hooks->context, tick->sound, tick->sound_pairs);
    return queued;
}

// A source may begin anywhere, and how long its VBLs are shows only with the second.
static void begin_with(Runner *runner, const Tick *tick) {
    runner->clock.wall = now_of(runner);
    runner->clock.game = runner->shown_time = runner->last_time = tick->time;
}

static void account_for(Runner *runner, const Tick *tick, double begun, double sound_queued) {
    double now = now_of(runner), cost = now - begun;
    runner->tick_length = tick->time - runner->last_time;
    runner->last_time = tick->time;
    runner->lead = fmin(fmax(runner->lead * lead_decay, cost), longest_lead);
    // One stall, however long, is not a slow machine.
    runner->load += (fmin(cost / runner->tick_length, 4) - runner->load) * load_smoothing;
    runner->overtaxed |= runner->look_ahead && runner->load > most_load;
    game_clock_follow_sound(&runner->clock, now, sound_queued);
    game_clock_forgive(&runner->clock, now, tick->time);
}

static bool run_job(Runner *runner) {
    pthread_mutex_lock(&runner->lock);
    void (*job)(void *context, const Input *held) = runner->job;
    Input held = runner->held;
    runner->job = NULL;
    pthread_mutex_unlock(&runner->lock);
    if (job)
        job(runner->hooks.context, &held);
    return job != NULL;
}

void runner_step(Runner *runner) {
    if (run_job(runner))
        return;
    pthread_mutex_lock(&runner->lock);
    Input input = runner->held;
    input_merge(&input, &runner->pressed);
    runner->pressed = (Input){0};
    bool look_ahead = runner->look_ahead && !runner->overtaxed;
    pthread_mutex_unlock(&runner->lock);

    double begun = now_of(runner);
    Tick tick;
    Error error = {0};
    const RunnerHooks *hooks = &runner->hooks;
    bool ticked =
        runner->source->next(runner->source, &input, look_ahead, &tick, &error) == SOURCE_TICK &&
        (!hooks->on_tick || hooks->on_tick(hooks->context, &tick, &error));
    double sound_queued = ticked ? play_sound(runner, &tick) : 0;

    pthread_mutex_lock(&runner->lock);
    if (ticked) {
        if (runner->added)
            account_for(runner, &tick, begun, sound_queued);
        else
            begin_with(runner, &tick);
        enqueue(runner, &tick);
    } else {
        runner->ended = true;
        runner->error = error;
    }
    pthread_mutex_unlock(&runner->lock);
}

// Returns false when it is time to stop.
static bool wait_until_due(Runner *runner) {
    pthread_mutex_lock(&runner->lock);
    for (double due; !runner->stopping && (due = due_time(runner)) > now_of(runner);) {
        due = fmin(due, now_of(runner) + 60);
        struct timespec until = {(time_t)due, (long)(fmod(due, 1) * 1e9)};
        pthread_cond_timedwait(&runner->changed, &runner->lock, &until);
    }
    bool stopping = runner->stopping;
    pthread_mutex_unlock(&runner->lock);
    return !stopping;
}

static void *run(void *runner) {
    while (wait_until_due(runner))
        runner_step(runner);
    // It may be a state, saved just before leaving.
    run_job(runner);
    return NULL;
}

bool runner_start(Runner *runner, Error *error) {
    runner->started = pthread_create(&runner->thread, NULL, run, runner) == 0;
    return runner->started || error_set(error, ERROR_MEMORY, "cannot start the game's thread");
}

void runner_set_input(Runner *runner, const Input *input) {
    pthread_mutex_lock(&runner->lock);
    Input fresh = input_without(input, &runner->held);
    runner->held = *input;
    input_merge(&runner->pressed, &fresh);
    pthread_mutex_unlock(&runner->lock);
}

void runner_add_input(Runner *runner, const Input *once) {
    pthread_mutex_lock(&runner->lock);
    input_merge(&runner->pressed, once);
    pthread_mutex_unlock(&runner->lock);
}

void runner_set_look_ahead(Runner *runner, bool look_ahead) {
    pthread_mutex_lock(&runner->lock);
    runner->look_ahead = look_ahead;
    runner->overtaxed = false;
    runner->load = 0;
    pthread_mutex_unlock(&runner->lock);
}

void runner_set_paused(Runner *runner, bool paused) {
    pthread_mutex_lock(&runner->lock);
    game_clock_pause(&runner->clock, now_of(runner), paused);
    pthread_cond_signal(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
}

void runner_post(Runner *runner, void (*job)(void *context, const Input *held)) {
    pthread_mutex_lock(&runner->lock);
    runner->job = job;
    pthread_cond_signal(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
}

bool runner_collect(Runner *runner, double now,
                    bool (*take)(void *context, const Tick *tick, Error *error), void *context,
                    RunnerStatus *status, Error *error) {
    Tick ticks[QUEUE];
    int count = 0;
    pthread_mutex_lock(&runner->lock);
    // Time that is going to be forgiven must not have been shown.
    double time = fmin(game_clock_read(&runner->clock, now), runner->last_time + MOST_LATENESS);
    runner->shown_time = fmax(runner->shown_time, time);
    while (runner->taken < runner->added &&
           runner->queue[runner->taken % QUEUE].time <= runner->shown_time)
        ticks[count++] = runner->queue[runner->taken++ % QUEUE];
    *status = (RunnerStatus){.time = runner->shown_time,
                             .overtaxed = runner->overtaxed,
                             .ended = runner->ended && runner->taken == runner->added};
    bool sound = runner->error.code == ERROR_NONE;
    if (!sound)
        *error = runner->error;
    pthread_mutex_unlock(&runner->lock);
    for (int i = 0; i < count; i++) {
        sound = sound && take(context, &ticks[i], error);
        release_tick(&ticks[i]);
    }
    return sound;
}
