// The three layers on real threads, for ThreadSanitizer to watch. Nothing here is timed.
#include "base/clock.h"
#include "game/fake_game.h"
#include "game/runner.h"
#include "presenter/presenter.h"
#include "support/test.h"

#include <pthread.h>
#include <unistd.h>

enum { VBLS = 100 };

static Presenter presenter;
static bool ended;
static atomic_int queued_pairs, played_vbls;
static atomic_bool finished;
static uint32_t last_vbl;

static SourceResult next(void *context, const Input *input, int foresight, Tick *tick,
                         Error *error) {
    Source *source = context;
    SourceResult result = source->next(source, input, foresight, tick, error);
    played_vbls += result == SOURCE_TICK;
    return result != SOURCE_TICK || presenter_prepare(&presenter, tick, error) ? result
                                                                               : SOURCE_FAILED;
}

static double sound_queued(Speaker *speaker) {
    (void)speaker;
    return (double)queued_pairs / SOUND_RATE;
}

static void sound_play(Speaker *speaker, const int16_t *sound, int pairs) {
    (void)speaker, (void)sound;
    queued_pairs += pairs;
}

static void sound_pause(Speaker *speaker, bool paused) {
    (void)speaker, (void)paused;
}

static void sound_clear(Speaker *speaker) {
    (void)speaker;
}

static void *run_device(void *context) {
    for (; !finished; usleep(10000))
        if (queued_pairs >= SOUND_RATE / 100)
            queued_pairs -= SOUND_RATE / 100;
    return context;
}

static bool take(void *context, const GameEvent *event, Error *error) {
    (void)context;
    assert_false(ended);
    ended = event->kind == EVENT_ENDED;
    if (event->kind != EVENT_TICK)
        return !event->number;
    assert_true(event->tick.vbl > last_vbl);
    last_vbl = event->tick.vbl;
    return presenter_take(&presenter, &event->tick, error);
}

static void every_vbl_runs_however_slow_the_drawing(void **state) {
    (void)state;
    // The last is long enough for the queue between the threads to overflow.
    static const int drawing_times[] = {0, 100000, 900000};
    Error error;
    FakeGame game;
    fake_game_start(&game, VBLS);
    assert_true(presenter_open(&presenter, (ViewOptions){MOTION_LOOKAHEAD, LOOK_HD, 2}, &error));
    Renderer *renderer = cpu_renderer_create(&error);
    Runner *runner = runner_create(&(RunnerHooks){&game.source, clock_now, next}, &error);
    Speaker speaker = {sound_queued, sound_play, sound_pause, sound_clear};
    runner_begin(runner, &speaker);
    pthread_t device;
    assert_int_equal(pthread_create(&device, NULL, run_device, NULL), 0);
    assert_true(runner_start(runner, &error));
    for (uint32_t picture = 0; !ended; picture++) {
        runner_send(runner, (GameCommand){GAME_HOLD, {.buttons = picture % 32}});
        runner_send(runner, (GameCommand){GAME_LOOK_AHEAD, .on = picture % 7});
        runner_send(runner, (GameCommand){GAME_PAUSE, .on = picture % 50 == 3});
        double time;
        assert_true(runner_collect(runner, clock_now(), &time, take, NULL, &error));
        const Scene *scene = presenter_sample(&presenter, time);
        assert_true(!scene ||
                    presenter_draw(&presenter, renderer, scene, (DrawOptions){0}, &error));
        usleep(drawing_times[last_vbl * 3 / (VBLS + 1)]);
    }
    finished = true;
    pthread_join(device, NULL);
    runner_destroy(runner);
    assert_int_equal(played_vbls, VBLS);
    assert_int_equal(last_vbl, VBLS);
    assert_int_equal(presenter_frame(&presenter)->vbl, VBLS - 3);
    renderer_destroy(renderer);
    presenter_close(&presenter);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_vbl_runs_however_slow_the_drawing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
