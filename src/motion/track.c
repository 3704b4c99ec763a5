#include "motion/track.h"

#include "motion/vec2.h"

// Pixels. A star that goes further in a step has respawned.
static const float longest_star_step = 64;

bool quad_is_tracked(const Quad *quad) {
    if (quad->motion == CLASS_BACKGROUND)
        return quad->id && !quad->camera;
    return quad->id && (quad->motion == CLASS_OBJECT || quad->motion == CLASS_STAR ||
                        quad->motion == CLASS_ZOOM);
}

Vec2 phase_of_quad(const Quad *quad) {
    // Any closer to 1, and it would round to the next pixel at 1x.
    const float most = 1 - 1.0f / 256;
    return (Vec2){fminf(quad->phase.x, most), fminf(quad->phase.y, most)};
}

Pose pose_of_quad(const Quad *quad) {
    Pose pose = {.motion = quad->motion,
                 .at = quad->anchor,
                 .phase = phase_of_quad(quad),
                 .wrap = quad->wrap};
    if (quad->motion == CLASS_BACKGROUND) {
        pose.at = quad->source;
    } else if (quad->motion == CLASS_ZOOM) {
        pose.at = vec2_subtract(quad->anchor, quad->origin);
        pose.size = quad->size;
    }
    return pose;
}

static bool leads_to(const Track *track, const Pose *pose) {
    Vec2 step = vec2_between(track->pose.at, pose->at, pose->wrap);
    return track->pose.motion == pose->motion &&
           (pose->motion != CLASS_STAR || vec2_length(step) <= longest_star_step);
}

// A game that scrolls by 3, 4, 3, 4 means 3.5, and is half a pixel short after each 3.
static float undither(float phase, float step, float step_before) {
    return phase == 0 && step - step_before == -1 ? 0.5f : phase;
}

static Vec2 phase_after(const Track *track, const Pose *pose, Vec2 whole_step) {
    if (pose->motion != CLASS_BACKGROUND || !track->x.count)
        return pose->phase;
    return (Vec2){undither(pose->phase.x, whole_step.x, track->whole_step.x),
                  undither(pose->phase.y, whole_step.y, track->whole_step.y)};
}

// Sets the end of the path from the steps so far.
static void aim_by_guess(Track *track, bool plain_line) {
    Prediction x = {.step = track->x.steps[0]}, y = {.step = track->y.steps[0]};
    if (track->pose.motion == CLASS_ZOOM) {
        x = y = (Prediction){0};
    } else if (track->pose.motion == CLASS_OBJECT && !plain_line) {
        x = predictor_guess(&track->x);
        y = predictor_guess(&track->y);
    }
    track->to = (Shift){.at = vec2_add(track->pose.phase, (Vec2){x.step, y.step})};
    track->bow = (Vec2){x.bow, y.bow};
}

Track track_land(uint64_t id, Pose pose, const Track *before, float before_share, MotionMode mode) {
    Track track = {.id = id, .pose = pose};
    if (before && !leads_to(before, &pose))
        before = NULL;
    if (before) {
        track.whole_step = vec2_between(before->pose.at, pose.at, pose.wrap);
        track.pose.phase = phase_after(before, &pose, track.whole_step);
        Vec2 step = vec2_add(track.whole_step, vec2_subtract(track.pose.phase, before->pose.phase));
        track.x = before->x;
        track.y = before->y;
        predictor_add(&track.x, step.x);
        predictor_add(&track.y, step.y);
    }
    track.from = track.to = (Shift){.at = track.pose.phase};
    if (mode == MOTION_INTERPOLATE && before) {
        Shift drawn = track_shift(before, before_share);
        track.from.at = vec2_subtract(drawn.at, track.whole_step);
        track.from.size = vec2_subtract(vec2_add(before->pose.size, drawn.size), pose.size);
    } else if (mode != MOTION_INTERPOLATE && mode != MOTION_HOLD) {
        aim_by_guess(&track, mode == MOTION_LINEAR);
    }
    return track;
}

void track_settle(Track *track, float share) {
    track->from = track_shift(track, share);
    track->to = (Shift){.at = track->pose.phase};
    track->bow = (Vec2){0};
}

void track_bend(Track *track, float share, const Pose *next) {
    track_settle(track, share);
    if (!next || !leads_to(track, next)) {
        // What is about to vanish flies on, where holding it would be seen as a stop.
        aim_by_guess(track, true);
        return;
    }
    Vec2 whole_step = vec2_between(track->pose.at, next->at, next->wrap);
    track->to.at = vec2_add(whole_step, phase_after(track, next, whole_step));
    track->to.size = vec2_subtract(next->size, track->pose.size);
}

Shift track_shift(const Track *track, float share) {
    // A zoom is never carried past a size that the game drew.
    if (track->pose.motion == CLASS_ZOOM)
        share = fminf(share, 1);
    float sag = share * (share - 1);
    Vec2 at = vec2_blend(track->from.at, track->to.at, share);
    return (Shift){vec2_add(at, (Vec2){track->bow.x * sag, track->bow.y * sag}),
                   vec2_blend(track->from.size, track->to.size, share)};
}
