#include "pack/recolour.h"

#include "art/colour.h"
#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A mix is stored as a pixel: two indices, the second one's weight of MIX_WHOLE, and from
// STRANGE_SHIFT on how unlike it the paint is, of WHOLLY_STRANGE.
enum { NO_MIX = IMAGE_CLEAR | IMAGE_CLEAR << 8, STRANGE_SHIFT = 25, WHOLLY_STRANGE = 32 };

// Levels between paint and its mix, up to which it is only that mix shaded.
enum { SHADING = 24 };
enum { REMEMBERED = 1024, NEARNESS = 256 };

// Squared levels by which a mix must fit better than the pixel's own index does.
enum { WORTH_A_MIX = 48 };

typedef struct {
    int red, green, blue;
} Levels;

typedef struct {
    uint8_t indices[9]; // the pixel's own first
    int count;
} Nearby;

static Levels levels_of(Colour colour) {
    return (Levels){(int)(colour >> 16 & 0xff), (int)(colour >> 8 & 0xff), (int)(colour & 0xff)};
}

static Levels straight_levels(Colour colour) {
    Levels levels = levels_of(colour);
    int alpha = (int)(colour >> 24);
    if (alpha == 255)
        return levels;
    return (Levels){levels.red * 255 / alpha, levels.green * 255 / alpha,
                    levels.blue * 255 / alpha};
}

static Levels minus(Levels a, Levels b) {
    return (Levels){a.red - b.red, a.green - b.green, a.blue - b.blue};
}

static int dot(Levels a, Levels b) {
    return a.red * b.red + a.green * b.green + a.blue * b.blue;
}

