#include "render/reference.h"

#include "base/numbers.h"
#include "support/test.h"

#include <stdlib.h>

enum { ALPHA = 3, CHANNELS = 4 };

// A quad as it lies on the canvas.
typedef struct {
    const Scene *scene;
    const Quad *quad;
    int scale;
    Box box;
    int width, height; // what one copy of the image covers
    bool repeats;
    Bitmap smooth; // art to filter, if it has pixels
} Layer;

static int channel_of(Colour colour, int channel) {
    return colour >> 8 * channel & 0xff;
}

static int times(int a, int b) {
    return (int)lround(a * b / 255.0);
}

static int unfiltered_pixel(int offset, int from, int to, int scale) {
    return scale > 1 && to % from == 0 ? offset / (to / from) : quad_stretch(offset, from, to);
}

static int original_level(const Layer *layer, int u, int v, int channel) {
    const Quad *quad = layer->quad;
    const Image *image = quad->image;
    Colour ink = scene_colour(layer->scene, quad, quad->ink);
    if (!image)
        return channel_of(ink, channel);
    int at = unfiltered_pixel(v, image->height, layer->height, layer->scale) * image->width +
             unfiltered_pixel(u, image->width, layer->width, layer->scale);
    Colour colour = image->format == IMAGE_DIRECT
                        ? image_colours(image)[at]
                        : scene_colour(layer->scene, quad, image->pixels[at]);
    if (quad->flags & QUAD_SILHOUETTE)
        return times(channel_of(ink, channel), channel_of(colour, ALPHA));
    return channel_of(colour, channel);
}

static int filtered_level(const Layer *layer, int u, int v, int channel) {
    const Bitmap *art = &layer->smooth;
    double x = clamp((u + 0.5) * art->width / layer->width - 0.5, 0, art->width - 1);
    double y = clamp((v + 0.5) * art->height / layer->height - 0.5, 0, art->height - 1);
    double sum = 0;
    for (int row = (int)y; row < y + 1; row++)
        for (int column = (int)x; column < x + 1; column++)
            sum += (1 - fabs(column - x)) * (1 - fabs(row - y)) *
                   channel_of(bitmap_row(art, row)[column], channel);
    return (int)lround(sum);
}

static void shade(const Layer *layer, int x, int y, int levels[CHANNELS]) {
    const Quad *quad = layer->quad;
    int u = quad->flags & QUAD_FLIP_X ? layer->box.right - 1 - x : x - layer->box.left;
    int v = quad->flags & QUAD_FLIP_Y ? layer->box.bottom - 1 - y : y - layer->box.top;
    if (layer->repeats) {
        int scale = layer->scale;
        u = quad_repeat(u, quad_snap(quad->source.x, scale), lroundf(quad->wrap.x * scale),
                        layer->width);
        v = quad_repeat(v, quad_snap(quad->source.y, scale), lroundf(quad->wrap.y * scale),
                        layer->height);
    }
    for (int channel = 0; channel < CHANNELS; channel++) {
        int level = (layer->smooth.pixels ? filtered_level : original_level)(layer, u, v, channel);
        levels[channel] =
            times(level, times(channel_of(0xff000000 | quad->tint, channel), quad->alpha));
    }
}

static Layer layer_of(const Scene *scene, const Quad *quad, ArtCache *cache,
                      const DrawOptions *options) {
    Layer layer = {.scene = scene,
                   .quad = quad,
                   .scale = options->scale,
                   .box = quad_box(quad, options->scale)};
    layer.repeats = quad->image && quad->motion == CLASS_BACKGROUND;
    layer.width =
        layer.repeats ? quad->image->width * layer.scale : layer.box.right - layer.box.left;
    layer.height =
        layer.repeats ? quad->image->height * layer.scale : layer.box.bottom - layer.box.top;
    if (quad->image && !box_is_empty(layer.box) &&
        (options->art == ART_HD || quad->flags & QUAD_FINISHED)) {
        Art art;
        ArtRequest request = {options->art, layer.width, layer.height, layer.scale};
        assert_true(art_cache_find(cache, scene, quad, &request, &art, &(Error){0}));
        layer.smooth = art.bitmap;
    }
    return layer;
}

static bool covers(const Layer *layer, int x, int y) {
    Box box = layer->box, clip = layer->quad->clip;
    int logical_x = x / layer->scale, logical_y = y / layer->scale;
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom &&
           logical_x >= clip.left && logical_x < clip.right && logical_y >= clip.top &&
           logical_y < clip.bottom;
}

static Colour blend(const int levels[CHANNELS], Colour under) {
    Colour result = 0;
    for (int channel = 0; channel < CHANNELS; channel++)
        result |= (Colour)min_int(
                      levels[channel] + times(channel_of(under, channel), 255 - levels[ALPHA]), 255)
                  << 8 * channel;
    return result;
}

Bitmap reference_draw(const Scene *scene, ArtCache *cache, const DrawOptions *options) {
    Bitmap canvas = {0};
    assert_true(bitmap_resize(&canvas, scene->width * options->scale,
                              scene->height * options->scale, &(Error){0}));
    int area = canvas.width * canvas.height;
    bool *hidden = test_calloc(area, sizeof *hidden);
    for (int at = 0; at < area; at++)
        canvas.pixels[at] = scene->backdrop;
    art_cache_begin_picture(cache);
    for (int i = 0; i < scene->quad_count; i++) {
        const Quad *quad = &scene->quads[i];
        if (quad->flags & QUAD_ADDITION && options->art == ART_ORIGINAL)
            continue;
        Layer layer = layer_of(scene, quad, cache, options);
        for (int at = 0; at < area; at++) {
            int x = at % canvas.width, y = at / canvas.width, levels[CHANNELS];
            if (hidden[at] || !covers(&layer, x, y))
                continue;
            shade(&layer, x, y, levels);
            if (levels[ALPHA] < quad->alpha_test)
                continue;
            canvas.pixels[at] = blend(levels, canvas.pixels[at]);
            hidden[at] = quad->flags & QUAD_WRITES_DEPTH;
        }
    }
    test_free(hidden);
    return canvas;
}
