// From the back, it draws the ground that no part reaches, the parts, and what covers them.
#include "pack/composite.h"

#include "art/colour.h"
#include "art/outline.h"
#include "base/numbers.h"

#include <string.h>

enum {
    MARGIN = QUAD_CONTEXT_MARGIN,
    SAMPLE_REACH = 8, // how far around an image its colours are looked for in a painting
    NEAREST_WEIGHT = 256,
    MOST_SAMPLED = 32,
    FILL_REACH = 16,
    NO_OWNER = -1,
};

static const Point ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

typedef enum { REST_ALL, REST_BENEATH, REST_ABOVE } Rest;

typedef struct {
    uint32_t sums[4], total;
} Mean;

typedef struct {
    uint32_t value;
    Mean mean;
} Sampled;

typedef struct {
    const CompositeJob *job;
    const Image *image, *context;
    const Paint *made_for;
    int scale;
    Bitmap canvas, shape; // the latter is the image upscaled, once it is needed
    Sampled sampled[MOST_SAMPLED];
    int sampled_count;
    bool has_stranger; // a value that the ground does not have nearby
} Work;

// These coordinates are the image's, and reach into its margin.
static uint32_t own_value(const Work *work, int x, int y) {
    return value_near(work->context, x + MARGIN, y + MARGIN);
}

static int owner_of(const Work *work, int x, int y) {
    uint32_t value = own_value(work, x, y);
    for (int i = 0; value && i < work->job->parts->count; i++)
        if (part_value(&work->job->parts->all[i], x, y) == value)
            return i;
    return NO_OWNER;
}

// The first part that has a solid pixel here.
static int part_at(const Work *work, int x, int y) {
    for (int i = 0; i < work->job->parts->count; i++)
        if (part_value(&work->job->parts->all[i], x, y))
            return i;
    return NO_OWNER;
}

static bool is_ground(const Part *part) {
    return part->is_map || part->original->opaque;
}

static bool is_plain(const Part *part, int x, int y) {
    uint32_t value = part_value(part, x, y);
    return value == part_value(part, x - 1, y) && value == part_value(part, x + 1, y) &&
           value == part_value(part, x, y - 1) && value == part_value(part, x, y + 1);
}

static Colour colour_of(const Work *work, uint32_t value) {
    return value_is_index(value) ? work->made_for->palette[value - 1] : value;
}

// Of art with frames it takes the first.
static Colour paint_at(const Part *part, const Paint *paint, int x, int y, Point within,
                       int scale) {
    const Image *art = paint->art;
    Box margin = paint->layout.margin;
    Point at = point_add(part_pixel(part, x, y), (Point){margin.left, margin.top});
    int own_scale = art->width / (margin.left + part->original->width + margin.right);
    int u = (part->flips & QUAD_FLIP_X ? scale - 1 - within.x : within.x) * own_scale / scale,
        v = (part->flips & QUAD_FLIP_Y ? scale - 1 - within.y : within.y) * own_scale / scale;
    return image_colours(
        art)[(ptrdiff_t)(at.y * own_scale + v) * art->width + (ptrdiff_t)at.x * own_scale + u];
}

static void add_paint(Mean *mean, const Work *work, int number, int x, int y, uint32_t weight) {
    Colour colour = paint_at(&work->job->parts->all[number], &work->job->paints[number], x, y,
                             (Point){1, 1}, 2);
    for (int channel = 0; channel < 4; channel++)
        mean->sums[channel] += weight * (colour >> 8 * channel & 0xff);
    mean->total += weight;
}

// The paint on all of this value in and around the image.
static Mean paint_around(Work *work, int number, uint32_t value) {
    for (int i = 0; i < work->sampled_count; i++)
        if (work->sampled[i].value == value)
            return work->sampled[i].mean;
    Mean mean = {0};
    if (work->sampled_count == MOST_SAMPLED)
        return mean;
    for (int y = -SAMPLE_REACH; y < work->image->height + SAMPLE_REACH; y++)
        for (int x = -SAMPLE_REACH; x < work->image->width + SAMPLE_REACH; x++)
            if (part_value(&work->job->parts->all[number], x, y) == value)
                add_paint(&mean, work, number, x, y, 1);
    work->sampled[work->sampled_count++] = (Sampled){value, mean};
    return mean;
}

// What the artist made of the pixel's value nearby: so a coin that is taken leaves the painted sky,
// and a new digit has the painted ink. A thing that the ground never had keeps its own colours.
static Colour painted_like(Work *work, int number, int x, int y) {
    const Part *part = &work->job->parts->all[number];
    uint32_t value = own_value(work, x, y);
    Mean mean = {0};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        for (int far = 1; far <= FILL_REACH; far++) {
            int u = x + far * ways[i].x, v = y + far * ways[i].y;
            if (part_value(part, u, v) == value && is_plain(part, u, v)) {
                add_paint(&mean, work, number, u, v, NEAREST_WEIGHT / far);
                break;
            }
        }
    }
    if (!mean.total && !work->has_stranger)
        mean = paint_around(work, number, value);
    Colour colour = mean.total ? 0 : colour_of(work, value);
    for (int channel = 0; mean.total && channel < 4; channel++)
        colour |= mean.sums[channel] / mean.total << 8 * channel;
    return colour;
}

