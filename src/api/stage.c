#include "api/stage.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)BURNISH_MOTION_LOOKAHEAD == (int)MOTION_LOOKAHEAD, "the same modes");

enum { LARGEST_PICTURE = IMAGE_MAX_SIDE, LONGEST_NAME = 255 };

int burnish_version(void) {
    return BURNISH_VERSION_NUMBER;
}

const char *burnish_result_text(burnish_result result) {
    switch (result) {
    case BURNISH_OK:
        return "no error";
    case BURNISH_ERROR_ARGUMENT:
        return "a wrong argument";
    case BURNISH_ERROR_LIMIT:
        return "past a limit";
    case BURNISH_ERROR_MEMORY:
        return "out of memory";
    case BURNISH_ERROR_FILE:
        return "an unusable file";
    case BURNISH_ERROR_GRAPHICS:
        return "OpenGL failed";
    }
    return "an unknown result";
}

const char *burnish_last_error(const burnish_stage *stage) {
    return stage->error.message;
}

burnish_result stage_failure(const burnish_stage *stage) {
    switch (stage->error.code) {
    case ERROR_USAGE:
        return BURNISH_ERROR_ARGUMENT;
    case ERROR_LIMIT:
        return BURNISH_ERROR_LIMIT;
    case ERROR_MEMORY:
        return BURNISH_ERROR_MEMORY;
    case ERROR_GRAPHICS:
        return BURNISH_ERROR_GRAPHICS;
    default:
        return BURNISH_ERROR_FILE;
    }
}

burnish_result stage_refuse(burnish_stage *stage, const char *reason) {
    error_set(&stage->error, ERROR_USAGE, "%s", reason);
    return BURNISH_ERROR_ARGUMENT;
}

burnish_result stage_out_of_memory(burnish_stage *stage) {
    error_no_memory(&stage->error);
    return BURNISH_ERROR_MEMORY;
}

bool read_sized(void *known, size_t known_size, const void *given) {
    size_t size = given ? *(const size_t *)given : 0;
    if (size)
        memcpy(known, given, size < known_size ? size : known_size);
    return size > sizeof size;
}

void write_sized(void *given, size_t size, const void *known, size_t known_size) {
    memset(given, 0, size);
    memcpy(given, known, size < known_size ? size : known_size);
}

void burnish_init_stage_options(burnish_stage_options *options, size_t size) {
    burnish_stage_options defaults = {size, 320, 200, ART_DEFAULT_SCALE};
    write_sized(options, size, &defaults, sizeof defaults);
}

static burnish_result check_size(int width, int height, int scale) {
    if (width < 1 || height < 1 || scale < 1 || scale > RENDER_MAX_SCALE)
        return BURNISH_ERROR_ARGUMENT;
    return max_int(width, height) > LARGEST_PICTURE / scale ? BURNISH_ERROR_LIMIT : BURNISH_OK;
}

burnish_result burnish_stage_create(const burnish_stage_options *options, burnish_stage **stage) {
    burnish_stage_options chosen = burnish_default_stage_options();
    *stage = NULL;
    burnish_result result = read_sized(&chosen, sizeof chosen, options)
                                ? check_size(chosen.width, chosen.height, chosen.scale)
                                : BURNISH_ERROR_ARGUMENT;
    if (result != BURNISH_OK)
        return result;
    if (chosen.game && strlen(chosen.game) > LONGEST_NAME)
        return BURNISH_ERROR_LIMIT;
    burnish_stage *made = malloc(sizeof *made);
    if (!made)
        return BURNISH_ERROR_MEMORY;
    *made = (burnish_stage){.options = chosen, .palette = {0xff000000}, .colour_count = 1};
    made->options.game = chosen.game ? strdup(chosen.game) : NULL;
    if (!presenter_open(&made->presenter, (ViewOptions){MOTION_LOOKAHEAD, LOOK_HD, chosen.scale},
                        &made->error) ||
        (chosen.game && !made->options.game)) {
        burnish_stage_destroy(made);
        return BURNISH_ERROR_MEMORY;
    }
    *stage = made;
    return BURNISH_OK;
}

void burnish_stage_destroy(burnish_stage *stage) {
    if (!stage)
        return;
    if (stage->recording)
        stage->stop_recording(stage);
    if (stage->pictures)
        stage->close_pictures(stage);
    stage_clear_draft(stage);
    stage_free_channels(stage);
    buffer_free(&stage->quads);
    stage_forget_frames(stage);
    renderer_destroy(stage->cpu_renderer);
    renderer_destroy(stage->gl_renderer);
    presenter_close(&stage->presenter);
    image_pool_free(&stage->images);
    buffer_free(&stage->pixels);
    free((char *)stage->options.game);
    free(stage);
}

burnish_result burnish_set_motion(burnish_stage *stage, burnish_motion motion) {
    if ((unsigned)motion >= MOTION_MODE_COUNT)
        return stage_refuse(stage, "there is no such motion");
    presenter_set_motion(&stage->presenter, (MotionMode)motion);
    return BURNISH_OK;
}

burnish_result burnish_set_art(burnish_stage *stage, burnish_art art) {
    if ((unsigned)art > BURNISH_ART_HD)
        return stage_refuse(stage, "there is no such art");
    stage->presenter.view.look = art == BURNISH_ART_HD ? LOOK_HD : LOOK_ORIGINAL;
    return BURNISH_OK;
}

burnish_result burnish_set_size(burnish_stage *stage, int width, int height, int scale) {
    burnish_result result = check_size(width, height, scale);
    if (result != BURNISH_OK) {
        error_set(&stage->error, result == BURNISH_ERROR_LIMIT ? ERROR_LIMIT : ERROR_USAGE,
                  "a stage's scale is 1 to %d, and each side times that 1 to %d", RENDER_MAX_SCALE,
                  LARGEST_PICTURE);
        return result;
    }
    stage->options.width = width;
    stage->options.height = height;
    stage->presenter.view.scale = stage->options.scale = scale;
    return BURNISH_OK;
}

burnish_result burnish_set_pixel_shape(burnish_stage *stage, float shape) {
    if (!shape || !is_pixel_shape(shape))
        return stage_refuse(stage, "a pixel's shape is from 1/8 to 8");
    stage->pixel_shape = shape == 1 ? 0 : shape;
    return BURNISH_OK;
}

burnish_result stage_settle(burnish_stage *stage) {
    return stage->pictures ? stage->settle_pictures(stage) : BURNISH_OK;
}
