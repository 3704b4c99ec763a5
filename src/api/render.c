#include "api/stage.h"

#include <limits.h>
#include <math.h>

bool stage_render(burnish_stage *stage, Renderer *renderer, double time, const Bitmap *target) {
    if (!isfinite(time))
        return error_set(&stage->error, ERROR_USAGE, "a picture's time must be finite");
    const burnish_stage_options *options = &stage->options;
    Scene empty = {options->width, options->height, .backdrop = stage->palette[0]};
    const Scene *scene = presenter_sample(&stage->presenter, time);
    return presenter_draw(&stage->presenter, renderer, scene ? scene : &empty, (DrawOptions){0},
                          &stage->error) &&
           renderer_present(renderer, target, &stage->error);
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
    bool done = stage->cpu_renderer && stage_render(stage, stage->cpu_renderer, time, &target);
    return done ? BURNISH_OK : stage_failure(stage);
}
