// From the back, it draws the ground that no part reaches, the parts, and what covers them.
#include "pack/composite.h"

#include "art/colour.h"
#include "art/outline.h"
#include "base/numbers.h"
#include "pack/ground.h"
#include "pack/scenery.h"

enum { SLACK = 3, LARGEST_STACK = 1 << 23 }; // pixels

typedef enum { REST_ALL, REST_BENEATH, REST_ABOVE } Rest;

static bool has_any(const Work *work, bool (*test)(const Work *, int, int)) {
    for (int y = 0; y < work->image->height; y++)
        for (int x = 0; x < work->image->width; x++)
            if (test(work, x, y))
                return true;
    return false;
}

static bool upscale_rest(Work *work, Rest rest, Bitmap *target) {
    const Image *context = work->context;
    Colour *colours = malloc(sizeof *colours * context->width * context->height), *next = colours;
    for (int y = -MARGIN; colours && y < work->image->height + MARGIN; y++)
        for (int x = -MARGIN; x < work->image->width + MARGIN; x++)
            *next++ = rest == REST_ALL       ? colour_of(work, own_value(work, x, y))
                      : rest == REST_BENEATH ? colour_beneath(work, x, y)
                                             : bitmap_row(&work->above, y + MARGIN)[x + MARGIN];
    const Image *image =
        colours ? image_create(IMAGE_DIRECT, context->width, context->height, colours) : NULL;
    const Outline *outline = image ? outline_trace(image, NULL) : NULL;
    bool done =
        outline && bitmap_resize(target, work->canvas.width, work->canvas.height, &(Error){0});
    if (done)
        outline_paint(outline, NULL, work->job->masks, DITHER_TONE, target);
    outline_release(outline);
    image_release(image);
    free(colours);
    return done;
}

static Colour over(Colour top, Colour beneath) {
    return !beneath || colour_is_opaque(top) ? top : top + colour_fade(beneath, 255 - (top >> 24));
}

static bool draw_rest(Work *work, Rest rest) {
    Bitmap art = {0};
    bool done = upscale_rest(work, rest, &art);
    for (int y = 0; done && y < art.height; y++)
        for (int x = 0; x < art.width; x++)
            bitmap_row(&work->canvas, y)[x] =
                over(bitmap_row(&art, y)[x], bitmap_row(&work->canvas, y)[x]);
    bitmap_free(&art);
    return done;
}

// Where the image lacks pixels of the part, the paint ends as the image does.
static bool is_near_a_cut(const Work *work, const Part *part, int x, int y) {
    const Image *image = work->image;
    int beyond = work->job->quad->context ? 1 : 0;
    for (int v = max_int(y - 1, -beyond); v <= min_int(y + 1, image->height - 1 + beyond); v++)
        for (int u = max_int(x - 1, -beyond); u <= min_int(x + 1, image->width - 1 + beyond); u++)
            if (!own_value(work, u, v) && part_value(part, u, v))
                return true;
    return false;
}

static bool draw_pixel(Work *work, int number, int x, int y) {
    const Part *parts = work->job->parts->all, *part = &parts[number];
    const Colour *block;
    int scale = work->scale, step, own_scale = paint_block(work, number, x, y, &block, &step),
        owner = part->is_map && work->job->parts->count > 1 ? owner_of(work, x, y) : NO_OWNER;
    // Maps and their sheets overlap.
    if (!own_scale || (owner != NO_OWNER && owner != number && parts[owner].is_map))
        return true;
    bool is_inside = x >= 0 && y >= 0 && x < work->image->width && y < work->image->height,
         is_cut = !work->context->opaque && is_inside && is_near_a_cut(work, part, x, y);
    // An erased sky does not hide the coin that was there.
    if (is_inside && work->above.pixels && is_ground(part) &&
        !colour_is_opaque(bitmap_row(&work->above, y + MARGIN)[x + MARGIN]) &&
        is_replaced(work, x, y))
        return true;
    if (is_cut && !work->shape.pixels && !upscale_rest(work, REST_ALL, &work->shape))
        return false;
    for (int v = 0; v < scale; v++) {
        const Colour *from =
            block +
            (ptrdiff_t)((part->flips & QUAD_FLIP_Y ? scale - 1 - v : v) * own_scale / scale) * step;
        Colour *to = bitmap_row(&work->canvas, y * scale + v) + (ptrdiff_t)x * scale;
        for (int u = 0; u < scale; u++) {
            int column = part->flips & QUAD_FLIP_X ? scale - 1 - u : u;
            Colour colour = from[own_scale == scale ? column : column * own_scale / scale];
            if (is_cut)
                colour = colour_fade(colour,
                                     bitmap_row(&work->shape, y * scale + v)[x * scale + u] >> 24);
            to[u] = over(colour, to[u]);
        }
    }
    return true;
}

// What the part's paint covers of the image, and beyond. It keeps its margin in scenery, whose
// other cells have the rest, and in a figure that has about all of it.
static Box reach_of(const Work *work, int number) {
    const Part *part = &work->job->parts->all[number];
    Box own = {0, 0, work->image->width, work->image->height}, box = part_box(part),
        margin = work->job->paints[number].layout.margin;
    bool across = part->flips & QUAD_FLIP_X, down = part->flips & QUAD_FLIP_Y;
    Box wider = {box.left - (across ? margin.right : margin.left),
                 box.top - (down ? margin.bottom : margin.top),
                 box.right + (across ? margin.left : margin.right),
                 box.bottom + (down ? margin.top : margin.bottom)};
    if (scenery_layer(work->job->quad) != NO_SCENERY)
        return box_intersection(wider, own);
    return box_has_any(margin) && work->job->quad->motion != CLASS_BACKGROUND &&
                   box_encloses(box_grown(own, SLACK, SLACK), box)
               ? wider
               : box_intersection(box, own);
}

