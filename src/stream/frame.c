#include "stream/frame.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Frame frame;
    atomic_int references;
    Quad quads[]; // the palette follows, then the conditions
} OwnedFrame;

static Point home_of(const Frame *frame, const Quad *quad) {
    Box box = quad_box(quad, 1);
    const Camera *camera = quad->camera ? &frame->cameras[quad->camera - 1] : NULL;
    Vec2 view = camera && camera->present ? camera->position : (Vec2){0};
    return (Point){box.left + quad_snap(view.x, 1), box.top + quad_snap(view.y, 1)};
}

const Frame *frame_create(const Frame *draft) {
    const Scene *scene = &draft->scene;
    size_t palette_size = scene->colour_count * sizeof(Colour);
    const char *conditions = scene->conditions ? scene->conditions : "";
    size_t conditions_size = strlen(conditions) + 1;
    OwnedFrame *owned =
        malloc(sizeof *owned + scene->quad_count * sizeof(Quad) + palette_size + conditions_size);
    if (!owned)
        return NULL;
    owned->frame = *draft;
    uint64_t *used = memset(owned->frame.scene.used, 0, sizeof scene->used);
    for (int i = 0; i < scene->quad_count; i++) {
        Quad *quad = memcpy(&owned->quads[i], &scene->quads[i], sizeof *quad);
        image_retain(quad->image);
        image_retain(quad->context);
        quad->home = home_of(draft, quad);
        for (int word = 0; quad->image && word < COUNT_OF(scene->used); word++)
            used[word] |= quad->image->used[word];
    }
    Colour *palette = (Colour *)(owned->quads + scene->quad_count);
    if (palette_size)
        memcpy(palette, scene->palette, palette_size);
    image_retain(draft->picture);
    owned->frame.scene.quads = owned->quads;
    owned->frame.scene.palette = palette;
    owned->frame.scene.conditions =
        memcpy(palette + scene->colour_count, conditions, conditions_size);
    atomic_init(&owned->references, 1);
    return &owned->frame;
}

const Frame *frame_retain(const Frame *frame) {
    if (frame)
        atomic_fetch_add(&((OwnedFrame *)frame)->references, 1);
    return frame;
}

void frame_release(const Frame *frame) {
    OwnedFrame *owned = (OwnedFrame *)frame;
    if (!owned || atomic_fetch_sub(&owned->references, 1) != 1)
        return;
    for (int i = 0; i < frame->scene.quad_count; i++) {
        image_release(owned->quads[i].image);
        image_release(owned->quads[i].context);
    }
    image_release(frame->picture);
    free(owned);
}
