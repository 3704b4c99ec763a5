#include "art/grade.h"

#include "art/colour.h"
#include "base/numbers.h"

enum { SHADES = 4, WHOLE = 1024 };

// The darkest first.
static const Colour palettes[GRADE_SOFT_LCD][SHADES] = {
    [GRADE_GREEN] = {0xff0d2420, 0xff3b6a4c, 0xff8ebc6a, 0xffe0f3c4},
    [GRADE_POCKET] = {0xff1d1f1a, 0xff575c49, 0xff9ba083, 0xffd3d7bd},
    [GRADE_LIGHT] = {0xff04282b, 0xff0e6f6b, 0xff3cbba5, 0xff9df5dc},
    [GRADE_SEPIA] = {0xff2a1a14, 0xff7a4e32, 0xffcd9f68, 0xfffcefd2}};

// How much of red, green and blue light each of those gets. Pokefan531 measured this, and found it
// the same on both screens.
static const int mixture[3][3] = {{927, 200, -103}, {102, 666, 256}, {161, 146, 717}};
static const double lcd_brightness = 0.91, usual_gamma = 2.2, dark_gamma = 2.6;

void grade_set(Grade *grade, GradeKind kind) {
    if (kind == grade->kind)
        return;
    grade->kind = kind;
    for (int level = 0; kind && kind < GRADE_SOFT_LCD && level < 256; level++) {
        int step = 255 / (SHADES - 1), shade = min_int(level / step, SHADES - 2);
        grade->shades[level] = colour_mix(palettes[kind][shade], palettes[kind][shade + 1],
                                          (level - shade * step) * MIX_WHOLE / step);
    }
    for (int level = 0; kind >= GRADE_SOFT_LCD && level < 256; level++)
        grade->linear[level] = (int32_t)lround(
            pow(level / 255.0, kind == GRADE_DARK_LCD ? dark_gamma : usual_gamma) *
            (kind == GRADE_SOFT_LCD ? 1 : lcd_brightness) * (GRADE_LINEAR_STEPS - 1) * WHOLE / 4);
    for (int light = 0; kind >= GRADE_SOFT_LCD && light < GRADE_LINEAR_STEPS; light++)
        grade->levels[light] =
            (uint8_t)lround(255 * pow(light / (GRADE_LINEAR_STEPS - 1.0), 1 / usual_gamma));
}

Colour grade_lightest(GradeKind kind) {
    return kind && kind < GRADE_SOFT_LCD ? palettes[kind][SHADES - 1] : ~0u;
}

static Colour grade_solid(const Grade *grade, const int levels[3]) {
    if (grade->kind < GRADE_SOFT_LCD)
        return grade->shades[(2 * levels[0] + 5 * levels[1] + levels[2]) / 8];
    Colour colour = 0xff;
    for (int to = 0; to < 3; to++) {
        int64_t light = 0;
        for (int from = 0; from < 3; from++)
            light += (int64_t)mixture[to][from] * grade->linear[levels[from]];
        if (grade->kind == GRADE_SOFT_LCD)
            light = (light + (int64_t)2 * WHOLE * grade->linear[levels[to]]) / 3;
        colour =
            colour << 8 |
            grade->levels[clamp_int((int)(light / (WHOLE * WHOLE / 4)), 0, GRADE_LINEAR_STEPS - 1)];
    }
    return colour;
}

Colour grade_colour(const Grade *grade, Colour colour) {
    int alpha = (int)(colour >> 24), levels[3];
    if (!grade->kind || !alpha)
        return colour;
    for (int i = 0; i < COUNT_OF(levels); i++)
        levels[i] = min_int((int)(colour >> (16 - 8 * i) & 0xff) * 255 / alpha, 255);
    return colour_fade(grade_solid(grade, levels), alpha);
}

void grade_colours(const Grade *grade, const Colour *from, Colour *to, size_t count) {
    for (size_t i = 0; i < count; i++)
        to[i] = i && from[i] == from[i - 1] ? to[i - 1] : grade_colour(grade, from[i]);
}