// Ground lies deepest, and then the figure that is most covered.
static int depth_of(const Work *work, const Part *part) {
    int depth = is_ground(part) ? work->image->width * work->image->height : 0;
    for (int y = 0; work->job->parts->count > 1 && y < work->image->height; y++)
        for (int x = 0; x < work->image->width; x++)
            depth += part_value(part, x, y) && own_value(work, x, y) &&
                     part_value(part, x, y) != own_value(work, x, y);
    return depth;
}

static bool draw_parts(Work *work) {
    const Parts *parts = work->job->parts;
    int depths[MOST_PARTS] = {0};
    for (int i = 0; i < parts->count; i++)
        depths[i] = depth_of(work, &parts->all[i]);
    for (int drawn = 0; drawn < parts->count; drawn++) {
        int deepest = 0;
        for (int i = 1; i < parts->count; i++)
            deepest = depths[i] > depths[deepest] ? i : deepest;
        depths[deepest] = -1;
        Box reach = reach_of(work, deepest);
        for (int y = reach.top; y < reach.bottom; y++)
            for (int x = reach.left; x < reach.right; x++)
                if (!draw_pixel(work, deepest, x, y))
                    return false;
    }
    return true;
}

// An index that the image does not use keeps the first part's colour, by which fades are told.
static void choose_palette(const Work *work, Paint *paint, uint64_t borrowed[4]) {
    const CompositeJob *job = work->job;
    memset(borrowed, 0, sizeof(uint64_t[4]));
    paint->colour_count = job->parts->count ? job->paints[0].colour_count : 0;
    if (job->parts->count)
        memcpy(paint->palette, job->paints[0].palette, sizeof(Colour) * paint->colour_count);
    for (int index = 0; work->image->format == IMAGE_INDEXED && index < IMAGE_CLEAR; index++) {
        if (index >= paint->colour_count)
            paint->palette[index] = scene_colour(job->scene, job->quad, index);
        if (!image_uses(work->context, index))
            continue;
        bool is_known = false;
        for (int i = 0; !is_known && i < job->parts->count; i++) {
            int own = index - job->parts->all[i].shift;
            is_known = own >= 0 && own < job->paints[i].colour_count &&
                       image_uses(job->parts->all[i].original, own);
            if (is_known)
                paint->palette[index] = job->paints[i].palette[own];
        }
        if (!is_known) {
            paint->palette[index] = scene_colour(job->scene, job->quad, index);
            borrowed[index / 64] |= UINT64_C(1) << index % 64;
        }
        paint->colour_count = max_int(paint->colour_count, index + 1);
    }
    // Paint that keeps its colours takes the rest along.
    if (job->parts->count && !job->paints[0].colour_count)
        paint->colour_count = 0;
}

static bool find_what_is_above(Work *work) {
    look_for_strangers(work);
    if (!values_clear(&work->above, work->context->width, work->context->height))
        return false;
    for (int y = 0; y < work->above.height; y++)
        for (int x = 0; x < work->above.width; x++)
            bitmap_row(&work->above, y)[x] = colour_above(work, x - MARGIN, y - MARGIN);
    return true;
}

static bool draw_frame(Work *work) {
    bool is_covered = has_any(work, is_covering);
    return (!is_covered || find_what_is_above(work)) &&
           (!has_any(work, is_bare) || draw_rest(work, REST_BENEATH)) && draw_parts(work) &&
           (!is_covered || draw_rest(work, REST_ABOVE));
}

// The part with the most frames sets the pace.
static Layout choose_layout(const Work *work) {
    const Image *image = work->image;
    Box all = {0, 0, image->width, image->height};
    Layout layout = {0};
    for (int i = 0; i < work->job->parts->count; i++) {
        all = box_around(all, reach_of(work, i));
        if (work->job->paints[i].layout.extra_frames > layout.extra_frames)
            layout = work->job->paints[i].layout;
    }
    layout.margin =
        (Box){-all.left, -all.top, all.right - image->width, all.bottom - image->height};
    int64_t rows = (int64_t)(all.bottom - all.top) * work->scale * (layout.extra_frames + 1);
    if (rows > IMAGE_MAX_SIDE || rows * (all.right - all.left) * work->scale > LARGEST_STACK)
        layout.extra_frames = 0;
    return layout;
}

bool composite_make(const CompositeJob *job, Paint *paint, uint64_t borrowed[4]) {
    const Quad *quad = job->quad;
    const Image *image = quad->image;
    Work work = {job, image,
                 quad->context ? image_retain(quad->context)
                               : context_create(image, margin_for(image, quad->motion)),
                 paint, job->masks->scale};
    const Layout layout = paint->layout = choose_layout(&work);
    Point size = layout_size(&layout, image->width, image->height);
    Bitmap stack = {0};
    bool done = work.context && values_clear(&stack, size.x * work.scale,
                                             size.y * work.scale * (layout.extra_frames + 1));
    if (done)
        choose_palette(&work, paint, borrowed);
    for (; done && work.frame <= layout.extra_frames; work.frame++) {
        int left = layout.margin.left * work.scale,
            top = (work.frame * size.y + layout.margin.top) * work.scale;
        work.canvas = bitmap_part(&stack, (Box){left, top, left + image->width * work.scale,
                                                top + image->height * work.scale});
        done = draw_frame(&work);
    }
    paint->art = done ? image_create(IMAGE_DIRECT, stack.width, stack.height, stack.pixels) : NULL;
    paint->enlarged = true;
    bitmap_free(&stack);
    bitmap_free(&work.shape);
    bitmap_free(&work.above);
    image_release(work.context);
    return paint->art;
}
