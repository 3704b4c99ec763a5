// Loading, resetting and undoing in live play, on each kind of machine. The test takes the place of
// the game's thread, and goes frame by frame, so every VBL is where it is expected.
#include "base/clock.h"

#include "game/live.h"
#include "game/states.h"
#include "record/replay.h"
#include "support/quiet.h"
#include "support/scratch.h"
#include "support/test.h"
#include "tools/record/record.h"

#include <unistd.h>

typedef struct {
    Live *live;
    Runner *runner;
    Presenter presenter;
    uint32_t vbl;
    int ticks;
    Tape clip;
    uint32_t clip_start;
} Run;

static const Listener listener = {go_on, listener_ignore_note};
static Error error;

static bool take(void *context, const GameEvent *event, Error *failure) {
    (void)failure;
    Run *run = context;
    if (event->kind == EVENT_ALERT || event->kind == EVENT_ENDED)
        fail_msg("%s", event->text);
    run->ticks += event->kind == EVENT_TICK;
    run->vbl = event->kind == EVENT_TICK ? event->tick.vbl : run->vbl;
    if (event->kind == EVENT_CLIP) {
        run->clip = *event->tape;
        *event->tape = (Tape){0};
        run->clip_start = (uint32_t)event->number;
    }
    return true;
}

static void send(Run *run, GameCommand command) {
    runner_send(run->runner, command);
    do {
        runner_step(run->runner);
        MUST(runner_collect(run->runner, clock_now(), &(double){0}, take, run, &error));
    } while (runner_due(run->runner) < INFINITY);
}

static void play_to(Run *run, uint32_t vbl) {
    while (run->vbl < vbl) {
        send(run, (GameCommand){GAME_HOLD, {run->vbl % 40 < 20 ? BUTTON_FIRE : BUTTON_RIGHT}});
        send(run, (GameCommand){GAME_NEXT_FRAME});
    }
}

static void start(Run *run, GameConfig config, const char *record) {
    config.listener = &listener;
    *run = (Run){live_open(&config, &error)};
    MUST(run->live &&
         presenter_open(&run->presenter, (ViewOptions){MOTION_HOLD, LOOK_ORIGINAL, 1}, &error));
    run->runner = live_facts(run->live)->runner;
    runner_send(run->runner, (GameCommand){GAME_PAUSE, .on = true});
    MUST(live_start(run->live, &run->presenter, NULL, record, &error));
    runner_stop(run->runner);
    send(run, (GameCommand){GAME_HOLD});
}

static void finish(Run *run) {
    MUST(live_finish(run->live, &(uint64_t){0}, &error));
    live_close(run->live);
    presenter_close(&run->presenter);
    tape_free(&run->clip);
}

// 0 if it is empty.
static uint32_t vbl_in_slot(const char *first, int slot) {
    char path[PATH_MAX];
    Checkpoint checkpoint = {0};
    MUST(slot_path(path, first, slot, &error) &&
         (access(path, F_OK) != 0 || checkpoint_read(&checkpoint, path, &error)));
    uint32_t vbl = checkpoint.past.vbl;
    checkpoint_free(&checkpoint);
    return vbl;
}

static void a_recording_goes_on_through_it_all(GameConfig config) {
    Run run;
    start(&run, config, "run.rec");
    play_to(&run, 60);
    uint32_t saved = run.vbl;
    send(&run, (GameCommand){GAME_SAVE_STATE, .number = 4});
    play_to(&run, 120);
    uint32_t left = run.vbl;
    send(&run, (GameCommand){GAME_LOAD_STATE, .number = 4});
    assert_in_range(run.vbl, saved + 1, saved + 2);
    play_to(&run, 90);
    send(&run, (GameCommand){GAME_UNDO});
    assert_in_range(run.vbl, left + 1, left + 2);
    left = run.vbl;
    send(&run, (GameCommand){GAME_RESTART});
    assert_int_equal(run.vbl, 1);
    play_to(&run, 30);
    send(&run, (GameCommand){GAME_UNDO});
    assert_in_range(run.vbl, left + 1, left + 2);
    play_to(&run, 150);
    finish(&run);

    Report report = {stdout, .listener = &listener};
    config = (GameConfig){"run.rec", .cores = config.cores, .listener = &listener};
    MUST(verify_recording(&config, &report, &error));
    assert_int_equal(json_integer_value(json_object_get(report.json, "vbls")), run.ticks);
    assert_true(json_is_true(json_object_get(report.json, "complete")));
    json_decref(report.json);
    Source *replay = replay_open("run.rec", &error);
    int loads = 0;
    uint32_t step = 0;
    for (Tick tick; replay->next(replay, NULL, 0, &tick, &error) == SOURCE_TICK;) {
        loads += replay_load(replay) != NULL;
        assert_true(!replay_load(replay) || (tick.frame->cut && tick.frame->step == step + 1));
        step = tick.frame ? tick.frame->step : step;
    }
    assert_int_equal(loads, 4);
    source_close(replay);
}

