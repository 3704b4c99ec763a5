#include "api/stage.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)BURNISH_MOTION_LOOKAHEAD == (int)MOTION_LOOKAHEAD, "the same modes");

enum { LARGEST_PICTURE = IMAGE_MAX_SIDE };

void read_sized(void *known, size_t known_size, const void *given) {
    size_t size = *(const size_t *)given;
    memcpy(known, given, size < known_size ? size : known_size);
}

void burnish_init_stage_options(burnish_stage_options *options, size_t size) {
    burnish_stage_options defaults = {size, 320, 200, ART_DEFAULT_SCALE};
    memset(options, 0, size);
    read_sized(options, sizeof defaults, &defaults);
}

burnish_result burnish_stage_create(const burnish_stage_options *options, burnish_stage **stage) {
    burnish_stage_options chosen = burnish_default_stage_options();
    read_sized(&chosen, sizeof chosen, options);
    *stage = NULL;
    if (chosen.width < 1 || chosen.height < 1 || chosen.scale < 1 ||
        chosen.scale > RENDER_MAX_SCALE)
        return BURNISH_ERROR_ARGUMENT;
    if (chosen.width > LARGEST_PICTURE / chosen.scale ||
        chosen.height > LARGEST_PICTURE / chosen.scale)
        return BURNISH_ERROR_LIMIT;
    burnish_stage *made = malloc(sizeof *made);
    if (!made)
        return BURNISH_ERROR_MEMORY;
    Error error;
    *made = (burnish_stage){
        .options = chosen,
        .timeline = timeline_create(MOTION_LOOKAHEAD, &error),
        .cache = art_cache_create(clamp_int(chosen.scale, ART_MIN_SCALE, ART_MAX_SCALE), &error),
        .palette = {0xff000000},
        .colour_count = 1};
    if (!made->timeline || !made->cache) {
        burnish_stage_destroy(made);
        return BURNISH_ERROR_MEMORY;
    }
    *stage = made;
    return burnish_set_art(made, BURNISH_ART_HD);
}

void burnish_stage_destroy(burnish_stage *stage) {
    if (!stage)
        return;
    stage_clear_draft(stage);
    stage_free_channels(stage);
    buffer_free(&stage->quads);
    trail_free(&stage->trail);
    renderer_destroy(stage->renderer);
    art_cache_destroy(stage->cache);
    timeline_destroy(stage->timeline);
    image_pool_free(&stage->contexts);
    free(stage);
}

burnish_result burnish_set_motion(burnish_stage *stage, burnish_motion motion) {
    if ((unsigned)motion >= MOTION_MODE_COUNT)
        return BURNISH_ERROR_ARGUMENT;
    timeline_set_mode(stage->timeline, (MotionMode)motion);
    return BURNISH_OK;
}

burnish_result burnish_set_art(burnish_stage *stage, burnish_art art) {
    if ((unsigned)art > BURNISH_ART_HD)
        return BURNISH_ERROR_ARGUMENT;
    stage->art = art;
    timeline_show_channels(stage->timeline, art == BURNISH_ART_HD);
    return BURNISH_OK;
}
