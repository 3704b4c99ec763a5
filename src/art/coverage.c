#include "art/coverage.h"

#include "art/colour.h"
#include "art/cut_masks.h"
#include "art/sample.h"
#include "base/numbers.h"

#include <limits.h>
#include <stdlib.h>

enum {
    MARGIN = QUAD_CONTEXT_MARGIN,
    SIDE = COVERAGE_WINDOW,
    LEAST_CONTRAST = 1200,
    CLEAR_CONTRAST = 1450, // below it, only thin strokes on much paper count
    MOST_SQUARES = 3,      // of one half-tone; more are an area of that colour
    MOST_SPECKS = 1,
};

// How much steeper an edge is made than the pixels have it.
static const float steepness = 1.6f;
// How far a half-tone may be from a true mixture, as a share of the contrast.
static const float stray = 0.08f;

// Whether it is a mixture of the two: near the line from one to the other, and not beyond either.
static bool lies_between(const Sample *sample, const Sample *a, const Sample *b) {
    float span[] = {b->luma - a->luma, b->blue - a->blue, b->red - a->red},
          way[] = {sample->luma - a->luma, sample->blue - a->blue, sample->red - a->red},
          length = 0, along = 0, far = 0;
    for (int i = 0; i < COUNT_OF(span); i++) {
        length += span[i] * span[i];
        along += span[i] * way[i];
        far += way[i] * way[i];
    }
    return is_solid(sample) && along >= 0 && along <= length &&
           far - along * along / length <= length * stray * stray;
}

static bool is_half_tone_of(const Sample *pixel, const Sample *a, const Sample *b) {
    if (abs(a->luma - b->luma) < LEAST_CONTRAST * 3 / 4 || same(pixel, a) || same(pixel, b))
        return false;
    return lies_between(pixel, a, b);
}

// Marks each pixel that is within two of a half-tone on an edge. False if there is none.
static bool mark_half_tones(Samples context, bool *marks) {
    ptrdiff_t row = context.width;
    bool any = false;
    for (int y = 1; y < context.height - 1; y++) {
        for (int x = 1; x < context.width - 1; x++) {
            const Sample *pixel = context.samples + y * row + x;
            if (!is_half_tone_of(pixel, pixel - 1, pixel + 1) &&
                !is_half_tone_of(pixel, pixel - row, pixel + row))
                continue;
            any = true;
            int left = max_int(x - 2, 0), right = min_int(x + 3, context.width);
            for (int v = max_int(y - 2, 0); v < min_int(y + 3, context.height); v++)
                memset(marks + v * row + left, true, right - left);
        }
    }
    return any;
}

static bool begins_square(const Sample *corner, ptrdiff_t row) {
    return same(corner, corner + 1) && same(corner, corner + row) && same(corner, corner + row + 1);
}

// Of dither. A half-tone on an edge has something else on either side.
static bool is_speck(const Sample *pixel, ptrdiff_t row) {
    return !same(pixel, pixel - 1) && same(pixel - 1, pixel + 1) && same(pixel - 1, pixel - row) &&
           same(pixel - 1, pixel + row);
}

