#include "motion/timeline.h"

#include "base/buffer.h"
#include "base/key_map.h"
#include "base/numbers.h"
#include "motion/cadence.h"
#include "motion/track.h"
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
static const double foreseen_overrun = 1.5;

typedef struct {
    Buffer all;
    KeyMap by_id;
    Track cameras[FRAME_MAX_CAMERAS]; // with id 0 where there is none
} Tracks;

struct Timeline {
    MotionMode mode;
    const Frame *frame;
    double landed; // when the newest game frame did
    Cadence cadence;
    Tracks tracks, spare;
    double start, end; // of every track's path
    enum { PATH_GUESSED, PATH_FORESEEN, PATH_FINAL } path;
    Tweens tweens;
    bool shows_channels;
    Buffer quads;
    Scene scene;
};

const char *const motion_mode_names[MOTION_MODE_COUNT + 1] = {"hold", "linear", "extrapolate",
                                                              "interpolate", "lookahead"};

Timeline *timeline_create(MotionMode mode, Error *error) {
    Timeline *timeline = allocate(sizeof *timeline, error);
    if (timeline)
        timeline->mode = mode;
    return timeline;
}

void timeline_destroy(Timeline *timeline) {
    if (!timeline)
        return;
    frame_release(timeline->frame);
    buffer_free(&timeline->tracks.all);
    key_map_free(&timeline->tracks.by_id);
    buffer_free(&timeline->spare.all);
    key_map_free(&timeline->spare.by_id);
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
        return 0;
    return (float)clamp(share, 0, timeline->path == PATH_FORESEEN ? foreseen_overrun : 1);
}

static Pose pose_of_camera(const Camera *camera) {
    return (Pose){.motion = CLASS_TERRAIN, .at = camera->position};
}

