#include "core/canvas.h"

#include <GLES3/gl3.h>
#include <math.h>

// Columns from `left` to before `right` reach the canvas.
static bool draw_part(Canvas *canvas, const Scene *scene, ArtCache *cache, ArtKind art, int left,
                      int right, Error *error) {
    Bitmap target = {.width = scene->width * canvas->scale,
                     .height = scene->height * canvas->scale};
    if (left >= right)
        return true;
    if (!renderer_draw(canvas->renderer, scene, cache,
                       &(DrawOptions){.scale = canvas->scale, .art = art}, error))
        return false;
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, 0, right - left, target.height);
    bool done = renderer_present(canvas->renderer, &target, error);
    glDisable(GL_SCISSOR_TEST);
    return done;
}

bool canvas_draw(Canvas *canvas, const Show *show, Error *error) {
    if (!canvas->renderer && !(canvas->renderer = gl_renderer_create(error)))
        return false;
    const Frame *frame = timeline_frame(show->timeline);
    // A recording has the emulator's picture. Of a port, the unmoved frame is the same.
    Scene before = frame->scene;
    Quad picture = quad_at(frame->picture, 0, 0);
    if (frame->picture) {
        before.quads = &picture;
        before.quad_count = 1;
    }
    int width = before.width * canvas->scale, divider = (int)lroundf(canvas->split * (float)width);
    art_cache_follow_scale(show->art, canvas->scale);
    timeline_show_channels(show->timeline, canvas->art == ART_HD && canvas->shows_additions);
    return draw_part(canvas, &before, show->art, ART_ORIGINAL, 0, divider, error) &&
           draw_part(canvas, timeline_sample(show->timeline, show->time), show->art, canvas->art,
                     divider, width, error);
}

void canvas_forget(Canvas *canvas) {
    renderer_destroy(canvas->renderer);
    canvas->renderer = NULL;
}
