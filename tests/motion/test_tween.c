#include "motion/rig.h"

static Quad fading(uint32_t generation, uint8_t alpha) {
    Quad quad = test_quad(CLASS_HUD, 0, 40, 40);
    quad.channel = (Channel){
        .handle = 1, .generation = generation, .target = EFFECT_NONE, .duration = 4 * STEP_TIME};
    quad.channel.target.alpha = alpha;
    return quad;
}

static void begin_with_channels(void) {
    begin_timeline(MOTION_HOLD);
    timeline_show_channels(timeline, true);
}

static void a_fade_is_seen_part_way(void **state) {
    (void)state;
    begin_with_channels();
    push(1, fading(0, 55));
    assert_int_equal(shown(1.9).alpha, 255);
    for (int step = 2; step < 8; step++) {
        push(step, fading(1, 55));
        assert_int_equal(shown(step).alpha, step < 6 ? 255 - (step - 2) * 50 : 55);
        assert_int_equal(shown(step + 0.5).alpha, step < 6 ? 230 - (step - 2) * 50 : 55);
    }
}

static void a_restart_goes_on_from_what_is_shown(void **state) {
    (void)state;
    begin_with_channels();
    push(1, fading(1, 55));
    assert_int_equal(shown(3).alpha, 155);
    push(3, fading(2, 255));
    assert_int_equal(shown(3).alpha, 155);
    assert_int_equal(shown(5).alpha, 205);
}

static void offset_scale_and_colour_follow_the_easing(void **state) {
    (void)state;
    static const float quarter_way[EASE_COUNT] = {0.25f, 0.0625f, 0.4375f, 0.15625f};
    for (int easing = 0; easing < EASE_COUNT; easing++) {
        begin_with_channels();
        Quad quad = fading(1, 255);
        quad.origin = (Vec2){8, 8};
        quad.channel.target = (Effect){{32, 0}, 3, 0xff7fff, 255};
        quad.channel.easing = easing;
        push(1, quad);
        Quad now = shown(2);
        float share = quarter_way[easing];
        assert_near(now.anchor.x, 40 + 32 * share);
        assert_near(now.size.y, 16 + 32 * share);
        assert_near(now.origin.y, now.size.y / 2);
        assert_int_equal(now.tint, 0xff00ff | (255 - (int)(128 * share)) << 8);
    }
}

static void channels_draw_in_handle_order_among_the_rest(void **state) {
    (void)state;
    begin_with_channels();
    static const uint32_t given[] = {7, 0, 2, 0, 5}, wanted[] = {2, 1, 4, 3, 0};
    Quad quads[5];
    for (int i = 0; i < 5; i++) {
        quads[i] = test_quad(CLASS_HUD, i, 0, 0);
        quads[i].channel.handle = given[i];
    }
    push_frame(test_frame(1, 1, 0, quads, 5));
    for (int i = 0; i < 5; i++)
        assert_int_equal(timeline_sample(timeline, 1)->quads[i].id, wanted[i]);
}

static void without_channels_the_picture_is_the_games_own(void **state) {
    (void)state;
    begin_timeline(MOTION_HOLD);
    Quad quad = fading(1, 0);
    push(1, quad);
    assert_int_equal(shown(3).alpha, 255);
    quad.flags = QUAD_ADDITION;
    push(2, quad);
    assert_near(shown(3).size.x, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_fade_is_seen_part_way),
                                       TEST(a_restart_goes_on_from_what_is_shown),
                                       TEST(offset_scale_and_colour_follow_the_easing),
                                       TEST(channels_draw_in_handle_order_among_the_rest),
                                       TEST(without_channels_the_picture_is_the_games_own)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