static Nearby indices_near(const Image *original, int x, int y) {
    static const int8_t around[9][2] = {{0, 0},   {-1, 0}, {1, 0},  {0, -1}, {0, 1},
                                        {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    Nearby nearby = {0};
    for (int i = 0; i < COUNT_OF(around); i++) {
        int row = clamp_int(y + around[i][1], 0, original->height - 1);
        uint8_t index = original->pixels[row * original->width +
                                         clamp_int(x + around[i][0], 0, original->width - 1)];
        if (index != IMAGE_CLEAR && !memchr(nearby.indices, index, nearby.count))
            nearby.indices[nearby.count++] = index;
    }
    return nearby;
}

static uint32_t best_mix(Colour colour, const Nearby *nearby, const Colour *made_for) {
    if (!(colour >> 24) || !nearby->count)
        return NO_MIX;
    Levels painted = straight_levels(colour),
           off = minus(painted, levels_of(made_for[nearby->indices[0]]));
    uint32_t best = nearby->indices[0] * 0x101u;
    int least = dot(off, off) - WORTH_A_MIX;
    for (int a = 0; a < nearby->count && least > 0; a++) {
        Colour from = made_for[nearby->indices[a]];
        for (int b = a + 1; b < nearby->count; b++) {
            Colour to = made_for[nearby->indices[b]];
            Levels way = minus(levels_of(to), levels_of(from));
            int along =
                dot(minus(painted, levels_of(from)), way) * MIX_WHOLE / max_int(dot(way, way), 1);
            uint32_t weight = clamp_int(along, 0, MIX_WHOLE);
            off = minus(painted, levels_of(colour_mix(from, to, weight)));
            if (dot(off, off) < least) {
                least = dot(off, off);
                best = nearby->indices[a] | nearby->indices[b] << 8 | weight << 16;
            }
        }
    }
    off =
        minus(painted,
              levels_of(colour_mix(made_for[best & 0xff], made_for[best >> 8 & 0xff], best >> 16)));
    return best | (uint32_t)clamp_int((int)sqrtf((float)dot(off, off)) - SHADING, 0, WHOLLY_STRANGE)
                      << STRANGE_SHIFT;
}

static Colour *allocate_like(const Image *art) {
    return malloc(image_byte_size(art));
}

static const Image *finish_like(const Image *art, Colour *pixels) {
    const Image *image =
        pixels ? image_create(IMAGE_DIRECT, art->width, art->height, pixels) : NULL;
    free(pixels);
    return image;
}

const Image *recolour_analyse(const Image *art, const Image *original, const Colour *made_for) {
    Colour *mixes = allocate_like(art);
    int scale = art->width / original->width;
    for (int cell = 0; mixes && cell < original->width * original->height; cell++) {
        int x = cell % original->width, y = cell / original->width;
        Nearby nearby = indices_near(original, x, y);
        Colour last = 0;
        uint32_t mix = NO_MIX;
        for (int row = y * scale; row < (y + 1) * scale; row++) {
            for (int at = row * art->width + x * scale, end = at + scale; at < end; at++) {
                if (image_colours(art)[at] != last) {
                    last = image_colours(art)[at];
                    mix = best_mix(last, &nearby, made_for);
                }
                mixes[at] = mix;
            }
        }
    }
    return finish_like(art, mixes);
}

static int brightness(Colour colour) {
    Levels levels = levels_of(colour);
    return levels.red + levels.green + levels.blue;
}

// Of MIX_WHOLE. For what black indices cannot tell: how far the picture as a whole has faded.
static int overall_dimming(const Colour *made_for, const Colour *wanted) {
    int before = 0, after = 0;
    for (int i = 0; i < IMAGE_CLEAR; i++) {
        before += brightness(made_for[i]);
        after += made_for[i] ? brightness(wanted[i]) : 0;
    }
    return before ? min_int(after * MIX_WHOLE / before, MIX_WHOLE) : MIX_WHOLE;
}

typedef struct {
    Colour before, after;
} Change;

typedef struct {
    const Colour *made_for, *wanted;
    int dimming, presence;
    uint8_t indices[IMAGE_CLEAR];
    int index_count;
    struct {
        Colour colour;
        Change change;
    } remembered[REMEMBERED];
} Recolouring;

// It is smooth in the colour, so shading stays shading.
static Change change_by_colour(Recolouring *job, Colour colour) {
    uint32_t place = (colour * 0x9e3779b1u >> 16) % REMEMBERED;
    if (job->remembered[place].colour == colour)
        return job->remembered[place].change;
    Levels painted = straight_levels(colour);
    float sums[2][3] = {0}, total = 0;
    for (int i = 0; i < job->index_count; i++) {
        Colour pair[] = {job->made_for[job->indices[i]], job->wanted[job->indices[i]]};
        Levels off = minus(painted, levels_of(pair[0]));
        float weight = 1 / (float)(dot(off, off) + NEARNESS);
        total += weight *= weight * weight;
        for (int part = 0; part < 6; part++)
            sums[part / 3][part % 3] += weight * (float)(pair[part / 3] >> 8 * (part % 3) & 0xff);
    }
    Colour means[2] = {0};
    for (int part = 0; job->index_count && part < 6; part++)
        means[part / 3] |= (Colour)lroundf(sums[part / 3][part % 3] / total) << 8 * (part % 3);
    job->remembered[place].colour = colour;
    return job->remembered[place].change = (Change){means[0], means[1]};
}

static Change change_of(Recolouring *job, Colour colour, uint32_t mix) {
    uint32_t a = mix & 0xff, b = mix >> 8 & 0xff, weight = mix >> 16 & (2 * MIX_WHOLE - 1),
             strange = (mix >> STRANGE_SHIFT) * (MIX_WHOLE / WHOLLY_STRANGE);
    if (mix == NO_MIX)
        return change_by_colour(job, colour);
    Change near = {colour_mix(job->made_for[a], job->made_for[b], weight),
                   colour_mix(job->wanted[a], job->wanted[b], weight)};
    Change far = strange ? change_by_colour(job, colour) : near;
    return (Change){colour_mix(near.before, far.before, strange),
                    colour_mix(near.after, far.after, strange)};
}

static Colour recolour_pixel(Recolouring *job, Colour colour, uint32_t mix) {
    if (!(colour >> 24))
        return colour;
    Change change = change_of(job, colour, mix);
    Colour before = change.before, after = change.after;
    int dimming = min_int(brightness(before) ? brightness(after) * MIX_WHOLE / brightness(before)
                                             : job->dimming,
                          job->presence);
    Levels base = levels_of(after), added = minus(straight_levels(colour), levels_of(before));
    Colour solid = 0xff000000u |
                   clamp_int(base.red + added.red * dimming / MIX_WHOLE, 0, 255) << 16 |
                   clamp_int(base.green + added.green * dimming / MIX_WHOLE, 0, 255) << 8 |
                   clamp_int(base.blue + added.blue * dimming / MIX_WHOLE, 0, 255);
    return colour_is_opaque(colour) ? solid : colour_fade(solid, colour >> 24);
}

const Image *recolour_apply(const Image *art, const Image *mixes, const Colour *made_for,
                            const Colour *wanted, int presence) {
    Colour *pixels = allocate_like(art);
    const Colour *from = image_colours(art), *mix = image_colours(mixes);
    Recolouring job = {made_for, wanted, overall_dimming(made_for, wanted), presence};
    for (int index = 0; index < IMAGE_CLEAR; index++)
        if (made_for[index])
            job.indices[job.index_count++] = (uint8_t)index;
    for (int i = 0; pixels && i < art->width * art->height; i++) {
        bool repeats = i && from[i] == from[i - 1] && mix[i] == mix[i - 1];
        pixels[i] = repeats ? pixels[i - 1] : recolour_pixel(&job, from[i], mix[i]);
    }
    return finish_like(art, pixels);
}

const Image *recolour_silhouette(const Image *art, Colour ink) {
    Colour *pixels = allocate_like(art);
    for (int i = 0; pixels && i < art->width * art->height; i++)
        pixels[i] = colour_fade(ink, image_colours(art)[i] >> 24);
    return finish_like(art, pixels);
}
