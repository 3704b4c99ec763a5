#include "app/painter.h"

#include "app/report.h"
#include "base/numbers.h"

#include <unistd.h>

bool painter_open(Painter *painter, bool uses_gl, int scale, Error *error) {
    painter->uses_gl = uses_gl;
    painter->scale = scale;
    painter->art = art_cache_create(clamp_int(scale, ART_MIN_SCALE, ART_MAX_SCALE), error);
    if (painter->art)
        painter->renderer = uses_gl ? gl_renderer_create(error) : cpu_renderer_create(error);
    return painter->renderer != NULL;
}

bool machine_may_have_gpu(void) {
    return access("/dev/dri", F_OK) == 0 || access("/dev/nvidiactl", F_OK) == 0 ||
           access("/dev/dxg", F_OK) == 0;
}

bool painter_open_headless(Painter *painter, RendererChoice choice, int scale, Error *error) {
    if (choice == RENDERER_GL || (choice == RENDERER_AUTO && machine_may_have_gpu()))
        painter->context = gl_context_create(error);
    if (choice == RENDERER_GL && !painter->context)
        return false;
    if (choice == RENDERER_AUTO && painter->context && !gl_context_is_accelerated()) {
        gl_context_destroy(painter->context);
        painter->context = NULL;
    }
    return painter_open(painter, painter->context != NULL, scale, error);
}

bool painter_add_packs(Painter *painter, const Options *options, const json_t *about, bool live,
                       Error *error) {
    if (!options->pack_count)
        return true;
    painter->packs = pack_set_open(
        &(PackSetOptions){.paths = (const char *const *)options->packs,
                          .count = options->pack_count,
                          .game = json_string_value(json_object_get(about, "game")),
                          .fingerprint = json_string_value(json_object_get(about, "fingerprint")),
                          .scale = painter->scale,
                          .live = live,
                          .complain = report_listener.note},
        error);
    if (painter->packs)
        art_cache_set_source(painter->art, pack_set_source(painter->packs));
    return painter->packs != NULL;
}

bool painter_shows_channels(const Painter *painter, const Options *options, Look look) {
    return look == LOOK_HD && !(options->given & TAKES(NO_CHANNELS)) &&
           (!painter->packs || pack_set_allows_additions(painter->packs));
}

void painter_close(Painter *painter) {
    pack_set_close(painter->packs);
    if (painter->renderer)
        renderer_destroy(painter->renderer);
    if (painter->art)
        art_cache_destroy(painter->art);
    if (painter->context)
        gl_context_destroy(painter->context);
    overlay_close(&painter->overlay);
    buffer_free(&painter->quads);
    *painter = (Painter){0};
}

static Quad quad_of_sticker(const Sticker *sticker, const Scene *scene, int scale) {
    Quad quad = quad_at(sticker->image, 0, 0);
    quad.size = (Vec2){quad.size.x / scale, quad.size.y / scale};
    quad.anchor.x =
        STICKER_MARGIN + (scene->width - 2 * STICKER_MARGIN - quad.size.x) * sticker->place.x;
    quad.anchor.y =
        STICKER_MARGIN + (scene->height - 2 * STICKER_MARGIN - quad.size.y) * sticker->place.y;
    quad.motion = CLASS_HUD;
    quad.flags = QUAD_FINISHED;
    quad.alpha = (uint8_t)lround(clamp(sticker->opacity, 0, 1) * 255);
    return quad;
}

bool painter_draw(Painter *painter, const Frame *frame, const Scene *scene, Look look,
                  const Sticker *stickers, int sticker_count, Error *error) {
    if (!painter->game_width)
        painter->game_width = scene->width;
    int scale = clamp_int(painter->scale * painter->game_width / scene->width, 1, painter->scale);
    Buffer *quads = &painter->quads;
    quads->size = 0;
    Scene dressed = *scene;
    if (look == LOOK_EMULATOR && frame->picture) {
        Quad picture = quad_at(frame->picture, 0, 0);
        buffer_append(quads, &picture, sizeof picture);
    } else if (!painter->shows_overlay) {
        buffer_append(quads, scene->quads, sizeof(Quad) * scene->quad_count);
    } else if (!overlay_add(&painter->overlay, &dressed, scale, quads, error)) {
        return false;
    }
    for (int i = 0; i < sticker_count && BUFFER_COUNT(*quads, Quad) < SCENE_CAPACITY; i++) {
        Quad quad = quad_of_sticker(&stickers[i], scene, scale);
        if (quad.image && quad.alpha)
            buffer_append(quads, &quad, sizeof quad);
    }
    if (quads->failed)
        return error_no_memory(error);
    dressed.quads = BUFFER_ITEMS(*quads, Quad);
    dressed.quad_count = BUFFER_COUNT(*quads, Quad);
    DrawOptions options = {.scale = scale,
                           .art = look == LOOK_HD ? ART_HD : ART_ORIGINAL,
                           .original_share = (uint8_t)lroundf(painter->original_share * 255),
                           .upload_budget = painter->upload_budget,
                           .threads = painter->threads};
    return renderer_draw(painter->renderer, &dressed, painter->art, &options, error);
}