static void on_an_st(void **state) {
    (void)state;
    a_recording_goes_on_through_it_all((GameConfig){.has_seed = true, .seed = 7});
}

static void on_a_game_boy(void **state) {
    (void)state;
    a_recording_goes_on_through_it_all((GameConfig){ROMS "/split.gb"});
}

static void in_a_core(void **state) {
    (void)state;
    a_recording_goes_on_through_it_all((GameConfig){ROMS "/battery.gb", .cores.named = TOY});
}

static void a_save_is_undone_and_done_again(void **state) {
    (void)state;
    Run run;
    start(&run, (GameConfig){ROMS "/shuffle.gb"}, NULL);
    const char *first = live_facts(run.live)->first_slot;
    for (uint32_t before = 0, end = 20; end <= 40; end += 20) {
        play_to(&run, end);
        send(&run, (GameCommand){GAME_SAVE_STATE});
        for (int undone = 0; undone < 4; undone++) {
            assert_int_equal(vbl_in_slot(first, 0), undone % 2 ? before : run.vbl + 1);
            send(&run, (GameCommand){GAME_UNDO});
        }
        before = run.vbl + 1;
    }
    Cover cover;
    assert_true(checkpoint_read_cover(first, &cover));
    assert_true(cover.picture->width == 160 && labs(cover.date - time(NULL)) < 3600);
    image_release(cover.picture);
    finish(&run);
}

// A place is lost only to its own continuation.
static void a_fresh_start_keeps_the_old_place_as_a_version(void **state) {
    (void)state;
    char first[PATH_MAX], place[PATH_MAX];
    int versions = 0;
    for (int round = 0; round < 3; round++) {
        Run run;
        start(&run, (GameConfig){round == 1 ? place : ROMS "/shuffle.gb"}, NULL);
        memcpy(first, live_facts(run.live)->first_slot, sizeof first);
        play_to(&run, run.vbl + 10);
        finish(&run);
        MUST(slot_path(place, first, SLOT_LEFT, &error));
        assert_int_equal(vbl_in_slot(first, SLOT_LEFT), run.vbl + 1);
        assert_true(!round || versions_newest(place) == versions + (round == 2));
        versions = versions_newest(place);
    }
}

static void a_stored_state_still_has_its_cover(void **state) {
    (void)state;
    Cover cover;
    assert_true(checkpoint_read_cover(FIXTURES "/version2/slot.ckp", &cover));
    assert_int_equal(cover.date, 1798721868);
    assert_int_equal(cover.picture->key, UINT64_C(0xb0cbb46412edb872));
    assert_true(cover.pixel_shape == 1.5f);
    image_release(cover.picture);
    assert_true(checkpoint_read_cover(FIXTURES "/version1.ckp", &cover) && !cover.picture);
}

static bool measure(void *context, const Tick *tick, Error *failure) {
    (void)failure;
    *(double *)context += (double)tick->sound_pairs / SOUND_RATE;
    return true;
}

static void a_clip_has_the_last_half_minute(void **state) {
    (void)state;
    Run run;
    double seconds = 0;
    start(&run, (GameConfig){ROMS "/split.gb", .cores.named = TOY, .capture = CAPTURE_NONE}, NULL);
    play_to(&run, 2100);
    send(&run, (GameCommand){GAME_COPY_CLIP});
    MUST(tape_play(&run.clip, run.clip_start, measure, &seconds, &error));
    assert_true(fabs(seconds - 30) < 0.05);
    assert_int_equal(run.clip_start, run.vbl + 1 - 30 * 60);
    finish(&run);
}

static int set_up(void **state) {
    return scratch_create(state) || setenv("XDG_DATA_HOME", scratch_path("data"), true) ||
           chdir(scratch_path("."));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_an_st),
        cmocka_unit_test(on_a_game_boy),
        cmocka_unit_test(in_a_core),
        cmocka_unit_test(a_save_is_undone_and_done_again),
        cmocka_unit_test(a_fresh_start_keeps_the_old_place_as_a_version),
        cmocka_unit_test(a_stored_state_still_has_its_cover),
        cmocka_unit_test(a_clip_has_the_last_half_minute)};
    return cmocka_run_group_tests(tests, set_up, scratch_remove);
}
