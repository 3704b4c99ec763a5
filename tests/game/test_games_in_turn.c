// One process plays an ST game, a Game Boy game and a recording, over and over. The sanitizers look
// for leaks and races; this looks for what they cannot see.
#include "base/clock.h"
#include "base/phrase.h"
#include "game/live.h"
#include "support/quiet.h"
#include "support/scratch.h"
#include "support/test.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { ROUNDS = 20, TICKS = 5 };

typedef struct {
    Runner *runner;
    Presenter presenter;
    Renderer *renderer;
    int counts[EVENT_PROFILE_NOTE + 1];
    uint32_t first_vbl; // since it last began
    uint64_t state_hash;
} Viewer;

static const Listener listener = {go_on, listener_ignore_note};

static int count_entries(const char *path) {
    DIR *folder = opendir(path);
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static bool take(void *context, const GameEvent *event, Error *error) {
    Viewer *viewer = context;
    viewer->counts[event->kind]++;
    if (event->kind == EVENT_ENDED || event->kind == EVENT_ALERT)
        return error_set(error, ERROR_DIVERGED, "%s", event->text ? event->text : "it ended");
    if (event->kind == EVENT_BEGUN) {
        viewer->counts[EVENT_TICK] = 0;
        return presenter_restart(&viewer->presenter, true, error);
    }
    if (event->kind == EVENT_TICK && viewer->counts[EVENT_TICK] == 1)
        viewer->first_vbl = event->tick.vbl;
    return event->kind != EVENT_TICK || presenter_take(&viewer->presenter, &event->tick, error);
}

static void watch_until(Viewer *viewer, EventKind kind, int count) {
    while (viewer->counts[kind] < count) {
        Error error;
        double time;
        if (!runner_collect(viewer->runner, clock_now(), &time, take, viewer, &error))
            fail_msg("%s", error.message);
        const Scene *scene = presenter_sample(&viewer->presenter, time);
        assert_true(!scene || presenter_draw(&viewer->presenter, viewer->renderer, scene,
                                             (DrawOptions){0}, &error));
        clock_sleep_until(clock_now() + 0.005);
    }
}

// A game goes back to a state, and a recording seeks. `record` may be NULL.
static void play(const char *subject, const char *record) {
    Error error;
    Live *live = live_open(&(GameConfig){subject, .listener = &listener}, &error);
    if (!live)
        fail_msg("%s", error.message);
    Viewer viewer = {live_facts(live)->runner, .renderer = cpu_renderer_create(&error)};
    assert_true(
        presenter_open(&viewer.presenter, (ViewOptions){MOTION_LOOKAHEAD, LOOK_HD, 2}, &error));
    runner_send(viewer.runner, (GameCommand){GAME_LOOK_AHEAD, .on = true});
    assert_true(live_start(live, &viewer.presenter, NULL, record, &error));
    watch_until(&viewer, EVENT_TICK, record ? 20 * TICKS : TICKS);
    bool is_game = live_facts(live)->controls;
    runner_send(viewer.runner, (GameCommand){GAME_SAVE_STATE});
    runner_send(viewer.runner, (GameCommand){GAME_LOAD_STATE});
    runner_send(viewer.runner, (GameCommand){GAME_SEEK, .vbl = 2});
    watch_until(&viewer, EVENT_BEGUN, 2);
    watch_until(&viewer, EVENT_TICK, TICKS);
    assert_int_equal(viewer.counts[EVENT_STATE_SAVED], is_game);
    assert_int_equal(viewer.counts[EVENT_STATE_LOADED], is_game);
    assert_true(is_game ? viewer.first_vbl > TICKS : viewer.first_vbl >= 2);
    live_stop(live);
    assert_true(live_finish(live, &viewer.state_hash, &error));
    assert_int_equal(viewer.state_hash != 0, is_game);
    live_close(live);
    renderer_destroy(viewer.renderer);
    presenter_close(&viewer.presenter);
}

static void nothing_is_left_after_twenty_rounds(void **state) {
    (void)state;
    Phrase recording = phrase_of("%s", scratch_path("run.rec")),
           temporary = phrase_of("%s", scratch_path("tmp"));
    assert_int_equal(mkdir(temporary.text, 0700), 0);
    setenv("TMPDIR", temporary.text, true);
    play(ROMS "/split.gb", recording.text);
    int files = count_entries("/proc/self/fd"), entries = count_entries(temporary.text);
    for (int round = 0; round < ROUNDS; round++) {
        play(NULL, NULL);
        play(ROMS "/split.gb", NULL);
        play(recording.text, NULL);
        assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
        assert_int_equal(count_entries("/proc/self/fd"), files);
        assert_int_equal(count_entries(temporary.text), entries);
    }
    unsetenv("TMPDIR");
}

static void *open_game(void *game) {
    return game_open(game, &(GameConfig){.listener = &listener}, &(Error){0}) ? game : NULL;
}

static void a_game_outlives_the_thread_that_opened_it(void **state) {
    (void)state;
    static Game game;
    pthread_t opener;
    void *opened;
    assert_int_equal(pthread_create(&opener, NULL, open_game, &game), 0);
    pthread_join(opener, &opened);
    assert_non_null(opened);
    Error error;
    for (Tick tick = {0}; tick.vbl < 50;)
        if (game_next(&game, &(Input){0}, 0, &tick, &error) != SOURCE_TICK)
            fail_msg("%s", error.message);
    game_close(&game);
}

static int set_up(void **state) {
    return scratch_create(state) || setenv("XDG_DATA_HOME", scratch_path("data"), true);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_is_left_after_twenty_rounds),
                                       cmocka_unit_test(a_game_outlives_the_thread_that_opened_it)};
    return cmocka_run_group_tests(tests, set_up, scratch_remove);
}
