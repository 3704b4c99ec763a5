// What it costs to find motion in a game's pictures, with no profile.
#include "bench.h"

#include "base/numbers.h"

#include <stdlib.h>

// With the run ahead's share.
static bool time_frames(const GameConfig *config, Buffer *times, Error *error) {
    Game game;
    SourceResult result = game_open(&game, config, error) ? SOURCE_TICK : SOURCE_FAILED;
    double spent = 0;
    Tick tick;
    for (uint32_t step = 0; result == SOURCE_TICK &&
                            (result = game.session->next(game.session, &(Input){0}, FORESIGHT_VBLS,
                                                         &tick, error)) == SOURCE_TICK;) {
        spent += tick.capture_time;
        bool lands = tick.frame && tick.frame->step != step;
        if (lands) {
            step = tick.frame->step;
            buffer_append(times, &spent, sizeof spent);
        }
        // The VBLs of a screen that stands still belong to no game frame.
        if (lands || (tick.foresees && !tick.outlook.count))
            spent = 0;
    }
    game_close(&game);
    return result == SOURCE_ENDED && (!times->failed || error_no_memory(error));
}

static bool print_times(const char *name, const GameConfig *config, Error *error) {
    Buffer list = {0};
    bool done = time_frames(config, &list, error);
    double *times = BUFFER_ITEMS(list, double), sum = 0;
    int count = BUFFER_COUNT(list, double);
    for (int i = 0; i < count; i++)
        sum += times[i];
    if (done && count) {
        qsort(times, count, sizeof *times, compare_doubles);
        printf("  %-31s %5.2f ms at the mean, %.2f at p99, over %d game frames\n", name,
               1000 * sum / count, 1000 * times[count * 99 / 100], count);
    }
    buffer_free(&list);
    return done;
}

bool bench_pictures(const Subject *subject, Error *error) {
    Subject bare = *subject;
    bare.config.profile = "none";
    return print_times("all of capture, for a frame", &bare.config, error) &&
           bench_live_path(&bare, error);
}
