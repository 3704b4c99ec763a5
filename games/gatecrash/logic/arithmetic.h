// Integer maths that is cheap on a 68000 and gives the same answers everywhere.
#pragma once

#include <stdint.h>

typedef int32_t Fixed; // pixels, 16.16
typedef uint8_t Angle; // 256 to a turn, clockwise from pointing right

enum { FIXED_ONE = 0x10000, QUARTER_TURN = 64, ANGLE_DOWN = QUARTER_TURN };

#define COUNT_OF(array) ((int16_t)(sizeof(array) / sizeof((array)[0])))

static inline Fixed fixed(int16_t pixels) {
    return (Fixed)pixels * FIXED_ONE;
}

static inline int16_t whole(Fixed value) {
    return (int16_t)(value >> 16);
}

static inline int16_t clamp(int16_t value, int16_t low, int16_t high) {
    return value < low ? low : value > high ? high : value;
}

static inline int16_t magnitude(int16_t value) {
    return value < 0 ? -value : value;
}

// Rounds toward zero. The result must fit 16 bits, so that one instruction can find it.
static inline int16_t quotient(int32_t dividend, int16_t divisor) {
#ifdef __m68k__
    __asm__("divs.w %1,%0" : "+d"(dividend) : "dm"(divisor) : "cc");
    return (int16_t)dividend;
#else
    return (int16_t)(dividend / divisor);
#endif
}

extern const int16_t sine_table[256]; // 256 is 1

static inline Fixed sine(Angle angle, int16_t radius) {
    return (Fixed)sine_table[angle] * radius * 256;
}

static inline Fixed cosine(Angle angle, int16_t radius) {
    return sine((Angle)(angle + QUARTER_TURN), radius);
}

Angle angle_toward(int16_t dx, int16_t dy);

// The one generator that waves, shots, explosions and stars all draw from.
typedef struct Random {
    uint32_t state;
} Random;

Random random_from_seed(uint32_t seed);

// From `low` to `high`, both included; they are less than 65,535 apart.
int16_t random_in(Random *random, int16_t low, int16_t high);
