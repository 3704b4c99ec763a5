// Gatecrash's pictures, through the two calls alone, beside Burnish's own way with no profile.
#include "api/stage.h"
#include "base/numbers.h"
#include "game/game.h"
#include "support/quiet.h"
#include "support/scratch.h"
#include "support/test.h"

enum { WIDTH = 320, HEIGHT = 200, SCALE = 2, PADDING = 3, FIRST = 400 };

static Error error;
static int vbls = 700;

typedef struct {
    Tick truth, found; // with the profile, and without
    const Image *picture;
} Moment;

static Moment *moments;

typedef uint32_t Canvas[HEIGHT * SCALE][WIDTH * SCALE];

static void keep_run(const char *profile, bool is_truth) {
    Game game;
    assert_true(game_open(&game,
                          &(GameConfig){.profile = profile,
                                        .inputs = PROJECT "/games/gatecrash/demo.inputs",
                                        .listener = &(Listener){go_on, listener_ignore_note}},
                          &error));
    for (int i = 0; i < vbls + FORESIGHT_VBLS; i++) {
        Tick *tick = is_truth ? &moments[i].truth : &moments[i].found;
        assert_int_equal(game_next(&game, &(Input){0}, FORESIGHT_VBLS, tick, &error), SOURCE_TICK);
        frame_retain(tick->frame);
        outlook_retain(&tick->outlook);
        moments[i].picture = tick->frame ? tick->frame->picture : moments[i - 1].picture;
    }
    game_close(&game);
}

static int run_the_game(void **state) {
    (void)state;
    moments = calloc(vbls + FORESIGHT_VBLS, sizeof *moments);
    keep_run(NULL, true);
    keep_run("none", false);
    return 0;
}

static int forget_the_game(void **state) {
    (void)state;
    for (int i = 0; i < 2 * (vbls + FORESIGHT_VBLS); i++) {
        const Tick *tick = i % 2 ? &moments[i / 2].truth : &moments[i / 2].found;
        frame_release(tick->frame);
        outlook_release(&tick->outlook);
    }
    free(moments);
    return 0;
}

static burnish_stage *open_stage(burnish_motion motion) {
    burnish_stage *stage;
    burnish_stage_options options = burnish_default_stage_options();
    options.scale = SCALE;
    assert_int_equal(burnish_stage_create(&options, &stage), BURNISH_OK);
    burnish_set_art(stage, BURNISH_ART_ORIGINAL);
    burnish_set_motion(stage, motion);
    return stage;
}

// With rubbish in the top byte and between the rows.
static void give(burnish_stage *stage, int vbl, bool is_foreseen) {
    static uint32_t padded[HEIGHT][WIDTH + PADDING];
    memset(padded, vbl, sizeof padded);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        padded[i / WIDTH][i % WIDTH] = image_colours(moments[vbl].picture)[i] ^ (uint32_t)vbl << 24;
    assert_int_equal((is_foreseen ? burnish_foresee_picture : burnish_show_picture)(
                         stage, *padded, sizeof *padded, moments[vbl].truth.time),
                     BURNISH_OK);
}

static int count_wrong(burnish_stage *stage, double time, Canvas right) {
    static Canvas drawn;
    int wrong = 0;
    assert_int_equal(burnish_render(stage, time, *drawn, sizeof *drawn), BURNISH_OK);
    for (int y = 0; y < HEIGHT * SCALE; y++)
        for (int x = 0; x < WIDTH * SCALE; x++)
            wrong += drawn[y][x] != right[y][x];
    return wrong;
}

// The first three are given ticks. The rest are given pictures, and differ in what they foresee.
enum { TRUTH, HELD, OWN_WAY, ALL_ANEW, ONE_MORE, NEXT_ONLY, UNFORESEEN, STAGES };

static void feed(burnish_stage *stages[STAGES], int vbl) {
    for (int i = 0; i <= OWN_WAY; i++)
        assert_true(presenter_take(&stages[i]->presenter,
                                   i == OWN_WAY ? &moments[vbl].found : &moments[vbl].truth,
                                   &error));
    for (int i = ALL_ANEW; i < STAGES && vbl >= FIRST - 40; i++) {
        give(stages[i], vbl, false);
        int last = i == UNFORESEEN ? 0 : i == NEXT_ONLY ? 1 : FORESIGHT_VBLS;
        for (int ahead = i == ONE_MORE && vbl > FIRST - 40 ? last : 1; ahead <= last; ahead++)
            give(stages[i], vbl + ahead, true);
    }
}

