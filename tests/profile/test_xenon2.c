#include "base/numbers.h"
#include "support/scratch.h"
#include "support/test.h"
#include "xenon2_rig.h"

#include <string.h>

enum { REFUSAL_VBLS = 260 };

static void it_knows_its_release_in_every_encoding(void **state) {
    (void)state;
    for (Encoding encoding = 0; encoding < ENCODING_COUNT; encoding++) {
        start(encoding);
        stand_in_lay_code(encoding, NOWHERE, 0);
        assert_true(is_recognised_within(REFUSAL_VBLS));
        assert_contains(said, "never been run against the game");
        assert_contains(said, "burnish check GAME --profile xenon2");
        assert_null(strstr(said, "not the release"));

        memset(ram + WAIT_AND_SWAP, 0, 0x400);
        assert_false(is_recognised_within(1));
        assert_false(is_hooked(SPRITE_BLIT));
    }
}

static void it_refuses_code_that_is_shifted(void **state) {
    (void)state;
    static const int shifts[][2] = {{0, 2}, {0, -2}, {0, 40}, {0, 0x600}, {0x2000, 4}, {0x3000, 8}};
    for (int i = 0; i < COUNT_OF(shifts); i++) {
        start(i);
        stand_in_lay_code(i % ENCODING_COUNT, shifts[i][0], shifts[i][1]);
        assert_false(is_recognised_within(REFUSAL_VBLS));
        assert_contains(said, "not the release");
        assert_contains(said, shifts[i][1] == 0x600 ? "does not name" : "nothing calls");
    }
}

static void it_waits_quietly_for_the_game_to_load(void **state) {
    (void)state;
    start(1);
    stand_in_lay_code(ABSOLUTE_LONG, NOWHERE, 0);
    put_long(SCREEN_POINTER, 0);
    guest.screens[0] = 0xf8000;
    assert_false(is_recognised_within(REFUSAL_VBLS));
    assert_null(strstr(said, "not the release"));
    guest.screens[0] = FIRST_SCREEN;
    assert_false(is_recognised_within(REFUSAL_VBLS));
    assert_contains(said, "$406 points at neither screen");
    put_long(SCREEN_POINTER, SECOND_SCREEN);
    assert_true(is_recognised_within(50));
}

static void hooks_explain_every_pixel_of_play(void **state) {
    (void)state;
    for (uint64_t game = 0, seed = 7; game < 4; game++) {
        start_playing(game);
        pointer_names_front = game % 2;
        for (int step = 0; step < 5; step++) {
            int top = random_between(&seed, 3, 700), cursor = random_between(&seed, 0, 191);
            int stars = draw_scenery(top, cursor);
            blit(SPRITE_BLIT, 0, 100, CLIP - 8);
            blit(FLASH_BLIT, 1, 200, 50);
            for (int slot = 2; slot < 12; slot++)
                blit(SPRITE_BLIT, slot, random_between(&seed, -20, 340),
                     random_between(&seed, -20, 200));
            end_play_frame(top);
            // The first two frames are where it learns which screen the pointer names.
            if (pointer_names_front && step < 2)
                continue;
            assert_int_equal(count_of(CLASS_RESIDUAL), 0);
            assert_int_equal(count_of(CLASS_OBJECT), 12);
            assert_int_equal(quad_of(CLASS_OBJECT, 0).clip.bottom, CLIP);
            assert_true(quad_of(CLASS_OBJECT, 0).anchor.x == 100);
            assert_true(quad_of(CLASS_OBJECT, 1).flags & QUAD_SILHOUETTE);
            assert_true(frame->cameras[0].position.y == top);
            assert_true(quad_of(CLASS_BACKGROUND, 0).source.y == cursor);
            assert_in_range(count_of(CLASS_STAR), stars / 2, stars);
            Quad star = quad_of(CLASS_STAR, 0);
            assert_int_equal(lroundf(star.phase.y * 384), (int)star.anchor.x / 6 * 8);
        }
    }
}

