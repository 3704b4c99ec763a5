#include "api/stage.h"

#include <limits.h>
#include <math.h>

bool stage_draw(burnish_stage *stage, Renderer *renderer, double time, bool has_true_shape) {
    if (!isfinite(time))
        return error_set(&stage->error, ERROR_USAGE, "a picture's time must be finite");
    if (stage_settle(stage) != BURNISH_OK)
        return false;
    const burnish_stage_options *options = &stage->options;
    const Scene *sampled = presenter_sample(&stage->presenter, time);
    Scene scene = sampled ? *sampled
                          : (Scene){options->width, options->height, .backdrop = stage->palette[0]};
    scene.pixel_shape = has_true_shape ? scene.pixel_shape : 0;
    return presenter_draw(
        &stage->presenter, renderer, &scene,
        (DrawOptions){.is_see_through = stage->is_see_through && !stage->pictures}, &stage->error);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the pixels are written through `target`
burnish_result burnish_render(burnish_stage *stage, double time, uint32_t *pixels, size_t pitch) {
    const burnish_stage_options *options = &stage->options;
    Bitmap target = {pixels, options->width * options->scale, options->height * options->scale,
                     (int)(pitch / sizeof(Colour))};
    if (!pixels || pitch > INT_MAX || pitch % sizeof(Colour) || target.stride < target.width)
        return stage_refuse(stage, "a picture needs pixels, and a pitch in bytes that is a "
                                   "multiple of 4 and holds a whole row");
    if (!stage->cpu_renderer)
        stage->cpu_renderer = cpu_renderer_create(&stage->error);
    bool done = stage->cpu_renderer && stage_draw(stage, stage->cpu_renderer, time, false) &&
                renderer_present(stage->cpu_renderer, &target, &stage->error);
    return done ? BURNISH_OK : stage_failure(stage);
}
