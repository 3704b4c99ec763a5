#include "render/random_scene.h"

#include "art/colour.h"
#include "base/numbers.h"
#include "support/test.h"

static bool one_in(uint64_t *seed, int odds) {
    return random_between(seed, 1, odds) == 1;
}

// Whole pixels half of the time, else sixteenths.
static Vec2 random_point(uint64_t *seed, int low, int high) {
    int parts = one_in(seed, 2) ? 1 : 16;
    float x = random_between(seed, low * parts, high * parts);
    float y = random_between(seed, low * parts, high * parts);
    return (Vec2){x / parts, y / parts};
}

static Colour random_colour(uint64_t *seed) {
    Colour solid = 0xff000000 | random_next(seed);
    return one_in(seed, 6) ? colour_fade(solid, random_between(seed, 0, 255)) : solid;
}

static void make_images(RandomScene *random, uint64_t *seed) {
    enum { MARGIN = QUAD_CONTEXT_MARGIN };
    for (int i = 0; i < RANDOM_IMAGES; i++) {
        int width = random_between(seed, 1, 24), height = random_between(seed, 1, 24);
        const Image *context =
            image_of_shapes(seed, width + 2 * MARGIN, height + 2 * MARGIN, i % 2);
        if (one_in(seed, 3)) {
            const Image *indexed = context;
            context = image_made_direct(indexed, random->palette);
            image_release(indexed);
        }
        random->contexts[i] = context;
        random->images[i] =
            image_part(context, (Box){MARGIN, MARGIN, MARGIN + width, MARGIN + height});
    }
}

static void randomise_place(Quad *quad, uint64_t *seed) {
    quad->anchor = random_point(seed, -8, 40);
    quad->origin = random_point(seed, -2, 6);
    quad->motion = random_between(seed, 0, CLASS_COUNT - 1);
    quad->source = random_point(seed, -50, 50);
    if (one_in(seed, 2))
        quad->wrap = random_point(seed, 0, 20);
    if (!quad->image || quad->motion == CLASS_BACKGROUND || one_in(seed, 4))
        quad->size = random_point(seed, 0, one_in(seed, 3) ? 8 : 60);
    if (one_in(seed, 20)) {
        quad->anchor = random_point(seed, -200, -10);
        quad->size = random_point(seed, 260, 400);
    }
    if (one_in(seed, 4)) {
        Vec2 corner = random_point(seed, -4, 24), size = random_point(seed, -2, 40);
        quad->clip = (Box){corner.x, corner.y, corner.x + size.x, corner.y + size.y};
    }
}

static void randomise_look(Quad *quad, uint64_t *seed) {
    static const struct {
        int flag, odds;
    } flags[] = {{QUAD_FLIP_X, 4},        {QUAD_FLIP_Y, 4},   {QUAD_SILHOUETTE, 6},
                 {QUAD_WRITES_DEPTH, 12}, {QUAD_FINISHED, 8}, {QUAD_ADDITION, 10}};
    for (int i = 0; i < COUNT_OF(flags); i++)
        quad->flags |= one_in(seed, flags[i].odds) ? flags[i].flag : 0;
    quad->ink = random_between(seed, 0, SAMPLE_COLOURS - 1);
    if (one_in(seed, 3))
        quad->palette = random_between(seed, 0, 40);
    if (one_in(seed, 4))
        quad->tint = random_next(seed) >> 8;
    if (one_in(seed, 4))
        quad->alpha = random_between(seed, 0, 255);
    if (one_in(seed, 5))
        quad->alpha_test = one_in(seed, 2) ? quad->alpha : random_between(seed, 1, 255);
}

void random_scene_create(RandomScene *random, uint64_t seed) {
    for (int i = 0; i < COUNT_OF(random->palette); i++)
        random->palette[i] = random_colour(&seed);
    make_images(random, &seed);
    int count = random_between(&seed, 0, RANDOM_MAX_QUADS);
    for (int i = 0; i < count; i++) {
        int image = random_between(&seed, 0, RANDOM_IMAGES - 1);
        Quad *quad = &random->quads[i];
        *quad = quad_at(one_in(&seed, 7) ? NULL : random->images[image], 0, 0);
        if (quad->image && one_in(&seed, 3))
            quad->context = random->contexts[image];
        randomise_place(quad, &seed);
        randomise_look(quad, &seed);
    }
    // Few sizes, so that a canvas is often used again.
    random->scene = scene_of(one_in(&seed, 2) ? 48 : 37, 31, random->quads, count);
    random->scene.backdrop = random_colour(&seed);
    random->scene.palette = random->palette;
    random->scene.colour_count = COUNT_OF(random->palette);
    int scale = one_in(&seed, 40) ? RENDER_MAX_SCALE : random_between(&seed, 1, 5);
    random->options = (DrawOptions){scale, one_in(&seed, 2) ? ART_HD : ART_ORIGINAL};
}

void random_scene_free(RandomScene *random) {
    for (int i = 0; i < RANDOM_IMAGES; i++) {
        image_release(random->images[i]);
        image_release(random->contexts[i]);
    }
}

Scene scene_of(int width, int height, const Quad *quads, int count) {
    return (Scene){width, height, 0xff000000, sample_palette, SAMPLE_COLOURS, quads, count};
}

const Bitmap *draw_scene(Renderer *renderer, ArtCache *cache, const Scene *scene, int scale,
                         ArtKind art) {
    Error error = {0};
    const Bitmap *canvas = NULL;
    if (art_cache_prepare(cache, scene, &error) &&
        renderer_draw(renderer, scene, cache, &(DrawOptions){scale, art}, &error))
        canvas = renderer_read(renderer, &error);
    if (!canvas)
        fail_msg("%s", error.message);
    return canvas;
}
