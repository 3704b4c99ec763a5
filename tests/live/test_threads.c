// The three layers on real threads, for ThreadSanitizer to watch. Nothing here is timed.
#include "live/fake_game.h"
#include "live/runner.h"
#include "render/renderer.h"
#include "support/test.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

enum { VBLS = 100 };

static ArtCache *art;
static atomic_int queued_pairs, played_vbls;
static atomic_bool finished;
static uint32_t last_vbl;

static double read_clock(void *context) {
    (void)context;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool prepare(void *context, const Tick *tick, Error *error) {
    (void)context;
    played_vbls++;
    return !tick->frame || art_cache_prepare(art, &tick->frame->scene, error);
}

static double sound_queued(void *context) {
    (void)context;
    return (double)queued_pairs / SOUND_RATE;
}

static void sound_play(void *context, const int16_t *sound, int pairs) {
    (void)context, (void)sound;
    queued_pairs += pairs;
}

static void *run_device(void *context) {
    for (; !finished; usleep(10000))
        if (queued_pairs >= SOUND_RATE / 100)
            queued_pairs -= SOUND_RATE / 100;
    return context;
}

static bool take(void *timeline, const Tick *tick, Error *error) {
    assert_true(tick->vbl > last_vbl);
    last_vbl = tick->vbl;
    return timeline_take(timeline, tick, error);
}

static void every_vbl_runs_however_slow_the_drawing(void **state) {
    (void)state;
    // The last is long enough for the queue between the threads to overflow.
    static const int drawing_times[] = {0, 100000, 900000};
    Error error;
    FakeGame game;
    fake_game_start(&game, VBLS);
    art = art_cache_create(2, &error);
    Renderer *renderer = cpu_renderer_create(&error);
    Timeline *timeline = timeline_create(MOTION_LOOKAHEAD, &error);
    Runner *runner = runner_create(
        &game.source, &(RunnerHooks){NULL, read_clock, prepare, sound_queued, sound_play}, &error);
    pthread_t device;
    assert_int_equal(pthread_create(&device, NULL, run_device, NULL), 0);
    assert_true(runner_start(runner, &error));
    RunnerStatus status = {0};
    for (uint32_t picture = 0; !status.ended; picture++) {
        runner_set_input(runner, &(Input){.buttons = picture % 32});
        runner_set_look_ahead(runner, picture % 7);
        runner_set_paused(runner, picture % 50 == 3);
        assert_true(runner_collect(runner, read_clock(NULL), take, timeline, &status, &error));
        const Scene *scene = timeline_sample(timeline, status.time);
        assert_true(!scene || renderer_draw(renderer, scene, art,
                                            &(DrawOptions){.scale = 2, .art = ART_HD}, &error));
        usleep(drawing_times[last_vbl * 3 / (VBLS + 1)]);
    }
    finished = true;
    pthread_join(device, NULL);
    runner_destroy(runner);
    assert_int_equal(played_vbls, VBLS);
    assert_int_equal(last_vbl, VBLS);
    assert_int_equal(timeline_frame(timeline)->vbl, VBLS - 3);
    timeline_destroy(timeline);
    renderer_destroy(renderer);
    art_cache_destroy(art);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_vbl_runs_however_slow_the_drawing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
