// A whole campaign in Hatari, with the audit, and with each of the pilot's decisions timed apart.
#include "bench.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "game/game.h"
#include "tools/pilot/audit.h"
#include "tools/pilot/models.h"
#include "tools/pilot/pilot.h"

#include <stdlib.h>

// Stands between the pilot and the game, to time the game's part of each tick.
typedef struct {
    Source source;
    Source *game;
    double last, total; // seconds
} Stopwatch;

static SourceResult timed_tick(Source *source, const Input *input, int foresight, Tick *tick,
                               Error *error) {
    Stopwatch *watch = (Stopwatch *)source;
    double begun = clock_now();
    SourceResult result = watch->game->next(watch->game, input, foresight, tick, error);
    watch->last = clock_now() - begun;
    watch->total += watch->last;
    return result;
}

static bool fly(Source *pilot, const Stopwatch *watch, Audit *audit, Error *error) {
    Buffer decisions = {0};
    Tick tick;
    SourceResult result = SOURCE_TICK;
    double start = clock_now(), game_time = 0;
    for (double begun = start; result == SOURCE_TICK; begun = clock_now()) {
        result = pilot->next(pilot, &(Input){0}, 0, &tick, error);
        double own = clock_now() - begun - watch->last;
        if (result != SOURCE_TICK)
            break;
        if (tick.readings.size)
            buffer_append(&decisions, &own, sizeof own);
        game_time = tick.time;
        result = audit_take(audit, &tick, error) ? result : SOURCE_FAILED;
    }
    double total = clock_now() - start, *times = BUFFER_ITEMS(decisions, double);
    int count = BUFFER_COUNT(decisions, double);
    bool done = result == SOURCE_ENDED &&
                ((count && audit_debrief(audit)->finished) ||
                 error_set(error, ERROR_DIVERGED, "the pilot did not finish the game"));
    if (done) {
        qsort(times, count, sizeof *times, compare_doubles);
        printf("  a campaign of %.0f s, with the audit  %5.1f x real time\n", game_time,
               game_time / total);
        printf("  peer: its emulation and capture      %5.1f x (we take %.2f times as long)\n",
               game_time / watch->total, total / watch->total);
        printf("  %d decisions: median %.2f ms, p99 %.2f ms, worst %.2f ms\n", count,
               1000 * times[count / 2], 1000 * times[count * 99 / 100], 1000 * times[count - 1]);
    }
    buffer_free(&decisions);
    return done;
}

bool bench_pilot(const Subject *subject, Error *error) {
    Game game;
    bool done = game_open(
        &game, &(GameConfig){.length = PILOT_VBLS, .listener = subject->config.listener}, error);
    Stopwatch watch = {.source.next = timed_tick, .game = game.session};
    Source *pilot =
        done ? pilot_open(&watch.source,
                          &(PilotOptions){.model = pilot_model(&(ModelOptions){.camera_limit = -1}),
                                          .ends = true},
                          error)
             : NULL;
    Audit *audit = pilot ? audit_create(pilot_model, error) : NULL;
    done = audit && fly(pilot, &watch, audit, error);
    audit_destroy(audit);
    if (pilot)
        pilot->close(pilot);
    game_close(&game);
    return done;
}
