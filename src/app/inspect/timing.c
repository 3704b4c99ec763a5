// Where each game frame's time goes. Emulation and capture were timed as the recording was made;
// the rest is timed now, on the CPU, with HD art and lookahead at 60 pictures a second.
#include "app/inspect/inspect.h"

#include "app/painter.h"
#include "app/runtime.h"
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
    const Options *options;
    Painter painter;
    Timeline *timeline;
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
    double now = runtime_now();
    if (part < PART_COUNT)
        watch->now.seconds[part] += now - watch->mark;
    watch->mark = now;
}

static void close_frame(Stopwatch *watch) {
    Cost cost = watch->now;
    if (!cost.vbls)
        return;
    cost.textures = art_cache_counters(watch->painter.art).paintings - watch->total.textures;
    watch->frames++;
    watch->total.textures += cost.textures;
    for (int part = 0; part < PART_COUNT; part++)
        watch->total.seconds[part] += cost.seconds[part];
    if (cost.step == watch->options->frame)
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
    if (!timeline_frame(watch->timeline))
        watch->picture_time = time;
    while (watch->picture_time < time) {
        const Scene *scene = timeline_sample(watch->timeline, watch->picture_time);
        charge(watch, PART_MOTION);
        if (!art_cache_paint_all(watch->painter.art, scene, watch->painter.scale, error))
            return false;
        charge(watch, PART_ART);
        if (!painter_draw(&watch->painter, timeline_frame(watch->timeline), scene, LOOK_HD, NULL, 0,
                          error))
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
    if (!timeline_take(watch->timeline, tick, error))
        return false;
    charge(watch, PART_MOTION);
    if (!art_cache_prepare(watch->painter.art, &timeline_frame(watch->timeline)->scene, error))
        return false;
    charge(watch, PART_ART);
    return runtime_may_go_on(error);
}

static json_t *tell_cost(const Stopwatch *watch, const Cost *cost, double divisor) {
    json_t *json = json_object();
    bool as_text = !(watch->options->given & TAKES(JSON));
    if (cost->step)
        json_object_update_new(json,
                               json_pack("{sI sI sI}", "frame", (json_int_t)cost->step, "vbl",
                                         (json_int_t)cost->vbl, "vbls", (json_int_t)cost->vbls));
    if (as_text && cost->step)
        printf("%7u %7u", cost->step, cost->vbl);
    else if (as_text)
        printf("%15s", "mean");
    for (int part = 0; part < PART_COUNT; part++) {
        char name[32];
        snprintf(name, sizeof name, "%s_ms", part_names[part]);
        json_object_set_new(json, name, json_real(cost->seconds[part] * 1000 / divisor));
        if (as_text)
            printf(" %9.2f", cost->seconds[part] * 1000 / divisor);
    }
    json_object_set_new(json, "textures", json_real((double)cost->textures / divisor));
    if (as_text)
        printf(" %9.1f\n", (double)cost->textures / divisor);
    return json;
}

static json_t *tell_all(const Stopwatch *watch) {
    if (!(watch->options->given & TAKES(JSON))) {
        printf("Milliseconds for each game frame, and then the worst frames:\n  frame     VBL");
        for (int part = 0; part < PART_COUNT; part++)
            printf(" %9s", part_names[part]);
        puts("  textures");
    }
    json_t *mean = tell_cost(watch, &watch->total, watch->frames ? watch->frames : 1),
           *worst = json_array();
    json_t *chosen = watch->chosen.vbls ? tell_cost(watch, &watch->chosen, 1) : NULL;
    for (int i = 0; i < WORST_KEPT && watch->worst[i].vbls; i++)
        json_array_append_new(worst, tell_cost(watch, &watch->worst[i], 1));
    return json_pack("{so so* so sI}", "mean", mean, "frame", chosen, "worst", worst, "textures",
                     (json_int_t)watch->total.textures);
}

bool inspect_timing(const Options *options, json_t *result, Error *error) {
    Stopwatch watch = {.options = options, .timeline = timeline_create(MOTION_LOOKAHEAD, error)};
    Source *source = replay_open(options->subject, error);
    SourceResult state = SOURCE_FAILED;
    if (source && watch.timeline && painter_open(&watch.painter, false, ART_DEFAULT_SCALE, error)) {
        timeline_show_channels(watch.timeline, true);
        Tick tick;
        while ((state = source->next(source, NULL, true, &tick, error)) == SOURCE_TICK &&
               time_tick(&watch, &tick, error))
            continue;
    }
    if (state == SOURCE_ENDED) {
        close_frame(&watch);
        json_object_set_new(result, "timing", tell_all(&watch));
    }
    if (source)
        source->close(source);
    painter_close(&watch.painter);
    timeline_destroy(watch.timeline);
    return state == SOURCE_ENDED;
}
