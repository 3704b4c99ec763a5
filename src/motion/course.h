// Where a thing has been, and will be: the moments at which the game moves it.
#pragma once

#include "stream/source.h"

enum { COURSE_PAST = 32, COURSE_MARKS = COURSE_PAST + LOOKAHEAD_VBLS };

// Seconds. Steps that are further apart are not one movement, unless they are of a single pixel.
#define COURSE_LONGEST_GAP 0.155
// Pixels.
#define COURSE_SAME_PLACE 1e-3f

typedef struct {
    double time;
    Vec2 at;
} Mark;

typedef struct {
    double known_until;
    int count;
    Mark marks[COURSE_MARKS]; // the first is only where it was; each later one is a step
} Course;

void course_begin(Course *course, double time, Vec2 at);
// It is at `at` at this time.
void course_add(Course *course, double time, Vec2 at);
// The recent part of `from`, with places counted from `origin`.
void course_carry_on(Course *course, const Course *from, Vec2 origin);
// The course through the world, of one on the screen under this camera.
void course_through_world(Course *world, const Course *screen, const Course *camera);
int course_count_steps_after(const Course *course, double time);

// Whether it comes to its place at this time by a leap, which is no motion: it is put back to where
// it started, or suddenly stands elsewhere. `interval` is that from the game frame before.
bool course_leaps(const Course *course, double time, double interval);
