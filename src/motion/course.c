#include "motion/course.h"

#include "base/numbers.h"
#include "motion/vec2.h"

#include <string.h>

// Pixels a second. So fast a thing may set off, or stop, within one game frame.
static const double sudden_speed = 90;
static const float shortest_return = 4; // pixels

void course_begin(Course *course, double time, Vec2 at) {
    course->known_until = time;
    course->count = 1;
    course->marks[0] = (Mark){time, at};
}

void course_add(Course *course, double time, Vec2 at) {
    Vec2 step = vec2_subtract(at, course->marks[course->count - 1].at);
    course->known_until = time;
    if (fabsf(step.x) < COURSE_SAME_PLACE && fabsf(step.y) < COURSE_SAME_PLACE)
        return;
    // A damaged recording may have its times in any order.
    if (time <= course->marks[course->count - 1].time) {
        course_begin(course, time, at);
        return;
    }
    if (course->count == COURSE_MARKS)
        memmove(course->marks, course->marks + 1, --course->count * sizeof(Mark));
    course->marks[course->count++] = (Mark){time, at};
}

void course_carry_on(Course *course, const Course *from, Vec2 origin) {
    int count = min_int(from->count, COURSE_PAST - 1);
    const Mark *kept = from->marks + from->count - count;
    for (int i = 0; i < count; i++)
        course->marks[i] = (Mark){kept[i].time, vec2_subtract(kept[i].at, origin)};
    course->count = count;
    course->known_until = from->known_until;
}

static double next_time(const Course *course, int mark) {
    return mark + 1 < course->count ? course->marks[mark + 1].time : INFINITY;
}

void course_through_world(Course *world, const Course *screen, const Course *camera) {
    double start = fmax(screen->marks[0].time, camera->marks[0].time), time = start;
    double end = fmin(screen->known_until, camera->known_until);
    int own = 0, other = 0;
    do {
        while (next_time(screen, own) <= time)
            own++;
        while (next_time(camera, other) <= time)
            other++;
        (time == start ? course_begin : course_add)(
            world, time, vec2_add(screen->marks[own].at, camera->marks[other].at));
        time = fmin(next_time(screen, own), next_time(camera, other));
    } while (time <= end);
    world->known_until = end;
}

int course_count_steps_after(const Course *course, double time) {
    int mark = course->count - 1;
    while (mark > 0 && course->marks[mark].time > time)
        mark--;
    return course->count - 1 - mark;
}

static Vec2 step_to(const Course *course, int mark) {
    return vec2_subtract(course->marks[mark].at, course->marks[mark - 1].at);
}

// A bounce is like the step before it.
static float unlikeness(Vec2 a, Vec2 b) {
    return fminf(vec2_length(vec2_subtract(a, b)), vec2_length(vec2_add(a, b)));
}

bool course_leaps(const Course *course, double time, double interval) {
    int mark = course->count - 1 - course_count_steps_after(course, time);
    if (!mark || course->marks[mark].time != time)
        return false;
    double near = fmax(COURSE_LONGEST_GAP, 1.5 * interval);
    bool has_before = mark > 1 && time - course->marks[mark - 1].time <= near;
    bool knows_after = course->known_until > time;
    Vec2 step = step_to(course, mark), before = has_before ? step_to(course, mark - 1) : (Vec2){0};
    Vec2 after = next_time(course, mark) - time <= near ? step_to(course, mark + 1) : (Vec2){0};
    float length = vec2_length(step);
    if (vec2_dot(step, before) < 0 && length >= shortest_return &&
        length >= (knows_after ? 2 : 3) * fmaxf(vec2_length(before), vec2_length(after)))
        return true;
    // A shot that hits at once has no other step to be like.
    bool is_only_step = course->count == 2 && course->known_until - time < TICK_SAME_TIME;
    double sudden = sudden_speed * fmin(interval, 0.1) * (is_only_step ? 2 : 1);
    // Nothing tells how fast a thing should be that has only just appeared.
    return (knows_after || time - course->marks[0].time > 1.5 * interval) &&
           fminf(unlikeness(step, before), unlikeness(step, after)) > sudden + length / 2;
}
