// The three layers on an injected clock: the game, a sound device and a display each keep their own
// time, and whichever is due next runs.
#include "base/numbers.h"
#include "game/fake_game.h"
#include "game/game_clock.h"
#include "game/runner.h"
#include "motion/timeline.h"
#include "support/test.h"
#include "window/pacer.h"

enum { DEVICE_BLOCK = 512 };

static struct {
    double now, drawing_time, step_time, ahead_time, stall_time, device_rate, jitter;
    uint32_t stall_vbl;
    uint64_t seed;
    FakeGame game;
    Runner *runner;
    Timeline *timeline;
    Pacer pacer;
    double time;
    bool overtaxed;
    int beginnings, foresight;

    double next_block, next_picture;
    int queued, most_queued, gaps, last_sound;
    float x, least_step, most_step;
    bool measuring, may_skip_sound;
} rig;

static double read_clock(void) {
    return rig.now;
}

static SourceResult next(void *context, const Input *input, int foresight, Tick *tick,
                         Error *error) {
    (void)context;
    rig.foresight = foresight;
    return rig.game.source.next(&rig.game.source, input, foresight, tick, error);
}

static double sound_queued(Speaker *speaker) {
    (void)speaker;
    return (double)rig.queued / SOUND_RATE;
}

static void sound_pause(Speaker *speaker, bool paused) {
    (void)speaker, (void)paused;
}

static void sound_clear(Speaker *speaker) {
    (void)speaker;
    rig.queued = 0;
}

static void sound_play(Speaker *speaker, const int16_t *sound, int pairs) {
    (void)speaker;
    rig.queued += pairs;
    rig.most_queued = max_int(rig.most_queued, rig.queued);
    if (sound && !rig.may_skip_sound)
        assert_int_equal(sound[0], ++rig.last_sound);
}

static Speaker speaker_of_rig = {sound_queued, sound_play, sound_pause, sound_clear};

static bool take(void *context, const GameEvent *event, Error *error) {
    (void)context;
    rig.overtaxed |= event->kind == EVENT_OVERTAXED;
    if (event->kind == EVENT_BEGUN && rig.beginnings++) {
        timeline_destroy(rig.timeline);
        rig.timeline = timeline_create(MOTION_LOOKAHEAD, error);
    }
    return event->kind != EVENT_TICK || timeline_take(rig.timeline, &event->tick, error);
}

static void draw_picture(void) {
    Error error;
    double time = pacer_begin_picture(&rig.pacer, rig.now);
    assert_true(runner_collect(rig.runner, time, &rig.time, take, NULL, &error));
    const Scene *scene = timeline_sample(rig.timeline, rig.time);
    float x = scene ? scene->quads[0].anchor.x : 0;
    if (rig.measuring) {
        rig.least_step = fminf(rig.least_step, x - rig.x);
        rig.most_step = fmaxf(rig.most_step, x - rig.x);
    }
    rig.x = x;
    rig.next_picture = fmax(pacer_wake_time(&rig.pacer), rig.now + rig.drawing_time) +
                       rig.jitter * random_between(&rig.seed, 0, 100) / 100;
}

// Runs the device and the display, which go on whatever the game is doing.
static void pass_time(double until) {
    for (double next; (next = fmin(rig.next_block, rig.next_picture)) <= until;) {
        rig.now = next;
        if (next == rig.next_picture) {
            draw_picture();
            continue;
        }
        rig.gaps += rig.measuring && rig.queued < DEVICE_BLOCK;
        rig.queued = max_int(rig.queued - DEVICE_BLOCK, 0);
        rig.next_block += DEVICE_BLOCK / rig.device_rate;
    }
    rig.now = until;
}

static void spend_step(uint32_t vbl, bool looks_ahead) {
    pass_time(rig.now + rig.step_time + looks_ahead * rig.ahead_time +
              (vbl == rig.stall_vbl) * rig.stall_time);
}

