// Changes of colour that stand for a machine's own screen.
#pragma once

#include "stream/image.h"

typedef enum {
    GRADE_NONE,
    GRADE_GREEN, // these four turn greys into shades of their own
    GRADE_POCKET,
    GRADE_LIGHT,
    GRADE_SEPIA,
    GRADE_SOFT_LCD, // a third of the way to the next
    GRADE_PALE_LCD,
    GRADE_DARK_LCD,
    GRADE_COUNT,
} GradeKind;

enum { GRADE_LINEAR_STEPS = 4096 };

// Zeroed, it changes nothing.
typedef struct {
    GradeKind kind;
    Colour shades[256];                 // by grey
    int32_t linear[256];                // a level, as light
    uint8_t levels[GRADE_LINEAR_STEPS]; // and back
} Grade;

void grade_set(Grade *grade, GradeKind kind);
// What white becomes under a palette; under any other, white.
Colour grade_lightest(GradeKind kind);
// Keeps the alpha.
Colour grade_colour(const Grade *grade, Colour colour);
void grade_colours(const Grade *grade, const Colour *from, Colour *to, size_t count);
