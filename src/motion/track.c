#include "motion/track.h"

#include "motion/cadence.h"
#include "motion/pace.h"
#include "motion/vec2.h"

#include <stddef.h>
#include <string.h>

// Radians. A thing that turns further in a step has flipped, or faces another way.
static const float widest_turn = 1.3f;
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
                 .wrap = quad->wrap,
                 .angle = quad->angle};
    if (quad->motion == CLASS_BACKGROUND) {
        pose.at = quad->source;
    } else if (quad->motion == CLASS_ZOOM) {
        pose.at = vec2_subtract(quad->anchor, quad->origin);
        pose.size = quad->size;
    }
    return pose;
}

bool pose_leads_to(const Pose *pose, const Pose *next) {
    Vec2 step = vec2_between(pose->at, next->at, next->wrap);
    return pose->motion == next->motion &&
           (next->motion != CLASS_STAR || vec2_length(step) <= longest_star_step);
}

static float turn_between(const Pose *pose, const Pose *next) {
    float turn = remainderf(next->angle - pose->angle, 2 * (float)M_PI);
    return fabsf(turn) <= widest_turn ? turn : 0;
}

static float *part(Vec2 *vector, int axis) {
    return axis ? &vector->y : &vector->x;
}

static float part_of(Vec2 vector, int axis) {
    return axis ? vector.y : vector.x;
}

// An object goes with a layer if it takes fewer steps on that than on the screen. Returns the
// layer's camera, and gives its course through that world; otherwise NULL.
static const Track *find_carrier(const Track *track, const Course *course, const Interval *interval,
                                 Course *world) {
    const Track *carrier = NULL;
    double since = interval->landed - 2 * COURSE_LONGEST_GAP;
    int fewest = track->pose.motion == CLASS_OBJECT ? course_count_steps_after(course, since) : 0;
    Course tried;
    for (int i = 0; fewest && i < interval->camera_count; i++) {
        const Course *camera = interval->camera_courses[i];
        if (camera->known_until < fmin(course->known_until, interval->end))
            continue;
        course_through_world(&tried, course, camera);
        // Steps that it does not cover count against it.
        int steps = course_count_steps_after(&tried, since) +
                    course_count_steps_after(course, since) -
                    course_count_steps_after(course, fmax(since, tried.marks[0].time)) +
                    course_count_steps_after(course, tried.known_until);
        if (steps < fewest) {
            fewest = steps;
            carrier = interval->cameras[i];
            *world = tried;
        }
    }
    return carrier;
}

// A layer with which the object took its last step, whatever it did before.
static const Track *find_footing(const Track *track, const Interval *interval, Course *world) {
    double since = track->course.marks[track->course.count - 1].time - interval->interval / 2;
    if (track->pose.motion != CLASS_OBJECT || track->course.count < 2)
        return NULL;
    for (int i = 0; i < interval->camera_count; i++) {
        Course tried;
        course_through_world(&tried, &track->course, interval->camera_courses[i]);
        if (tried.marks[0].time < since && tried.known_until >= interval->landed &&
            !course_count_steps_after(&tried, since)) {
            *world = tried;
            return interval->cameras[i];
        }
    }
    return NULL;
}

typedef enum {
    GUESS_BEST,
    GUESS_LINE,
    GUESS_LAST, // it takes no next step, so it only goes on as it has clearly been going
} Guess;

static Prediction predict_step(const Track *track, int axis, Guess guess, bool is_regular) {
    const Predictor *predictor = axis ? &track->y : &track->x;
    if (track->pose.motion == CLASS_OBJECT && guess == GUESS_BEST)
        return predictor_guess(predictor);
    bool is_clear = track->pose.motion != CLASS_TERRAIN && (is_regular || track->course.count <= 3);
    return (Prediction){.step = guess != GUESS_LAST || is_clear ? predictor->steps[0] : 0};
}

// Sets the end of the path from the steps so far. Returns where it would be drawn as it landed.
static Vec2 aim_by_guess(Track *track, const Interval *interval, Guess guess) {
    Vec2 now = track->pose.phase;
    track->to = (Shift){.at = now};
    if (track->pose.motion == CLASS_ZOOM)
        return now;
    Course world;
    const Track *footing = find_footing(track, interval, &world);
    const Track *carrier =
        footing ? footing : find_carrier(track, &track->course, interval, &world);
    const Course *course = carrier ? &world : &track->course;
    bool has_leapt = course_leaps(&track->course, interval->landed, interval->interval);
    bool stands =
        footing ||
        (carrier && !course_count_steps_after(&world, interval->landed - COURSE_LONGEST_GAP));
    for (int axis = 0; axis < 2; axis++) {
        Pace pace;
        pace_of_course(&pace, course, axis);
        Reading reading = pace_read(&pace, interval->landed);
        float then = reading.drawn;
        if (pace_predict(&pace, interval->end, &then) || stands) {
            *part(&now, axis) = reading.drawn - (carrier ? part_of(carrier->from.at, axis) : 0);
            *part(&track->to.at, axis) = then - (carrier ? part_of(carrier->to.at, axis) : 0);
        } else if (!has_leapt && !reading.is_shaking) {
            Prediction next = predict_step(track, axis, guess, reading.is_regular);
            *part(&track->to.at, axis) += next.step;
            *part(&track->bow, axis) = next.bow;
        }
    }
    return now;
}