static void run_for(double seconds) {
    for (double end = rig.now + seconds; rig.now < end;) {
        pass_time(clamp(runner_due(rig.runner), rig.now, end));
        if (runner_due(rig.runner) <= rig.now)
            runner_step(rig.runner);
    }
}

// As a state would: it takes two seconds to load, and is of the game's start.
static bool obey(void *context, const GameCommand *command, const Input *held, Error *error) {
    (void)context, (void)command, (void)held, (void)error;
    pass_time(rig.now + 2);
    rig.game.source.close(&rig.game.source);
    fake_game_start(&rig.game, UINT32_MAX);
    rig.game.on_step = spend_step;
    rig.last_sound = 0;
    runner_begin(rig.runner, &speaker_of_rig);
    return true;
}

static void send_now(GameCommand command) {
    runner_send(rig.runner, command);
    runner_step(rig.runner);
}

static void run_one_vbl(void) {
    pass_time(fmax(runner_due(rig.runner), rig.now));
    runner_step(rig.runner);
}

static int stop(void **state) {
    (void)state;
    runner_destroy(rig.runner);
    timeline_destroy(rig.timeline);
    if (rig.runner)
        rig.game.source.close(&rig.game.source);
    rig.runner = NULL;
    rig.timeline = NULL;
    return 0;
}

static void start(int refresh_rate) {
    stop(NULL);
    Error error;
    rig = (__typeof__(rig)){.now = 1000,
                            .next_block = 1000,
                            .next_picture = 1000,
                            .step_time = 0.001,
                            .ahead_time = 0.005,
                            .device_rate = SOUND_RATE,
                            .least_step = INFINITY,
                            .pacer = {.period = 1.0 / refresh_rate}};
    fake_game_start(&rig.game, UINT32_MAX);
    rig.game.on_step = spend_step;
    rig.timeline = timeline_create(MOTION_LOOKAHEAD, &error);
    rig.runner = runner_create(&(RunnerHooks){NULL, read_clock, next, obey}, &error);
    runner_begin(rig.runner, &speaker_of_rig);
    runner_send(rig.runner, (GameCommand){GAME_LOOK_AHEAD, .on = true});
}

static void settle(void) {
    run_for(2);
    rig.measuring = true;
}

static void motion_is_even_though_the_display_thread_wakes_unevenly(void **state) {
    (void)state;
    static const int rates[] = {50, 60, 120, 144, 240};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        start(rates[i]);
        rig.jitter = 0.002;
        settle();
        run_for(20);
        assert_true(rig.least_step > 0 && rig.most_step / rig.least_step < 1.01f);
        assert_int_equal(rig.pacer.skipped, 0);
        assert_int_equal(rig.gaps, 0);
    }
}

static void slow_drawing_skips_pictures_and_keeps_speed_and_sound(void **state) {
    (void)state;
    start(60);
    rig.drawing_time = 0.1;
    settle();
    run_for(58);
    assert_in_range(rig.game.vbl, 2998, 3002);
    assert_int_equal(rig.gaps, 0);
    assert_in_range(rig.pacer.pictures, 595, 602);
    assert_in_range(rig.pacer.skipped, 2970, 3010);
    assert_float_equal(rig.x, rig.game.vbl, 7);
}

static void sound_neither_drifts_nor_breaks_on_a_device_that_is_off_pitch(void **state) {
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        start(144);
        rig.device_rate = SOUND_RATE * (1 + sign * 0.003);
        settle();
        run_for(600);
        assert_int_equal(rig.gaps, 0);
        assert_true(rig.most_queued < (SOUND_RESERVE + 0.05) * SOUND_RATE);
        assert_int_equal(rig.last_sound, rig.game.vbl);
    }
}

static void pictures_keep_moving_through_a_slow_step(void **state) {
    (void)state;
    start(120);
    rig.stall_vbl = 202;
    rig.stall_time = 0.06;
    settle();
    run_for(4);
    assert_int_equal(rig.pacer.skipped, 0);
    assert_true(rig.most_step / rig.least_step < 1.02f);
    assert_in_range(rig.game.vbl, 299, 302);
}

