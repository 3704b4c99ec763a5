// The pool, the arithmetic, the gates and the art.
#include "gatecrash/session.h"

#include <math.h>

#include "demo/bot.h"
#include "logic/collisions.h"

static Game game;

static void pool_hands_out_the_lowest_free_slot(void **state) {
    (void)state;
    Pool pool = {0};
    for (int slot = 0; slot < OBJECT_LIMIT; slot++)
        assert_ptr_equal(object_allocate(&pool, KIND_MINE, 0, 0), &pool.slots[slot]);
    assert_null(object_allocate(&pool, KIND_MINE, 0, 0));
    object_destroy(&pool.slots[9]);
    object_destroy(&pool.slots[4]);
    assert_ptr_equal(object_allocate(&pool, KIND_COIN, 0, 0), &pool.slots[4]);
}

static void explosion_takes_its_victims_slot(void **state) {
    (void)state;
    start_playing(&game, 1);
    Object *victim = object_allocate(&game.pool, KIND_DART, fixed(100), fixed(50));
    object_allocate(&game.pool, KIND_BOLT, fixed(100), fixed(55))->damage = victim->health;
    collisions_step(&game);
    assert_int_equal(victim->kind, KIND_BLAST);
    assert_null(find_kind(&game, KIND_BOLT));
    assert_int_equal(game.player.score, 100);
}

static void wounded_target_flashes_for_one_step(void **state) {
    (void)state;
    start_playing(&game, 1);
    Object *target = object_allocate(&game.pool, KIND_SPINNER, fixed(100), fixed(50));
    object_allocate(&game.pool, KIND_BOLT, fixed(100), fixed(55))->damage = 1;
    game_step(&game, 0);
    assert_true(target->flashing);
    game_step(&game, 0);
    assert_false(target->flashing);
}

static void aim_is_within_two_steps_of_true(void **state) {
    (void)state;
    for (int dy = -200; dy <= 200; dy += 7) {
        for (int dx = -320; dx <= 320; dx += 7) {
            double error = remainder(angle_toward(dx, dy) - atan2(dy, dx) * 128 / M_PI, 256);
            assert_true(fabs(error) <= 2);
        }
    }
}

static void no_seed_jams_the_generator(void **state) {
    (void)state;
    const uint32_t seeds[] = {0, 1, 0x6A7EC2A5, UINT32_MAX};
    for (int index = 0; index < COUNT_OF(seeds); index++) {
        Random random = random_from_seed(seeds[index]);
        unsigned seen = 0;
        for (int draw = 0; draw < 200; draw++)
            seen |= 1u << (random_in(&random, -3, 4) + 3);
        assert_int_equal(seen, 0xFF);
    }
}

static void gate_holds_the_ship_until_it_is_shot_away(void **state) {
    (void)state;
    start_playing(&game, 1);
    Bot bot = {0};
    for (int step = 0; step < 1000 && !find_kind(&game, KIND_LOCK); step++)
        game_step(&game, bot_play(&bot, &game));
    Box gate = find_kind(&game, KIND_LOCK)->fixture->area;
    game.player.grace = INT16_MAX;
    hold(&game, BUTTON_UP, 300);
    assert_true(terrain_is_shut(&game.terrain, gate));
    assert_in_range(game.camera.scroll + game.player.y, gate.bottom, gate.bottom + CELL);
    assert_int_equal(game.camera.applied, 0);

    hold(&game, BUTTON_FIRE, 120);
    assert_false(terrain_is_shut(&game.terrain, gate));
    assert_true(game.camera.scroll + game.player.y < gate.top);
}

static void sprites_are_blank_where_they_keep_the_screen(void **state) {
    (void)state;
    for (int id = 0; id < SPRITE_COUNT; id++) {
        const Sprite *sprite = sprite_table[id];
        const uint16_t *row = (const uint16_t *)(sprite + 1);
        int groups = (sprite->width + 15) / 16;
        uint16_t padding = (1 << (groups * 16 - sprite->width)) - 1;
        for (int y = 0; y <= sprite->last_row; y++, row += 5 * groups) {
            for (int word = 0; word < 4 * groups; word++)
                assert_int_equal(row[word] & row[4 * groups + word % groups], 0);
            assert_int_equal(row[5 * groups - 1] & padding, padding);
        }
    }
}

static void muzzle_flash_changes_its_origin(void **state) {
    (void)state;
    for (int id = SPRITE_MUZZLE + 1; id < SPRITE_MUZZLE + MUZZLE_FRAMES; id++) {
        assert_int_not_equal(sprite_table[id]->origin_x, sprite_table[id - 1]->origin_x);
        assert_int_not_equal(sprite_table[id]->origin_y, sprite_table[id - 1]->origin_y);
    }
}

static void fade_runs_from_black_to_the_palette(void **state) {
    (void)state;
    for (int index = 0; index < 16; index++) {
        assert_int_equal(display_colour(&(Display){.brightness = 0}, index), 0);
        assert_int_equal(display_colour(&(Display){.brightness = FULL_BRIGHTNESS}, index),
                         base_palette[index]);
    }
    assert_int_equal(display_colour(&(Display){.brightness = FULL_BRIGHTNESS / 2}, 7), 0x444);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pool_hands_out_the_lowest_free_slot),
        cmocka_unit_test(explosion_takes_its_victims_slot),
        cmocka_unit_test(wounded_target_flashes_for_one_step),
        cmocka_unit_test(aim_is_within_two_steps_of_true),
        cmocka_unit_test(no_seed_jams_the_generator),
        cmocka_unit_test(gate_holds_the_ship_until_it_is_shot_away),
        cmocka_unit_test(sprites_are_blank_where_they_keep_the_screen),
        cmocka_unit_test(muzzle_flash_changes_its_origin),
        cmocka_unit_test(fade_runs_from_black_to_the_palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
