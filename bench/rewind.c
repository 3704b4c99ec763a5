// The memory that rewind takes once it reaches a minute back: a game with it, less one without.
#include "bench.h"

#include "game/rewinder.h"

#include <malloc.h>

enum { SECONDS = 70 };

static bool weigh(const GameConfig *config, bool keeps, double *megabytes, double *reach,
                  Error *error) {
    Game game;
    Rewinder rewinder = {0};
    bool done = game_open(&game, config, error);
    Tick tick = {0};
    while (done && tick.time < SECONDS)
        done = game_next(&game, &(Input){0}, FORESIGHT_VBLS, &tick, error) == SOURCE_TICK &&
               (!keeps || rewinder_follow(&rewinder, &game, &tick, error));
    malloc_trim(0);
    *megabytes = bench_megabytes();
    if (done && keeps && rewinder_begin(&rewinder, &game))
        *reach = (rewinder.vbl - rewinder.oldest_vbl) * rewinder.vbl_length;
    rewinder_free(&rewinder);
    game_close(&game);
    return done;
}

bool bench_rewind(const Subject *subject, Error *error) {
    GameConfig config = subject->config;
    config.vbls = 0;
    double without, with, reach = 0;
    if (!weigh(&config, false, &without, &reach, error) ||
        !weigh(&config, true, &with, &reach, error))
        return false;
    printf("  %.0f seconds of rewind take %.0f MB, beside %.0f MB for the game without it\n", reach,
           with - without, without);
    return true;
}
