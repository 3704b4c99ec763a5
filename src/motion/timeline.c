#include "motion/timeline.h"

#include "base/numbers.h"
#include "motion/cadence.h"
#include "motion/fringe.h"
#include "motion/tracks.h"
#include "motion/tween.h"
#include "motion/vec2.h"

#include <stdlib.h>
#include <string.h>

// Pixels. A camera that goes further in a step has jumped.
static const float longest_camera_step = 48;
// Shifts are rounded to this, which a float adds to any tile's position without error. Otherwise
// two neighbours could round to different output pixels.
static const float shift_grain = 1.0f / 16384;
// A frame that was foreseen is sure to come. While it is late, motion goes on by this much more.
static const double foreseen_overrun = 2;

struct Timeline {
    MotionMode mode;
    const Frame *frame;
    double landed, interval; // when the newest game frame did, and how long after the last
    Cadence cadence;
    Tracks both[2], *tracks; // the newest game frame's, and those before
    double start, end;       // of every track's path
    enum { PATH_GUESSED, PATH_FORESEEN, PATH_FINAL } path;
    Fringe fringe;
    Tweens tweens;
    bool shows_channels;
    Buffer quads;
    Scene scene;
};

const char *const motion_mode_names[MOTION_MODE_COUNT + 1] = {"hold", "linear", "extrapolate",
                                                              "interpolate", "lookahead"};

Timeline *timeline_create(MotionMode mode, Error *error) {
    Timeline *timeline = allocate(sizeof *timeline, error);
    if (!timeline)
        return NULL;
    timeline->mode = mode;
    timeline->tracks = timeline->both;
    return timeline;
}

void timeline_destroy(Timeline *timeline) {
    if (!timeline)
        return;
    frame_release(timeline->frame);
    tracks_free(&timeline->both[0]);
    tracks_free(&timeline->both[1]);
    fringe_free(&timeline->fringe);
    tweens_free(&timeline->tweens);
    buffer_free(&timeline->quads);
    free(timeline);
}

void timeline_set_mode(Timeline *timeline, MotionMode mode) {
    timeline->mode = mode;
}

void timeline_show_channels(Timeline *timeline, bool shown) {
    timeline->shows_channels = shown;
}

const Frame *timeline_frame(const Timeline *timeline) {
    return timeline->frame;
}

double timeline_interval(const Timeline *timeline) {
    return cadence_expected(&timeline->cadence);
}

bool frames_are_cut(const Frame *before, const Frame *after) {
    for (int i = 0; i < FRAME_MAX_CAMERAS; i++) {
        const Camera *from = &before->cameras[i], *to = &after->cameras[i];
        if (from->present && to->present &&
            vec2_length(vec2_subtract(to->position, from->position)) > longest_camera_step)
            return true;
    }
    return after->cut || before->scene.width != after->scene.width ||
           before->scene.height != after->scene.height;
}

static float share_at(const Timeline *timeline, double time) {
    double length = timeline->end - timeline->start;
    double share = length > 0 ? (time - timeline->start) / length : 1;
    // A guess that no frame has followed for long means that the game has paused.
    if (timeline->path == PATH_GUESSED && (length <= 0 || time - timeline->end > CADENCE_LONGEST))
        return time > timeline->start ? -1 : 0;
    return (float)clamp(share, 0, timeline->path == PATH_FORESEEN ? foreseen_overrun : 1);
}

static Interval interval_of(const Timeline *timeline) {
    return (Interval){timeline->mode,  timeline->landed, timeline->interval,
                      timeline->start, timeline->end,    .set_off = timeline->start};
}

static bool land(Timeline *timeline, const Frame *frame) {
    const Frame *last = timeline->frame;
    bool follows = last && frame->step == last->step + 1;
    float share = share_at(timeline, frame->time);
    timeline->interval = frame->time - timeline->landed;
    if (follows)
        cadence_add(&timeline->cadence, timeline->interval);
    timeline->landed = timeline->start = frame->time;
    timeline->end = frame->time + cadence_expected(&timeline->cadence);
    timeline->path = timeline->mode == MOTION_INTERPOLATE ? PATH_FINAL : PATH_GUESSED;
    fringe_clear(&timeline->fringe);
    const Tracks *before = timeline->tracks;
    timeline->tracks = &timeline->both[before == timeline->both];
    return tracks_land(timeline->tracks, frame,
                       follows && !frames_are_cut(last, frame) ? before : NULL, share,
                       interval_of(timeline));
}

bool timeline_push(Timeline *timeline, const Frame *frame, Error *error) {
    // Room for a sample is made now, so that sampling cannot fail.
    timeline->quads.size = 0;
    bool lands = !timeline->frame || frame->step != timeline->frame->step;
    if (!buffer_extend(&timeline->quads, sizeof(Quad) * frame->scene.quad_count) ||
        (lands && !land(timeline, frame)) || !tweens_follow(&timeline->tweens, frame))
        return error_no_memory(error);
    frame_retain(frame);
    frame_release(timeline->frame);
    timeline->frame = frame;
    return true;
}

