// Steady scrolling must look steady at any display rate, though the game rounds all that it draws.
#include "base/numbers.h"
#include "motion/rig.h"

enum { TERRAIN, NEXT_TILE, BACKDROP, LOOSE_BACKDROP, STAR, LAYERS, HEIGHT = 192, WARM_UP = 8 };

static int top_at(int step, int speed) {
    return 5000 - step * speed;
}

static const Frame *scrolled_frame(int step, double step_time, int speed) {
    int top = top_at(step, speed), star = step * speed * (384 + 8 * 13);
    Quad quads[LAYERS] = {test_quad(CLASS_TERRAIN, 0, 0, (float)-(top % 16)),
                          test_quad(CLASS_TERRAIN, 0, 0, (float)(16 - top % 16)),
                          test_quad(CLASS_BACKGROUND, 0, 0, 0),
                          test_quad(CLASS_BACKGROUND, 1, 0, 0),
                          test_quad(CLASS_STAR, 2, 9, (float)(star / 384 % HEIGHT))};
    quads[BACKDROP].source.y = quads[LOOSE_BACKDROP].source.y = (float)(top / 2 % HEIGHT);
    quads[BACKDROP].wrap.y = quads[LOOSE_BACKDROP].wrap.y = quads[STAR].wrap.y = HEIGHT;
    quads[BACKDROP].camera = 1;
    quads[BACKDROP].parallax.y = 0.5f;
    quads[BACKDROP].phase.y = (float)(top % 2) / 2;
    quads[STAR].phase.y = (float)(star % 384) / 384;
    return test_frame(step, step * step_time, (float)top, quads, LAYERS);
}

static void check_rate(MotionMode mode, double step_time, int speed, int rate) {
    static const float periods[LAYERS] = {16, 16, HEIGHT, HEIGHT, HEIGHT};
    const double speeds[LAYERS] = {speed, speed, speed / 2.0, speed / 2.0,
                                   speed * (384 + 8 * 13) / 384.0};
    begin_timeline(mode);
    float last[LAYERS] = {0};
    int step = 0;
    for (int picture = 0; picture < rate * 14; picture++) {
        double time = step_time + (double)picture / rate;
        while ((step + 1) * step_time <= time) {
            push_frame(scrolled_frame(++step, step_time, speed));
            foresee_frame(scrolled_frame(step + 1, step_time, speed), step * step_time);
        }
        const Quad *quads = timeline_sample(timeline, time)->quads;
        for (int i = 0; i < LAYERS; i++) {
            float at = quads[i].motion == CLASS_BACKGROUND ? -quads[i].source.y : quads[i].anchor.y;
            double even = speeds[i] / step_time / rate,
                   moved = remainderf(at - last[i], periods[i]);
            // Half a percent either way, so that no two steps are a whole percent apart.
            if (step > WARM_UP && fabs(moved / even - 1) >= 0.005)
                fail_msg("%s at %d Hz, speed %d: layer %d moved %f, not %f",
                         motion_mode_names[mode], rate, speed, i, moved, even);
            last[i] = at;
        }
        for (int scale = 1; scale <= 6; scale++)
            assert_int_equal(quad_box(&quads[TERRAIN], scale).bottom,
                             quad_box(&quads[NEXT_TILE], scale).top);
    }
}

static void steady_scrolling_is_even_at_every_rate(void **state) {
    (void)state;
    static const int rates[] = {50, 60, 120, 144, 240}, speeds[] = {1, 2, 7};
    static const double step_times[] = {0.06, 0.08};
    for (int mode = MOTION_LINEAR; mode < MOTION_MODE_COUNT; mode++)
        for (int rate = 0; rate < COUNT_OF(rates); rate++)
            for (int speed = 0; speed < COUNT_OF(speeds); speed++)
                for (int time = 0; time < COUNT_OF(step_times); time++)
                    check_rate(mode, step_times[time], speeds[speed], rates[rate]);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(steady_scrolling_is_even_at_every_rate)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