// One game frame late, it goes from where it was drawn to where it now is.
static void aim_behind(Track *track, const Track *before, float before_share, Vec2 step,
                       const Interval *interval) {
    Shift drawn = track_shift(before, before_share);
    Course world;
    const Track *carrier = find_carrier(track, &track->course, interval, &world);
    bool has_leapt = course_leaps(&track->course, interval->landed, interval->interval);
    track->from.at = vec2_subtract(drawn.at, step);
    track->from.size = vec2_subtract(vec2_add(before->pose.size, drawn.size), track->pose.size);
    for (int axis = 0; axis < 2 && track->pose.motion != CLASS_ZOOM; axis++) {
        Pace pace;
        pace_of_course(&pace, carrier ? &world : &track->course, axis);
        Reading reading = pace_read(&pace, interval->landed);
        *part(&track->to.at, axis) = reading.drawn - (carrier ? part_of(carrier->to.at, axis) : 0);
        if (has_leapt || reading.is_shaking)
            *part(&track->from.at, axis) = part_of(track->to.at, axis);
    }
}

// All but the course, which is large, and most of it unused.
static void clear(Track *track) {
    memset(track, 0, offsetof(Track, course));
}

void track_land(Track *track, uint64_t id, Pose pose, const Track *before, float before_share,
                const Interval *interval) {
    clear(track);
    track->id = id;
    track->pose = pose;
    track->from = track->to = (Shift){.at = pose.phase};
    if (!before || !pose_leads_to(&before->pose, &pose)) {
        course_begin(&track->course, interval->landed, pose.phase);
        return;
    }
    Vec2 whole_step = vec2_between(before->pose.at, pose.at, pose.wrap);
    Vec2 reached = vec2_add(whole_step, pose.phase);
    course_carry_on(&track->course, &before->course, whole_step);
    course_add(&track->course, interval->landed, pose.phase);
    // After a longer gap the game was not moving, but waiting.
    if (interval->interval <= CADENCE_LONGEST) {
        bool has_leapt =
            course_leaps(&before->course, before->course.known_until, interval->interval);
        track->x = has_leapt ? (Predictor){0} : before->x;
        track->y = has_leapt ? (Predictor){0} : before->y;
        predictor_add(&track->x, reached.x - before->pose.phase.x);
        predictor_add(&track->y, reached.y - before->pose.phase.y);
    }
    if (interval->mode == MOTION_INTERPOLATE && track->x.count)
        aim_behind(track, before, before_share, whole_step, interval);
    else if (interval->mode != MOTION_INTERPOLATE && interval->mode != MOTION_HOLD)
        track->from.at = aim_by_guess(track, interval,
                                      interval->mode == MOTION_LINEAR ? GUESS_LINE : GUESS_BEST);
    track->last_turn = track->x.count ? turn_between(&before->pose, &pose) : 0;
    if (interval->mode == MOTION_INTERPOLATE)
        track->from.turn = -track->last_turn;
    else if (interval->mode == MOTION_LINEAR || track->last_turn * before->last_turn > 0)
        track->to.turn = track->last_turn;
    track->has_carried_on = interval->mode == MOTION_LOOKAHEAD && before->is_aimed &&
                            vec2_length(vec2_subtract(before->target, reached)) < COURSE_SAME_PLACE;
    if (track->has_carried_on)
        track->from.at = vec2_add(pose.phase, before->lead);
}

void track_inherit(Track *track, const Track *wearer) {
    course_carry_on(&track->course, &wearer->course, (Vec2){0});
    track->from = wearer->from;
    track->to = wearer->to;
    track->bow = wearer->bow;
    track->has_carried_on = wearer->has_carried_on;
}

void track_scroll_in(Track *track, Box view, const Interval *interval) {
    for (int i = 0; i < interval->camera_count; i++) {
        const Track *camera = interval->cameras[i];
        Vec2 way = vec2_subtract(camera->to.at, camera->from.at);
        Box box = track->box;
        if ((way.x > 0 && box.right >= view.right) || (way.x < 0 && box.left <= view.left) ||
            (way.y > 0 && box.bottom >= view.bottom) || (way.y < 0 && box.top <= view.top)) {
            track->from.at = vec2_subtract(track->pose.phase, camera->from.at);
            track->to.at = vec2_subtract(track->pose.phase, camera->to.at);
            return;
        }
    }
}