static void a_long_stall_is_not_caught_up(void **state) {
    (void)state;
    start(60);
    rig.stall_vbl = 150;
    rig.stall_time = 5;
    settle();
    run_for(8);
    assert_in_range(rig.game.vbl, 248, 253);
    assert_false(rig.overtaxed);
    // And it is smooth again at once.
    rig.least_step = INFINITY;
    rig.most_step = 0;
    run_for(1);
    assert_true(rig.least_step > 0 && rig.most_step / rig.least_step < 1.02f);
}

static void a_busy_machine_stops_looking_ahead_only_for_a_while(void **state) {
    (void)state;
    start(60);
    rig.step_time = 0.012;
    rig.ahead_time = 0.05;
    run_for(10);
    assert_true(rig.overtaxed);
    uint32_t before = rig.game.vbl;
    run_for(4);
    assert_in_range(rig.game.vbl - before, 195, 205);
    rig.step_time = 0.001;
    rig.ahead_time = 0.005;
    run_for(60);
    assert_int_equal(rig.foresight, FORESIGHT_VBLS);
}

static void pause_freezes_everything_and_resuming_does_not_jump(void **state) {
    (void)state;
    start(60);
    settle();
    send_now((GameCommand){GAME_PAUSE, .on = true});
    run_for(0.02);
    float x = rig.x;
    uint32_t vbl = rig.game.vbl;
    run_for(3);
    assert_true(rig.x == x && rig.game.vbl == vbl);
    send_now((GameCommand){GAME_PAUSE, .on = false});
    run_for(1);
    assert_true(rig.least_step >= 0 && rig.most_step < 50.0f / 60 * 1.01f);
    assert_float_equal(rig.x, x + 50, 2);
}

static void a_pause_goes_on_by_single_frames(void **state) {
    (void)state;
    start(60);
    settle();
    send_now((GameCommand){GAME_PAUSE, .on = true});
    send_now((GameCommand){GAME_NEXT_FRAME});
    run_for(0.5);
    float x = rig.x;
    uint32_t vbl = rig.game.vbl;
    send_now((GameCommand){GAME_NEXT_FRAME});
    send_now((GameCommand){GAME_NEXT_FRAME});
    run_for(1);
    assert_int_equal(rig.game.vbl, vbl + 8);
    assert_float_equal(rig.x, x + 8, 0.01);
}

static void fast_forward_is_four_times_as_fast_and_leaves_no_sound_behind(void **state) {
    (void)state;
    start(60);
    rig.step_time = 0.001;
    settle();
    uint32_t vbl = rig.game.vbl;
    rig.may_skip_sound = true;
    send_now((GameCommand){GAME_FAST_FORWARD, .on = true});
    run_for(2);
    assert_in_range(rig.game.vbl - vbl, 396, 404);
    assert_in_range(rig.queued, 1, SOUND_RATE / 10);
    send_now((GameCommand){GAME_FAST_FORWARD, .on = false});
    vbl = rig.game.vbl;
    run_for(2);
    assert_in_range(rig.game.vbl - vbl, 96, 104);
}

static void the_shortest_tap_reaches_the_game(void **state) {
    (void)state;
    start(60);
    runner_send(rig.runner, (GameCommand){GAME_HOLD, {.buttons = BUTTON_FIRE | BUTTON_UP}});
    runner_send(rig.runner, (GameCommand){GAME_HOLD, {.buttons = BUTTON_UP}});
    run_one_vbl();
    assert_int_equal(rig.game.input.buttons, BUTTON_FIRE | BUTTON_UP);
    runner_send(rig.runner, (GameCommand){GAME_HOLD, {0}});
    run_one_vbl();
    assert_int_equal(rig.game.input.buttons, 0);
}