static bool is_changed(const Work *work, int x, int y) {
    return own_value(work, x, y) && owner_of(work, x, y) == NO_OWNER;
}

// The paint of a thing that has gone reaches a little beyond its pixels.
static bool is_beside_a_loss(const Work *work, const Part *part, int x, int y) {
    for (int v = y - 1; v <= y + 1; v++)
        for (int u = x - 1; u <= x + 1; u++)
            if (part_value(part, u, v) && is_changed(work, u, v) && !is_plain(part, u, v))
                return true;
    return false;
}

static Colour colour_above(Work *work, int x, int y) {
    int number = part_at(work, x, y), owner = owner_of(work, x, y);
    uint32_t value = own_value(work, x, y);
    if (number == NO_OWNER || !value)
        return 0;
    const Part *part = &work->job->parts->all[number];
    if (!is_ground(part))
        return owner == NO_OWNER ? colour_of(work, value) : 0;
    return owner == NO_OWNER || (owner == number && is_beside_a_loss(work, part, x, y))
               ? painted_like(work, number, x, y)
               : 0;
}

static bool is_bare(const Work *work, int x, int y) {
    return own_value(work, x, y) && part_at(work, x, y) == NO_OWNER;
}

// Ground goes on beneath the paint, which may be slimmer than the pixels were.
static Colour colour_beneath(const Work *work, int x, int y) {
    if (is_bare(work, x, y))
        return colour_of(work, own_value(work, x, y));
    for (int far = 1; work->image->opaque && far <= FILL_REACH; far++)
        for (int i = 0; i < COUNT_OF(ways); i++)
            if (is_bare(work, x + far * ways[i].x, y + far * ways[i].y))
                return colour_of(work, own_value(work, x + far * ways[i].x, y + far * ways[i].y));
    return 0;
}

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
                                             : colour_above(work, x, y);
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
    for (int i = 0; done && i < art.width * art.height; i++)
        work->canvas.pixels[i] = over(art.pixels[i], work->canvas.pixels[i]);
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
    int scale = work->scale,
        owner = part->is_map && work->job->parts->count > 1 ? owner_of(work, x, y) : NO_OWNER;
    // The sheets of a map overlap.
    if (!part_reaches(part, x, y) || (owner != NO_OWNER && owner != number && parts[owner].is_map))
        return true;
    bool is_cut = !work->context->opaque && is_near_a_cut(work, part, x, y);
    if (is_cut && !work->shape.pixels && !upscale_rest(work, REST_ALL, &work->shape))
        return false;
    for (int v = 0; v < scale; v++) {
        ptrdiff_t at = (ptrdiff_t)(y * scale + v) * work->canvas.width + (ptrdiff_t)x * scale;
        for (int u = 0; u < scale; u++, at++) {
            Colour colour = paint_at(part, &work->job->paints[number], x, y, (Point){u, v}, scale);
            work->canvas.pixels[at] =
                over(is_cut ? colour_fade(colour, work->shape.pixels[at] >> 24) : colour,
                     work->canvas.pixels[at]);
        }
    }
    return true;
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
        for (int y = 0; y < work->image->height; y++)
            for (int x = 0; x < work->image->width; x++)
                if (!draw_pixel(work, deepest, x, y))
                    return false;
    }
    return true;
}

// An index that the image does not use keeps the first part's colour, by which fades are told.
static void choose_palette(const Work *work, Paint *paint, uint64_t borrowed[4]) {
    const CompositeJob *job = work->job;
    memset(borrowed, 0, sizeof(uint64_t[4]));
    paint->colour_count = job->paints[0].colour_count;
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
    if (!job->paints[0].colour_count)
        paint->colour_count = 0;
}

static bool is_covering(const Work *work, int x, int y) {
    return is_changed(work, x, y) && !is_bare(work, x, y);
}

static bool draw_cover(Work *work) {
    for (int y = 0; y < work->image->height; y++)
        for (int x = 0; !work->has_stranger && x < work->image->width; x++)
            work->has_stranger =
                is_covering(work, x, y) &&
                !paint_around(work, part_at(work, x, y), own_value(work, x, y)).total;
    return draw_rest(work, REST_ABOVE);
}

bool composite_make(const CompositeJob *job, Paint *paint, uint64_t borrowed[4]) {
    const Quad *quad = job->quad;
    const Image *image = quad->image;
    Work work = {job, image,
                 quad->context ? image_retain(quad->context)
                               : context_create(image, margin_for(image, quad->motion)),
                 paint, job->masks->scale};
    paint->art = NULL;
    paint->enlarged = true;
    if (work.context &&
        values_clear(&work.canvas, image->width * work.scale, image->height * work.scale)) {
        choose_palette(&work, paint, borrowed);
        if ((!has_any(&work, is_bare) || draw_rest(&work, REST_BENEATH)) && draw_parts(&work) &&
            (!has_any(&work, is_covering) || draw_cover(&work)))
            paint->art = image_create(IMAGE_DIRECT, work.canvas.width, work.canvas.height,
                                      work.canvas.pixels);
    }
    bitmap_free(&work.canvas);
    bitmap_free(&work.shape);
    image_release(work.context);
    return paint->art;
}
