// Pixman fills, copies and blends. A blit that is more than that is first sampled into a strip.
#include "render/backend.h"

#include "base/numbers.h"
#include "render/cpu_sampler.h"

#include <pixman.h>
#include <stdlib.h>
#include <string.h>

enum { STRIP_ROWS = 16, VIEW_COUNT = 1024, PIXEL_BITS = 32 };

// Pixman's handle on a bitmap. It owns no pixels, so it may outlive them.
typedef struct {
    Bitmap bitmap;
    pixman_image_t *image;
} View;

typedef struct {
    Renderer base;
    Bitmap canvas, strip;
    View canvas_view, strip_view;
    View art_views[VIEW_COUNT]; // by the art's key
    uint8_t *hidden;            // a byte for each canvas pixel, made when first needed
    Box hidden_box;             // holds every byte that is set
    bool out_of_memory;
} CpuRenderer;

static pixman_image_t *wrap(const Bitmap *bitmap, pixman_format_code_t format) {
    return pixman_image_create_bits(format, bitmap->width, bitmap->height, bitmap->pixels,
                                    bitmap->stride * (int)sizeof(Colour));
}

static void unwrap(pixman_image_t *image) {
    if (image)
        pixman_image_unref(image);
}

static pixman_image_t *view_of(View *view, const Bitmap *bitmap) {
    const Bitmap *old = &view->bitmap;
    if (!view->image || old->pixels != bitmap->pixels || old->width != bitmap->width ||
        old->height != bitmap->height || old->stride != bitmap->stride) {
        unwrap(view->image);
        *view = (View){*bitmap, wrap(bitmap, PIXMAN_a8r8g8b8)};
    }
    return view->image;
}

static void fill(const Bitmap *bitmap, Box box, Colour colour) {
    if (!box_is_empty(box))
        pixman_fill(bitmap->pixels, bitmap->stride, PIXEL_BITS, box.left, box.top,
                    box.right - box.left, box.bottom - box.top, colour);
}

static void composite(CpuRenderer *cpu, pixman_op_t op, pixman_image_t *source, int x, int y,
                      Box box) {
    if (source)
        pixman_image_composite32(op, source, NULL, cpu->canvas_view.image, x, y, 0, 0, box.left,
                                 box.top, box.right - box.left, box.bottom - box.top);
    else
        cpu->out_of_memory = true;
}

static uint8_t *hidden_at(const CpuRenderer *cpu, int x, int y) {
    return cpu->hidden + (size_t)y * cpu->canvas.width + x;
}

static bool begin(Renderer *renderer, int width, int height, Error *error) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    Box box = cpu->hidden_box;
    for (int y = box.top; y < box.bottom; y++)
        memset(hidden_at(cpu, box.left, y), 0, box.right - box.left);
    cpu->hidden_box = (Box){0};
    cpu->out_of_memory = false;
    if (width != cpu->canvas.width || height != cpu->canvas.height) {
        free(cpu->hidden);
        cpu->hidden = NULL;
    }
    return bitmap_resize(&cpu->canvas, width, height, error) &&
           bitmap_resize(&cpu->strip, width, STRIP_ROWS, error) &&
           (view_of(&cpu->canvas_view, &cpu->canvas) || error_no_memory(error));
}

static bool extend_hidden(CpuRenderer *cpu, Box box) {
    if (!cpu->hidden)
        cpu->hidden = calloc(cpu->canvas.height, cpu->canvas.width);
    if (!cpu->hidden)
        return false;
    Box old = box_is_empty(cpu->hidden_box) ? box : cpu->hidden_box;
    cpu->hidden_box = (Box){min_int(old.left, box.left), min_int(old.top, box.top),
                            max_int(old.right, box.right), max_int(old.bottom, box.bottom)};
    return true;
}

// Samples the blit's rows from `first` on, one for each row of `target`.
static void sample_rows(const Blit *blit, int first, const Bitmap *target) {
    for (int y = 0; y < target->height; y++) {
        Colour *row = bitmap_row(target, y);
        if (y > 0 && blit_row_repeats(blit, first + y))
            memcpy(row, row - target->stride, target->width * sizeof *row);
        else
            blit_sample_row(blit, first + y, row);
    }
}

// Clears the pixels that fail the alpha test or are hidden. `hidden` may be NULL.
static void test_row(const Blit *blit, Colour *row, uint8_t *hidden, int width) {
    for (int x = 0; x < width; x++) {
        if (row[x] >> 24 < blit->alpha_test || (hidden && hidden[x]))
            row[x] = 0;
        else if (hidden && blit->writes_depth)
            hidden[x] = true;
    }
}

