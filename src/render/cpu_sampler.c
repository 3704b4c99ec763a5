#include "render/cpu_sampler.h"

#include "art/colour.h"
#include "render/cpu_rows.h"

#include <pixman.h>
#include <string.h>

enum { PIXEL_BITS = 32 };

Sampler sampler_of(const Blit *blit, const Bitmap *scratch) {
    return (Sampler){blit,
                     blit->box.right - blit->box.left,
                     {bitmap_row(scratch, 0), bitmap_row(scratch, 1)},
                     {-1, -1}};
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

static void sample_nearest(const Colour *source, BlitAxis axis, Colour *row, int width) {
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

// Neighbouring rows of art are kept in different places, so that both can be mixed.
static const Colour *row_of_art(Sampler *sampler, int index) {
    const Blit *blit = sampler->blit;
    Colour *row = sampler->rows[index % SAMPLER_ROWS];
    if (sampler->held[index % SAMPLER_ROWS] == index)
        return row;
    sampler->held[index % SAMPLER_ROWS] = index;
    if (!blit->art) {
        for (int x = 0, width = sampler->width; x < width; x++)
            row[x] = blit->colour;
        return row;
    }
    const Bitmap *art = &blit->art->bitmap;
    if (blit->filtered)
        rows->stretch(row, bitmap_row(art, index), art->width, blit->x, sampler->width);
    else
        sample_nearest(bitmap_row(art, index), blit->x, row, sampler->width);
    if (blit->colour != ~0u)
        rows->multiply(row, blit->colour, sampler->width);
    return row;
}

static Colour pixel_or_none(const Blit *blit, int x, int y) {
    const Bitmap *art = &blit->art->bitmap;
    return (unsigned)x < (unsigned)art->width && (unsigned)y < (unsigned)art->height
               ? bitmap_row(art, y)[x]
               : 0;
}

static Colour mix_across(const Blit *blit, int position, int row) {
    int x = position >> 16;
    return colour_mix(pixel_or_none(blit, x, row), pixel_or_none(blit, x + 1, row),
                      position >> 8 & 0xff);
}

static void sample_turned(const Blit *blit, int row, Colour *pixels, int width) {
    int x = blit->x.start + row * blit->x.skew, y = blit->y.start + row * blit->y.skew;
    for (int i = 0; i < width; i++, x += blit->x.step, y += blit->y.step)
        pixels[i] = blit->filtered ? colour_mix(mix_across(blit, x, y >> 16),
                                                mix_across(blit, x, (y >> 16) + 1), y >> 8 & 0xff)
                                   : pixel_or_none(blit, x >> 16, y >> 16);
    if (blit->colour != ~0u)
        rows->multiply(pixels, blit->colour, width);
}

const Colour *sampler_row(Sampler *sampler, int y, Colour *spare) {
    const Blit *blit = sampler->blit;
    if (!blit->art)
        return row_of_art(sampler, 0);
    if (blit->is_turned) {
        sample_turned(blit, y, spare, sampler->width);
        return spare;
    }
    int position = blit_position(blit->y, y);
    if (blit_is_plain(blit))
        return bitmap_row(&blit->art->bitmap, position) + blit->x.start;
    if (!blit->filtered)
        return row_of_art(sampler, position / blit->y.unit);
    Taps taps = taps_at(position, blit->art->bitmap.height);
    const Colour *upper = row_of_art(sampler, taps.first);
    if (!taps.weight)
        return upper;
    rows->mix(spare, upper, row_of_art(sampler, taps.second), taps.weight, sampler->width);
    return spare;
}

void blit_copy(const Blit *blit, const Bitmap *target, const Bitmap *scratch) {
    Sampler sampler = sampler_of(blit, scratch);
    for (int y = blit->box.top; y < blit->box.bottom; y++) {
        Colour *row = bitmap_row(target, y) + blit->box.left;
        const Colour *sampled = sampler_row(&sampler, y - blit->box.top, row);
        if (sampled != row)
            memcpy(row, sampled, sampler.width * sizeof *row);
    }
}

void fill_box(const Bitmap *target, Box box, Colour colour) {
    if (!box_is_empty(box))
        pixman_fill(target->pixels, target->stride, PIXEL_BITS, box.left, box.top,
                    box.right - box.left, box.bottom - box.top, colour);
}
