#include "gatecrash/frame_match.h"

#include <stdlib.h>
#include <string.h>

#define COMPARE(field)                                                                             \
    if (a->field != b->field)                                                                      \
    return #field
#define COMPARE_PAIR(field)                                                                        \
    if (a->field.x != b->field.x || a->field.y != b->field.y)                                      \
    return #field

// Binds a name on first sight.
static bool is_bound(KeyMap *names, uint64_t name, uint64_t other) {
    uint64_t *known = key_map_get(names, name);
    if (known)
        return *known == other;
    known = malloc(sizeof *known);
    if (!known || !key_map_put(names, name, known))
        abort();
    *known = other;
    return true;
}

static bool are_namesakes(Renaming *renaming, uint64_t a, uint64_t b) {
    if (!a || !b)
        return a == b;
    return is_bound(&renaming->forward, a, b) && is_bound(&renaming->back, b, a);
}

static uint64_t key_of(const Image *image) {
    return image ? image->key : 0;
}

static uint64_t start_of(const Channel *channel) {
    return channel->generation ? (uint64_t)channel->handle << 32 | channel->generation : 0;
}

static const char *quad_difference(FrameMatch *match, const Quad *a, const Quad *b) {
    COMPARE(motion);
    if (key_of(a->image) != key_of(b->image))
        return "image";
    if (key_of(a->context) != key_of(b->context))
        return "context";
    COMPARE_PAIR(anchor);
    COMPARE_PAIR(origin);
    COMPARE_PAIR(size);
    COMPARE(clip.left);
    COMPARE(clip.top);
    COMPARE(clip.right);
    COMPARE(clip.bottom);
    COMPARE_PAIR(source);
    COMPARE_PAIR(wrap);
    COMPARE_PAIR(phase);
    COMPARE_PAIR(parallax);
    COMPARE(camera);
    COMPARE(flags);
    COMPARE(palette);
    COMPARE(ink);
    COMPARE(alpha);
    COMPARE(alpha_test);
    COMPARE(tint);
    COMPARE(channel.handle);
    COMPARE_PAIR(channel.target.offset);
    COMPARE(channel.target.scale);
    COMPARE(channel.target.tint);
    COMPARE(channel.target.alpha);
    COMPARE(channel.duration);
    COMPARE(channel.easing);
    if (!are_namesakes(&match->starts, start_of(&a->channel), start_of(&b->channel)))
        return "channel.generation";
    return are_namesakes(&match->ids, a->id, b->id) ? NULL : "id";
}

const char *frame_difference(FrameMatch *match, const Frame *a, const Frame *b) {
    match->quad = -1;
    COMPARE(cut);
    for (int camera = 0; camera < FRAME_MAX_CAMERAS; camera++) {
        COMPARE(cameras[camera].present);
        COMPARE_PAIR(cameras[camera].position);
    }
    COMPARE(scene.width);
    COMPARE(scene.height);
    COMPARE(scene.backdrop);
    COMPARE(scene.colour_count);
    if (strcmp(a->scene.conditions ? a->scene.conditions : "",
               b->scene.conditions ? b->scene.conditions : "") != 0)
        return "conditions";
    for (int index = 0; index < a->scene.colour_count; index++)
        COMPARE(scene.palette[index]);
    for (int quad = 0; quad < a->scene.quad_count && quad < b->scene.quad_count; quad++) {
        const char *field = quad_difference(match, &a->scene.quads[quad], &b->scene.quads[quad]);
        if (field) {
            match->quad = quad;
            return field;
        }
    }
    COMPARE(scene.quad_count);
    return NULL;
}

static bool free_name(void *name, void *context) {
    (void)context;
    free(name);
    return true;
}

void frame_match_free(FrameMatch *match) {
    KeyMap *maps[] = {&match->ids.forward, &match->ids.back, &match->starts.forward,
                      &match->starts.back};
    for (size_t index = 0; index < sizeof maps / sizeof maps[0]; index++) {
        key_map_sweep(maps[index], free_name, NULL);
        key_map_free(maps[index]);
    }
}