static void aim_axis(Track *track, int axis, const Course *course, const Track *carrier,
                     const Interval *interval) {
    Pace pace;
    pace_of_course(&pace, course, axis);
    Reading end = pace_read(&pace, interval->end);
    float *to = part(&track->to.at, axis), *lead = part(&track->lead, axis);
    float *wait = part(&track->wait, axis);
    *to = end.is_shaking ? end.game - end.step : end.drawn;
    *lead = end.drawn - end.game;
    *part(&track->target, axis) = end.game;
    if (end.step && !end.is_regular && interval->set_off > interval->start)
        *wait = (float)fmin(
            (interval->set_off - interval->start) / (interval->end - interval->start), 0.99);
    if (!track->has_carried_on && interval->start == interval->landed)
        *part(&track->from.at, axis) = pace_read(&pace, interval->landed).drawn -
                                       (carrier ? part_of(carrier->from.at, axis) : 0);
    if (!carrier)
        return;
    *to -= part_of(carrier->to.at, axis);
    *lead -= part_of(carrier->lead, axis);
    *part(&track->target, axis) -= part_of(carrier->target, axis);
    *wait = end.step ? *wait : part_of(carrier->wait, axis);
    // Neither rounding nor the layer's way to its next step may make it late for a step of its own.
    float step = part_of(track->target, axis) - part_of(track->pose.phase, axis);
    if (step * *lead < 0 && fabsf(*lead) > 0.5f && fabsf(*lead) < fmaxf(fabsf(step), 1)) {
        float limited = copysignf(0.5f, *lead);
        *to += limited - *lead;
        *lead = limited;
    }
}

// Past its terrain, a camera would show the backdrop. Where none is drawn beyond the view, that
// cannot be helped.
static bool outruns_terrain(const Track *track, const Course *course, double time) {
    const int least = 8; // pixels
    if (track->pose.motion != CLASS_TERRAIN)
        return false;
    int mark = course->count - 1 - course_count_steps_after(course, time);
    Vec2 way = course->marks[mark].at;
    int across = way.x < 0 ? track->box.left : track->box.right;
    int down = way.y < 0 ? track->box.top : track->box.bottom;
    return (across >= least && fabsf(way.x) > across) || (down >= least && fabsf(way.y) > down);
}

void track_bend(Track *track, float share, const Course *course, const Pose *next,
                const Interval *interval) {
    track->from = track_shift(track, share);
    track->bow = track->wait = track->lead = (Vec2){0};
    bool is_zoom = track->pose.motion == CLASS_ZOOM;
    Course world;
    const Track *carrier = find_carrier(track, course, interval, &world);
    track->is_aimed = course->known_until >= interval->end && (!carrier || carrier->is_aimed) &&
                      (is_zoom || !course_leaps(carrier ? &world : course, interval->end,
                                                interval->end - interval->landed));
    if (track->pose.motion == CLASS_TERRAIN &&
        (course->known_until < interval->end || outruns_terrain(track, course, interval->end))) {
        // What lies beyond the view before a cut may be anything.
        track->is_aimed = false;
        track->to = track->from;
    } else if (!track->is_aimed) {
        // What is about to vanish flies on, where holding it would be seen as a stop.
        aim_by_guess(track, interval, GUESS_LAST);
    } else if (is_zoom) {
        int last = course->count - 1 - course_count_steps_after(course, interval->end);
        track->to = (Shift){course->marks[last].at, vec2_subtract(next->size, track->pose.size)};
        track->target = track->to.at;
    } else {
        for (int axis = 0; axis < 2; axis++)
            aim_axis(track, axis, carrier ? &world : course, carrier, interval);
    }
    track->to.turn = turn_between(&track->pose, next);
}

static float share_after(float share, float wait) {
    return wait > 0 ? fmaxf(share - wait, 0) / (1 - wait) : share;
}

Shift track_shift(const Track *track, float share) {
    if (share < 0)
        return (Shift){.at = track->pose.phase};
    // A zoom is never carried past a size that the game drew.
    if (track->pose.motion == CLASS_ZOOM)
        share = fminf(share, 1);
    float sag = share * (share - 1);
    Vec2 from = track->from.at, way = vec2_subtract(track->to.at, from);
    Vec2 at = {from.x + way.x * share_after(share, track->wait.x) + track->bow.x * sag,
               from.y + way.y * share_after(share, track->wait.y) + track->bow.y * sag};
    return (Shift){at, vec2_blend(track->from.size, track->to.size, share),
                   track->from.turn + (track->to.turn - track->from.turn) * share};
}
