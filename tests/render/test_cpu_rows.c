// Rows of every length are held against arithmetic on single pixels.
#include "art/colour.h"
#include "render/cpu_rows.h"
#include "support/test.h"

#include <string.h>

enum { LONGEST = 70, SEEDS = 3000 };

// Runs of what the fast paths look for: opaque, clear, pure light, and one colour.
static void make_row(Colour *row, uint64_t *seed) {
    static const Colour kept[] = {~0u, ~0u, 0, 0x00ffffff}, set[] = {0, 0xff000000, 0, 0};
    for (int x = 0; x < LONGEST;) {
        int kind = random_between(seed, 0, COUNT_OF(kept) - 1), start = x;
        bool flat = random_between(seed, 0, 1);
        for (int end = min_int(x + random_between(seed, 1, 30), LONGEST); x < end; x++)
            row[x] = flat && x > start ? row[start] : (random_next(seed) & kept[kind]) | set[kind];
    }
}

static Colour blended(Colour over, Colour under) {
    Colour result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double level =
            (over >> shift & 0xff) + (under >> shift & 0xff) * (1 - (over >> 24) / 255.0);
        result |= (Colour)lround(fmin(level, 255)) << shift;
    }
    return result;
}

static void rows_equal_their_pixels(void **state) {
    (void)state;
    for (uint64_t round = 0; round < SEEDS; round++) {
        uint64_t seed = round;
        Colour a[LONGEST], b[LONGEST], over[LONGEST], tinted[LONGEST], mixed[LONGEST];
        make_row(a, &seed);
        make_row(b, &seed);
        int width = random_between(&seed, 1, LONGEST), weight = random_between(&seed, 0, 255);
        Colour tint = random_next(&seed);
        rows->blend(memcpy(over, a, sizeof a), b, width);
        rows->multiply(memcpy(tinted, a, sizeof a), tint, width);
        rows->mix(memcpy(mixed, a, sizeof a), a, b, weight, width);
        for (int x = 0; x < LONGEST; x++) {
            assert_int_equal(over[x], x < width ? blended(b[x], a[x]) : a[x]);
            assert_int_equal(tinted[x], x < width ? colour_multiply(a[x], tint) : a[x]);
            assert_int_equal(mixed[x], x < width ? colour_mix(a[x], b[x], weight) : a[x]);
        }
    }
}

static void stretched_rows_equal_their_pixels(void **state) {
    (void)state;
    for (uint64_t round = 0; round < SEEDS; round++) {
        uint64_t seed = round;
        Colour pixels[LONGEST], row[LONGEST] = {0};
        make_row(pixels, &seed);
        int side = random_between(&seed, 1, LONGEST), width = random_between(&seed, 1, LONGEST);
        const Colour *source = pixels + LONGEST - side; // a sanitizer sees any read past its end
        bool flipped = round % 4 == 0;
        BlitAxis axis = blit_filtered_axis(flipped ? width - 1 : 0, side, width);
        axis.step *= flipped ? -1 : 1;
        rows->stretch(row, source, side, axis, width);
        for (int x = 0; x < LONGEST; x++) {
            Taps taps = taps_at(blit_position(axis, min_int(x, width)), side);
            Colour expected = colour_mix(source[taps.first], source[taps.second], taps.weight);
            assert_int_equal(row[x], x < width ? expected : 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_equal_their_pixels),
        cmocka_unit_test(stretched_rows_equal_their_pixels),
    };
    int failures = 0;
    for (int bytes = 16; bytes <= WIDEST_VECTOR; bytes *= 2) {
        rows = OF_WIDEST_VECTOR(rows, bytes);
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures;
}
