#include "render/cpu_sampler.h"

#include "art/colour.h"
#include "base/numbers.h"

#include <string.h>

// Two neighbouring pixels of a side, and the second one's share.
typedef struct {
    int first, second, weight;
} Taps;

static inline Taps taps_at(int position, int side) {
    int clamped = clamp_int(position, 0, (side - 1) * BLIT_FIXED_ONE), first = clamped >> 16;
    return (Taps){first, min_int(first + 1, side - 1), clamped >> 8 & 0xff};
}

static void sample_filtered(const Blit *blit, int y, Colour *row, int width) {
    const Bitmap *art = &blit->art->bitmap;
    Taps rows = taps_at(blit_position(blit->y, y), art->height);
    const Colour *upper = bitmap_row(art, rows.first), *lower = bitmap_row(art, rows.second);
    BlitAxis axis = blit->x;
    int side = art->width;
    for (int x = 0; x < width; x++) {
        Taps columns = taps_at(blit_position(axis, x), side);
        Colour a = upper[columns.first], b = upper[columns.second];
        Colour c = lower[columns.first], d = lower[columns.second];
        if (((a ^ b) | (a ^ c) | (a ^ d)) == 0)
            row[x] = a;
        else
            row[x] = colour_mix(colour_mix(a, c, rows.weight), colour_mix(b, d, rows.weight),
                                columns.weight);
    }
}

// For a step of one either way: each pixel of the art is shown `unit` times.
static void sample_blocks(const Colour *source, BlitAxis axis, Colour *row, int width) {
    int at = axis.start / axis.unit, into = axis.start % axis.unit;
    int run = axis.step > 0 ? axis.unit - into : into + 1;
    for (int x = 0; x < width; at += axis.step, run = axis.unit) {
        Colour colour = source[at];
        for (int end = min_int(x + run, width); x < end; x++)
            row[x] = colour;
    }
}

static void sample_nearest(const Blit *blit, int y, Colour *row, int width) {
    const Colour *source = bitmap_row(&blit->art->bitmap, blit_position(blit->y, y) / blit->y.unit);
    BlitAxis axis = blit->x;
    if (axis.unit == BLIT_FIXED_ONE) {
        for (int x = 0; x < width; x++)
            row[x] = source[blit_position(axis, x) >> 16];
    } else if (axis.unit > 1) {
        sample_blocks(source, axis, row, width);
    } else if (axis.step > 0) {
        memcpy(row, source + axis.start, width * sizeof *row);
    } else {
        for (int x = 0; x < width; x++)
            row[x] = source[axis.start - x];
    }
}

void blit_sample_row(const Blit *blit, int y, Colour *row) {
    int width = blit->box.right - blit->box.left;
    Colour colour = blit->colour;
    if (!blit->art) {
        for (int x = 0; x < width; x++)
            row[x] = colour;
        return;
    }
    (blit->filtered ? sample_filtered : sample_nearest)(blit, y, row, width);
    if (colour == ~0u)
        return;
    // Art is mostly runs of one colour.
    Colour last = 0, product = 0;
    for (int x = 0; x < width; x++) {
        if (row[x] != last) {
            last = row[x];
            product = colour_multiply(last, colour);
        }
        row[x] = product;
    }
}

bool blit_row_repeats(const Blit *blit, int y) {
    if (y == 0 || blit->filtered)
        return false;
    return !blit->art ||
           blit_position(blit->y, y) / blit->y.unit == blit_position(blit->y, y - 1) / blit->y.unit;
}
