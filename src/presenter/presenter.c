#include "presenter/presenter.h"

const char *const look_names[LOOK_COUNT + 1] = {"emulator", "original", "hd"};

bool presenter_open(Presenter *presenter, ViewOptions view, Error *error) {
    *presenter = (Presenter){.view = view};
    presenter_set_style(presenter, view.style);
    return presenter_restart(presenter, false, error);
}

void presenter_close(Presenter *presenter) {
    frame_release(presenter->prepared);
    blender_free(&presenter->blender);
    blender_free(&presenter->prepared_blender);
    buffer_free(&presenter->quads);
    timeline_destroy(presenter->timeline);
    art_cache_destroy(presenter->art);
    pack_set_close(presenter->packs);
    *presenter = (Presenter){0};
}

static ArtSource source_of(PackSet *packs) {
    return packs ? pack_set_source(packs) : (ArtSource){0};
}

bool presenter_restart(Presenter *presenter, bool keeps_art, Error *error) {
    Timeline *timeline = timeline_create(presenter->view.motion, error);
    ArtCache *art = timeline && !keeps_art ? art_cache_create(ART_DEFAULT_BUDGET, error) : NULL;
    if (!timeline || (!keeps_art && !art)) {
        timeline_destroy(timeline);
        return false;
    }
    timeline_destroy(presenter->timeline);
    presenter->timeline = timeline;
    blender_free(&presenter->blender);
    if (art) {
        art_cache_destroy(presenter->art);
        art_cache_set_source(presenter->art = art, source_of(presenter->packs));
    }
    return true;
}

void presenter_set_motion(Presenter *presenter, MotionMode motion) {
    timeline_set_mode(presenter->timeline, presenter->view.motion = motion);
}

void presenter_set_style(Presenter *presenter, Style style) {
    presenter->view.style = style;
    presenter->blends = style.flicker == FLICKER_BLEND;
}

bool presenter_set_packs(Presenter *presenter, PackSetOptions packs, Error *error) {
    packs.scale = presenter->view.scale;
    PackSet *set = packs.count ? pack_set_open(&packs, error) : NULL;
    // The frame on show may stay for long, so it does not wait for the next to get its art.
    const Frame *frame = presenter_frame(presenter);
    ArtSource source = source_of(set);
    if (packs.count && (!set || (frame && !source.prepare(source.context, &frame->scene, error)))) {
        pack_set_close(set);
        return false;
    }
    art_cache_set_source(presenter->art, source);
    pack_set_close(presenter->packs);
    presenter->packs = set;
    return true;
}

static bool follow_flicker(const Presenter *presenter, Blender *blender, const Tick *tick,
                           Error *error) {
    if (!presenter->blends)
        blender_free(blender);
    return !presenter->blends || blender_follow(blender, tick) || error_no_memory(error);
}

// It is made of the game's own pixels, and would hide paint.
static bool has_cover(const Presenter *presenter, const Blender *blender) {
    return blender->cover.image && !(presenter->packs && pack_set_has_paint(presenter->packs));
}

static bool prepare_cover(Presenter *presenter, const Blender *blender, Error *error) {
    return !has_cover(presenter, blender) ||
           art_cache_prepare(presenter->art,
                             &(Scene){1, 1, .quads = &blender->cover, .quad_count = 1}, error);
}

bool presenter_prepare(Presenter *presenter, const Tick *tick, Error *error) {
    if (tick->frame) {
        frame_release(presenter->prepared);
        presenter->prepared = frame_retain(tick->frame);
    }
    if (tick->outlook.count && presenter->packs)
        pack_set_expect(presenter->packs, &tick->outlook.frames[0]->scene);
    return follow_flicker(presenter, &presenter->prepared_blender, tick, error) &&
           prepare_cover(presenter, &presenter->prepared_blender, error) &&
           art_cache_prepare(presenter->art, &presenter->prepared->scene, error);
}

bool presenter_refresh(Presenter *presenter, Error *error) {
    uint64_t decoded = presenter->packs ? pack_set_counters(presenter->packs).decoded : 0;
    bool is_due = presenter->prepared && decoded != presenter->decoded;
    presenter->decoded = decoded;
    return !is_due || art_cache_prepare(presenter->art, &presenter->prepared->scene, error);
}