// As `burnish check` has it: the share of the pixels that holding gets wrong, halfway between two
// game frames, which are right.
static void pictures_lose_as_much_stepping_as_with_no_profile(void **state) {
    (void)state;
    static Canvas right;
    burnish_stage *stages[STAGES];
    double wrong[STAGES] = {0}, middle = 0, removed[STAGES];
    for (int i = 0; i < STAGES; i++)
        stages[i] = open_stage(i == HELD ? BURNISH_MOTION_HOLD : BURNISH_MOTION_LOOKAHEAD);
    for (int vbl = 0; vbl < vbls; vbl++) {
        const Tick *truth = &moments[vbl].truth;
        feed(stages, vbl);
        if (truth->frame && truth->foresees && truth->outlook.count)
            middle = (truth->time + truth->outlook.frames[0]->time) / 2;
        if (vbl < FIRST || middle < truth->time - TICK_SAME_TIME ||
            middle >= moments[vbl + 1].truth.time - TICK_SAME_TIME)
            continue;
        burnish_render(stages[TRUTH], middle, *right, sizeof *right);
        for (int i = HELD; i < STAGES; i++)
            wrong[i] += count_wrong(stages[i], middle, right);
    }
    for (int i = 0; i < STAGES; i++) {
        removed[i] = 1 - wrong[i] / wrong[HELD];
        burnish_stage_destroy(stages[i]);
    }
    print_message("removed: %.3f with no profile; by the calls %.3f, %.3f with one more each time, "
                  "%.3f with only the next, "
                  "%.3f with none\n",
                  removed[OWN_WAY], removed[ALL_ANEW], removed[ONE_MORE], removed[NEXT_ONLY],
                  removed[UNFORESEEN]);
    assert_true(removed[OWN_WAY] > 0.8);
    assert_true(fmin(removed[ALL_ANEW], removed[ONE_MORE]) > removed[OWN_WAY] - 0.005);
    assert_true(fmin(removed[NEXT_ONLY], removed[UNFORESEEN]) > 0.6);
}

static void assert_shows(burnish_stage *stage, int vbl) {
    static Canvas right;
    for (int y = 0; y < HEIGHT * SCALE; y++)
        for (int x = 0; x < WIDTH * SCALE; x++)
            right[y][x] = image_colours(moments[vbl].picture)[y / SCALE * WIDTH + x / SCALE];
    assert_int_equal(count_wrong(stage, moments[vbl].truth.time, right), 0);
}

static void nothing_is_lost_whatever_was_foreseen(void **state) {
    (void)state;
    burnish_stage *stage = open_stage(BURNISH_MOTION_HOLD);
    uint64_t seed = 1;
    for (int vbl = FIRST; vbl < FIRST + 120; vbl++) {
        int chance = random_between(&seed, 0, 19);
        if (chance == 0)
            burnish_cut(stage);
        if (chance == 1)
            assert_int_equal(burnish_end_frame(stage, moments[vbl].truth.time - 0.001), BURNISH_OK);
        give(stage, vbl, false);
        for (int ahead = random_between(&seed, 1, 9); ahead < 9;
             ahead += random_between(&seed, 1, 3)) {
            const Image *any = moments[random_between(&seed, vbl, vbl + 12)].picture;
            assert_int_equal(burnish_foresee_picture(stage, image_colours(any),
                                                     sizeof(Colour[WIDTH]),
                                                     moments[vbl + ahead].truth.time),
                             BURNISH_OK);
            if (chance % 4 == 2)
                assert_shows(stage, vbl);
        }
        if (chance % 2)
            assert_shows(stage, vbl);
    }
    burnish_stage_destroy(stage);
}

static void assert_refused(const burnish_stage *stage, burnish_result result, const char *words) {
    assert_int_equal(result, BURNISH_ERROR_ARGUMENT);
    assert_contains(burnish_last_error(stage), words);
}

static void bad_pictures_are_refused_and_the_stage_goes_on(void **state) {
    (void)state;
    burnish_stage *stage = open_stage(BURNISH_MOTION_HOLD);
    const uint32_t *pixels = image_colours(moments[0].picture);
    const size_t pitch = sizeof(Colour[WIDTH]);
    assert_refused(stage, burnish_foresee_picture(stage, pixels, pitch, 1), "follow a shown one");
    give(stage, FIRST, false);
    double now = moments[FIRST].truth.time;
    for (int i = 0; i < 2; i++) {
        typeof(burnish_show_picture) *call = i ? burnish_foresee_picture : burnish_show_picture;
        assert_refused(stage, call(stage, NULL, pitch, 99), "pixels");
        assert_refused(stage, call(stage, pixels, WIDTH, 99), "pitch in bytes");
        assert_refused(stage, call(stage, pixels, pitch + 1, 99), "multiple of 4");
        assert_refused(stage, call(stage, pixels, SIZE_MAX - 3, 99), "pitch");
        assert_refused(stage, call(stage, pixels, pitch, now), "time");
        assert_refused(stage, call(stage, pixels, pitch, INFINITY), "finite");
    }
    for (int i = 1; i <= 32; i++)
        give(stage, FIRST + i, true);
    assert_refused(stage, burnish_foresee_picture(stage, pixels, pitch, 99), "at most 32");
    assert_shows(stage, FIRST);
    give(stage, FIRST + 4, false);
    assert_shows(stage, FIRST + 4);
    burnish_stage_destroy(stage);
}

// It takes the number of VBLs to measure over, if that is to be more.
int main(int count, char **words) {
    vbls = count > 1 ? (int)strtol(words[1], NULL, 10) : vbls;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_lose_as_much_stepping_as_with_no_profile),
        cmocka_unit_test(nothing_is_lost_whatever_was_foreseen),
        cmocka_unit_test(bad_pictures_are_refused_and_the_stage_goes_on)};
    return cmocka_run_group_tests(tests, run_the_game, forget_the_game);
}
