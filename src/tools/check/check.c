// Every figure here comes from pictures that the CPU renderer drew and positions that the timeline
// presented, never from what the capture believes of itself.
#include "tools/check/check.h"

#include "motion/snap_log.h"
#include "tools/check/coverage.h"
#include "tools/check/smoothness.h"
#include "tools/check/stepping.h"
#include "tools/probe/routines.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LOOKS_PER_VBL = 20 }; // at the timeline, for the delay

typedef struct {
    Game game, truth;
    Stepping stepping;
    Painter painter;
    Meter *meter;
    SnapLog log;
    Coverage coverage;
    Smoothness smoothness;
    Routines routines;
    uint32_t vbls, step, frames, inexact_frames, first_inexact_vbl;
    bool step_is_inexact;
    uint64_t updates;
    double time;
} Check;

static bool equals_picture(const Bitmap *drawn, const Image *picture) {
    for (int y = 0; y < picture->height; y++)
        if (memcmp(drawn->pixels + (size_t)y * drawn->stride,
                   image_colours(picture) + (size_t)y * picture->width,
                   sizeof(Colour) * picture->width) != 0)
            return false;
    return true;
}

// A game frame is exact only if every update of it is.
static bool judge_frame(Check *check, const Frame *frame, Error *error) {
    bool lands = frame->step != check->step;
    if (lands) {
        check->step = frame->step;
        check->frames++;
        check->step_is_inexact = false;
    } else {
        check->updates++;
    }
    // In the other modes a thing may be on its way between two of its own steps.
    Presenter *presenter = &check->painter.presenter;
    const Scene *scene = presenter->view.motion == MOTION_HOLD
                             ? presenter_sample(presenter, frame->time)
                             : &frame->scene;
    const Bitmap *drawn = painter_read(&check->painter, scene, error);
    if (!drawn)
        return false;
    if (!check->step_is_inexact && !equals_picture(drawn, frame->picture)) {
        check->step_is_inexact = true;
        if (!check->inexact_frames++)
            check->first_inexact_vbl = frame->vbl;
    }
    if (!lands)
        return true;
    const Bitmap *hooked = coverage_add(&check->coverage, &check->painter, frame, error);
    return hooked && routines_add(&check->routines, frame, hooked, error);
}

// With pictures alone, the same game runs beside it with what its profile or its hardware reports.
static bool open_truth(Check *check, const CheckConfig *config, Error *error) {
    const Setup *setup = &check->game.setup;
    GameConfig game = config->game;
    if (game.capture != CAPTURE_PICTURES || (setup->kind->find_profile && !setup->profile[0]))
        return true;
    game.capture = CAPTURE_HOOKS;
    game.spares_saves = true;
    game.checkpoints = NULL;
    return game_open(&check->truth, &game, error) &&
           stepping_open(&check->stepping, config->motion, error);
}

static bool follow_truth(Check *check, const Tick *found, Error *error) {
    Tick tick;
    return !check->truth.source ||
           (game_next(&check->truth, &(Input){0}, FORESIGHT_VBLS, &tick, error) == SOURCE_TICK &&
            stepping_take(&check->stepping, found, &tick, error));
}

static bool run(Check *check, MotionMode mode, Error *error) {
    Presenter *presenter = &check->painter.presenter;
    presenter->meter = check->meter;
    session_watch(check->game.session, routines_watch, &check->routines);
    Tick tick;
    SourceResult result;
    while ((result = game_next(&check->game, &(Input){0}, motion_foresight(mode), &tick, error)) ==
           SOURCE_TICK) {
        for (int look = 0; look < LOOKS_PER_VBL; look++)
            meter_watch(check->meter, presenter->timeline,
                        check->time + (tick.time - check->time) * look / LOOKS_PER_VBL);
        check->time = tick.time;
        check->vbls = tick.vbl;
        if (!smoothness_take(&check->smoothness, &check->painter, &tick, error) ||
            (tick.frame && !judge_frame(check, tick.frame, error)) ||
            !follow_truth(check, &tick, error))
            return false;
    }
    return result == SOURCE_ENDED;
}

static json_t *json_of_spread(Spread spread) {
    return json_pack("{sf sf sf sI}", "mean", spread.mean, "p99", spread.p99, "max", spread.max,
                     "count", (json_int_t)spread.count);
}

