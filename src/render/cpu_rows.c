// Each function takes what it can four pixels at a time, and leaves the rest to a plain loop.
#include "render/cpu_rows.h"

#include "art/colour.h"

#ifdef __SSE2__
#include <emmintrin.h>

typedef __m128i Four;

static inline Four load(const Colour *pixels) {
    return _mm_loadu_si128((const Four *)pixels);
}

static inline void store(Colour *pixels, Four four) {
    _mm_storeu_si128((Four *)pixels, four);
}

// Blue and red, with 16 bits for each.
static inline Four even_of(Four four) {
    return _mm_and_si128(four, _mm_set1_epi16(0xff));
}

// Green and alpha.
static inline Four odd_of(Four four) {
    return _mm_srli_epi16(four, 8);
}

// Repeats each pixel's low 16 bits in its high ones.
static inline Four doubled(Four four) {
    return _mm_or_si128(four, _mm_slli_epi32(four, 16));
}

static inline Four multiply_levels(Four a, Four b) {
    return _mm_mulhi_epu16(_mm_add_epi16(_mm_mullo_epi16(a, b), _mm_set1_epi16(128)),
                           _mm_set1_epi16(257));
}

static inline Four multiply(Four four, Four even, Four odd) {
    return _mm_or_si128(multiply_levels(even_of(four), even),
                        _mm_slli_epi16(multiply_levels(odd_of(four), odd), 8));
}

static inline Four blend(Four over, Four under) {
    Four rest = doubled(_mm_xor_si128(_mm_srli_epi32(over, 24), _mm_set1_epi32(0xff)));
    return _mm_adds_epu8(over, multiply(under, rest, rest));
}

// The mixed levels are in the high bytes.
static inline Four mix_levels(Four from, Four to, Four weights) {
    Four rest = _mm_sub_epi16(_mm_set1_epi16(MIX_WHOLE), weights);
    return _mm_add_epi16(_mm_add_epi16(_mm_mullo_epi16(from, rest), _mm_mullo_epi16(to, weights)),
                         _mm_set1_epi16(MIX_WHOLE / 2));
}

static inline Four mix(Four from, Four to, Four weights) {
    return _mm_or_si128(
        odd_of(mix_levels(even_of(from), even_of(to), weights)),
        _mm_andnot_si128(_mm_set1_epi16(0xff), mix_levels(odd_of(from), odd_of(to), weights)));
}

static inline bool alphas_are(Four four, char alpha) {
    return (_mm_movemask_epi8(_mm_cmpeq_epi8(four, _mm_set1_epi8(alpha))) & 0x8888) == 0x8888;
}

// Most stretches of art are all opaque, or all without alpha: transparent, or pure light.
static inline void blend_sixteen(Colour *row, const Colour *source) {
    Four a = load(source), b = load(source + 4), c = load(source + 8), d = load(source + 12);
    if (alphas_are(_mm_or_si128(_mm_or_si128(a, b), _mm_or_si128(c, d)), 0)) {
        a = _mm_adds_epu8(a, load(row));
        b = _mm_adds_epu8(b, load(row + 4));
        c = _mm_adds_epu8(c, load(row + 8));
        d = _mm_adds_epu8(d, load(row + 12));
    } else if (!alphas_are(_mm_and_si128(_mm_and_si128(a, b), _mm_and_si128(c, d)), -1)) {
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

static inline Four load_pair(const Colour *source, int position) {
    return _mm_loadl_epi64((const Four *)(source + (position >> 16)));
}

// All four positions have a pixel on either side.
static inline Four stretch_four(const Colour *source, int position, int step) {
    Four left = _mm_unpacklo_epi32(load_pair(source, position), load_pair(source, position + step));
    Four right = _mm_unpacklo_epi32(load_pair(source, position + 2 * step),
                                    load_pair(source, position + 3 * step));
    Four positions =
        _mm_add_epi32(_mm_set1_epi32(position), _mm_setr_epi32(0, step, 2 * step, 3 * step));
    return mix(_mm_unpacklo_epi64(left, right), _mm_unpackhi_epi64(left, right),
               doubled(_mm_and_si128(_mm_srli_epi32(positions, 8), _mm_set1_epi32(0xff))));
}

static inline bool nine_are_equal(const Colour *pixels) {
    return _mm_movemask_epi8(_mm_and_si128(_mm_cmpeq_epi8(load(pixels), load(pixels + 1)),
                                           _mm_cmpeq_epi8(load(pixels + 4), load(pixels + 5)))) ==
           0xffff;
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
#endif

static inline Colour blend_one(Colour over, Colour under) {
    if (!over || colour_is_opaque(over))
        return over ? over : under;
    Colour rest = colour_fade(under, ~over >> 24), sum = 0;
    for (int shift = 0; shift < 32; shift += 8)
        sum |= (Colour)min_int((over >> shift & 0xff) + (rest >> shift & 0xff), 0xff) << shift;
    return sum;
}

void row_blend(Colour *row, const Colour *source, int width) {
    int x = 0;
#ifdef __SSE2__
    for (; x + 16 <= width; x += 16)
        blend_sixteen(row + x, source + x);
    for (; x + 4 <= width; x += 4)
        store(row + x, blend(load(source + x), load(row + x)));
#endif
    for (; x < width; x++)
        row[x] = blend_one(source[x], row[x]);
}

void row_multiply(Colour *row, Colour colour, int width) {
    int x = 0;
#ifdef __SSE2__
    Four colours = _mm_set1_epi32((int)colour);
    for (; x + 4 <= width; x += 4)
        store(row + x, multiply(load(row + x), even_of(colours), odd_of(colours)));
#endif
    for (; x < width; x++)
        row[x] = colour_multiply(row[x], colour);
}

void row_mix(Colour *row, const Colour *from, const Colour *to, int weight, int width) {
    int x = 0;
#ifdef __SSE2__
    for (; x + 4 <= width; x += 4)
        store(row + x, mix(load(from + x), load(to + x), _mm_set1_epi16((short)weight)));
#endif
    for (; x < width; x++)
        row[x] = colour_mix(from[x], to[x], weight);
}

void row_stretch(Colour *row, const Colour *source, int side, BlitAxis axis, int width) {
    for (int x = 0; x < width; x++) {
#ifdef __SSE2__
        x = stretch_by_eights(row, source, side, axis, x, width);
        if (x == width)
            break;
#endif
        Taps taps = taps_at(blit_position(axis, x), side);
        row[x] = colour_mix(source[taps.first], source[taps.second], taps.weight);
    }
}
