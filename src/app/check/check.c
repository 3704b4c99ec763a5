// Every figure here comes from pictures that the CPU renderer drew and positions that the timeline
// presented, never from what the capture believes of itself.
#include "app/check/coverage.h"
#include "app/check/routines.h"
#include "app/game/hosts.h"
#include "app/painter.h"
#include "app/report.h"
#include "app/runtime.h"
#include "app/verbs.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LOOKS_PER_VBL = 20 }; // at the timeline, for the delay

typedef struct {
    Game game;
    Painter painter;
    Timeline *timeline;
    Meter *meter;
    MotionLog log;
    Coverage coverage;
    RoutineReport routines;
    uint32_t vbls, step, frames, inexact_frames, first_inexact_vbl;
    bool step_is_inexact;
    uint64_t updates;
    double time;
} Check;

static const Bitmap *draw(Check *check, const Frame *frame, const Scene *scene, Error *error) {
    if (!painter_draw(&check->painter, frame, scene, LOOK_ORIGINAL, NULL, 0, error))
        return NULL;
    return renderer_read(check->painter.renderer, error);
}

static bool equals_picture(const Bitmap *drawn, const Image *picture) {
    for (int y = 0; y < picture->height; y++)
        if (memcmp(drawn->pixels + (size_t)y * drawn->stride,
                   image_colours(picture) + (size_t)y * picture->width,
                   sizeof(Colour) * picture->width) != 0)
            return false;
    return true;
}

// A game frame is exact only if every update of it is.
static bool judge_frame(Check *check, const Frame *frame, MotionMode mode, Error *error) {
    bool lands = frame->step != check->step;
    if (lands) {
        check->step = frame->step;
        check->frames++;
        check->step_is_inexact = false;
    } else {
        check->updates++;
    }
    // Without delay, the moment of landing must present the game's own positions.
    bool presented = lands && mode != MOTION_INTERPOLATE;
    const Scene *scene = presented ? timeline_sample(check->timeline, frame->time) : &frame->scene;
    const Bitmap *drawn = draw(check, frame, scene, error);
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

static bool run(Check *check, MotionMode mode, Error *error) {
    Source *source = check->game.source;
    session_watch(check->game.session, routines_watch, &check->routines);
    Tick tick;
    SourceResult result;
    while ((result = source->next(source, &(Input){0}, mode == MOTION_LOOKAHEAD, &tick, error)) ==
           SOURCE_TICK) {
        for (int look = 0; look < LOOKS_PER_VBL; look++)
            meter_watch(check->meter, check->timeline,
                        check->time + (tick.time - check->time) * look / LOOKS_PER_VBL);
        check->time = tick.time;
        check->vbls = tick.vbl;
        if (!meter_take(check->meter, check->timeline, &tick, error) ||
            (tick.frame && !judge_frame(check, tick.frame, mode, error)) ||
            !game_follow(&check->game, &tick, error) || !runtime_may_go_on(error))
            return false;
    }
    return result == SOURCE_ENDED;
}

static json_t *json_of_spread(Spread spread) {
    return json_pack("{sf sf sf sI}", "mean", spread.mean, "p99", spread.p99, "max", spread.max,
                     "count", (json_int_t)spread.count);
}

static void print_json(const Check *check, MotionMode mode, uint64_t hash) {
    MotionFigures figures = meter_figures(check->meter);
    const Game *game = &check->game;
    json_t *json = json_pack(
        "{so ss so ss sI sI sI sI sf sI sf so so sf so so so}", "game", report_text(game->name),
        "fingerprint", game->file.fingerprint, "profile",
        game->profile[0] ? report_text(game->profile) : json_null(), "motion",
        motion_mode_name(mode), "vbls", (json_int_t)check->vbls, "frames",
        (json_int_t)check->frames, "exact_frames",
        (json_int_t)(check->frames - check->inexact_frames), "updates", (json_int_t)check->updates,
        "explained", coverage_share(&check->coverage), "objects", (json_int_t)figures.objects,
        "smoothed", figures.smoothed, "snap_px", json_of_spread(figures.snap), "bend_px",
        json_of_spread(figures.bend), "delay_ms", round(figures.delay * 1e6) / 1e3, "state_hash",
        report_hash(hash), "ram_hash", report_hash(session_counts(game->session).ram_hash),
        "unexplained", coverage_to_json(&check->coverage));
    routines_to_json(&check->routines, json);
    report_json(json);
}

static void print_text(const Check *check, MotionMode mode, uint64_t hash) {
    MotionFigures figures = meter_figures(check->meter);
    printf("%s, %u VBLs, %s\n", check->game.name, check->vbls, motion_mode_name(mode));
    printf("  exact      %u of %u game frames, with %" PRIu64 " updates between them\n",
           check->frames - check->inexact_frames, check->frames, check->updates);
    printf("  explained  %.2f%% of the pixels that are not backdrop\n",
           100 * coverage_share(&check->coverage));
    coverage_print(&check->coverage, check->game.host->takes_profile);
    printf("  smoothed   %.2f%% of %" PRIu64 " objects\n", 100 * figures.smoothed, figures.objects);
    printf("  snap       mean %.3f px, p99 %.2f px, max %.2f px, over %" PRIu64 " moves\n",
           figures.snap.mean, figures.snap.p99, figures.snap.max, figures.snap.count);
    if (figures.bend.count)
        printf("  bend       mean %.2f px, max %.2f px, on %" PRIu64 " changes of course\n",
               figures.bend.mean, figures.bend.max, figures.bend.count);
    printf("  delay      %.1f ms\n", figures.delay * 1000);
    printf("  state      %016" PRIx64 "\n", hash);
    routines_print(&check->routines);
}

bool verb_check(const Options *options, Error *error) {
    if (options->coverage && !output_may_replace(options->coverage, &picture_kind, error))
        return false;
    Check check = {0};
    Options traced = *options;
    traced.trace_level = TRACE_OWNERS;
    bool done = game_open(&check.game, &traced, DEFAULT_VBLS, error) &&
                painter_open(&check.painter, false, 1, error) &&
                (check.timeline = timeline_create(options->motion, error)) &&
                (check.meter = meter_create(options->given & TAKES(LOG_MOTION) ? report_snap : NULL,
                                            &check.log, error)) &&
                run(&check, options->motion, error) && game_keep_saves(&check.game, error) &&
                (!options->coverage ||
                 coverage_write_picture(&check.coverage, &check.painter, options->coverage, error));
    uint64_t hash = done ? game_finish(&check.game) : 0;
    if (done)
        (options->given & TAKES(JSON) ? print_json : print_text)(&check, options->motion, hash);
    if (done && check.inexact_frames)
        done = error_set(error, ERROR_INEXACT,
                         "%u game frames differ from the emulator's picture, the first at VBL %u",
                         check.inexact_frames, check.first_inexact_vbl);
    meter_destroy(check.meter);
    timeline_destroy(check.timeline);
    painter_close(&check.painter);
    coverage_free(&check.coverage);
    routines_free(&check.routines);
    game_close(&check.game);
    return done;
}
