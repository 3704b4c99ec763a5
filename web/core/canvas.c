#include "core/canvas.h"

#include <GLES3/gl3.h>
#include <math.h>

// Columns from `left` to before `right` reach the canvas.
static bool show_part(Renderer *renderer, const Bitmap *target, int left, int right, Error *error) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, 0, right - left, target->height);
    bool done = renderer_present(renderer, target, error);
    glDisable(GL_SCISSOR_TEST);
    return done;
}

// The page's style gives the canvas its true shape.
static bool draw(Presenter *presenter, Renderer *renderer, Scene scene, Error *error) {
    scene.pixel_shape = 0;
    return presenter_draw(presenter, renderer, &scene, (DrawOptions){0}, error);
}

// It changes only with the frame. A recording has the emulator's picture; of a port, the unmoved
// frame is the same.
static bool draw_before(Canvas *canvas, Presenter *presenter, Error *error) {
    const Frame *frame = presenter_frame(presenter);
    ViewOptions view = presenter->view;
    if (frame == canvas->frame && view.scale == canvas->scale)
        return true;
    presenter->view.look = LOOK_EMULATOR;
    Scene scene = presenter_in_look(presenter, &frame->scene);
    bool done = draw(presenter, canvas->before, scene, error);
    presenter->view = view;
    frame_release(canvas->frame);
    canvas->frame = done ? frame_retain(frame) : NULL;
    canvas->scale = view.scale;
    return done;
}

bool canvas_draw(Canvas *canvas, Presenter *presenter, double time, float split, Error *error) {
    if ((!canvas->before && !(canvas->before = gl_renderer_create(error))) ||
        (!canvas->after && !(canvas->after = gl_renderer_create(error))))
        return false;
    const Scene *scene = presenter_sample(presenter, time);
    int scale = presenter->view.scale;
    Bitmap target = {.width = scene->width * scale, .height = scene->height * scale};
    int divider = (int)lroundf(split * (float)target.width);
    if (divider > 0 && !(draw_before(canvas, presenter, error) &&
                         show_part(canvas->before, &target, 0, divider, error)))
        return false;
    return divider >= target.width ||
           (draw(presenter, canvas->after, *scene, error) &&
            show_part(canvas->after, &target, divider, target.width, error));
}

void canvas_forget(Canvas *canvas) {
    renderer_destroy(canvas->before);
    renderer_destroy(canvas->after);
    frame_release(canvas->frame);
    *canvas = (Canvas){0};
}
