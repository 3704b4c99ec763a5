// The row functions, for a file that has defined VECTOR_BYTES and ROW_FUNCTIONS. The vectors are
// the compiler's own; only what it has no good words for names a processor's instructions.
#pragma once

#include "art/colour.h"
#include "render/cpu_rows.h"

#include <stdlib.h>
#include <string.h>

#if VECTOR_BYTES > 16
#include <immintrin.h>
#endif

// The same bytes, divided in different ways.
typedef Colour Pixels __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t Levels __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t Pairs __attribute__((vector_size(VECTOR_BYTES)));

enum { LANES = VECTOR_BYTES / sizeof(Colour), RUN = 16, WEIGHT_SHIFT = 7 };

static inline Pixels load(const Colour *from) {
    Pixels pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

static inline void store(Colour *to, Pixels pixels) {
    memcpy(to, &pixels, sizeof pixels);
}

static inline Pixels lane_numbers(void) {
    static const Colour numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers);
}

// load_some and store_some touch fewer than LANES pixels. `pick` reads those at `places`, which
// count modulo LANES. The low bytes of share_of are the difference times the weight, which is of
// MIX_WHOLE and shifted up by WEIGHT_SHIFT, rounded.
#if VECTOR_BYTES == 64

static inline Pixels load_some(const Colour *from, int count) {
    return (Pixels)_mm512_maskz_loadu_epi32((1 << count) - 1, from);
}

static inline void store_some(Colour *to, Pixels pixels, int count) {
    _mm512_mask_storeu_epi32(to, (1 << count) - 1, (__m512i)pixels);
}

static inline Pixels pick(const Colour *from, Pixels places) {
    return (Pixels)_mm512_permutexvar_epi32((__m512i)places, (__m512i)load(from));
}

static inline bool is_zero(Pixels pixels) {
    return !_mm512_test_epi32_mask((__m512i)pixels, (__m512i)pixels);
}

static inline Levels share_of(Levels difference, Levels weights) {
    return (Levels)_mm512_mulhrs_epi16((__m512i)difference, (__m512i)weights);
}

#elif VECTOR_BYTES == 32

static inline Pixels load_some(const Colour *from, int count) {
    return (Pixels)_mm256_maskload_epi32((const int *)from,
                                         (__m256i)(lane_numbers() < (Colour)count));
}

static inline void store_some(Colour *to, Pixels pixels, int count) {
    _mm256_maskstore_epi32((int *)to, (__m256i)(lane_numbers() < (Colour)count), (__m256i)pixels);
}

static inline Pixels pick(const Colour *from, Pixels places) {
    return (Pixels)_mm256_permutevar8x32_epi32((__m256i)load(from), (__m256i)places);
}

static inline bool is_zero(Pixels pixels) {
    return _mm256_testz_si256((__m256i)pixels, (__m256i)pixels);
}

static inline Levels share_of(Levels difference, Levels weights) {
    return (Levels)_mm256_mulhrs_epi16((__m256i)difference, (__m256i)weights);
}

#else

static inline Pixels load_some(const Colour *from, int count) {
    return (Pixels){from[0], from[count / 2], from[count - 1]};
}

static inline void store_some(Colour *to, Pixels pixels, int count) {
    to[count - 1] = pixels[2];
    to[count / 2] = pixels[1];
    to[0] = pixels[0];
}

static inline Pixels pick(const Colour *from, Pixels places) {
    places &= LANES - 1;
    return (Pixels){from[places[0]], from[places[1]], from[places[2]], from[places[3]]};
}

static inline bool is_zero(Pixels pixels) {
    return !(((Pairs)pixels)[0] | ((Pairs)pixels)[1]);
}

static inline Levels share_of(Levels difference, Levels weights) {
    return (difference * (weights >> WEIGHT_SHIFT) + 128) >> 8;
}

#endif

// Blue and red, with room to multiply each.
static inline Levels even_of(Pixels pixels) {
    return (Levels)pixels & 0xff;
}

// Green and alpha.
static inline Levels odd_of(Pixels pixels) {
    return (Levels)pixels >> 8;
}

// Takes each level from its high byte.
static inline Pixels join(Levels even, Levels odd) {
    return (Pixels)(even >> 8 | (odd & 0xff00));
}

// From a number for each pixel.
static inline Levels levels_of(Pixels numbers) {
    return (Levels)(numbers | numbers << 16);
}

static inline Pixels multiply(Pixels pixels, Levels even, Levels odd) {
    even = even_of(pixels) * even + 128;
    odd = odd_of(pixels) * odd + 128;
    return join(even + (even >> 8), odd + (odd >> 8));
}

static inline Pixels add_up_to_white(Pixels a, Pixels b) {
    Bytes sum = (Bytes)a + (Bytes)b;
    return (Pixels)sum | (Pixels)(sum < (Bytes)a);
}

