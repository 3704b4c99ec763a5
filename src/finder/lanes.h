// Eight pixels of a plane at once. A comparison gives all bits set in each lane where it holds.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef int16_t Lanes __attribute__((vector_size(16)));

enum { LANES = 8 };

static inline Lanes lanes_of(int value) {
    return (Lanes){0} + (int16_t)value;
}

static inline Lanes lanes_load(const uint16_t *from) {
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void lanes_store(uint16_t *to, Lanes lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

// The low byte of each.
static inline void lanes_store_bytes(uint8_t *to, Lanes lanes) {
    typedef uint8_t Bytes __attribute__((vector_size(LANES)));
    Bytes bytes = __builtin_convertvector(lanes, Bytes);
    memcpy(to, &bytes, sizeof bytes);
}

static inline Lanes lanes_are(const uint16_t *from, int value) {
    return lanes_load(from) == lanes_of(value);
}

static inline Lanes lanes_have(const uint16_t *from, int bits) {
    return (lanes_load(from) & lanes_of(bits)) != 0;
}

static inline Lanes lanes_choose(Lanes condition, Lanes then, Lanes otherwise) {
    return (condition & then) | (~condition & otherwise);
}

// A bit for each lane in which a comparison holds.
static inline int lanes_bits(Lanes condition) {
#ifdef __SSE2__
    return _mm_movemask_epi8(_mm_packs_epi16((__m128i)condition, _mm_setzero_si128()));
#else
    uint64_t halves[2];
    condition &= (Lanes){1, 2, 4, 8, 16, 32, 64, 128};
    memcpy(halves, &condition, sizeof halves);
    return (int)((halves[0] | halves[1]) * UINT64_C(0x0001000100010001) >> 48);
#endif
}

static inline bool lanes_any(Lanes condition) {
    return lanes_bits(condition) != 0;
}

static inline int lanes_count(Lanes condition) {
    uint64_t halves[2];
    condition &= 1;
    memcpy(halves, &condition, sizeof halves);
    return (int)((halves[0] + halves[1]) * UINT64_C(0x0001000100010001) >> 48);
}

// NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared takes none
// Each `at` from which a load lies on the screen, or in the margin just to its right.
#define EACH_LANES(at, grid)                                                                       \
    for (int at##_line = 0, at##_pitch = (grid).stride, at##_width = (grid).width,                 \
             at##_end = (grid).end;                                                                \
         at##_line < at##_end; at##_line += at##_pitch)                                            \
        for (int at = at##_line; (at) < at##_line + at##_width; (at) += LANES)

// Each `at` from `first` on in whose lane the comparison holds.
#define EACH_LANE(at, first, condition)                                                            \
    for (int at##_bits = lanes_bits(condition), at;                                                \
         at##_bits && ((at) = (first) + __builtin_ctz(at##_bits), true);                           \
         at##_bits &= at##_bits - 1)
// NOLINTEND(bugprone-macro-parentheses)
