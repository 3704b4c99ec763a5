#include "api/stage.h"

#include <math.h>

// NOLINTNEXTLINE(readability-non-const-parameter): the pixels are written through `target`
burnish_result burnish_render(burnish_stage *stage, double time, uint32_t *pixels, size_t pitch) {
    const burnish_stage_options *options = &stage->options;
    Bitmap target = {pixels, options->width * options->scale, options->height * options->scale,
                     (int)(pitch / sizeof(Colour))};
    if (!pixels || !isfinite(time) || pitch % sizeof(Colour) || target.stride < target.width)
        return BURNISH_ERROR_ARGUMENT;
    Scene empty = {options->width, options->height, .backdrop = stage->palette[0]};
    const Scene *scene = timeline_sample(stage->timeline, time);
    DrawOptions draw = {.scale = options->scale,
                        .art = stage->art == BURNISH_ART_HD ? ART_HD : ART_ORIGINAL};
    Error error;
    if (!stage->renderer)
        stage->renderer = cpu_renderer_create(&error);
    bool done =
        stage->renderer &&
        renderer_draw(stage->renderer, scene ? scene : &empty, stage->cache, &draw, &error) &&
        renderer_present(stage->renderer, &target, &error);
    return done ? BURNISH_OK : BURNISH_ERROR_MEMORY;
}
