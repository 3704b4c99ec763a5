#include "motion/tween.h"

#include "base/numbers.h"
#include "motion/vec2.h"

#include <stdlib.h>

// Colours stay floats, so that a restart begins exactly where the last tween was.
typedef struct {
    Vec2 offset;
    float scale;
    float levels[4]; // blue, green, red and alpha, from 0 to 1
} Shown;

typedef struct {
    Channel channel;
    int quad;
    Shown from;
    double start;
} Tween;

static Shown shown_of(Effect effect) {
    Shown shown = {effect.offset, effect.scale, {[3] = effect.alpha / 255.0f}};
    for (int i = 0; i < 3; i++)
        shown.levels[i] = (effect.tint >> 8 * i & 0xff) / 255.0f;
    return shown;
}

static float ease(Easing easing, float share) {
    switch (easing) {
    case EASE_IN:
        return share * share;
    case EASE_OUT:
        return share * (2 - share);
    case EASE_IN_OUT:
        return share * share * (3 - 2 * share);
    default:
        return share;
    }
}

static Shown shown_at(const Tween *tween, double time) {
    const Channel *channel = &tween->channel;
    const Shown *from = &tween->from;
    if (!channel->generation)
        return shown_of(EFFECT_NONE);
    double gone = channel->duration > 0 ? (time - tween->start) / channel->duration : 1;
    float share = ease(channel->easing, (float)clamp(gone, 0, 1));
    Shown shown = shown_of(channel->target);
    shown.offset = vec2_blend(from->offset, shown.offset, share);
    shown.scale = from->scale + (shown.scale - from->scale) * share;
    for (int i = 0; i < 4; i++)
        shown.levels[i] = from->levels[i] + (shown.levels[i] - from->levels[i]) * share;
    return shown;
}

static int compare_handles(const void *left, const void *right) {
    uint32_t a = ((const Tween *)left)->channel.handle, b = ((const Tween *)right)->channel.handle;
    return (a > b) - (a < b);
}

static int compare_tweens(const void *left, const void *right) {
    int order = compare_handles(left, right);
    return order ? order : ((const Tween *)left)->quad - ((const Tween *)right)->quad;
}

static Tween carry_on(const Buffer *running, const Channel *channel, int quad, double time) {
    Tween tween = {*channel, quad, shown_of(EFFECT_NONE), time};
    int count = BUFFER_COUNT(*running, Tween);
    const Tween *old =
        count ? bsearch(&tween, running->bytes, count, sizeof tween, compare_handles) : NULL;
    if (old && old->channel.generation == channel->generation) {
        tween.from = old->from;
        tween.start = old->start;
    } else if (old) {
        tween.from = shown_at(old, time);
    }
    return tween;
}

bool tweens_follow(Tweens *tweens, const Frame *frame) {
    Buffer next = tweens->spare;
    next.size = tweens->places.size = tweens->quads.size = 0;
    for (int i = 0; i < frame->scene.quad_count; i++) {
        const Channel *channel = &frame->scene.quads[i].channel;
        if (!channel->handle)
            continue;
        Tween tween = carry_on(&tweens->running, channel, i, frame->time);
        buffer_append(&next, &tween, sizeof tween);
        buffer_append(&tweens->places, &i, sizeof i);
        buffer_extend(&tweens->quads, sizeof(Quad));
    }
    bool done = !next.failed && !tweens->places.failed && !tweens->quads.failed;
    if (!done)
        next.size = 0;
    if (next.size)
        qsort(next.bytes, BUFFER_COUNT(next, Tween), sizeof(Tween), compare_tweens);
    tweens->spare = tweens->running;
    tweens->running = next;
    return done;
}

static Quad changed_by(Quad quad, const Shown *shown) {
    quad.anchor = vec2_add(quad.anchor, shown->offset);
    quad.origin = (Vec2){quad.origin.x * shown->scale, quad.origin.y * shown->scale};
    quad.size = (Vec2){fminf(quad.size.x * shown->scale, QUAD_MAX_REACH),
                       fminf(quad.size.y * shown->scale, QUAD_MAX_REACH)};
    quad.alpha = (uint8_t)lroundf(quad.alpha * shown->levels[3]);
    uint32_t tint = 0;
    for (int i = 0; i < 3; i++)
        tint |= (uint32_t)lroundf((quad.tint >> 8 * i & 0xff) * shown->levels[i]) << 8 * i;
    quad.tint = tint;
    return quad;
}

void tweens_apply(Tweens *tweens, Quad *quads, double time) {
    const Tween *running = BUFFER_ITEMS(tweens->running, Tween);
    Quad *in_order = BUFFER_ITEMS(tweens->quads, Quad);
    int count = BUFFER_COUNT(tweens->running, Tween);
    for (int i = 0; i < count; i++) {
        Shown shown = shown_at(&running[i], time);
        in_order[i] = changed_by(quads[running[i].quad], &shown);
    }
    for (int i = 0; i < count; i++)
        quads[BUFFER_ITEMS(tweens->places, int)[i]] = in_order[i];
}

void tweens_free(Tweens *tweens) {
    buffer_free(&tweens->running);
    buffer_free(&tweens->spare);
    buffer_free(&tweens->places);
    buffer_free(&tweens->quads);
}
