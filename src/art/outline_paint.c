#include "art/outline.h"

#include "art/colour.h"
#include "base/numbers.h"

#include <string.h>

static void paint_cut(Colour *block, int stride, const CutMask *mask, Colour colour) {
    for (int i = 0; i < mask->count; i++) {
        CutPixel pixel = mask->pixels[i];
        Colour *at = &block[pixel.y * stride + pixel.x];
        *at = colour_mix(*at, colour, pixel.weight);
    }
}

// `first` is the offset in the context of the row's first pixel.
static void paint_blocks(const Outline *outline, const Colours *colours, ptrdiff_t first, int scale,
                         Colour *row, int stride) {
    enum { RUN = 4 };
    Colour *next = row, *end = row + outline->width * scale;
    for (int x = 0; x < outline->width; x++, next += scale) {
        Colour colour = image_colour_at(outline->context, colours, first + x);
        int i = 0;
        for (; i < scale && next + i + RUN <= end; i += RUN)
            memcpy(next + i, (Colour[RUN]){colour, colour, colour, colour}, sizeof(Colour[RUN]));
        for (; i < scale; i++)
            next[i] = colour;
    }
    for (int i = 1; i < scale; i++)
        memcpy(row + i * stride, row, (end - row) * sizeof *row);
}

static void paint_ramp(const Outline *outline, const Colours *colours, Ramp ramp, int scale,
                       const Bitmap *target) {
    const Image *context = outline->context;
    int dx = ramp.corner & CORNER_RIGHT ? 1 : -1, dy = ramp.corner & CORNER_BOTTOM ? 1 : -1;
    ptrdiff_t pixel =
        (ramp.y + QUAD_CONTEXT_MARGIN) * context->width + ramp.x + QUAD_CONTEXT_MARGIN;
    Colour fill =
        image_colour_at(context, colours, pixel + (ramp.upright ? dx : dy * context->width));
    Colour *corner = bitmap_row(target, ramp.y * scale + (dy > 0 ? scale - 1 : 0)) +
                     ramp.x * scale + (dx > 0 ? scale - 1 : 0);
    ptrdiff_t along = ramp.upright ? -dy * target->stride : -dx;
    ptrdiff_t inward = ramp.upright ? -dx : -dy * target->stride;
    int reach = ramp.length * scale; // in halves of a target pixel
    for (int step = 0; 2 * step + 1 < reach; step++) {
        int left = reach - 2 * step - 1;
        int depth = scale * MIX_WHOLE / 2 * left / reach;
        if (ramp.curved)
            depth = depth * left / reach;
        for (Colour *at = corner + step * along; depth > 0; depth -= MIX_WHOLE, at += inward)
            *at = colour_mix(*at, fill, min_int(depth, MIX_WHOLE));
    }
}

// One pixel of an outline, and where it goes.
typedef struct {
    const Outline *outline;
    const Colours *colours;
    const CutMasks *masks;
    bool shows_tones;
    int x, y;
    Colour *block;
    int stride;
} Spot;

static Colour colour_near(const Spot *spot, int right, int down) {
    const Image *context = spot->outline->context;
    return image_colour_at(context, spot->colours,
                           (ptrdiff_t)(spot->y + QUAD_CONTEXT_MARGIN + down) * context->width +
                               spot->x + QUAD_CONTEXT_MARGIN + right);
}

// What `own` becomes, for the pixel that has the corner `whose` at this corner of the spot.
static Colour toned(const Spot *spot, int corner, int whose, Colour own) {
    const Blend *blend =
        spot->shows_tones
            ? junction_blend(outline_junction(spot->outline, spot->x, spot->y, corner), whose)
            : NULL;
    if (!blend || !blend->strength)
        return own;
    const uint32_t lanes = 0x00ff00ff;
    uint32_t even = 0x00400040, odd = even;
    int left = (corner & CORNER_RIGHT) - DITHER_WINDOW / 2,
        top = !!(corner & CORNER_BOTTOM) - DITHER_WINDOW / 2;
    for (int i = 0; i < BLEND_COLOURS; i++) {
        if (!blend->weights[i])
            continue;
        Colour colour = colour_near(spot, left + blend->places[i] % DITHER_WINDOW,
                                    top + blend->places[i] / DITHER_WINDOW);
        even += (colour & lanes) * blend->weights[i];
        odd += (colour >> 8 & lanes) * blend->weights[i];
    }
    return colour_mix(own, (even / BLEND_WHOLE & lanes) | (odd / BLEND_WHOLE & lanes) << 8,
                      blend->strength * MIX_WHOLE / BLEND_WHOLE);
}

