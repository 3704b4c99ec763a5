#include "motion/meter.h"

#include "base/buffer.h"
#include "base/key_map.h"
#include "motion/vec2.h"

#include <stdlib.h>

enum {
    BINS_PER_PIXEL = 256,
    BINS = 64 * BINS_PER_PIXEL,
    WATCHED_FRAMES = 4, // a game frame that is not reached by then is scored at its closest
};

static const float same_place = 1.0f / 512;
// A steady line lies up to half a pixel from the game's places, along each axis.
static const float steadying = 0.71f;

typedef struct {
    uint32_t bins[BINS];
    uint64_t count;
    double sum, max;
} Histogram;

typedef struct {
    uint64_t id, art;
    Vec2 at, phase, wrap, step;
    bool moved, matched;
    bool counts; // a quad of no size only leads a blinking object on
} Spot;

// The objects of one scene.
typedef struct {
    Buffer spots;
    KeyMap by_id;
    int count; // with those that have no identity
} Census;

typedef struct {
    Census census;
    bool open; // its positions have not been reached
    double landed, closest, closest_time;
} Watched;

struct Meter {
    void (*on_snap)(const Snap *snap, void *context);
    void *context;
    Histogram snaps, bends;
    Census before, after;
    Watched frames[WATCHED_FRAMES];
    uint64_t landings, objects, matched, delay_count;
    double delay_sum, target_time;
};

static void histogram_add(Histogram *histogram, double value) {
    histogram->bins[(int)fmin(ceil(value * BINS_PER_PIXEL), BINS - 1)]++;
    histogram->count++;
    histogram->sum += value;
    histogram->max = fmax(histogram->max, value);
}

static Spread histogram_spread(const Histogram *histogram) {
    if (!histogram->count)
        return (Spread){0};
    int bin = 0;
    for (uint64_t seen = histogram->bins[0]; seen * 100 < histogram->count * 99;)
        seen += histogram->bins[++bin];
    double p99 =
        bin == BINS - 1 ? histogram->max : fmin((double)bin / BINS_PER_PIXEL, histogram->max);
    return (Spread){histogram->sum / histogram->count, p99, histogram->max, histogram->count};
}

static bool census_take(Census *census, const Scene *scene) {
    census->spots.size = 0;
    census->count = 0;
    key_map_clear(&census->by_id);
    Spot *next = buffer_extend(&census->spots, sizeof(Spot) * (scene ? scene->quad_count : 0));
    for (int i = 0; next && scene && i < scene->quad_count; i++) {
        const Quad *quad = &scene->quads[i];
        if (quad->motion != CLASS_OBJECT || quad->flags & QUAD_ADDITION)
            continue;
        bool counts = quad->size.x > 0 && quad->size.y > 0;
        census->count += counts;
        if (!quad->id || key_map_get(&census->by_id, quad->id))
            continue;
        *next = (Spot){.id = quad->id,
                       .art = quad->image ? quad->image->key : 0,
                       .at = quad->anchor,
                       .phase = quad->phase,
                       .wrap = quad->wrap,
                       .counts = counts};
        if (!key_map_put(&census->by_id, quad->id, next++))
            return false;
    }
    return next != NULL;
}

static void census_free(Census *census) {
    buffer_free(&census->spots);
    key_map_free(&census->by_id);
}

static float distance_between(const Spot *a, const Spot *b) {
    return vec2_length(vec2_between(a->at, b->at, b->wrap));
}

static void close_watched(Meter *meter, Watched *watched) {
    if (watched->open && isfinite(watched->closest)) {
        meter->delay_sum += watched->closest_time - watched->landed;
        meter->delay_count++;
    }
    watched->open = false;
}

// Scores an object of the new game frame that the one before had too.
static void score(Meter *meter, Spot *spot, Spot *earlier, uint32_t step) {
    meter->matched += spot->counts + (earlier->counts && !earlier->matched);
    spot->matched = earlier->matched = true;
    spot->step = vec2_between(earlier->at, spot->at, spot->wrap);
    spot->moved = vec2_length(spot->step) > 0;
    const Spot *heading = key_map_get(&meter->before.by_id, spot->id);
    const Spot *drawn = key_map_get(&meter->after.by_id, spot->id);
    if (!heading || !drawn || !spot->counts)
        return;
    Snap snap = {step,        spot->id,  spot->art,
                 heading->at, drawn->at, distance_between(heading, drawn)};
    // One that stood still counts too, if it was shown moving.
    if (!spot->moved && snap.distance < same_place)
        return;
    histogram_add(&meter->snaps, snap.distance);
    if (meter->on_snap)
        meter->on_snap(&snap, meter->context);
}

