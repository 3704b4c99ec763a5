#include "motion/tracks.h"

#include "base/numbers.h"
#include "motion/vec2.h"

#include <string.h>

enum { NEIGHBOURS = 64 }; // in the order of drawing; this keeps a search linear

// A thing's poses in the frames of an outlook, for as long as it lasts.
typedef struct {
    const Quad *quads[LOOKAHEAD_VBLS];
    int count;
} Future;

static Pose pose_of_camera(const Camera *camera) {
    return (Pose){.motion = CLASS_TERRAIN, .at = camera->position};
}

static void offer_camera(Interval *interval, const Track *camera, const Course *course) {
    if (!camera->id || !course_count_steps_after(course, interval->landed - 2 * COURSE_LONGEST_GAP))
        return;
    interval->cameras[interval->camera_count] = camera;
    interval->camera_courses[interval->camera_count++] = course;
}

// Never 0, since a place is finite.
static uint64_t place_key(Vec2 at) {
    uint64_t bits;
    memcpy(&bits, &at, sizeof bits);
    return ~bits;
}

static bool is_new_object(const Track *track, double landed) {
    return track->pose.motion == CLASS_OBJECT && track->course.marks[0].time == landed;
}

static bool pass_on_courses(Tracks *tracks, double landed) {
    Track *all = BUFFER_ITEMS(tracks->all, Track), *end = all + tracks->by_id.count;
    KeyMap wearers = {0};
    bool done = true;
    for (Track *track = all; done && track < end; track++)
        if (track->pose.motion == CLASS_OBJECT && !is_new_object(track, landed))
            done = key_map_put(&wearers, place_key(track->pose.at), track);
    for (Track *track = all; done && track < end; track++) {
        const Track *wearer =
            is_new_object(track, landed) ? key_map_get(&wearers, place_key(track->pose.at)) : NULL;
        if (wearer)
            track_inherit(track, wearer);
    }
    key_map_free(&wearers);
    return done;
}

static Box view_of(const Quad *quad, const Scene *scene) {
    return box_intersection(quad->clip, (Box){0, 0, scene->width, scene->height});
}

static void measure_terrain(Tracks *tracks, const Scene *scene) {
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        // What was found has been given all the terrain that its next step needs.
        if (quad->motion != CLASS_TERRAIN || !quad->camera || quad->flags & QUAD_FOUND)
            continue;
        Box tile = quad_box(quad, 1), *reach = &tracks->cameras[quad->camera - 1].box;
        Box view = view_of(quad, scene);
        *reach = (Box){max_int(reach->left, view.left - tile.left),
                       max_int(reach->top, view.top - tile.top),
                       max_int(reach->right, tile.right - view.right),
                       max_int(reach->bottom, tile.bottom - view.bottom)};
    }
}

bool tracks_land(Tracks *tracks, const Frame *frame, const Tracks *before, float share,
                 Interval interval) {
    const Interval of_cameras = interval;
    for (int i = 0; i < FRAME_MAX_CAMERAS; i++) {
        const Camera *camera = &frame->cameras[i];
        const Track *old =
            before && camera->present && before->cameras[i].id ? &before->cameras[i] : NULL;
        Track *track = &tracks->cameras[i];
        track_land(track, camera->present, pose_of_camera(camera), old, share, &of_cameras);
        offer_camera(&interval, track, &track->course);
    }
    measure_terrain(tracks, &frame->scene);
    size_t count = 0;
    for (int i = 0; i < frame->scene.quad_count; i++)
        count += quad_is_tracked(&frame->scene.quads[i]);
    tracks->all.size = 0;
    key_map_clear(&tracks->by_id);
    Track *next = buffer_extend(&tracks->all, sizeof(Track) * count);
    for (int i = 0; next && i < frame->scene.quad_count; i++) {
        const Quad *quad = &frame->scene.quads[i];
        if (!quad_is_tracked(quad) || key_map_get(&tracks->by_id, quad->id))
            continue;
        track_land(next, quad->id, pose_of_quad(quad),
                   before ? key_map_get(&before->by_id, quad->id) : NULL, share, &interval);
        next->box = quad_box(quad, 1);
        if (is_new_object(next, interval.landed) && !(quad->flags & QUAD_FOUND))
            track_scroll_in(next, view_of(quad, &frame->scene), &interval);
        if (!key_map_put(&tracks->by_id, quad->id, next++))
            return false;
    }
    return next && pass_on_courses(tracks, interval.landed);
}

static void find_futures(const Tracks *tracks, const Outlook *outlook, Future *futures) {
    const Track *all = BUFFER_ITEMS(tracks->all, Track);
    for (size_t i = 0; i < tracks->by_id.count; i++)
        futures[i].count = 0;
    for (int ahead = 0; ahead < outlook->count; ahead++) {
        const Scene *scene = &outlook->frames[ahead]->scene;
        for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
            const Track *track =
                quad_is_tracked(quad) ? key_map_get(&tracks->by_id, quad->id) : NULL;
            Future *future = track ? &futures[track - all] : NULL;
            if (future && future->count == ahead)
                future->quads[future->count++] = quad;
        }
    }
}

