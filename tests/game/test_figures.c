// The figures of `check` must fall when Gatecrash's stream is spoilt on its way.
#include "base/numbers.h"
#include "support/quiet.h"
#include "support/test.h"
#include "tools/check/check.h"

#include <stdlib.h>
#include <string.h>

typedef void Spoiler(Frame *frame, Quad *quads);

typedef struct {
    Source source, *game;
    Spoiler *spoil;
    Tick tick;
} Spoilt;

static const Frame *spoil(const Spoilt *spoilt, const Frame *frame) {
    static Quad quads[SCENE_CAPACITY];
    if (!frame)
        return NULL;
    Frame draft = *frame;
    draft.scene.quads = memcpy(quads, frame->scene.quads, sizeof(Quad) * frame->scene.quad_count);
    spoilt->spoil(&draft, quads);
    return frame_create(&draft);
}

static void release(const Tick *tick) {
    frame_release(tick->frame);
    outlook_release(&tick->outlook);
}

static SourceResult next(Source *source, const Input *input, int foresight, Tick *tick,
                         Error *error) {
    Spoilt *spoilt = (Spoilt *)source;
    SourceResult result = spoilt->game->next(spoilt->game, input, foresight, tick, error);
    if (result != SOURCE_TICK)
        return result;
    release(&spoilt->tick);
    tick->frame = spoil(spoilt, tick->frame);
    for (int i = 0; i < tick->outlook.count; i++)
        tick->outlook.frames[i] = spoil(spoilt, tick->outlook.frames[i]);
    spoilt->tick = *tick;
    return result;
}

static void close_spoilt(Source *source) {
    release(&((Spoilt *)source)->tick);
    free(source);
}

static Source *open_spoilt(const Game *game, const void *config, Error *error) {
    Spoilt *spoilt = allocate(sizeof *spoilt, error);
    if (spoilt)
        *spoilt = (Spoilt){{next, close_spoilt}, game->session, *(Spoiler *const *)config};
    return spoilt ? &spoilt->source : NULL;
}

typedef struct {
    double arrived, harm;
    ErrorCode failure;
} Figures;

static void ignore(void *context, const char *message) {
    (void)context, (void)message;
}

static Figures check(MotionMode mode, Spoiler *spoiler) {
    Listener listener = {go_on, ignore};
    CheckConfig config = {{.inputs = PROJECT "/games/gatecrash/demo.inputs",
                           .vbls = 800,
                           .autoplayer = {spoiler ? open_spoilt : NULL, .config = &spoiler},
                           .listener = &listener},
                          mode};
    Report report = {tmpfile(), .listener = &listener};
    Error error = {0};
    bool passes = check_game(&config, &report, &error);
    Figures figures = {json_number_value(json_object_get(report.json, "arrived")),
                       json_number_value(json_object_get(report.json, "harm")),
                       passes ? 0 : error.code};
    print_message("arrived %.3f, harm %.4f\n", figures.arrived, figures.harm);
    assert_non_null(report.json);
    json_decref(report.json);
    fclose(report.text);
    return figures;
}

// Each object and star takes on the identity of another in every frame.
static void scramble_identities(Frame *frame, Quad *quads) {
    uint64_t counts[CLASS_COUNT] = {0};
    for (int i = 0; i < frame->scene.quad_count; i++)
        if (quads[i].id)
            quads[i].id =
                (uint64_t)quads[i].motion << 32 | (frame->step + ++counts[quads[i].motion]);
}

static void turn_camera_round(Frame *frame, Quad *quads) {
    (void)quads;
    frame->cameras[0].position.y *= -1;
}

static void move_a_tile(Frame *frame, Quad *quads) {
    for (int i = 0; frame->step == 150 && i < frame->scene.quad_count; i++)
        quads[i].anchor.x += quads[i].motion == CLASS_TERRAIN;
}

static void wrong_motion_shows_in_both_figures(void **state) {
    (void)state;
    Figures held = check(MOTION_HOLD, NULL), right = check(MOTION_LOOKAHEAD, NULL);
    assert_true(held.arrived < 0.05 && held.harm == 0 && !held.failure);
    assert_true(right.arrived >= 0.8 && right.harm < 0.01 && !right.failure);
    Spoiler *spoilers[] = {scramble_identities, turn_camera_round};
    for (int i = 0; i < COUNT_OF(spoilers); i++) {
        Figures wrong = check(MOTION_LOOKAHEAD, spoilers[i]);
        assert_true(wrong.arrived < right.arrived - 0.03 && wrong.harm > right.harm + 0.01);
        assert_int_equal(wrong.failure, 0);
    }
}

static void a_spoilt_frame_is_inexact(void **state) {
    (void)state;
    assert_int_equal(check(MOTION_HOLD, move_a_tile).failure, ERROR_INEXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(wrong_motion_shows_in_both_figures),
                                       cmocka_unit_test(a_spoilt_frame_is_inexact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