static Inks judge(const Sample *first, ptrdiff_t row) {

    // The place lies in the low bits, so that one minimum finds both.
    int least = INT_MAX, most = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int rank = first[y * row + x].luma << 8 | (y * SIDE + x);
            least = min_int(least, rank);
            most = max_int(most, rank);
        }
    }
    Inks inks = {(uint8_t)least, (uint8_t)most};
    const Sample *dark = first + inks.dark / SIDE * row + inks.dark % SIDE,
                 *light = first + inks.light / SIDE * row + inks.light % SIDE;
    int contrast = distance(dark, light), darks = 0, lights = 0, squares = 0, specks = 0;
    if (contrast < LEAST_CONTRAST || !is_solid(dark) || !is_solid(light))
        return (Inks){0};
    const Sample *half_tone = dark; // the last that was tried
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const Sample *sample = first + y * row + x;
            bool is_dark = same(sample, dark), is_light = same(sample, light),
                 has_square = x < SIDE - 1 && y < SIDE - 1;
            bool is_new = !is_dark && !is_light && !same(sample, half_tone);
            if (is_new && !lies_between(sample, dark, light))
                return (Inks){0};
            half_tone = is_new ? sample : half_tone;
            darks += is_dark;
            lights += is_light;
            squares += !is_dark && !is_light && has_square && begins_square(sample, row);
            specks += has_square && x > 0 && y > 0 && is_speck(sample, row);
        }
    }
    bool has_paper = max_int(darks, lights) >= SIDE * SIDE / (contrast < CLEAR_CONTRAST ? 2 : 4);
    return has_paper && squares <= MOST_SQUARES && specks <= MOST_SPECKS ? inks : (Inks){0};
}

bool coverage_find(Samples context, Inks **inks) {
    int width = context.width - 2 * MARGIN, height = context.height - 2 * MARGIN;
    bool *marks = calloc((size_t)context.width * context.height, sizeof *marks);
    bool done = marks, has_any = marks && mark_half_tones(context, marks);
    *inks = NULL;
    for (int y = 0; done && has_any && y < height; y++) {
        for (int x = 0; done && x < width; x++) {
            Inks found =
                marks[(y + MARGIN) * context.width + x + MARGIN]
                    ? judge(context.samples + (ptrdiff_t)y * context.width + x, context.width)
                    : (Inks){0};
            if (found.dark == found.light)
                continue;
            if (!*inks)
                *inks = calloc((size_t)width * height, sizeof found);
            if ((done = *inks))
                (*inks)[y * width + x] = found;
        }
    }
    free(marks);
    return done;
}

// Catmull and Rom's.
static float cubic(float away) {
    away = fabsf(away);
    return away < 1   ? (1.5f * away - 2.5f) * away * away + 1
           : away < 2 ? ((-0.5f * away + 2.5f) * away - 4) * away + 2
                      : 0;
}

// From 0 for the dark one to 1 for the light one.
static float share_of_light(Colour colour, Colour dark, Colour light) {
    int along = 0, length = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int base = dark >> shift & 0xff, span = (int)(light >> shift & 0xff) - base;
        along += ((int)(colour >> shift & 0xff) - base) * span;
        length += span * span;
    }
    return length ? (float)along / (float)length : 0;
}

void coverage_paint(const Colour around[COVERAGE_TAPS * COVERAGE_TAPS], Colour dark, Colour light,
                    int scale, Colour *block, int stride) {
    enum { TAPS = COVERAGE_TAPS };
    float weights[CUT_MAX_SCALE][TAPS], rows[TAPS][CUT_MAX_SCALE] = {0};
    for (int i = 0; i < scale; i++)
        for (int tap = 0; tap < TAPS; tap++)
            weights[i][tap] = cubic((i + 0.5f) / scale + (TAPS - 2) / 2.0f - tap);
    for (int place = 0; place < TAPS * TAPS; place++) {
        float share = share_of_light(around[place], dark, light);
        for (int x = 0; x < scale; x++)
            rows[place / TAPS][x] += share * weights[x][place % TAPS];
    }
    // At the picture's own size there is nothing between its pixels to sharpen.
    float gain = 1 + (steepness - 1) * fminf((scale - 1) / 3.0f, 1);
    for (int y = 0; y < scale; y++) {
        for (int x = 0; x < scale; x++) {
            float share = 0;
            for (int tap = 0; tap < TAPS; tap++)
                share += rows[tap][x] * weights[y][tap];
            block[y * stride + x] = colour_mix(
                dark, light,
                clamp_int((int)(((share - 0.5f) * gain + 0.5f) * MIX_WHOLE + 0.5f), 0, MIX_WHOLE));
        }
    }
}
