#include "support/test.h"

#include "port/synthesiser.h"

#include <complex.h>
#include <math.h>

enum { SAMPLES = GATECRASH_SOUND_RATE, ONLY_TONE_A = 0x3E, ONLY_NOISE_A = 0x37 };

static int16_t pairs[2 * SAMPLES];

// The second second of channel A, when it has settled.
static void play(uint8_t mixer, int period, uint8_t volume) {
    static Synthesiser synthesiser;
    uint8_t registers[YM_REGISTER_COUNT] = {
        period & 0xFF, period >> 8, [YM_NOISE] = period, [YM_MIXER] = mixer, [YM_VOLUME] = volume};
    synthesiser_start(&synthesiser);
    for (int blank = 0; blank < 2 * GATECRASH_BLANK_RATE; blank++)
        synthesiser_play(&synthesiser, registers,
                         pairs + blank % GATECRASH_BLANK_RATE * 2 * GATECRASH_SOUND_PAIRS);
}

// The amplitude of a sine, through a Hann window.
static double strength_at(double hertz) {
    double complex sum = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        double turn = 2 * M_PI * sample / SAMPLES;
        sum += pairs[2 * sample] * (1 - cos(turn)) * cexp(I * turn * hertz);
    }
    return 2 * cabs(sum) / SAMPLES;
}

static double hertz_of(int period) {
    return 2e6 / 16 / period;
}

static void a_tone_is_a_square_at_the_chips_pitch(void **state) {
    (void)state;
    play(ONLY_TONE_A, 284, 15);
    double hertz = hertz_of(284), first = strength_at(hertz);
    assert_true(first > 5000);
    assert_float_equal(strength_at(3 * hertz) / first, 1.0 / 3, 0.01);
    assert_true(strength_at(2 * hertz) < first / 1000);
    assert_true(strength_at(hertz + 2) < first / 100);
}

static void overtones_past_the_sound_rate_do_not_fold_back(void **state) {
    (void)state;
    play(ONLY_TONE_A, 13, 15);
    double hertz = hertz_of(13), first = strength_at(hertz);
    for (int overtone = 3; overtone <= 7; overtone += 2)
        assert_true(strength_at(fabs(GATECRASH_SOUND_RATE - overtone * hertz)) < first / 300);
}

static void noise_changes_at_half_of_its_ticks(void **state) {
    (void)state;
    play(ONLY_NOISE_A, 31, 15);
    int crossings = 0;
    for (int sample = 1; sample < SAMPLES; sample++)
        crossings += (pairs[2 * sample] < 0) != (pairs[2 * sample - 2] < 0);
    assert_float_equal(crossings / hertz_of(31), 0.5, 0.05);
}

static void volume_0_is_silence(void **state) {
    (void)state;
    play(ONLY_TONE_A, 284, 0);
    for (int sample = 0; sample < 2 * SAMPLES; sample++)
        assert_int_equal(pairs[sample], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tone_is_a_square_at_the_chips_pitch),
        cmocka_unit_test(overtones_past_the_sound_rate_do_not_fold_back),
        cmocka_unit_test(noise_changes_at_half_of_its_ticks),
        cmocka_unit_test(volume_0_is_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
