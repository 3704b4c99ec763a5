#include "stream/matcher.h"
#include "support/stage_set.h"
#include "support/test.h"

static Quad unknown(uint64_t hint, float x, float y) {
    Quad quad = test_quad(CLASS_OBJECT, hint, x, y);
    quad.flags = QUAD_GUESSED_ID;
    return quad;
}

static void match(Trail *trail, Quad *quads, int count) {
    Trail after = {0};
    assert_true(match_quads(quads, count, trail, &after));
    trail_free(trail);
    *trail = after;
}

static bool is_followed(Quad before, Quad after) {
    Trail trail = {0};
    match(&trail, &before, 1);
    match(&trail, &after, 1);
    trail_free(&trail);
    return before.id == after.id;
}

static void a_long_step_is_refused(void **state) {
    (void)state;
    for (uint64_t hint = 0; hint < 2; hint++) {
        assert_true(is_followed(unknown(hint, 0, 0), unknown(hint, 64, 0)));
        assert_false(is_followed(unknown(hint, 0, 0), unknown(hint, 65, 0)));
    }
    Quad dot = unknown(0, 0, 0), near = unknown(0, 16, 0), far = unknown(0, 17, 0);
    dot.size = near.size = far.size = (Vec2){2, 2};
    assert_true(is_followed(dot, near));
    assert_false(is_followed(dot, far));
}

static void other_hints_never_match(void **state) {
    (void)state;
    assert_false(is_followed(unknown(1, 0, 0), unknown(2, 0, 0)));
    assert_false(is_followed(unknown(1, 0, 0), unknown(0, 0, 0)));
}

static void a_known_identity_is_left_alone(void **state) {
    (void)state;
    assert_true(is_followed(test_quad(CLASS_OBJECT, 7, 0, 0), test_quad(CLASS_OBJECT, 7, 200, 0)));
}

// Each glyph ends nearer to its neighbour's old place than to its own.
static void equal_glyphs_keep_their_places_as_they_scroll(void **state) {
    (void)state;
    enum { GLYPHS = 12 };
    Trail trail = {0};
    Quad first[GLYPHS], row[GLYPHS];
    for (int step = 0; step < 6; step++) {
        Quad *quads = step ? row : first;
        for (int i = 0; i < GLYPHS; i++)
            quads[i] = unknown(0, (float)(i * 8 + step * 5), 50);
        match(&trail, quads, GLYPHS);
        for (int i = 0; i < GLYPHS; i++)
            assert_int_equal(quads[i].id, first[i].id);
    }
    trail_free(&trail);
}

static void a_crowd_is_followed_while_its_members_die(void **state) {
    (void)state;
    enum { CROWD = 40 };
    for (uint64_t run = 0; run < 20; run++) {
        uint64_t seed = run;
        Trail trail = {0};
        Quad crowd[CROWD], last[CROWD];
        for (int i = 0; i < CROWD; i++)
            crowd[i] = unknown(0, (float)(i % 8 * 40), (float)(i - i % 8) * 5);
        match(&trail, crowd, CROWD);
        for (int count = CROWD - 1; count > CROWD - 6; count--) {
            int dead = random_between(&seed, 0, count);
            for (int i = 0; i < count; i++) {
                last[i] = crowd[i + (i >= dead)];
                crowd[i] = unknown(0, last[i].anchor.x + (float)random_between(&seed, -2, 2),
                                   last[i].anchor.y + (float)random_between(&seed, -2, 2));
            }
            match(&trail, crowd, count);
            for (int i = 0; i < count; i++)
                assert_int_equal(crowd[i].id, last[i].id);
        }
        trail_free(&trail);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_step_is_refused), cmocka_unit_test(other_hints_never_match),
        cmocka_unit_test(a_known_identity_is_left_alone),
        cmocka_unit_test(equal_glyphs_keep_their_places_as_they_scroll),
        cmocka_unit_test(a_crowd_is_followed_while_its_members_die)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