static void an_object_keeps_its_identity_until_it_is_destroyed(void **state) {
    (void)state;
    start_playing(1);
    announce(OBJECT_ALLOCATED, 0);
    registers[A5] = object_at(1); // allocated before the profile was there
    uint64_t ids[3][2];
    for (int step = 0; step < 3; step++) {
        draw_scenery(9, 4);
        blit(SPRITE_BLIT, 0, 40 + 100 * step, 30);
        blit(step ? FLASH_BLIT : SPRITE_BLIT, 1, 240 - 100 * step, 90);
        blit(SPRITE_BLIT, 2, 160, 140);
        if (step == 1) {
            announce(OBJECT_DESTROYED, 0);
            announce(OBJECT_ALLOCATED, 0);
        }
        end_play_frame(9);
        for (int slot = 0; slot < 2; slot++) {
            ids[step][slot] = quad_of(CLASS_OBJECT, slot).id;
            assert_false(quad_of(CLASS_OBJECT, slot).flags & QUAD_GUESSED_ID);
        }
        assert_true(quad_of(CLASS_OBJECT, 2).flags & QUAD_GUESSED_ID);
    }
    assert_true(ids[0][0] == ids[1][0] && ids[1][0] != ids[2][0]);
    assert_true(ids[0][1] == ids[2][1] && ids[0][0] != ids[0][1]);
}

static void a_routine_with_unknown_arguments_is_rehearsed(void **state) {
    (void)state;
    start_playing(2);
    draw_scenery(9, 4);
    // moveq #-1,d0; move.l d0,(a0)+ twice; rts
    put_long(LASER_DRAW, 0x70ff20c0);
    put_long(LASER_DRAW + 4, 0x20c04e75);
    registers[A0] = back + 50 * 160 + 3 * 8;
    registers[A7] = 0x30000;
    reach(LASER_DRAW);
    memset(ram + registers[A0], 0xff, 8);
    end_play_frame(9);
    assert_int_equal(count_of(CLASS_RESIDUAL), 0);
    Quad laser = quad_of(CLASS_OBJECT, 0);
    assert_true(laser.anchor.x == 48 && laser.anchor.y == 50 && laser.size.x == 16);
}

static void other_screens_have_figures_but_no_scenery(void **state) {
    (void)state;
    start_playing(3);
    for (int step = 0; step < 2; step++) {
        reach(SCREEN_CLEAR);
        memset(ram + back, 0, SCREEN_BYTES);
        reach(STARS_FLY);
        paint_stars(back);
        blit(SPRITE_BLIT, 0, 60 + step, 60);
        flip();
        assert_int_equal(count_of(CLASS_OBJECT), 1);
        assert_int_not_equal(count_of(CLASS_RESIDUAL), 0);
        assert_int_equal(frame->scene.quad_count, count_of(CLASS_RESIDUAL) + 1);
        assert_false(frame->cameras[0].present);
    }
}

static void a_wild_pointer_costs_only_the_scenery(void **state) {
    (void)state;
    start_playing(4);
    draw_scenery(9, 4);
    blit(SPRITE_BLIT, 0, 60, 60);
    put_long(BACKDROP_POINTER, 0xffffffff);
    put_long(MAP_POINTER, 0xe00000);
    end_play_frame(9);
    assert_contains(said, "outside RAM");
    assert_int_equal(count_of(CLASS_OBJECT), 1);
    assert_int_equal(count_of(CLASS_TERRAIN) + count_of(CLASS_BACKGROUND), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_knows_its_release_in_every_encoding),
        cmocka_unit_test(it_refuses_code_that_is_shifted),
        cmocka_unit_test(it_waits_quietly_for_the_game_to_load),
        cmocka_unit_test(hooks_explain_every_pixel_of_play),
        cmocka_unit_test(an_object_keeps_its_identity_until_it_is_destroyed),
        cmocka_unit_test(a_routine_with_unknown_arguments_is_rehearsed),
        cmocka_unit_test(other_screens_have_figures_but_no_scenery),
        cmocka_unit_test(a_wild_pointer_costs_only_the_scenery),
    };
    return cmocka_run_group_tests(tests, NULL, stop);
}