static bool measure_landing(Meter *meter, Timeline *timeline, const Frame *frame, Error *error) {
    const Frame *last = timeline_frame(timeline);
    bool joined = last && !frames_are_cut(last, frame);
    Watched *earlier = &meter->frames[meter->landings % WATCHED_FRAMES];
    Watched *now = &meter->frames[++meter->landings % WATCHED_FRAMES];
    close_watched(meter, now);
    if (!census_take(&meter->before, timeline_sample_motion(timeline, frame->time)))
        return error_no_memory(error);
    if (!timeline_push(timeline, frame, error))
        return false;
    if (!census_take(&meter->after, timeline_sample_motion(timeline, frame->time)) ||
        !census_take(&now->census, &frame->scene))
        return error_no_memory(error);
    meter->objects += now->census.count;
    now->landed = frame->time;
    now->closest = INFINITY;
    for (size_t i = 0; joined && i < now->census.by_id.count; i++) {
        Spot *spot = &BUFFER_ITEMS(now->census.spots, Spot)[i];
        Spot *same = key_map_get(&earlier->census.by_id, spot->id);
        if (same)
            score(meter, spot, same, frame->step);
        now->open |= spot->moved;
    }
    return true;
}

static bool measure_bend(Meter *meter, Timeline *timeline, const Tick *tick, Error *error) {
    if (!census_take(&meter->before, timeline_sample_motion(timeline, meter->target_time)))
        return error_no_memory(error);
    if (!timeline_foresee(timeline, &tick->outlook, tick->time, error))
        return false;
    if (!census_take(&meter->after,
                     timeline_sample_motion(timeline, tick->outlook.frames[0]->time)))
        return error_no_memory(error);
    for (size_t i = 0; i < meter->after.by_id.count; i++) {
        const Spot *spot = &BUFFER_ITEMS(meter->after.spots, Spot)[i];
        const Spot *earlier = key_map_get(&meter->before.by_id, spot->id);
        if (earlier && distance_between(earlier, spot) >= same_place)
            histogram_add(&meter->bends, distance_between(earlier, spot));
    }
    return true;
}

bool meter_take(Meter *meter, Timeline *timeline, const Tick *tick, Error *error) {
    const Frame *last = timeline_frame(timeline);
    bool lands = tick->frame && (!last || last->step != tick->frame->step);
    if (lands ? !measure_landing(meter, timeline, tick->frame, error)
              : tick->frame && !timeline_push(timeline, tick->frame, error))
        return false;
    if (!tick->foresees)
        return true;
    const Frame *next = tick->outlook.count ? tick->outlook.frames[0] : NULL;
    bool done = !lands && next ? measure_bend(meter, timeline, tick, error)
                               : timeline_foresee(timeline, &tick->outlook, tick->time, error);
    meter->target_time = next ? next->time : tick->time;
    return done;
}

// By how much, on average, the scene's objects still fall short of the places that they moved to in
// the frame. One that is past its place is on its way to the next.
static double distance_from(const Watched *watched, const Scene *scene) {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < scene->quad_count; i++) {
        const Quad *quad = &scene->quads[i];
        const Spot *spot = quad->id ? key_map_get(&watched->census.by_id, quad->id) : NULL;
        if (!spot || !spot->moved)
            continue;
        Vec2 way = vec2_between(quad->anchor, vec2_add(spot->at, spot->phase), spot->wrap);
        sum += fmaxf(vec2_dot(way, spot->step) / vec2_length(spot->step), 0);
        count++;
    }
    return count ? sum / count : INFINITY;
}

void meter_watch(Meter *meter, Timeline *timeline, double time) {
    const Scene *scene = NULL;
    for (int i = 0; i < WATCHED_FRAMES; i++) {
        Watched *watched = &meter->frames[i];
        if (!watched->open)
            continue;
        scene = scene ? scene : timeline_sample_motion(timeline, time);
        double distance = distance_from(watched, scene);
        bool is_first = !isfinite(watched->closest);
        if (distance < watched->closest) {
            watched->closest = distance;
            watched->closest_time = time;
        }
        if (distance < same_place || (is_first && distance <= steadying))
            close_watched(meter, watched);
    }
}

MotionFigures meter_figures(const Meter *meter) {
    return (MotionFigures){.snap = histogram_spread(&meter->snaps),
                           .bend = histogram_spread(&meter->bends),
                           .delay = meter->delay_count ? meter->delay_sum / meter->delay_count : 0,
                           .smoothed = meter->objects ? (double)meter->matched / meter->objects : 0,
                           .objects = meter->objects};
}

Meter *meter_create(void (*on_snap)(const Snap *snap, void *context), void *context, Error *error) {
    Meter *meter = allocate(sizeof *meter, error);
    if (!meter)
        return NULL;
    meter->on_snap = on_snap;
    meter->context = context;
    return meter;
}

void meter_destroy(Meter *meter) {
    if (!meter)
        return;
    census_free(&meter->before);
    census_free(&meter->after);
    for (int i = 0; i < WATCHED_FRAMES; i++)
        census_free(&meter->frames[i].census);
    free(meter);
}
