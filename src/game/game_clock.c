#include "game/game_clock.h"

#include "base/numbers.h"

static const double most_rate_change = 0.005;
// The queue's level jumps with each block that the device takes, so it is averaged over about a
// second. With that, this gain settles without ringing.
static const double level_smoothing = 0.02, rate_per_surplus_second = 0.25;

static void set_rate(GameClock *clock, double wall, double rate) {
    clock->game = game_clock_read(clock, wall);
    clock->wall = wall;
    clock->rate = rate;
}

GameClock game_clock_start(double wall, double game) {
    return (GameClock){.wall = wall, .game = game, .rate = 1, .speed = 1};
}

double game_clock_read(const GameClock *clock, double wall) {
    return clock->game + (wall - clock->wall) * clock->rate;
}

double game_clock_wall_time(const GameClock *clock, double game) {
    return clock->wall + (game - clock->game) / clock->rate;
}

void game_clock_pause(GameClock *clock, double wall, bool paused) {
    set_rate(clock, wall, paused ? 0 : clock->speed);
}

void game_clock_set_speed(GameClock *clock, double wall, double speed) {
    clock->speed = speed;
    game_clock_pause(clock, wall, clock->rate == 0);
}

void game_clock_follow_sound(GameClock *clock, double wall, double queued) {
    if (clock->rate == 0 || clock->speed != 1)
        return;
    clock->sound_surplus += (queued - SOUND_RESERVE - clock->sound_surplus) * level_smoothing;
    double change = clock->sound_surplus * rate_per_surplus_second;
    set_rate(clock, wall, 1 - clamp(change, -most_rate_change, most_rate_change));
}

void game_clock_forgive(GameClock *clock, double wall, double game) {
    if (game_clock_read(clock, wall) - game > MOST_LATENESS) {
        clock->wall = wall;
        clock->game = game;
    }
}
