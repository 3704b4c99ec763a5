#include "pack/ground.h"

#include "base/numbers.h"

enum {
    SAMPLE_REACH = 8, // how far around an image its colours are looked for in a painting
    NEAREST_WEIGHT = 256,
    FILL_REACH = 16,
};

static const Point ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

int owner_of(const Work *work, int x, int y) {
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

static bool is_plain(const Part *part, int x, int y) {
    uint32_t value = part_value(part, x, y);
    return value == part_value(part, x - 1, y) && value == part_value(part, x + 1, y) &&
           value == part_value(part, x, y - 1) && value == part_value(part, x, y + 1);
}

int paint_block(const Work *work, int number, int x, int y, const Colour **block, int *step) {
    const Part *part = &work->job->parts->all[number];
    const Paint *paint = &work->job->paints[number];
    const Layout *layout = &paint->layout;
    Point size = layout_size(layout, part->original->width, part->original->height),
          at = point_add(part_pixel(part, x, y), (Point){layout->margin.left, layout->margin.top});
    if (at.x < 0 || at.y < 0 || at.x >= size.x || at.y >= size.y)
        return 0;
    int scale = paint->art->width / size.x;
    at.y += work->frame % (layout->extra_frames + 1) * size.y;
    *step = paint->art->width;
    *block = image_colours(paint->art) + ((ptrdiff_t)at.y * *step + at.x) * scale;
    return scale;
}

static void add_paint(Mean *mean, const Work *work, int number, int x, int y, uint32_t weight) {
    const Colour *block;
    int step, scale = paint_block(work, number, x, y, &block, &step);
    for (int channel = 0; scale && channel < 4; channel++)
        mean->sums[channel] +=
            weight * (block[(ptrdiff_t)(scale / 2) * (step + 1)] >> 8 * channel & 0xff);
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

// The paint on the nearest plain ground of this value, in each direction.
static Mean paint_nearby(const Work *work, int number, int x, int y) {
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
    return mean;
}

static Colour colour_from(const Work *work, Mean mean, int x, int y) {
    Colour colour = mean.total ? 0 : colour_of(work, own_value(work, x, y));
    for (int channel = 0; mean.total && channel < 4; channel++)
        colour |= mean.sums[channel] / mean.total << 8 * channel;
    return colour;
}

// Whether the image has nothing but the pixel's value in some square of three that holds it. What
// is clear may be ground that another layer has.
static bool looks_like_ground(const Work *work, int x, int y) {
    uint32_t value = own_value(work, x, y);
    for (int square = 0; square < 9; square++) {
        int same = 0;
        for (; same < 9; same++) {
            uint32_t other = own_value(work, x - square % 3 + same % 3, y - square / 3 + same / 3);
            if (other && other != value)
                break;
        }
        if (same == 9)
            return true;
    }
    return false;
}

// What the artist made of the pixel's value nearby: so a coin that is taken leaves the painted sky,
// and a new digit has the painted ink. A thing that the ground never had keeps its own colours.
static Colour painted_like(Work *work, int number, int x, int y) {
    Mean mean = !work->has_stranger || looks_like_ground(work, x, y)
                    ? paint_nearby(work, number, x, y)
                    : (Mean){0};
    if (!mean.total && !work->has_stranger)
        mean = paint_around(work, number, own_value(work, x, y));
    return colour_from(work, mean, x, y);
}

// A map has holes where something else always hid it.
static Colour colour_of_bare(const Work *work, int x, int y) {
    const Parts *parts = work->job->parts;
    Mean mean = {0};
    for (int i = 0; !mean.total && i < parts->count; i++)
        if (parts->all[i].is_map && looks_like_ground(work, x, y))
            mean = paint_nearby(work, i, x, y);
    return colour_from(work, mean, x, y);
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

bool is_replaced(const Work *work, int x, int y) {
    int number = part_at(work, x, y), owner = owner_of(work, x, y);
    if (number == NO_OWNER || !own_value(work, x, y))
        return false;
    const Part *part = &work->job->parts->all[number];
    return owner == NO_OWNER ||
           (owner == number && is_ground(part) && is_beside_a_loss(work, part, x, y));
}

Colour colour_above(Work *work, int x, int y) {
    if (!is_replaced(work, x, y))
        return 0;
    int number = part_at(work, x, y);
    return is_ground(&work->job->parts->all[number]) ? painted_like(work, number, x, y)
                                                     : colour_of(work, own_value(work, x, y));
}

bool is_bare(const Work *work, int x, int y) {
    return own_value(work, x, y) && part_at(work, x, y) == NO_OWNER;
}

// Ground goes on beneath the paint, which may be slimmer than the pixels were. A map's is clear
// only for what lies behind it.
Colour colour_beneath(const Work *work, int x, int y) {
    if (is_bare(work, x, y))
        return colour_of_bare(work, x, y);
    int number = part_at(work, x, y),
        reach = !work->image->opaque                                         ? 0
                : number != NO_OWNER && work->job->parts->all[number].is_map ? 1
                                                                             : FILL_REACH;
    for (int far = 1; far <= reach; far++)
        for (int i = 0; i < COUNT_OF(ways); i++)
            if (is_bare(work, x + far * ways[i].x, y + far * ways[i].y))
                return colour_of_bare(work, x + far * ways[i].x, y + far * ways[i].y);
    return 0;
}

bool is_covering(const Work *work, int x, int y) {
    return is_changed(work, x, y) && !is_bare(work, x, y);
}

void look_for_strangers(Work *work) {
    for (int y = 0; y < work->image->height; y++)
        for (int x = 0; !work->has_stranger && x < work->image->width; x++)
            work->has_stranger =
                is_covering(work, x, y) &&
                !paint_around(work, part_at(work, x, y), own_value(work, x, y)).total;
}