static void blend_by_strips(CpuRenderer *cpu, const Blit *blit, bool meets_depth) {
    Box box = blit->box;
    for (int top = box.top; top < box.bottom; top += STRIP_ROWS) {
        Bitmap strip = {cpu->strip.pixels, box.right - box.left,
                        min_int(STRIP_ROWS, box.bottom - top), cpu->strip.stride};
        sample_rows(blit, top - box.top, &strip);
        if (meets_depth || blit->alpha_test)
            for (int y = 0; y < strip.height; y++)
                test_row(blit, bitmap_row(&strip, y),
                         meets_depth ? hidden_at(cpu, box.left, top + y) : NULL, strip.width);
        composite(cpu, PIXMAN_OP_OVER, view_of(&cpu->strip_view, &cpu->strip), 0, 0,
                  (Box){box.left, top, box.right, top + strip.height});
    }
}

static bool is_plain_copy(const Blit *blit) {
    return blit->art && blit->colour == ~0u && !blit->alpha_test && blit->x.unit == 1 &&
           blit->x.step == 1 && blit->y.unit == 1 && blit->y.step == 1;
}

static void draw_blit(void *context, const Blit *blit) {
    CpuRenderer *cpu = context;
    Box box = blit->box;
    if (blit->writes_depth && !extend_hidden(cpu, box)) {
        cpu->out_of_memory = true;
    } else if (!box_is_empty(box_intersection(box, cpu->hidden_box))) {
        blend_by_strips(cpu, blit, true);
    } else if (is_plain_copy(blit)) {
        View *view = &cpu->art_views[blit->art->key % VIEW_COUNT];
        composite(cpu, blit->replaces ? PIXMAN_OP_SRC : PIXMAN_OP_OVER,
                  view_of(view, &blit->art->bitmap), blit->x.start, blit->y.start, box);
    } else if (!blit->replaces) {
        blend_by_strips(cpu, blit, false);
    } else if (blit->art) {
        Bitmap area = {bitmap_row(&cpu->canvas, box.top) + box.left, box.right - box.left,
                       box.bottom - box.top, cpu->canvas.stride};
        sample_rows(blit, 0, &area);
    } else {
        fill(&cpu->canvas, box, blit->colour);
    }
}

static bool end(Renderer *renderer, Error *error) {
    return !((CpuRenderer *)renderer)->out_of_memory || error_no_memory(error);
}

static const Bitmap *read_canvas(Renderer *renderer, Error *error) {
    (void)error;
    return &((CpuRenderer *)renderer)->canvas;
}

static bool set_stretch(pixman_image_t *image, const Bitmap *canvas, int width, int height) {
    pixman_transform_t transform;
    pixman_transform_init_scale(&transform, pixman_double_to_fixed((double)canvas->width / width),
                                pixman_double_to_fixed((double)canvas->height / height));
    pixman_image_set_repeat(image, PIXMAN_REPEAT_PAD);
    return pixman_image_set_transform(image, &transform) &&
           pixman_image_set_filter(image, PIXMAN_FILTER_BILINEAR, NULL, 0);
}

static bool present(Renderer *renderer, const Bitmap *target, Box place, Error *error) {
    const Bitmap *canvas = &((CpuRenderer *)renderer)->canvas;
    const Colour black = 0xff000000;
    fill(target, (Box){0, 0, target->width, place.top}, black);
    fill(target, (Box){0, place.bottom, target->width, target->height}, black);
    fill(target, (Box){0, place.top, place.left, place.bottom}, black);
    fill(target, (Box){place.right, place.top, target->width, place.bottom}, black);

    int width = place.right - place.left, height = place.bottom - place.top;
    pixman_image_t *from = wrap(canvas, PIXMAN_a8r8g8b8), *to = wrap(target, PIXMAN_a8r8g8b8);
    bool same_size = width == canvas->width && height == canvas->height;
    bool ready = from && to && (same_size || set_stretch(from, canvas, width, height));
    if (ready)
        pixman_image_composite32(PIXMAN_OP_SRC, from, NULL, to, 0, 0, 0, 0, place.left, place.top,
                                 width, height);
    unwrap(from);
    unwrap(to);
    return ready || error_no_memory(error);
}

static void destroy(Renderer *renderer) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    for (int i = 0; i < VIEW_COUNT; i++)
        unwrap(cpu->art_views[i].image);
    unwrap(cpu->canvas_view.image);
    unwrap(cpu->strip_view.image);
    bitmap_free(&cpu->canvas);
    bitmap_free(&cpu->strip);
    free(cpu->hidden);
    free(cpu);
}

Renderer *cpu_renderer_create(Error *error) {
    static const Backend backend = {begin, draw_blit, end, read_canvas, present, destroy};
    CpuRenderer *cpu = calloc(1, sizeof *cpu);
    if (!cpu) {
        error_no_memory(error);
        return NULL;
    }
    cpu->base.backend = &backend;
    return &cpu->base;
}