static inline Pixels blend(Pixels over, Pixels under) {
    Levels rest = levels_of(~over >> 24);
    return add_up_to_white(over, multiply(under, rest, rest));
}

static inline Pixels mix(Pixels from, Pixels to, Levels weights) {
    Levels even = share_of(even_of(to) - even_of(from), weights),
           odd = share_of(odd_of(to) - odd_of(from), weights);
    return (Pixels)((Bytes)from + (Bytes)((even & 0xff) | odd << 8));
}

// Most stretches of art are all opaque, all transparent, or pure light, which has no alpha.
static inline void blend_run(Colour *row, const Colour *source) {
    Pixels any = {0}, all = ~any;
#pragma GCC unroll 4
    for (int x = 0; x < RUN; x += LANES) {
        any |= load(source + x);
        all &= load(source + x);
    }
    if (is_zero(any))
        return;
    if (is_zero(~all >> 24)) {
        memcpy(row, source, RUN * sizeof *row);
    } else if (is_zero(any >> 24)) {
        for (int x = 0; x < RUN; x += LANES)
            store(row + x, add_up_to_white(load(source + x), load(row + x)));
    } else {
        for (int x = 0; x < RUN; x += LANES)
            store(row + x, blend(load(source + x), load(row + x)));
    }
}

static void blend_row(Colour *row, const Colour *source, int width) {
    int x = 0;
    for (; x + RUN <= width; x += RUN)
        blend_run(row + x, source + x);
    for (; x + LANES <= width; x += LANES)
        store(row + x, blend(load(source + x), load(row + x)));
    int left = width - x;
    if (left)
        store_some(row + x, blend(load_some(source + x, left), load_some(row + x, left)), left);
}

static void multiply_row(Colour *row, Colour colour, int width) {
    Levels even = even_of((Pixels){0} + colour), odd = odd_of((Pixels){0} + colour);
    int x = 0;
    for (; x + LANES <= width; x += LANES)
        store(row + x, multiply(load(row + x), even, odd));
    int left = width - x;
    if (left)
        store_some(row + x, multiply(load_some(row + x, left), even, odd), left);
}

static void mix_rows(Colour *row, const Colour *from, const Colour *to, int weight, int width) {
    Levels weights = (Levels){0} + (uint16_t)(weight << WEIGHT_SHIFT);
    int x = 0;
    for (; x + LANES <= width; x += LANES)
        store(row + x, mix(load(from + x), load(to + x), weights));
    int left = width - x;
    if (left)
        store_some(row + x, mix(load_some(from + x, left), load_some(to + x, left), weights), left);
}

// For up to LANES pixels, wherever they lie.
static void gather(Colour *row, const Colour *source, int side, BlitAxis axis, int x, int count) {
    Colour from[LANES] = {0}, to[LANES] = {0}, weights[LANES] = {0};
    for (int i = 0; i < count; i++) {
        Taps taps = taps_at(blit_position(axis, x + i), side);
        from[i] = source[taps.first];
        to[i] = source[taps.second];
        weights[i] = taps.weight << WEIGHT_SHIFT;
    }
    Pixels mixed = mix(load(from), load(to), levels_of(load(weights)));
    memcpy(row + x, &mixed, count * sizeof *row);
}

// Goes on from `x` for as long as it is clear of the source's ends, and returns where it stopped.
// Of each vector, as many pixels count as one load of the source reaches.
static int stretch_middle(Colour *row, const Colour *source, int side, BlitAxis axis, int x,
                          int width) {
    const int count = (LANES - 1) * BLIT_FIXED_ONE / max_int(abs(axis.step), BLIT_FIXED_ONE) + 1;
    const Pixels steps = lane_numbers() * (Colour)axis.step;
    const int back = min_int((count - 1) * axis.step, 0);
    int position = blit_position(axis, x);
    // Only the fractions of their positions, which may wrap.
    Levels fractions = levels_of((steps + (Colour)position) & 0xffff);
    for (; x + LANES <= width;
         x += count, position += count * axis.step, fractions += (uint16_t)(count * axis.step)) {
        int first = (position + back) >> 16;
        if (first < 0 || first + LANES >= side)
            break;
        if (LANES == 4 && is_zero(load(source + first) ^ load(source + first + 1))) {
            store(row + x, load(source + first));
            continue;
        }
        Pixels places = (steps + (Colour)(position - first * BLIT_FIXED_ONE)) >> 16;
        store(row + x, mix(pick(source + first, places), pick(source + first + 1, places),
                           fractions >> 8 << WEIGHT_SHIFT));
    }
    return x;
}

static void stretch_row(Colour *row, const Colour *source, int side, BlitAxis axis, int width) {
    for (int x = 0; x < width;) {
        x = stretch_middle(row, source, side, axis, x, width);
        int count = min_int(LANES, width - x);
        gather(row, source, side, axis, x, count);
        x += count;
    }
}

const RowFunctions ROW_FUNCTIONS = {blend_row, multiply_row, mix_rows, stretch_row};
