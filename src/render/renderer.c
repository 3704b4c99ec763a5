#include "render/backend.h"

#include "base/hash.h"
#include "base/numbers.h"

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    Renderer old = *renderer;
    old.backend->destroy(renderer);
    buffer_free(&old.screen.colours);
    if (old.context)
        old.close_context(old.context);
}

static uint64_t hash_of_options(const Scene *scene, const DrawOptions *options) {
    const double values[] = {scene->width,   scene->height,       scene->pixel_shape,
                             options->scale, options->fits_whole, options->is_see_through};
    return XXH3_64bits_withSeed(&options->screen, sizeof options->screen,
                                XXH3_64bits(values, sizeof values));
}

static void hash_blit(void *hash, const Blit *blit) {
    const Art *art = blit->art;
    const struct {
        uint64_t before, key, version;
        Box box;
        BlitAxis x, y;
        Colour colour;
        uint8_t filtered, is_turned, alpha_test, writes_depth;
    } fields = {*(uint64_t *)hash,
                art ? art->key : 0,
                art ? art->version : 0,
                blit->box,
                blit->x,
                blit->y,
                blit->colour,
                blit->filtered,
                blit->is_turned,
                blit->alpha_test,
                blit->writes_depth};
    *(uint64_t *)hash = XXH3_64bits(&fields, sizeof fields);
}

static void pass_blit(void *context, const Blit *blit) {
    Renderer *renderer = context;
    renderer->counters.blits++;
    hash_blit(&renderer->hash, blit);
    renderer->backend->blit(renderer, blit);
}

static bool admit_art(void *context, const Art *art) {
    Renderer *renderer = context;
    return renderer->counters.uploaded_pixels < renderer->upload_limit ||
           !renderer->backend->lacks(renderer, art);
}

bool renderer_draw(Renderer *renderer, const Scene *scene, ArtCache *cache,
                   const DrawOptions *options, Error *error) {
    int scale = options->scale;
    if (scale < 1 || scale > RENDER_MAX_SCALE)
        return error_set(error, ERROR_USAGE, "the scale must be from 1 to %d, not %d",
                         RENDER_MAX_SCALE, scale);
    if (min_int(scene->width, scene->height) < 1 ||
        max_int(scene->width, scene->height) > IMAGE_MAX_SIDE / scale)
        return error_set(error, ERROR_LIMIT,
                         "cannot draw %d by %d pixels at scale %d: a canvas side is 1 to %d",
                         scene->width, scene->height, scale, IMAGE_MAX_SIDE);
    if (scene->quad_count > SCENE_CAPACITY)
        return error_set(error, ERROR_LIMIT, "more than %d quads in a scene", SCENE_CAPACITY);
    // Only a picture that has stood still is worth the trial.
    uint64_t last = renderer->hash, start = hash_of_options(scene, options), tried = start;
    if (options->skips_same && renderer->is_still &&
        scene_to_blits(scene, cache, options, hash_blit, NULL, &tried, error) && tried == last)
        return true;
    renderer->hash = start;
    renderer->is_still = false;
    renderer->width = renderer->height = 0;
    renderer->threads = clamp_int(options->threads, 1, RENDER_MAX_THREADS);
    renderer->upload_limit = options->upload_budget && renderer->backend->lacks
                                 ? renderer->counters.uploaded_pixels + options->upload_budget
                                 : UINT64_MAX;
    if (!screen_table_set(&renderer->screen, options->screen, scale))
        return error_no_memory(error);
    int width = scene->width * scale, height = scene->height * scale;
    if (!renderer->backend->begin(renderer, width, height, error) ||
        !scene_to_blits(scene, cache, options, pass_blit, admit_art, renderer, error))
        return false;
    // A still picture may be presented again long after its scene has gone.
    renderer->may_wait = options->is_direct && renderer->hash != last;
    if (!renderer->backend->end(renderer, error))
        return false;
    renderer->counters.pictures++;
    renderer->is_still = renderer->hash == last;
    renderer->width = width;
    renderer->height = height;
    renderer->pixel_shape = scene->pixel_shape;
    renderer->fits_whole = options->fits_whole;
    renderer->is_see_through = options->is_see_through;
    return true;
}

static bool has_picture(const Renderer *renderer, Error *error) {
    return renderer->width || error_set(error, ERROR_USAGE, "no picture has been drawn");
}

const Bitmap *renderer_read(Renderer *renderer, Error *error) {
    return has_picture(renderer, error) ? renderer->backend->read(renderer, error) : NULL;
}

Box renderer_fit(const Renderer *renderer, Point room) {
    int shown = shown_width(renderer->width, renderer->pixel_shape);
    double zoom = fmin((double)room.x / shown, (double)room.y / renderer->height);
    zoom = renderer->fits_whole && zoom >= 1 ? floor(zoom) : zoom;
    int width = max_int((int)lround(shown * zoom), 1);
    int height = max_int((int)lround(renderer->height * zoom), 1);
    int left = (room.x - width) / 2, top = (room.y - height) / 2;
    return (Box){left, top, left + width, top + height};
}

bool renderer_present_within(Renderer *renderer, const Bitmap *target, Box part, Error *error) {
    if (!has_picture(renderer, error))
        return false;
    if (box_is_empty(part))
        return true; // a minimised window
    Box place = renderer_fit(renderer, (Point){part.right - part.left, part.bottom - part.top});
    place = (Box){place.left + part.left, place.top + part.top, place.right + part.left,
                  place.bottom + part.top};
    return renderer->backend->present(renderer, target, place, error);
}

bool renderer_present(Renderer *renderer, const Bitmap *target, Error *error) {
    return renderer_present_within(renderer, target, (Box){0, 0, target->width, target->height},
                                   error);
}

RenderCounters renderer_counters(const Renderer *renderer) {
    return renderer->counters;
}
