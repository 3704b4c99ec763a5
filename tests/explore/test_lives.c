#include "support/test.h"
#include "tools/explore/lives.h"

enum { LIVES, HEALTH, ENEMIES, BOMBS, RAM_SIZE = 16 };

typedef struct {
    Lives lives;
    uint8_t ram[RAM_SIZE];
} Game;

static LivesNews look(Game *game, bool in_control) {
    LivesNews news;
    assert_true(lives_look(&game->lives, game->ram, &news));
    if (news.in_doubt)
        news.lost = lives_judge(&game->lives, in_control);
    return news;
}

static void wait_a_while(Game *game) {
    for (int i = 0; i < 10; i++)
        assert_false(look(game, true).lost);
}

static LivesNews lower(Game *game, int address, bool in_control) {
    wait_a_while(game);
    game->ram[address]--;
    return look(game, in_control);
}

static int start(void **state) {
    Game *game = *state = test_malloc(sizeof *game);
    *game = (Game){.ram = {[LIVES] = 9, [HEALTH] = 8, [ENEMIES] = 40, [BOMBS] = 5}};
    return !lives_start_from(&game->lives, game->ram, RAM_SIZE);
}

static int end(void **state) {
    lives_free(&((Game *)*state)->lives);
    test_free(*state);
    return 0;
}

static void lives_are_known_from_the_second_death(void **state) {
    assert_false(lower(*state, LIVES, false).lost);
    assert_true(lower(*state, LIVES, false).lost);
    LivesNews third = lower(*state, LIVES, false);
    assert_true(third.lost && !third.in_doubt);
}

static void what_falls_in_play_is_not_lives(void **state) {
    assert_true(lower(*state, BOMBS, true).in_doubt);
    for (int i = 0; i < 3; i++) {
        LivesNews news = lower(*state, BOMBS, false);
        assert_false(news.lost || news.in_doubt);
    }
}

static void data_that_is_unpacked_is_not_lives(void **state) {
    Game *game = *state;
    for (int value = 9; value > 4; value--) {
        wait_a_while(game);
        for (int address = RAM_SIZE / 2; address < RAM_SIZE; address++)
            game->ram[address] = value;
        assert_false(look(game, false).lost);
    }
}

// Llamatron's count of enemies on the screen is 0 at some deaths, and shooting them is no wound.
static void health_is_what_runs_out_at_every_death(void **state) {
    Game *game = *state;
    for (int death = 0; death < 8; death++) {
        for (int wound = 0; wound < 4; wound++) {
            lower(game, HEALTH, true);
            lower(game, ENEMIES, true);
        }
        uint8_t enemies = game->ram[ENEMIES];
        wait_a_while(game);
        game->ram[LIVES]--;
        game->ram[HEALTH] = 0;
        game->ram[ENEMIES] = death == 4 ? enemies : 0;
        look(game, false);
        game->ram[HEALTH] = 8;
        game->ram[ENEMIES] = enemies;
    }
    assert_float_equal(lower(game, HEALTH, true).health, 0.875, 0);
    assert_float_equal(lower(game, ENEMIES, true).health, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(lives_are_known_from_the_second_death, start, end),
        cmocka_unit_test_setup_teardown(what_falls_in_play_is_not_lives, start, end),
        cmocka_unit_test_setup_teardown(data_that_is_unpacked_is_not_lives, start, end),
        cmocka_unit_test_setup_teardown(health_is_what_runs_out_at_every_death, start, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
