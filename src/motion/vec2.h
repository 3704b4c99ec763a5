#pragma once

#include "stream/quad.h"

#include <math.h>

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_subtract(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_blend(Vec2 from, Vec2 to, float share) {
    return (Vec2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline float vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_length(Vec2 a) {
    return sqrtf(vec2_dot(a, a));
}

// The short way from one point to another, where an axis with a period wraps.
static inline Vec2 vec2_between(Vec2 from, Vec2 to, Vec2 period) {
    Vec2 way = vec2_subtract(to, from);
    return (Vec2){period.x > 0 ? remainderf(way.x, period.x) : way.x,
                  period.y > 0 ? remainderf(way.y, period.y) : way.y};
}