bool presenter_take(Presenter *presenter, const Tick *tick, Error *error) {
    if (!follow_flicker(presenter, &presenter->blender, tick, error))
        return false;
    return presenter->meter ? meter_take(presenter->meter, presenter->timeline, tick, error)
                            : timeline_take(presenter->timeline, tick, error);
}

bool presenter_add(Presenter *presenter, const Tick *tick, Error *error) {
    const Frame *frame = tick->frame ? tick->frame : presenter_frame(presenter);
    return art_cache_prepare(presenter->art, &frame->scene, error) &&
           presenter_take(presenter, tick, error) &&
           prepare_cover(presenter, &presenter->blender, error);
}

static float onto_grid(float place, float origin) {
    return (float)quad_snap(place - origin, 1) + origin;
}

// If memory runs out, it stays as it is.
static const Scene *restyle(Presenter *presenter, const Scene *scene, double time) {
    const ViewOptions *view = &presenter->view;
    Buffer *quads = &presenter->quads;
    quads->size = 0;
    buffer_append(quads, scene->quads, sizeof(Quad) * scene->quad_count);
    if (presenter->blends)
        blender_apply(&presenter->blender, quads, time, view->motion == MOTION_HOLD);
    if (presenter->blends && has_cover(presenter, &presenter->blender) &&
        BUFFER_COUNT(*quads, Quad) < SCENE_CAPACITY)
        buffer_append(quads, &presenter->blender.cover, sizeof(Quad));
    EACH(Quad, quad, *quads) {
        if (view->style.places != PLACES_GRID)
            break;
        quad->anchor = (Vec2){onto_grid(quad->anchor.x, quad->origin.x),
                              onto_grid(quad->anchor.y, quad->origin.y)};
        quad->source = (Vec2){onto_grid(quad->source.x, 0), onto_grid(quad->source.y, 0)};
    }
    presenter->styled = *scene;
    presenter->styled.quads = BUFFER_ITEMS(*quads, Quad);
    presenter->styled.quad_count = BUFFER_COUNT(*quads, Quad);
    return quads->failed ? scene : &presenter->styled;
}

// Channels add to the game, so they come only with HD art, and with packs that allow them.
const Scene *presenter_sample(Presenter *presenter, double time) {
    timeline_show_channels(presenter->timeline,
                           presenter->view.look == LOOK_HD && !presenter->view.no_channels &&
                               (!presenter->packs || pack_set_allows_additions(presenter->packs)));
    presenter->time = time;
    const Scene *scene = timeline_sample(presenter->timeline, time);
    bool is_restyled =
        scene && (presenter->view.style.places == PLACES_GRID || presenter->blender.cover.image ||
                  presenter->blender.blinkers.size);
    return is_restyled ? restyle(presenter, scene, time) : scene;
}

Scene presenter_in_look(Presenter *presenter, const Scene *scene) {
    Scene shown = *scene;
    if (presenter->view.look == LOOK_EMULATOR && presenter_frame(presenter)->picture) {
        presenter->picture = quad_at(presenter_frame(presenter)->picture, 0, 0);
        shown.quads = &presenter->picture;
        shown.quad_count = 1;
    }
    return shown;
}

bool presenter_draw(Presenter *presenter, Renderer *renderer, const Scene *scene,
                    DrawOptions options, Error *error) {
    options.art = presenter->view.look == LOOK_HD ? ART_HD : ART_ORIGINAL;
    options.scale = options.scale ? options.scale : presenter->view.scale;
    Scene shaped = *scene;
    shaped.time = presenter->time;
    if (presenter->packs && options.art == ART_HD)
        pack_set_add_layers(presenter->packs, &shaped);
    // The emulator's picture is there to compare with.
    if (presenter->view.look != LOOK_EMULATOR)
        style_set_options(&presenter->view.style, &options);
    shaped.pixel_shape =
        style_pixel_shape(&presenter->view.style, scene->pixel_shape, options.scale);
    options.fits_whole |= presenter->view.style.scaling == SCALING_WHOLE;
    return renderer_draw(renderer, &shaped, presenter->art, &options, error);
}