static bool goes_along(const Future *future, const Future *longer) {
    for (int i = 0; i < future->count && i < longer->count; i++)
        if (place_key(future->quads[i]->anchor) != place_key(longer->quads[i]->anchor))
            return false;
    return future->count < longer->count;
}

// A flash or a shield has the anchor of what wears it, and goes with that to its last frame.
static bool share_futures(const Tracks *tracks, Future *futures) {
    const Track *all = BUFFER_ITEMS(tracks->all, Track);
    KeyMap wearers = {0};
    bool done = true;
    for (size_t i = 0; done && i < tracks->by_id.count; i++) {
        const Future *known = key_map_get(&wearers, place_key(all[i].pose.at));
        // What has only just appeared there is a shot, which leaves the flash behind.
        if (all[i].pose.motion == CLASS_OBJECT && all[i].x.count &&
            (!known || known->count < futures[i].count))
            done = key_map_put(&wearers, place_key(all[i].pose.at), &futures[i]);
    }
    for (size_t i = 0; done && i < tracks->by_id.count; i++) {
        const Future *wearer = key_map_get(&wearers, place_key(all[i].pose.at));
        if (wearer && all[i].pose.motion == CLASS_OBJECT && goes_along(&futures[i], wearer))
            futures[i] = *wearer;
    }
    key_map_free(&wearers);
    return done;
}

// Gives the track's course with these poses, which it has in the outlook's first frames.
static void foresee_course(Course *course, const Track *track, const Pose *poses, int count,
                           const Outlook *outlook) {
    course_carry_on(course, &track->course, (Vec2){0});
    const Pose *last = &track->pose;
    Vec2 whole = {0};
    int ahead = 0;
    for (; ahead < count && pose_leads_to(last, &poses[ahead]); last = &poses[ahead++]) {
        whole = vec2_add(whole, vec2_between(last->at, poses[ahead].at, poses[ahead].wrap));
        course_add(course, outlook->frames[ahead]->time, vec2_add(whole, poses[ahead].phase));
    }
    if (ahead == outlook->count)
        course->known_until = fmax(course->known_until, outlook->until);
    else if (ahead)
        course->known_until = nextafter(course->known_until, INFINITY); // it takes no more steps
}

static int64_t area_of(Box box) {
    return box_is_empty(box) ? 0 : (int64_t)(box.right - box.left) * (box.bottom - box.top);
}

// An object that lasts one frame has no motion of its own. If it lies mostly on another, as a
// second image of that does, the two must not slide apart.
static void carry_brief_objects(Tracks *tracks, const Future *futures, double landed) {
    Track *all = BUFFER_ITEMS(tracks->all, Track);
    int count = (int)tracks->by_id.count;
    for (int i = 0; i < count; i++) {
        Track *brief = &all[i];
        if (futures[i].count || !is_new_object(brief, landed))
            continue;
        int64_t most = area_of(brief->box) / 2;
        for (int j = max_int(i - NEIGHBOURS, 0); j < min_int(i + NEIGHBOURS, count); j++) {
            int64_t shared = area_of(box_intersection(brief->box, all[j].box));
            if (shared <= most || !all[j].is_aimed || all[j].pose.motion != CLASS_OBJECT)
                continue;
            most = shared;
            brief->from = all[j].from;
            brief->to = all[j].to;
            brief->wait = all[j].wait;
        }
    }
}

bool tracks_aim(Tracks *tracks, const Outlook *outlook, float share, Interval interval) {
    const Interval of_cameras = interval;
    Course courses[FRAME_MAX_CAMERAS], course;
    Pose poses[LOOKAHEAD_VBLS];
    for (int i = 0; i < FRAME_MAX_CAMERAS; i++) {
        Track *camera = &tracks->cameras[i];
        if (!camera->id)
            continue;
        int count = 0;
        for (; count < outlook->count && outlook->frames[count]->cameras[i].present; count++)
            poses[count] = pose_of_camera(&outlook->frames[count]->cameras[i]);
        foresee_course(&courses[i], camera, poses, count, outlook);
        track_bend(camera, share, &courses[i], &camera->pose, &of_cameras);
        offer_camera(&interval, camera, &courses[i]);
    }
    Buffer store = {0};
    Future *futures = buffer_extend(&store, sizeof(Future) * tracks->by_id.count);
    if (futures)
        find_futures(tracks, outlook, futures);
    bool done = futures && share_futures(tracks, futures);
    for (size_t i = 0; done && i < tracks->by_id.count; i++) {
        Track *track = &BUFFER_ITEMS(tracks->all, Track)[i];
        for (int ahead = 0; ahead < futures[i].count; ahead++)
            poses[ahead] = pose_of_quad(futures[i].quads[ahead]);
        foresee_course(&course, track, poses, futures[i].count, outlook);
        track_bend(track, share, &course, futures[i].count ? poses : &track->pose, &interval);
    }
    if (done)
        carry_brief_objects(tracks, futures, interval.landed);
    buffer_free(&store);
    return done;
}

void tracks_free(Tracks *tracks) {
    buffer_free(&tracks->all);
    key_map_free(&tracks->by_id);
}
