// Shorthands for driving a game of Gatecrash.
#pragma once

#include "support/test.h"

#include "logic/game.h"

static inline void hold(Game *game, uint8_t buttons, int steps) {
    while (steps-- > 0)
        game_step(game, buttons);
}

static inline void wait_for_screen(Game *game, Screen screen) {
    for (int step = 0; step < 100 && game->screen != screen; step++)
        game_step(game, 0);
    assert_int_equal(game->screen, screen);
}

// Returns with the ship flown in and under the player's control.
static inline void start_playing(Game *game, uint32_t seed) {
    game_start(game, seed);
    game_step(game, BUTTON_FIRE);
    wait_for_screen(game, SCREEN_PLAY);
    while (game->player.arriving > 0)
        game_step(game, 0);
}

static inline Object *find_kind(Game *game, Kind kind) {
    FOR_EACH_OBJECT(object, &game->pool) {
        if (object->kind == kind)
            return object;
    }
    return NULL;
}
