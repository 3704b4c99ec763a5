// Rewinding on each kind of machine, by the ticks that play would give it.
#include "base/numbers.h"

#include "game/rewinder.h"
#include "support/quiet.h"
#include "support/scratch.h"
#include "support/test.h"
#include "tools/record/record.h"

#include <stdlib.h>
#include <unistd.h>

enum { LENGTH = 420 };

typedef struct {
    Game game;
    Rewinder rewinder;
    uint32_t vbl;
    bool needs_frame;
    uint64_t ram[LENGTH + 1];
    Vec2 places[LENGTH + 1]; // the sum of all that is on show
} Run;

static const Listener listener = {go_on, listener_ignore_note};
static Error error;

static Input input_at(uint32_t vbl, uint32_t seed) {
    static const uint32_t buttons[] = {BUTTON_FIRE, BUTTON_RIGHT, BUTTON_LEFT | BUTTON_FIRE, 0,
                                       BUTTON_UP};
    return (Input){buttons[((vbl / 13 + seed) * 2654435761u >> 16) % COUNT_OF(buttons)]};
}

static Vec2 sum_of_places(const Frame *frame) {
    Vec2 sum = {0};
    for (int i = 0; i < frame->scene.quad_count; i++)
        sum =
            (Vec2){sum.x + frame->scene.quads[i].anchor.x, sum.y + frame->scene.quads[i].anchor.y};
    return sum;
}

static void play_to(Run *run, uint32_t end, uint32_t seed) {
    for (Tick tick; run->vbl < end; run->vbl++) {
        Input input = input_at(run->vbl, seed);
        MUST(game_next(&run->game, &input, FORESIGHT_VBLS, &tick, &error) == SOURCE_TICK &&
             rewinder_follow(&run->rewinder, &run->game, &tick, &error));
        assert_int_equal(tick.vbl, run->vbl + 1);
        assert_true(tick.frame || !run->needs_frame);
        run->needs_frame = false;
        run->ram[tick.vbl] = tick.ram_hash;
        run->places[tick.vbl] = tick.frame ? sum_of_places(tick.frame) : run->places[run->vbl];
    }
}

// Each frame is what was on show then, and time and steps run on as a timeline needs them.
static void go_back_to(Run *run, uint32_t vbl) {
    assert_true(rewinder_begin(&run->rewinder, &run->game));
    Frame last = {0};
    int frames = 0;
    for (int left = (int)(run->vbl - vbl); left >= 0; left--) {
        Tick tick;
        MUST(rewinder_next(&run->rewinder, &tick, &error));
        if (!tick.frame)
            continue;
        Vec2 places = sum_of_places(tick.frame);
        assert_memory_equal(&places, &run->places[run->rewinder.vbl], sizeof places);
        assert_true(tick.frame->time > last.time && tick.frame->step >= last.step);
        assert_true(!tick.outlook.count || tick.outlook.frames[0]->time > tick.time);
        last = *tick.frame;
        frames++;
    }
    assert_true(frames > (int)(run->vbl - vbl) / 10);
    MUST(rewinder_end(&run->rewinder, &run->game, &error));
    run->vbl = vbl ? vbl : 2;
    run->needs_frame = true;
    assert_int_equal(session_counts(run->game.session).ram_hash, run->ram[run->vbl]);
}

static uint64_t finish(Run *run) {
    MUST(game_finish(&run->game, &error));
    uint64_t hash = run->game.state_hash;
    rewinder_free(&run->rewinder);
    game_close(&run->game);
    return hash;
}

