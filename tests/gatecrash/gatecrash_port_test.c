// The port by itself. port.sh holds it against the 68000.
#include "support/test.h"

#include "api/stage.h"
#include "gatecrash/frame_match.h"
#include "port/port.h"

#include <string.h>

enum { BLANKS_PER_STEP = 4, ALL_BUTTONS = 2 * GATECRASH_FIRE - 1, FLYING_IN_STEPS = 24 };

typedef struct {
    burnish_stage *stage;
    GatecrashPort *port;
    int blanks;
} Rig;

static double time_of(const Rig *rig) {
    return (double)rig->blanks / GATECRASH_BLANK_RATE;
}

static const Frame *frame_of(const Rig *rig) {
    return timeline_frame(rig->stage->presenter.timeline);
}

static void hold(Rig *rig, unsigned buttons, int blanks) {
    for (; blanks > 0; blanks--, rig->blanks++)
        assert_int_equal(gatecrash_port_blank(rig->port, buttons, time_of(rig), NULL), BURNISH_OK);
}

// Returns just after a step, with the ship under control. A tap between two steps starts the game.
static Rig start_playing(void) {
    Rig rig = {0};
    burnish_stage_options options = burnish_default_stage_options();
    options.scale = 1;
    assert_int_equal(burnish_stage_create(&options, &rig.stage), BURNISH_OK);
    rig.port = gatecrash_port_create(rig.stage, 3);
    hold(&rig, 0, 2);
    hold(&rig, GATECRASH_FIRE, 1);
    hold(&rig, 0, 2);
    assert_false(gatecrash_port_status(rig.port).playing);
    for (int step = 0; step < 100 && !gatecrash_port_status(rig.port).playing; step++)
        hold(&rig, 0, BLANKS_PER_STEP);
    GatecrashStatus status = gatecrash_port_status(rig.port);
    assert_true(status.playing && status.level == 1 && status.lives == 3 && status.score == 0);
    hold(&rig, 0, FLYING_IN_STEPS * BLANKS_PER_STEP);
    return rig;
}

static void stop(Rig *rig) {
    gatecrash_port_destroy(rig->port);
    burnish_stage_destroy(rig->stage);
}

static void assert_same(FrameMatch *match, const Rig *a, const Rig *b) {
    const char *field = frame_difference(match, frame_of(a), frame_of(b));
    if (field)
        fail_msg("blank %d, quad %d: %s differs", a->blanks, match->quad, field);
}

static void foreseeing_changes_no_real_frame(void **state) {
    (void)state;
    Rig steady = start_playing(), restless = start_playing();
    FrameMatch match = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 250; step++) {
        unsigned buttons = (random_next(&seed) & ALL_BUTTONS) | GATECRASH_FIRE;
        hold(&steady, buttons, BLANKS_PER_STEP);
        for (int blank = 1; blank < BLANKS_PER_STEP; blank++)
            hold(&restless, buttons & random_next(&seed), 1);
        hold(&restless, buttons, 1);
        assert_same(&match, &steady, &restless);
    }
    assert_true(match.starts.forward.count > 0); // something glowed
    frame_match_free(&match);
    stop(&steady);
    stop(&restless);
}

// Returns how many objects of this frame have come to it from elsewhere.
static int count_arrivals(const Scene *before, const Quad *headed, const Scene *after) {
    int arrivals = 0;
    for (const Quad *quad = after->quads; quad < after->quads + after->quad_count; quad++) {
        for (int old = 0; old < before->quad_count && quad->motion == CLASS_OBJECT; old++) {
            if (headed[old].id != quad->id)
                continue;
            // A speed that the game rounds is made steady.
            assert_float_equal(headed[old].anchor.x, quad->anchor.x, 0.5);
            assert_float_equal(headed[old].anchor.y, quad->anchor.y, 0.5);
            arrivals += before->quads[old].anchor.x != quad->anchor.x;
        }
    }
    return arrivals;
}

static void objects_head_for_the_next_frame_though_the_buttons_change(void **state) {
    (void)state;
    Rig rig = start_playing();
    uint64_t seed = 2;
    int arrivals = 0;
    for (int step = 0; step < 100; step++) {
        unsigned buttons = 0;
        for (int blank = 1; blank < BLANKS_PER_STEP; blank++)
            hold(&rig, buttons = random_next(&seed) & ALL_BUTTONS, 1);
        const Frame *before = frame_retain(frame_of(&rig));
        Quad *headed = test_malloc(sizeof *headed * before->scene.quad_count);
        memcpy(headed, timeline_sample_motion(rig.stage->presenter.timeline, time_of(&rig))->quads,
               sizeof *headed * before->scene.quad_count);
        hold(&rig, buttons, 1);
        arrivals += count_arrivals(&before->scene, headed, &frame_of(&rig)->scene);
        test_free(headed);
        frame_release(before);
    }
    assert_true(arrivals > 100);
    stop(&rig);
}

static void a_tap_lasts_one_step_and_a_release_none(void **state) {
    (void)state;
    static const struct {
        unsigned blanks[BLANKS_PER_STEP], step;
    } steps[] = {
        {{0, GATECRASH_LEFT, 0, 0}, GATECRASH_LEFT},
        {{0, 0, 0, 0}, 0},
        {{GATECRASH_LEFT, 0, GATECRASH_RIGHT, GATECRASH_RIGHT}, GATECRASH_RIGHT},
        {{GATECRASH_RIGHT, GATECRASH_RIGHT, GATECRASH_RIGHT, 0}, 0},
        {{GATECRASH_UP, GATECRASH_FIRE, 0, 0}, GATECRASH_UP | GATECRASH_FIRE},
    };
    Rig tapped = start_playing(), held = start_playing();
    FrameMatch match = {0};
    for (size_t step = 0; step < sizeof steps / sizeof steps[0]; step++) {
        for (int blank = 0; blank < BLANKS_PER_STEP; blank++)
            hold(&tapped, steps[step].blanks[blank], 1);
        hold(&held, steps[step].step, BLANKS_PER_STEP);
        assert_same(&match, &tapped, &held);
    }
    hold(&tapped, GATECRASH_LEFT, BLANKS_PER_STEP);
    hold(&held, 0, BLANKS_PER_STEP);
    assert_non_null(frame_difference(&match, frame_of(&tapped), frame_of(&held)));
    frame_match_free(&match);
    stop(&tapped);
    stop(&held);
}

static void a_time_out_of_order_is_refused_and_play_goes_on(void **state) {
    (void)state;
    Rig rig = start_playing();
    hold(&rig, 0, BLANKS_PER_STEP - 1);
    assert_int_equal(gatecrash_port_blank(rig.port, 0, 0, NULL), BURNISH_ERROR_ARGUMENT);
    int quads = frame_of(&rig)->scene.quad_count;
    hold(&rig, 0, BLANKS_PER_STEP);
    assert_in_range(frame_of(&rig)->scene.quad_count, quads - 20, quads + 20);
    stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(foreseeing_changes_no_real_frame),
        cmocka_unit_test(objects_head_for_the_next_frame_though_the_buttons_change),
        cmocka_unit_test(a_tap_lasts_one_step_and_a_release_none),
        cmocka_unit_test(a_time_out_of_order_is_refused_and_play_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