static void print_json(const Check *check, MotionMode mode, Report *report) {
    MotionFigures figures = meter_figures(check->meter);
    const Game *game = &check->game;
    report->json = json_pack(
        "{so ss so ss sI sI sI sI sf sf so sf sI sf so so sf so so so}", "game",
        json_of_text(game->setup.name), "fingerprint", game->setup.file.fingerprint, "profile",
        game->setup.profile[0] ? json_of_text(game->setup.profile) : json_null(), "motion",
        motion_mode_names[mode], "vbls", (json_int_t)check->vbls, "frames",
        (json_int_t)check->frames, "exact_frames",
        (json_int_t)(check->frames - check->inexact_frames), "updates", (json_int_t)check->updates,
        "arrived", smoothness_arrived(&check->smoothness), "harm",
        smoothness_harm(&check->smoothness), "worst", smoothness_worst_to_json(&check->smoothness),
        "explained", coverage_share(&check->coverage), "objects", (json_int_t)figures.objects,
        "smoothed", figures.smoothed, "snap_px", json_of_spread(figures.snap), "bend_px",
        json_of_spread(figures.bend), "delay_ms", round(figures.delay * 1e6) / 1e3, "state_hash",
        json_of_hash(game->state_hash), "ram_hash",
        json_of_hash(session_counts(game->session).ram_hash), "unexplained",
        coverage_to_json(&check->coverage));
    double removed = stepping_removed(&check->stepping);
    json_object_set_new(report->json, "stepping_removed",
                        isnan(removed) ? json_null() : json_real(removed));
    json_object_set_new(report->json, "capture",
                        json_string(capture_mode_names[game->config.capture]));
    SessionCounts counts = session_counts(game->session);
    json_object_set_new(report->json, "foreseen", json_integer(counts.foreseen));
    json_object_set_new(report->json, "foreseen_rightly", json_integer(counts.foreseen_rightly));
    routines_to_json(&check->routines, report->json);
}

static void print_text(const Check *check, MotionMode mode, Report *report) {
    MotionFigures figures = meter_figures(check->meter);
    fprintf(report->text, "%s, %u VBLs, %s\n", check->game.setup.name, check->vbls,
            motion_mode_names[mode]);
    fprintf(report->text,
            "  exact      %u of %u game frames, with %" PRIu64 " updates between them\n",
            check->frames - check->inexact_frames, check->frames, check->updates);
    fprintf(report->text,
            "  arrived    %.1f%% of the edges that change are there before their frame\n",
            100 * smoothness_arrived(&check->smoothness));
    fprintf(report->text, "  harm       %.2f%% of the pictures in between are worse than holding\n",
            100 * smoothness_harm(&check->smoothness));
    if (!isnan(stepping_removed(&check->stepping)))
        fprintf(report->text, "  stepping   %.1f%% is removed, against its %s\n",
                100 * stepping_removed(&check->stepping),
                check->game.setup.profile[0] ? "profile" : "hardware");
    SessionCounts counts = session_counts(check->game.session);
    if (counts.foreseen)
        fprintf(report->text, "  foreseen   %u of %u pictures rightly\n", counts.foreseen_rightly,
                counts.foreseen);
    // A core gives only pictures.
    if (!check->game.setup.core[0]) {
        fprintf(report->text,
                "  explained  %.2f%% of the pixels that are not backdrop, by hooks or hardware\n",
                100 * coverage_share(&check->coverage));
        coverage_print(&check->coverage, check->game.setup.kind->find_profile, report);
    }
    fprintf(report->text, "  smoothed   %.2f%% of %" PRIu64 " objects\n", 100 * figures.smoothed,
            figures.objects);
    fprintf(report->text,
            "  snap       mean %.3f px, p99 %.2f px, max %.2f px, over %" PRIu64 " moves\n",
            figures.snap.mean, figures.snap.p99, figures.snap.max, figures.snap.count);
    if (figures.bend.count)
        fprintf(report->text,
                "  bend       mean %.2f px, max %.2f px, on %" PRIu64 " changes of course\n",
                figures.bend.mean, figures.bend.max, figures.bend.count);
    fprintf(report->text, "  delay      %.1f ms\n", figures.delay * 1000);
    fprintf(report->text, "  state      %016" PRIx64 "\n", check->game.state_hash);
    routines_print(&check->routines, report);
}

bool check_game(const CheckConfig *config, Report *report, Error *error) {
    if ((config->coverage && !output_may_replace(config->coverage, &picture_kind, error)) ||
        (config->worst && !output_may_replace(config->worst, &picture_kind, error)))
        return false;
    Check check = {.log.listener = report->listener};
    GameConfig traced = config->game;
    traced.trace_level = TRACE_OWNERS;
    bool done =
        game_open(&check.game, &traced, error) && open_truth(&check, config, error) &&
        painter_open(&check.painter, &(PictureConfig){{config->motion, LOOK_ORIGINAL, 1}}, NULL,
                     error) &&
        (check.meter =
             meter_create(config->logs_motion ? snap_log_add : NULL, &check.log, error)) &&
        run(&check, config->motion, error) && game_finish(&check.game, error) &&
        (!config->coverage ||
         coverage_write_picture(&check.coverage, &check.painter, config->coverage, error)) &&
        (!config->worst || smoothness_write_picture(&check.smoothness, config->worst, error));
    if (done) {
        print_json(&check, config->motion, report);
        print_text(&check, config->motion, report);
    }
    if (done && check.inexact_frames)
        done = error_set(error, ERROR_INEXACT,
                         "%u game frames differ from the emulator's picture, the first at VBL %u",
                         check.inexact_frames, check.first_inexact_vbl);
    meter_destroy(check.meter);
    painter_close(&check.painter);
    coverage_free(&check.coverage);
    smoothness_free(&check.smoothness);
    routines_free(&check.routines);
    stepping_close(&check.stepping);
    game_close(&check.truth);
    game_close(&check.game);
    return done;
}
