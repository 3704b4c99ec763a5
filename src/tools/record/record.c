#include "tools/record/record.h"

bool record_game(const GameConfig *config, const char *output, Report *report, Error *error) {
    Game game;
    Tick tick;
    uint32_t vbls = 0, frames = 0, step = 0;
    SourceResult result = game_open(&game, config, error) && game_record(&game, output, error)
                              ? SOURCE_TICK
                              : SOURCE_FAILED;
    while (result == SOURCE_TICK &&
           (result = game_next(&game, &(Input){0}, 0, &tick, error)) == SOURCE_TICK) {
        vbls++;
        frames += tick.frame && tick.frame->step != step;
        step = tick.frame ? tick.frame->step : step;
    }
    bool done = result == SOURCE_ENDED && game_finish(&game, error);
    if (done) {
        report->json =
            json_pack("{so sI sI so so}", "output", json_of_text(output), "vbls", (json_int_t)vbls,
                      "frames", (json_int_t)frames, "state_hash", json_of_hash(game.state_hash),
                      "ram_hash", json_of_hash(session_counts(game.session).ram_hash));
        fprintf(report->text, "Recorded %u VBLs and %u game frames of %s in %s\n", vbls, frames,
                game.setup.name, output);
    }
    game_close(&game);
    return done;
}