// Nothing is known of what comes after a cut.
static Outlook before_any_cut(const Frame *shown, Outlook outlook, double now) {
    for (int i = 0; i < outlook.count; shown = outlook.frames[i++]) {
        if (frames_are_cut(shown, outlook.frames[i])) {
            outlook.count = i;
            outlook.until = i ? shown->time : now;
        }
    }
    return outlook;
}

bool timeline_foresee(Timeline *timeline, const Outlook *outlook, double now, Error *error) {
    if (timeline->mode != MOTION_LOOKAHEAD || !timeline->frame)
        return true;
    float share = share_at(timeline, now);
    double usual = cadence_expected(&timeline->cadence);
    timeline->start = now;
    timeline->end = outlook->count ? outlook->frames[0]->time : now + outlook->vbl_length;
    timeline->path = outlook->count ? PATH_FORESEEN : PATH_FINAL;
    Interval interval = interval_of(timeline);
    // A frame that is long in coming does not take all that time to make.
    if (outlook->vbl_length &&
        timeline->end - timeline->landed > (usual ? 1.6 * usual : CADENCE_LONGEST))
        interval.set_off = timeline->end - fmax(outlook->vbl_length, fmin(usual, 0.08));
    Outlook joined = before_any_cut(timeline->frame, *outlook, now);
    if (!outlook->count)
        joined.until = fmax(joined.until, timeline->end);
    return (tracks_aim(timeline->tracks, &joined, share, interval) &&
            fringe_foresee(&timeline->fringe, timeline->frame, &joined)) ||
           error_no_memory(error);
}

bool timeline_take(Timeline *timeline, const Tick *tick, Error *error) {
    return (!tick->frame || timeline_push(timeline, tick->frame, error)) &&
           (!tick->foresees || timeline_foresee(timeline, &tick->outlook, tick->time, error));
}

static Shift shift_of(const Track *track, float share) {
    Shift shift = track_shift(track, share);
    shift.at = (Vec2){roundf(shift.at.x / shift_grain) * shift_grain,
                      roundf(shift.at.y / shift_grain) * shift_grain};
    return shift;
}

static float wrap_from(float value, int start, float period) {
    return period > 0 ? value - floorf((value - start) / period) * period : value;
}

static void move_with_camera(Quad *quad, Vec2 scroll) {
    if (quad->motion == CLASS_TERRAIN) {
        quad->anchor = vec2_subtract(quad->anchor, scroll);
    } else if (quad->motion == CLASS_BACKGROUND) {
        Vec2 way = {scroll.x * quad->parallax.x, scroll.y * quad->parallax.y};
        quad->source = vec2_add(quad->source, vec2_add(phase_of_quad(quad), way));
    }
}

static void move_by_track(Quad *quad, Shift shift) {
    if (quad->motion == CLASS_BACKGROUND) {
        quad->source = vec2_add(quad->source, shift.at);
        return;
    }
    quad->anchor = vec2_add(quad->anchor, shift.at);
    quad->anchor = (Vec2){wrap_from(quad->anchor.x, quad->clip.left, quad->wrap.x),
                          wrap_from(quad->anchor.y, quad->clip.top, quad->wrap.y)};
    quad->size = vec2_add(quad->size, shift.size);
    quad->angle += shift.turn;
}

static void move_quads(const Timeline *timeline, Quad *quads, int count, double time) {
    float share = share_at(timeline, time);
    Vec2 scrolls[FRAME_MAX_CAMERAS];
    for (int i = 0; i < FRAME_MAX_CAMERAS; i++)
        scrolls[i] = shift_of(&timeline->tracks->cameras[i], share).at;
    for (Quad *quad = quads; quad < quads + count; quad++) {
        const Track *track =
            quad_is_tracked(quad) ? key_map_get(&timeline->tracks->by_id, quad->id) : NULL;
        if (track)
            move_by_track(quad, shift_of(track, share));
        else if (quad->camera)
            move_with_camera(quad, scrolls[quad->camera - 1]);
    }
}

const Scene *timeline_sample_motion(Timeline *timeline, double time) {
    if (!timeline->frame)
        return NULL;
    const Scene *still = &timeline->frame->scene;
    Quad *quads = BUFFER_ITEMS(timeline->quads, Quad);
    memcpy(quads, still->quads, sizeof(Quad) * still->quad_count);
    if (timeline->mode != MOTION_HOLD) {
        fringe_apply(&timeline->fringe, timeline->frame, quads);
        move_quads(timeline, quads, still->quad_count, time);
    }
    timeline->scene = *still;
    timeline->scene.quads = quads;
    return &timeline->scene;
}

const Scene *timeline_sample(Timeline *timeline, double time) {
    const Scene *scene = timeline_sample_motion(timeline, time);
    Quad *quads = BUFFER_ITEMS(timeline->quads, Quad);
    if (scene && timeline->shows_channels)
        tweens_apply(&timeline->tweens, quads, time);
    for (int i = 0; scene && !timeline->shows_channels && i < scene->quad_count; i++)
        if (quads[i].flags & QUAD_ADDITION)
            quads[i].size = (Vec2){0};
    return scene;
}
