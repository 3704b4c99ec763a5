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

void outline_paint(const Outline *outline, const Colours *colours, const CutMasks *masks,
                   const Bitmap *target) {
    static const uint8_t uncut[CORNER_COUNT] = {CUT_NONE};
    const Image *context = outline->context;
    for (int y = 0; y < outline->height; y++) {
        ptrdiff_t first = (y + QUAD_CONTEXT_MARGIN) * context->width + QUAD_CONTEXT_MARGIN;
        Colour *row = bitmap_row(target, y * masks->scale);
        paint_blocks(outline, colours, first, masks->scale, row, target->stride);
        for (int x = 0; x < outline->width; x++) {
            const uint8_t *cuts = outline->cuts[y * outline->width + x];
            if (memcmp(cuts, uncut, sizeof uncut) == 0)
                continue;
            for (int corner = 0; corner < CORNER_COUNT; corner++) {
                int cut = cuts[corner];
                if (cut == CUT_NONE)
                    continue;
                int beside = corner & CORNER_RIGHT ? 1 : -1;
                int over = corner & CORNER_BOTTOM ? context->width : -context->width;
                ptrdiff_t neighbour = first + x + (cut & CUT_FROM_BESIDE ? beside : over);
                paint_cut(row + x * masks->scale, target->stride,
                          &masks->masks[corner][cut & ~CUT_FROM_BESIDE],
                          image_colour_at(context, colours, neighbour));
            }
        }
    }
    for (int i = 0; i < BUFFER_COUNT(outline->ramps, Ramp); i++)
        paint_ramp(outline, colours, BUFFER_ITEMS(outline->ramps, Ramp)[i], masks->scale, target);
}