static void motion_and_a_disk_reach_the_game_once(void **state) {
    (void)state;
    start(60);
    runner_send(rig.runner, (GameCommand){GAME_PRESS, {.mouse_x = 3, .disk = 2}});
    runner_send(rig.runner, (GameCommand){GAME_HOLD, {.buttons = BUTTON_MOUSE_LEFT}});
    runner_send(rig.runner, (GameCommand){GAME_PRESS, {.mouse_x = 4, .mouse_y = -1}});
    run_one_vbl();
    assert_true(input_equal(&rig.game.input,
                            &(Input){BUTTON_MOUSE_LEFT, .mouse_x = 7, .mouse_y = -1, .disk = 2}));
    run_one_vbl();
    assert_true(input_equal(&rig.game.input, &(Input){BUTTON_MOUSE_LEFT}));
}

static void pictures_keep_coming_while_a_state_loads(void **state) {
    (void)state;
    for (int paused = 0; paused < 2; paused++) {
        start(60);
        settle();
        send_now((GameCommand){GAME_PAUSE, .on = paused});
        uint64_t pictures = rig.pacer.pictures;
        send_now((GameCommand){GAME_LOAD_STATE});
        assert_in_range(rig.pacer.pictures - pictures, 119, 122);
        assert_int_equal(rig.pacer.skipped, 0);
        run_for(1);
        // The game's time has gone back with it, and no tick of the old game has come after.
        assert_int_equal(rig.beginnings, 2);
        assert_float_equal(rig.time, paused ? 0.02 : 1.02, 0.03);
        assert_float_equal(rig.x, rig.game.vbl, 4);
    }
}

static void a_synced_display_sets_the_beat(void **state) {
    (void)state;
    Pacer pacer = {.period = 1.0 / 60, .synced = true};
    double time = 0, beat = 1 / 59.94;
    for (int i = 0; i < 10000; i++) {
        assert_true(i == 0 || pacer_wake_time(&pacer) < i * beat);
        time = pacer_begin_picture(&pacer, i * beat);
    }
    assert_int_equal(pacer.skipped, 0);
    assert_float_equal(time, 9999 * beat, 0.002);
}

static void the_beat_is_that_of_the_swaps_whatever_is_reported(void **state) {
    (void)state;
    static const int reported[] = {144, 60, 75, 60}, real[] = {60, 144, 60, 50};
    uint64_t seed = 4;
    for (int i = 0; i < COUNT_OF(real); i++) {
        Pacer pacer = {.period = 1.0 / reported[i], .synced = true};
        double now = 1, last = 0, least = INFINITY, most = 0;
        for (int picture = 0; picture < 600; picture++) {
            double time = pacer_begin_picture(&pacer, now + random_between(&seed, 0, 500) * 1e-6);
            least = picture > 300 ? fmin(least, time - last) : least;
            most = picture > 300 ? fmax(most, time - last) : most;
            last = time;
            now = (floor(fmax(now, pacer_wake_time(&pacer)) * real[i] + 1e-6) + 1) / real[i];
        }
        assert_true(most / least < 1.02);
    }
}

#define TEST(name) cmocka_unit_test_teardown(name, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(motion_is_even_though_the_display_thread_wakes_unevenly),
        TEST(slow_drawing_skips_pictures_and_keeps_speed_and_sound),
        TEST(sound_neither_drifts_nor_breaks_on_a_device_that_is_off_pitch),
        TEST(pictures_keep_moving_through_a_slow_step),
        TEST(a_long_stall_is_not_caught_up),
        TEST(a_busy_machine_stops_looking_ahead_only_for_a_while),
        TEST(pause_freezes_everything_and_resuming_does_not_jump),
        TEST(a_pause_goes_on_by_single_frames),
        TEST(fast_forward_is_four_times_as_fast_and_leaves_no_sound_behind),
        TEST(the_shortest_tap_reaches_the_game),
        TEST(motion_and_a_disk_reach_the_game_once),
        TEST(pictures_keep_coming_while_a_state_loads),
        TEST(a_synced_display_sets_the_beat),
        TEST(the_beat_is_that_of_the_swaps_whatever_is_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
