#include "annotate/painter.h"

#include "base/numbers.h"

bool painter_open(Painter *painter, const PictureConfig *config, const GlProvider *gl,
                  Error *error) {
    painter->shows_overlay = config->overlay;
    return presenter_open(&painter->presenter, config->view, error) &&
           (painter->renderer = renderer_open(config->renderer, gl, error));
}

bool painter_add_packs(Painter *painter, const PathList *packs, const json_t *about, bool live,
                       const Listener *listener, Error *error) {
    return presenter_set_packs(&painter->presenter,
                               (PackSetOptions){.paths = packs->items,
                                                .count = packs->count,
                                                .game = json_text_at(about, "game"),
                                                .fingerprint = json_text_at(about, "fingerprint"),
                                                .live = live,
                                                .complain = listener->note,
                                                .context = listener->context},
                               error);
}

bool painter_restart(Painter *painter, ViewOptions view, Error *error) {
    presenter_close(&painter->presenter);
    painter->game_width = painter->canvas_scale = 0;
    return presenter_open(&painter->presenter, view, error);
}

void painter_close(Painter *painter) {
    renderer_destroy(painter->renderer);
    presenter_close(&painter->presenter);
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

bool painter_draw(Painter *painter, const Scene *scene, const Sticker *stickers, int sticker_count,
                  Error *error) {
    if (!painter->game_width)
        painter->game_width = scene->width;
    // A picture that is only somewhat wider shows more, in pixels of the same size.
    int doubling = max_int((scene->width + painter->game_width / 2) / painter->game_width, 1);
    int usual = painter->presenter.view.scale, sticker_scale = max_int(usual / doubling, 1);
    int scale = painter->options.scale =
        painter->canvas_scale ? painter->canvas_scale : sticker_scale;
    Buffer *quads = &painter->quads;
    quads->size = 0;
    Scene dressed = presenter_in_look(&painter->presenter, scene);
    if (!painter->shows_overlay || dressed.quads != scene->quads)
        buffer_append(quads, dressed.quads, sizeof(Quad) * dressed.quad_count);
    else if (!overlay_add(&painter->overlay, &dressed, scale, quads, error))
        return false;
    for (int i = 0; i < sticker_count && BUFFER_COUNT(*quads, Quad) < SCENE_CAPACITY; i++) {
        Quad quad = quad_of_sticker(&stickers[i], scene, sticker_scale);
        if (quad.image && quad.alpha)
            buffer_append(quads, &quad, sizeof quad);
    }
    if (quads->failed)
        return error_no_memory(error);
    dressed.quads = BUFFER_ITEMS(*quads, Quad);
    dressed.quad_count = BUFFER_COUNT(*quads, Quad);
    return presenter_draw(&painter->presenter, painter->renderer, &dressed, painter->options,
                          error);
}

const Bitmap *painter_read(Painter *painter, const Scene *scene, Error *error) {
    return painter_draw(painter, scene, NULL, 0, error) ? renderer_read(painter->renderer, error)
                                                        : NULL;
}
