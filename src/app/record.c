#include "app/game/game.h"
#include "app/report.h"
#include "app/runtime.h"
#include "app/verbs.h"

static bool record_ticks(Game *game, Recorder *recorder, const Options *options, Error *error) {
    Tick tick;
    SourceResult result;
    uint32_t vbls = 0, frames = 0, step = 0;
    while ((result = game->source->next(game->source, &(Input){0}, false, &tick, error)) ==
           SOURCE_TICK) {
        if (!recorder_add(recorder, &tick, error) || !game_follow(game, &tick, error) ||
            !runtime_may_go_on(error))
            return false;
        vbls++;
        frames += tick.frame && tick.frame->step != step;
        step = tick.frame ? tick.frame->step : step;
    }
    if (result == SOURCE_FAILED)
        return false;
    uint64_t hash = game_finish(game);
    if (!recorder_finish(recorder, hash, error) || !game_keep_saves(game, error))
        return false;
    if (options->given & TAKES(JSON))
        report_json(json_pack("{so sI sI so so}", "output", report_text(options->output), "vbls",
                              (json_int_t)vbls, "frames", (json_int_t)frames, "state_hash",
                              report_hash(hash), "ram_hash",
                              report_hash(session_counts(game->session).ram_hash)));
    else
        printf("Recorded %u VBLs and %u game frames of %s in %s\n", vbls, frames, game->name,
               options->output);
    return true;
}

bool verb_record(const Options *options, Error *error) {
    Game game;
    Recorder *recorder = game_open(&game, options, DEFAULT_VBLS, error)
                             ? recorder_open(options->output, game.about, error)
                             : NULL;
    bool done = recorder && record_ticks(&game, recorder, options, error);
    recorder_close(recorder);
    game_close(&game);
    return done;
}
