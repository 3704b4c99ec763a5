// From a stage's recording to its repainted art, as the author of a port would go.
#include "record/replay.h"
#include "support/paint.h"
#include "support/quiet.h"
#include "support/scratch.h"
#include "tools/packtool/packtool.h"

// After those, which have another use for the name `stage`.
#include "api/small_stage.h"

#include <burnish/packs.h>
#include <glob.h>
#include <jansson.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static void show_square(double time) {
    burnish_quad quad = square(0, 0);
    quad.name = "../Hero: idle";
    draw(quad);
    assert_ok(burnish_end_frame(stage, time));
}

// Dumps the stage into a folder, and paints its one sprite green.
static void make_pack(const char *name, int side) {
    assert_ok(burnish_start_recording(stage, scratch_path("pack.rec")));
    show_square(0);
    assert_ok(burnish_stop_recording(stage));
    Error error;
    Source *source = replay_open(scratch_path("pack.rec"), &error);
    assert_non_null(source);
    assert_true(pack_dump(scratch_path(name), source, replay_about(source), (DumpOptions){0},
                          &(Listener){go_on, listener_ignore_note}, &(Tally){0}, &error));
    source_close(source);
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/sprites/*.png", scratch_path(name));
    glob_t sprites;
    assert_int_equal(glob(pattern, 0, NULL, &sprites), 0);
    assert_contains(sprites.gl_pathv[0], "/sprites/___Hero__idle-");
    for (int i = 0; i < side * side; i++)
        pixels[i] = 0xff00ff00;
    assert_true(paint_over(&(Bitmap){pixels, side, side, side}, sprites.gl_pathv[0], &error));
    globfree(&sprites);
}

static void count_complaint(void *count, const char *message) {
    assert_contains(message, "sprites/");
    ++*(int *)count;
}

static burnish_result set_pack(burnish_stage *on, const char *name, int *complaints) {
    burnish_pack_options options = burnish_default_pack_options();
    options.paths = (const char *[]){scratch_path(name)};
    options.count = 1;
    options.live = 0;
    options.complain = complaints ? count_complaint : NULL;
    options.context = complaints;
    return burnish_set_packs(on, &options);
}

static void repainted_art_comes_and_goes_with_its_pack(void **state) {
    (void)state;
    make_pack("green", 4);
    assert_ok(set_pack(stage, "green", NULL));
    assert_int_equal(pixel_at(0, 1), 0x00ff00);
    assert_fails(set_pack(stage, "absent", NULL), BURNISH_ERROR_FILE, "absent");
    show_square(1);
    assert_int_equal(pixel_at(1, 1), 0x00ff00);
    assert_ok(burnish_set_art(stage, BURNISH_ART_ORIGINAL));
    assert_int_equal(pixel_at(1, 1), 0xffffff);
    assert_ok(burnish_set_art(stage, BURNISH_ART_HD));

    burnish_pack_options options = burnish_default_pack_options();
    assert_ok(burnish_set_packs(stage, &options));
    assert_int_equal(pixel_at(1, 1), 0xffffff);
    options.paths = (const char *[9]){scratch_path("green")};
    options.count = 9;
    assert_fails(burnish_set_packs(stage, &options), BURNISH_ERROR_LIMIT, "at most 8");
    options.count = 1;
    assert_ok(burnish_set_packs(stage, &options));
    for (int tries = 0; tries < 6000 && pixel_at(1, 1) != 0x00ff00; tries++)
        usleep(10000);
    assert_int_equal(pixel_at(1, 1), 0x00ff00);
}

static void art_follows_the_programs_conditions(void **state) {
    (void)state;
    make_pack("late", 4);
    json_t *manifest = json_load_file(scratch_path("late/pack.json"), 0, NULL);
    json_object_set_new(json_array_get(json_object_get(manifest, "images"), 0), "when",
                        json_pack("{si}", "level", 2));
    assert_int_equal(json_dump_file(manifest, scratch_path("late/pack.json"), 0), 0);
    json_decref(manifest);
    assert_ok(set_pack(stage, "late", NULL));
    const char *levels[] = {"1", "2", NULL, "2"};
    for (int i = 0; i < 4; i++) {
        assert_ok(burnish_set_condition(stage, "level", levels[i]));
        assert_fails(burnish_set_condition(stage, "level", "2 3"), BURNISH_ERROR_ARGUMENT,
                     "letters");
        assert_fails(burnish_set_condition(stage, NULL, "2"), BURNISH_ERROR_ARGUMENT, "name");
        show_square(1 + i);
        assert_int_equal(pixel_at(1 + i, 1), i % 2 ? 0x00ff00 : 0xffffff);
    }
}

static void bad_art_is_skipped_and_another_games_pack_refused(void **state) {
    (void)state;
    make_pack("odd", 5);
    int complaints = 0;
    assert_ok(set_pack(stage, "odd", NULL));
    assert_ok(set_pack(stage, "odd", &complaints));
    assert_int_equal(complaints, 1);
    assert_int_equal(pixel_at(0, 1), 0xffffff);

    burnish_stage_options options = burnish_default_stage_options();
    options.game = "Circles \xff";
    burnish_stage *other;
    assert_ok(burnish_stage_create(&options, &other));
    assert_int_equal(set_pack(other, "odd", NULL), BURNISH_ERROR_FILE);
    assert_contains(burnish_last_error(other), "another game: Squares");
    assert_int_equal(burnish_start_recording(other, scratch_path("x.rec")), BURNISH_ERROR_ARGUMENT);
    burnish_stage_destroy(other);
}

static void a_recording_opens_whatever_the_clock_was(void **state) {
    const double given[] = {-5, -4.92, -4.92 + 1e-12, 1e9}, gaps[] = {0.02, 0.08, 0, 0.5};
    show_square(-6);
    assert_ok(burnish_start_recording(stage, scratch_path("clock.rec")));
    assert_fails(burnish_start_recording(stage, scratch_path("x.rec")), BURNISH_ERROR_ARGUMENT,
                 "already");
    for (int i = 0; i < 4; i++)
        show_square(given[i]);
    stop_stage(state);
    assert_int_equal(start_stage(state), 0);

    Error error;
    Source *source = replay_open(scratch_path("clock.rec"), &error);
    assert_non_null(source);
    Tick tick = {0};
    for (int i = 0; i < 4; i++) {
        double before = tick.time;
        assert_int_equal(source->next(source, NULL, 0, &tick, &error), SOURCE_TICK);
        assert_float_equal(tick.time - before, gaps[i], 1e-4);
        assert_float_equal((double)tick.sound_pairs / SOUND_RATE, gaps[i], 1e-4);
        assert_int_equal(tick.frame->step, i + 1);
    }
    assert_int_equal(source->next(source, NULL, 0, &tick, &error), SOURCE_ENDED);
    assert_false(replay_was_cut_short(source));
    source_close(source);
}

static void a_recording_that_fails_harms_no_file_and_no_frame(void **state) {
    (void)state;
    assert_fails(burnish_start_recording(stage, scratch_text("notes.txt", "Level 2 needs a boss")),
                 BURNISH_ERROR_FILE, "notes.txt");
    assert_ok(burnish_start_recording(stage, scratch_path("full.rec")));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, usual.rlim_max});
    burnish_result result = BURNISH_OK;
    int time = 0;
    while (result == BURNISH_OK && ++time < 20) {
        burnish_quad quad = square(time, 0);
        burnish_draw(stage, &quad);
        result = burnish_end_frame(stage, time);
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_fails(result, BURNISH_ERROR_FILE, "full.rec");
    assert_int_equal(pixel_at(time, time * SCALE + 2), 0xffffff);
    show_square(time + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(repainted_art_comes_and_goes_with_its_pack),
                                       TEST(art_follows_the_programs_conditions),
                                       TEST(bad_art_is_skipped_and_another_games_pack_refused),
                                       TEST(a_recording_opens_whatever_the_clock_was),
                                       TEST(a_recording_that_fails_harms_no_file_and_no_frame)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