static bool has_tone(const Spot *spot) {
    const uint32_t *upper = outline_junction_number(spot->outline, spot->x, spot->y, 0),
                   *lower = outline_junction_number(spot->outline, spot->x, spot->y, CORNER_BOTTOM);
    return upper[0] | upper[1] | lower[0] | lower[1];
}

static void paint_tone(const Spot *spot) {
    Colour own = colour_near(spot, 0, 0), corners[CORNER_COUNT];
    bool differs = false;
    for (int corner = 0; corner < CORNER_COUNT; corner++)
        differs |= (corners[corner] = toned(spot, corner, corner, own)) != own;
    int scale = spot->masks->scale;
    for (int y = 0; differs && y < scale; y++) {
        int down = (2 * y + 1) * MIX_WHOLE / (2 * scale);
        Colour left = colour_mix(corners[0], corners[CORNER_BOTTOM], down),
               right =
                   colour_mix(corners[CORNER_RIGHT], corners[CORNER_RIGHT | CORNER_BOTTOM], down);
        for (int x = 0; x < scale; x++)
            spot->block[y * spot->stride + x] =
                colour_mix(left, right, (2 * x + 1) * MIX_WHOLE / (2 * scale));
    }
}

static Colour ink_at(const Spot *spot, int place) {
    return colour_near(spot, place % COVERAGE_WINDOW - COVERAGE_WINDOW / 2,
                       place / COVERAGE_WINDOW - COVERAGE_WINDOW / 2);
}

static void paint_coverage(const Spot *spot, Inks inks) {
    Colour around[COVERAGE_TAPS * COVERAGE_TAPS];
    for (int i = 0; i < COUNT_OF(around); i++)
        around[i] = colour_near(spot, i % COVERAGE_TAPS - COVERAGE_TAPS / 2,
                                i / COVERAGE_TAPS - COVERAGE_TAPS / 2);
    coverage_paint(around, ink_at(spot, inks.dark), ink_at(spot, inks.light), spot->masks->scale,
                   spot->block, spot->stride);
}

static void paint_cuts(const Spot *spot, const uint8_t cuts[CORNER_COUNT]) {
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        int cut = cuts[corner];
        if (cut == CUT_NONE)
            continue;
        Colour fill = cut & CUT_FROM_BESIDE ? colour_near(spot, corner & CORNER_RIGHT ? 1 : -1, 0)
                                            : colour_near(spot, 0, corner & CORNER_BOTTOM ? 1 : -1);
        paint_cut(spot->block, spot->stride, &spot->masks->masks[corner][cut & ~CUT_FROM_BESIDE],
                  toned(spot, corner, corner_of_fill(corner, cut), fill));
    }
}

void outline_paint(const Outline *outline, const Colours *colours, const CutMasks *masks,
                   DitherStyle dither, const Bitmap *target) {
    static const uint8_t uncut[CORNER_COUNT] = {CUT_NONE};
    Spot spot = {outline, colours, masks, outline->dither.numbers && dither == DITHER_TONE,
                 .stride = target->stride};
    for (spot.y = 0; spot.y < outline->height; spot.y++) {
        spot.block = bitmap_row(target, spot.y * masks->scale);
        paint_blocks(outline, colours,
                     (spot.y + QUAD_CONTEXT_MARGIN) * outline->context->width + QUAD_CONTEXT_MARGIN,
                     masks->scale, spot.block, target->stride);
        for (spot.x = 0; spot.x < outline->width; spot.x++, spot.block += masks->scale) {
            int pixel = spot.y * outline->width + spot.x;
            Inks inks = outline->inks ? outline->inks[pixel] : (Inks){0};
            if (spot.shows_tones && has_tone(&spot))
                paint_tone(&spot);
            if (inks.dark != inks.light)
                paint_coverage(&spot, inks);
            else if (memcmp(outline->cuts[pixel], uncut, sizeof uncut) != 0)
                paint_cuts(&spot, outline->cuts[pixel]);
        }
    }
    for (int i = 0; i < BUFFER_COUNT(outline->ramps, Ramp); i++)
        paint_ramp(outline, colours, BUFFER_ITEMS(outline->ramps, Ramp)[i], masks->scale, target);
}
