#include "tools/probe/trial.h"

#include "record/chunk.h"
#include "record/replay.h"
#include "tools/check/smoothness.h"

static const double least_gain = 0.002, most_added_harm = 0.001;

typedef struct {
    Game game;
    Source *recording;
    Painter painter;
    Smoothness smoothness;
} Run;

static bool run_ticks(Run *run, const Trial *trial, Error *error) {
    SourceResult result = SOURCE_TICK;
    for (Tick recorded = {0}, tick = {0}; result == SOURCE_TICK;) {
        if (run->recording)
            result = run->recording->next(run->recording, NULL, 0, &recorded, error);
        // What has been learnt of a routine holds for one run of the game.
        if (run->recording && result == SOURCE_TICK && replay_load(run->recording))
            return true;
        if (result == SOURCE_TICK)
            result = game_next(&run->game, &recorded.input, trial->score ? FORESIGHT_VBLS : 0,
                               &tick, error);
        if (trial->failure && trial->failure->code) {
            *error = *trial->failure;
            return false;
        }
        if (result == SOURCE_TICK &&
            ((trial->score && !smoothness_take(&run->smoothness, &run->painter, &tick, error)) ||
             !tell_progress(run->game.config.listener, trial->stage, (int)tick.vbl, 0, error)))
            return false;
    }
    return result == SOURCE_ENDED;
}

static bool open_game(Run *run, const GameConfig *given, const Trial *trial, Error *error) {
    GameConfig config = *given;
    bool is_recorded = config.subject && file_is_of_kind(config.subject, &recording_kind);
    config.profile = trial->profile || is_recorded ? trial->profile : "none";
    config.trace_level = trial->score ? TRACE_OFF : TRACE_WITH_SAMPLES;
    config.capture = trial->score ? CAPTURE_ALL : CAPTURE_NONE;
    config.spares_saves = true;
    if (!is_recorded)
        return game_open(&run->game, &config, error);
    return (run->recording = replay_open(config.subject, error)) &&
           game_open_again(&run->game, &config, replay_about(run->recording), error);
}

bool trial_run(const GameConfig *config, const Trial *trial, Error *error) {
    Run run = {0};
    bool done = open_game(&run, config, trial, error) &&
                painter_open(&run.painter, &(PictureConfig){{MOTION_LOOKAHEAD, LOOK_ORIGINAL, 1}},
                             NULL, error);
    if (done && trial->name) {
        snprintf(trial->name->game, sizeof trial->name->game, "%s", run.game.setup.name);
        snprintf(trial->name->fingerprint, sizeof trial->name->fingerprint, "%s",
                 run.game.setup.file.fingerprint);
    }
    if (done)
        session_watch(run.game.session, trial->watcher, trial->context);
    done = done && run_ticks(&run, trial, error);
    if (trial->score)
        *trial->score =
            (Score){smoothness_arrived(&run.smoothness), smoothness_harm(&run.smoothness)};
    smoothness_free(&run.smoothness);
    painter_close(&run.painter);
    game_close(&run.game);
    source_close(run.recording);
    return done;
}

bool score_is_better(Score score, Score other) {
    return score.arrived >= other.arrived + least_gain &&
           score.harm <= other.harm + most_added_harm;
}