static bool land(Timeline *timeline, const Frame *frame) {
    const Frame *last = timeline->frame;
    double interval = frame->time - timeline->landed;
    bool joined = last && frame->step == last->step + 1 && interval <= CADENCE_LONGEST &&
                  !frames_are_cut(last, frame);
    float share = share_at(timeline, frame->time);
    Tracks old = timeline->tracks, *tracks = &timeline->spare;
    tracks->all.size = 0;
    key_map_clear(&tracks->by_id);
    Track *next = buffer_extend(&tracks->all, sizeof(Track) * frame->scene.quad_count);
    if (!next)
        return false;
    for (int i = 0; i < frame->scene.quad_count; i++) {
        const Quad *quad = &frame->scene.quads[i];
        if (!quad_is_tracked(quad) || key_map_get(&tracks->by_id, quad->id))
            continue;
        const Track *before = joined ? key_map_get(&old.by_id, quad->id) : NULL;
        *next = track_land(quad->id, pose_of_quad(quad), before, share, timeline->mode);
        if (!key_map_put(&tracks->by_id, quad->id, next++))
            return false;
    }
    for (int i = 0; i < FRAME_MAX_CAMERAS; i++) {
        const Camera *camera = &frame->cameras[i];
        const Track *before =
            joined && camera->present && old.cameras[i].id ? &old.cameras[i] : NULL;
        tracks->cameras[i] =
            track_land(camera->present, pose_of_camera(camera), before, share, timeline->mode);
    }
    timeline->tracks = *tracks;
    timeline->spare = old;

    if (last && frame->step == last->step + 1)
        cadence_add(&timeline->cadence, interval);
    timeline->landed = timeline->start = frame->time;
    timeline->end = frame->time + cadence_expected(&timeline->cadence);
    timeline->path = timeline->mode == MOTION_INTERPOLATE ? PATH_FINAL : PATH_GUESSED;
    return true;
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

// Never 0, since a place is finite.
static uint64_t place_key(Vec2 at) {
    uint64_t bits;
    memcpy(&bits, &at, sizeof bits);
    return ~bits;
}

// A flash or a shield has the anchor of what wears it, and goes with that in its last frame too.
static bool find_wearers(const Tracks *tracks, const KeyMap *targets, KeyMap *wearers) {
    const Track *all = BUFFER_ITEMS(tracks->all, Track);
    for (size_t i = 0; i < tracks->by_id.count; i++) {
        // What has only just appeared there is a shot, which leaves the flash behind.
        bool may_wear = all[i].pose.motion == CLASS_OBJECT && all[i].x.count;
        void *target = may_wear ? key_map_get(targets, all[i].id) : NULL;
        if (target && !key_map_put(wearers, place_key(all[i].pose.at), target))
            return false;
    }
    return true;
}

static bool aim_at(Timeline *timeline, const Frame *next, float share) {
    bool joined = !frames_are_cut(timeline->frame, next), done = true;
    KeyMap targets = {0}, wearers = {0};
    for (int i = next->scene.quad_count - 1; i >= 0 && joined && done; i--)
        if (quad_is_tracked(&next->scene.quads[i]))
            done = key_map_put(&targets, next->scene.quads[i].id, (void *)&next->scene.quads[i]);
    bool has_wearers = false; // most frames lose no object, and need none
    Track *tracks = BUFFER_ITEMS(timeline->tracks.all, Track);
    for (size_t i = 0; i < timeline->tracks.by_id.count && done; i++) {
        const Quad *target = key_map_get(&targets, tracks[i].id);
        if (!target && tracks[i].pose.motion == CLASS_OBJECT) {
            done = has_wearers || find_wearers(&timeline->tracks, &targets, &wearers);
            has_wearers = true;
            target = key_map_get(&wearers, place_key(tracks[i].pose.at));
        }
        Pose pose = target ? pose_of_quad(target) : (Pose){0};
        track_bend(&tracks[i], share, target ? &pose : NULL);
    }
    for (int i = 0; i < FRAME_MAX_CAMERAS && done; i++) {
        Track *camera = &timeline->tracks.cameras[i];
        Pose pose = pose_of_camera(&next->cameras[i]);
        track_bend(camera, share, joined && camera->id && next->cameras[i].present ? &pose : NULL);
    }
    key_map_free(&targets);
    key_map_free(&wearers);
    return done;
}

static void settle(Timeline *timeline, float share) {
    for (size_t i = 0; i < timeline->tracks.by_id.count; i++)
        track_settle(&BUFFER_ITEMS(timeline->tracks.all, Track)[i], share);
    for (int i = 0; i < FRAME_MAX_CAMERAS; i++)
        track_settle(&timeline->tracks.cameras[i], share);
}

bool timeline_foresee(Timeline *timeline, const Frame *next, double now, Error *error) {
    if (timeline->mode != MOTION_LOOKAHEAD || !timeline->frame)
        return true;
    float share = share_at(timeline, now);
    if (!next)
        settle(timeline, share);
    else if (!aim_at(timeline, next, share))
        return error_no_memory(error);
    timeline->start = now;
    timeline->end = next ? next->time : now + cadence_expected(&timeline->cadence);
    timeline->path = next ? PATH_FORESEEN : PATH_FINAL;
    return true;
}

bool timeline_take(Timeline *timeline, const Tick *tick, Error *error) {
    return (!tick->frame || timeline_push(timeline, tick->frame, error)) &&
           (!tick->foresees || timeline_foresee(timeline, tick->next, tick->time, error));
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
}

static void move_quads(const Timeline *timeline, Quad *quads, int count, double time) {
    float share = share_at(timeline, time);
    Vec2 scrolls[FRAME_MAX_CAMERAS];
    for (int i = 0; i < FRAME_MAX_CAMERAS; i++)
        scrolls[i] = shift_of(&timeline->tracks.cameras[i], share).at;
    for (Quad *quad = quads; quad < quads + count; quad++) {
        const Track *track =
            quad_is_tracked(quad) ? key_map_get(&timeline->tracks.by_id, quad->id) : NULL;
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
    if (timeline->mode != MOTION_HOLD)
        move_quads(timeline, quads, still->quad_count, time);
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
