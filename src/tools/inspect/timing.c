// Where each game frame's time goes. Emulation and capture were timed as the recording was made;
// the rest is timed now, on the CPU, with HD art and lookahead at 60 pictures a second.
#include "tools/inspect/inspect.h"

#include "annotate/painter.h"
#include "base/clock.h"
#include "record/replay.h"

#include <string.h>

enum { PART_EMULATION, PART_CAPTURE, PART_ART, PART_MOTION, PART_DRAWING, PART_COUNT };
enum { DISPLAY_RATE = 60, WORST_KEPT = 10 };

static const char *const part_names[PART_COUNT] = {"emulation", "capture", "art", "motion",
                                                   "drawing"};

typedef struct {
    uint32_t step, vbl, vbls;
    uint64_t textures;
    double seconds[PART_COUNT];
} Cost;

typedef struct {
    const InspectConfig *config;
    Painter painter;
    Report *report;
    double mark, picture_time;
    Cost now, total, chosen, worst[WORST_KEPT];
    uint32_t frames;
} Stopwatch;

// A frame that stays long costs much and hurts nobody, so frames are ranked by their cost a VBL.
static double weight_of(const Cost *cost) {
    double sum = 0;
    for (int part = 0; part < PART_COUNT; part++)
        sum += cost->seconds[part];
    return cost->vbls ? sum / cost->vbls : 0;
}

// Gives the time since the last call to this part, or to none if that is PART_COUNT.
static void charge(Stopwatch *watch, int part) {
    double now = clock_now();
    if (part < PART_COUNT)
        watch->now.seconds[part] += now - watch->mark;
    watch->mark = now;
}

static void close_frame(Stopwatch *watch) {
    Cost cost = watch->now;
    if (!cost.vbls)
        return;
    cost.textures =
        art_cache_counters(watch->painter.presenter.art).paintings - watch->total.textures;
    watch->frames++;
    watch->total.textures += cost.textures;
    for (int part = 0; part < PART_COUNT; part++)
        watch->total.seconds[part] += cost.seconds[part];
    if (cost.step == watch->config->frame)
        watch->chosen = cost;
    for (int i = 0; i < WORST_KEPT; i++) {
        if (weight_of(&cost) > weight_of(&watch->worst[i])) {
            Cost lighter = watch->worst[i];
            watch->worst[i] = cost;
            cost = lighter;
        }
    }
}

static bool draw_until(Stopwatch *watch, double time, Error *error) {
    Presenter *presenter = &watch->painter.presenter;
    if (!presenter_frame(presenter))
        watch->picture_time = time;
    while (watch->picture_time < time) {
        const Scene *scene = presenter_sample(presenter, watch->picture_time);
        charge(watch, PART_MOTION);
        if (!art_cache_paint_all(presenter->art, scene, presenter->view.scale, error))
            return false;
        charge(watch, PART_ART);
        if (!painter_draw(&watch->painter, scene, NULL, 0, error))
            return false;
        charge(watch, PART_DRAWING);
        watch->picture_time += 1.0 / DISPLAY_RATE;
    }
    return true;
}

static bool time_tick(Stopwatch *watch, const Tick *tick, Error *error) {
    charge(watch, PART_COUNT);
    if (!draw_until(watch, tick->time, error))
        return false;
    if (tick->frame && tick->frame->step != watch->now.step) {
        close_frame(watch);
        watch->now = (Cost){.step = tick->frame->step, .vbl = tick->vbl};
    }
    watch->now.vbls++;
    watch->now.seconds[PART_EMULATION] += tick->emulation_time;
    watch->now.seconds[PART_CAPTURE] += tick->capture_time;
    if (!presenter_take(&watch->painter.presenter, tick, error))
        return false;
    charge(watch, PART_MOTION);
    if (!presenter_prepare(&watch->painter.presenter, tick, error))
        return false;
    charge(watch, PART_ART);
    return may_go_on(watch->report->listener, error);
}

static json_t *tell_cost(const Stopwatch *watch, const Cost *cost, double divisor) {
    json_t *json = json_object();
    const Report *report = watch->report;
    if (cost->step)
        json_object_update_new(json,
                               json_pack("{sI sI sI}", "frame", (json_int_t)cost->step, "vbl",
                                         (json_int_t)cost->vbl, "vbls", (json_int_t)cost->vbls));
    if (cost->step)
        fprintf(report->text, "%7u %7u", cost->step, cost->vbl);
    else
        fprintf(report->text, "%15s", "mean");
    for (int part = 0; part < PART_COUNT; part++) {
        char name[32];
        snprintf(name, sizeof name, "%s_ms", part_names[part]);
        json_object_set_new(json, name, json_real(cost->seconds[part] * 1000 / divisor));
        fprintf(report->text, " %9.2f", cost->seconds[part] * 1000 / divisor);
    }
    json_object_set_new(json, "textures", json_real((double)cost->textures / divisor));
    fprintf(report->text, " %9.1f\n", (double)cost->textures / divisor);
    return json;
}

static json_t *tell_all(const Stopwatch *watch) {
    const Report *report = watch->report;
    fprintf(report->text,
            "Milliseconds for each game frame, and then the worst frames:\n  frame     VBL");
    for (int part = 0; part < PART_COUNT; part++)
        fprintf(report->text, " %9s", part_names[part]);
    fputs("  textures\n", report->text);
    json_t *mean = tell_cost(watch, &watch->total, watch->frames ? watch->frames : 1),
           *worst = json_array();
    json_t *chosen = watch->chosen.vbls ? tell_cost(watch, &watch->chosen, 1) : NULL;
    for (int i = 0; i < WORST_KEPT && watch->worst[i].vbls; i++)
        json_array_append_new(worst, tell_cost(watch, &watch->worst[i], 1));
    return json_pack("{so so* so sI}", "mean", mean, "frame", chosen, "worst", worst, "textures",
                     (json_int_t)watch->total.textures);
}

bool inspect_timing(const InspectConfig *config, Report *report, Error *error) {
    Stopwatch watch = {config, .report = report};
    Source *source = replay_open(config->recording, error);
    SourceResult state = SOURCE_FAILED;
    if (source && painter_open(&watch.painter,
                               &(PictureConfig){{MOTION_LOOKAHEAD, LOOK_HD, ART_DEFAULT_SCALE}},
                               NULL, error)) {
        Tick tick;
        while ((state = source->next(source, NULL, FORESIGHT_VBLS, &tick, error)) == SOURCE_TICK &&
               time_tick(&watch, &tick, error))
            continue;
    }
    if (state == SOURCE_ENDED) {
        close_frame(&watch);
        json_object_set_new(report->json, "timing", tell_all(&watch));
    }
    source_close(source);
    painter_close(&watch.painter);
    return state == SOURCE_ENDED;
}