static void goes_back_without_a_trace(GameConfig config) {
    static Run straight, winding;
    config.listener = &listener;
    straight = (Run){0};
    MUST(game_open(&straight.game, &config, &error));
    play_to(&straight, LENGTH, 0);
    uint64_t hash = finish(&straight);
    for (int is_recorded = 0; is_recorded < 2; is_recorded++) {
        winding = (Run){0};
        MUST(game_open(&winding.game, &config, &error) &&
             (!is_recorded || game_record(&winding.game, "run.rec", &error)));
        play_to(&winding, 2, 0);
        play_to(&winding, 9, 7);
        go_back_to(&winding, 0);
        play_to(&winding, 230, 0);
        play_to(&winding, 400, 1);
        assert_int_not_equal(winding.ram[400], straight.ram[400]);
        go_back_to(&winding, 300);
        go_back_to(&winding, 170);
        play_to(&winding, LENGTH, 0);
        assert_memory_equal(winding.ram + 3, straight.ram + 3, sizeof(uint64_t[LENGTH - 2]));
        assert_int_equal(finish(&winding), hash);
    }
    Report report = {stdout, .listener = &listener};
    config.game = config.subject;
    config.subject = "run.rec";
    MUST(verify_recording(&config, &report, &error));
    assert_int_equal(json_integer_value(json_object_get(report.json, "vbls")), LENGTH);
    json_decref(report.json);
}

static void an_st_goes_back(void **state) {
    (void)state;
    goes_back_without_a_trace((GameConfig){0});
}

static void a_game_boy_goes_back(void **state) {
    (void)state;
    goes_back_without_a_trace((GameConfig){ROMS "/split.gb"});
}

static void a_core_goes_back(void **state) {
    (void)state;
    goes_back_without_a_trace((GameConfig){ROMS "/split.gb", .cores.named = TOY});
}

static void a_core_with_threads_cannot(void **state) {
    (void)state;
    static Run run;
    GameConfig config = {ROMS "/split.gb", .cores = {TOY, .options = {{"toy_fault=thread"}, 1}},
                         .listener = &listener};
    MUST(game_open(&run.game, &config, &error));
    play_to(&run, 20, 0);
    assert_false(rewinder_begin(&run.rewinder, &run.game));
    play_to(&run, 30, 0);
    finish(&run);
}

// The toy notes each button in its battery.
static void a_save_stays_until_the_game_writes_and_is_then_kept(void **state) {
    (void)state;
    static Run run;
    GameConfig config = {ROMS "/split.gb", .saves = "saves", .cores.named = TOY,
                         .listener = &listener};
    MUST(game_open(&run.game, &config, &error));
    const char *path = run.game.keeper.path;
    Tick tick;
    play_to(&run, 300, 0);
    MUST(game_next(&run.game, &(Input){BUTTON_START}, 0, &tick, &error) == SOURCE_TICK &&
         rewinder_follow(&run.rewinder, &run.game, &tick, &error));
    run.places[++run.vbl] = sum_of_places(tick.frame);
    go_back_to(&run, 290);
    json_t *newest = saves_read(path, &error),
           *rolled_back = run.game.machine->saves(run.game.machine, &error);
    assert_false(json_equal(newest, rolled_back));
    play_to(&run, 400, 0);
    json_t *kept = saves_read(path, &error);
    assert_true(json_equal(newest, kept));
    for (int i = 0; i < 30; i++)
        MUST(game_next(&run.game, &(Input){BUTTON_SELECT}, 0, &tick, &error) == SOURCE_TICK);
    Buffer versions = {0};
    char earlier[PATH_MAX];
    MUST(versions_list(path, &versions, &error) && versions.size &&
         version_path(earlier, path,
                      BUFFER_ITEMS(versions, Version)[BUFFER_COUNT(versions, Version) - 1],
                      &error));
    json_t *version = saves_read(earlier, &error);
    assert_true(json_equal(newest, version));
    json_t *all[] = {newest, rolled_back, kept, version};
    for (int i = 0; i < COUNT_OF(all); i++)
        json_decref(all[i]);
    buffer_free(&versions);
    finish(&run);
}

static int set_up(void **state) {
    return scratch_create(state) || setenv("XDG_DATA_HOME", scratch_path("data"), true) ||
           chdir(scratch_path("."));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_st_goes_back), cmocka_unit_test(a_game_boy_goes_back),
        cmocka_unit_test(a_core_goes_back), cmocka_unit_test(a_core_with_threads_cannot),
        cmocka_unit_test(a_save_stays_until_the_game_writes_and_is_then_kept)};
    return cmocka_run_group_tests(tests, set_up, scratch_remove);
}
