// Each function takes what it can four pixels at a time, and leaves the rest to a plain loop. The
// vectors are the compiler's own, so they belong to no one processor.
#include "render/cpu_rows.h"

#include "art/colour.h"

#include <string.h>

// The same 16 bytes, divided in different ways.
typedef Colour Four __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint16_t Levels __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

static inline Four load(const Colour *pixels) {
    Four four;
    memcpy(&four, pixels, sizeof four);
    return four;
}

static inline void store(Colour *pixels, Four four) {
    memcpy(pixels, &four, sizeof four);
}

// Blue and red, with room to multiply each.
static inline Levels even_of(Four four) {
    return (Levels)four & 0xff;
}

// Green and alpha.
static inline Levels odd_of(Four four) {
    return (Levels)four >> 8;
}

// Takes each level from its high byte.
static inline Four join(Levels even, Levels odd) {
    return (Four)(even >> 8 | (odd & 0xff00));
}

// From a number for each pixel.
static inline Levels levels_of(Four numbers) {
    return (Levels)(numbers | numbers << 16);
}

static inline Four multiply(Four four, Levels even, Levels odd) {
    even = even_of(four) * even + 128;
    odd = odd_of(four) * odd + 128;
    return join(even + (even >> 8), odd + (odd >> 8));
}

static inline Four add_up_to_white(Four a, Four b) {
    Bytes sum = (Bytes)a + (Bytes)b;
    return (Four)sum | (Four)(sum < (Bytes)a);
}

static inline Four blend(Four over, Four under) {
    Levels rest = levels_of(~over >> 24);
    return add_up_to_white(over, multiply(under, rest, rest));
}

static inline Four mix(Four from, Four to, Levels weights) {
    Levels rest = MIX_WHOLE - weights;
    return join(even_of(from) * rest + even_of(to) * weights + 128,
                odd_of(from) * rest + odd_of(to) * weights + 128);
}

static inline bool is_zero(Four four) {
    return !(((Halves)four)[0] | ((Halves)four)[1]);
}

// Most stretches of art are all opaque, all transparent, or pure light, which has no alpha.
static inline void blend_sixteen(Colour *row, const Colour *source) {
    Four a = load(source), b = load(source + 4), c = load(source + 8), d = load(source + 12);
    Four any = a | b | c | d;
    if (is_zero(any))
        return;
    if (is_zero(any >> 24)) {
        a = add_up_to_white(a, load(row));
        b = add_up_to_white(b, load(row + 4));
        c = add_up_to_white(c, load(row + 8));
        d = add_up_to_white(d, load(row + 12));
    } else if (!is_zero(~(a & b & c & d) >> 24)) {
        a = blend(a, load(row));
        b = blend(b, load(row + 4));
        c = blend(c, load(row + 8));
        d = blend(d, load(row + 12));
    }
    store(row, a);
    store(row + 4, b);
    store(row + 8, c);
    store(row + 12, d);
}

void row_blend(Colour *row, const Colour *source, int width) {
    int x = 0;
    for (; x + 16 <= width; x += 16)
        blend_sixteen(row + x, source + x);
    for (; x + 4 <= width; x += 4)
        store(row + x, blend(load(source + x), load(row + x)));
    for (; x < width; x++)
        row[x] = blend((Four){source[x]}, (Four){row[x]})[0];
}

void row_multiply(Colour *row, Colour colour, int width) {
    Four colours = {colour, colour, colour, colour};
    int x = 0;
    for (; x + 4 <= width; x += 4)
        store(row + x, multiply(load(row + x), even_of(colours), odd_of(colours)));
    for (; x < width; x++)
        row[x] = colour_multiply(row[x], colour);
}

void row_mix(Colour *row, const Colour *from, const Colour *to, int weight, int width) {
    Levels weights = (Levels){0} + (uint16_t)weight;
    int x = 0;
    for (; x + 4 <= width; x += 4)
        store(row + x, mix(load(from + x), load(to + x), weights));
    for (; x < width; x++)
        row[x] = colour_mix(from[x], to[x], weight);
}

// All four positions have a pixel on either side.
static inline Four stretch_four(const Colour *source, int position, int step) {
    const Colour *a = source + (position >> 16), *b = source + ((position + step) >> 16);
    const Colour *c = source + ((position + 2 * step) >> 16);
    const Colour *d = source + ((position + 3 * step) >> 16);
    Four positions = (Four){0, 1, 2, 3} * (uint32_t)step + (uint32_t)position;
    return mix((Four){a[0], b[0], c[0], d[0]}, (Four){a[1], b[1], c[1], d[1]},
               levels_of(positions >> 8 & 0xff));
}

static inline bool nine_are_equal(const Colour *pixels) {
    return is_zero((load(pixels) ^ load(pixels + 1)) | (load(pixels + 4) ^ load(pixels + 5)));
}

// Goes on from `x` for as long as it is clear of the source's ends, and returns where it stopped.
static int stretch_by_eights(Colour *row, const Colour *source, int side, BlitAxis axis, int x,
                             int width) {
    bool enlarges = axis.step > 0 && axis.step <= BLIT_FIXED_ONE;
    for (; x + 8 <= width; x += 8) {
        int first = blit_position(axis, x), last = blit_position(axis, x + 7), at = first >> 16;
        if (min_int(first, last) < 0 || max_int(first, last) >> 16 >= side - 1)
            break;
        if (enlarges && at + 9 <= side && nine_are_equal(source + at)) {
            store(row + x, load(source + at));
            store(row + x + 4, load(source + at));
        } else {
            store(row + x, stretch_four(source, first, axis.step));
            store(row + x + 4, stretch_four(source, first + 4 * axis.step, axis.step));
        }
    }
    return x;
}

void row_stretch(Colour *row, const Colour *source, int side, BlitAxis axis, int width) {
    for (int x = 0; x < width; x++) {
        x = stretch_by_eights(row, source, side, axis, x, width);
        if (x == width)
            break;
        Taps taps = taps_at(blit_position(axis, x), side);
        row[x] = colour_mix(source[taps.first], source[taps.second], taps.weight);
    }
}
