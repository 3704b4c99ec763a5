// Small shapes that art has here and there, and dither has in crowds, are counted for each pair of
// colours. Lettering has such shapes too, but fewer, and in colours that are far apart. So the
// further apart two colours are, the more it takes. In doubt, the pixels stay as they are.
#include "art/dither.h"

#include "art/cut_masks.h"
#include "art/sample.h"
#include "base/numbers.h"
#include "base/wide.h"

#include <stdlib.h>

enum { SIDE = DITHER_WINDOW, AREA = SIDE * SIDE, MOST_PAIRS = 6 };

// A set of a window's pixels, with a byte for each row.
typedef uint64_t Mask;

static const Mask whole_window = 0x3f3f3f3f3f3f, inner_pixels = 0x1e1e1e1e00,
                  squares = 0x1f1f1f1f1f, inner_squares = 0x0e0e0e00; // by their top left pixels

// What a pixel is part of.
enum {
    SIGN_CHECK, // a square of two colours, crosswise, at its bottom right
    SIGN_LONE,  // at least three of its four neighbours have one other colour
    SIGN_DOT,   // and none of all eight has its own
    SIGN_LEVEL, // it lies between two lines of one other colour
    SIGN_UPRIGHT,
    SIGN_REPEATS, // the pixel that is PERIOD to its left is the same
    SIGN_COUNT,
};

enum { PERIOD = 4 };

// What each counts for.
enum {
    SCORE_CHECKS = 4, // two squares side by side. A thin diagonal has them only corner to corner
    SCORE_DOT = 6,    // a lone pixel that touches no other of its colour
    SCORE_DOT_AT_EDGE = 4, // of the window, where it may be the end of a line
    SCORE_LINKED = 3,      // one that does, beyond the number that one line would have
    LINKED_IN_A_LINE = 4,
    // A pixel of six lines in turn; five may be a double frame. Upright, they may be letters.
    SCORE_LEVEL_STRIPE = 5,
    SCORE_UPRIGHT_STRIPE = 2,
};

// The score from which a tone begins to show grows with the contrast, and faster beyond that of two
// steps of a ramp. At one and a half times that score, the tone is plain.
enum { CONTRAST_PER_SCORE = 44, RAMP_CONTRAST = 1000, LEAST_FOR_TONE = 7, MOST_FOR_TONE = 50 };
enum { LEGIBLE_CONTRAST = 480 };
// From a lower one, no corner is cut.
enum { MOST_FOR_PATTERN = 14 };

typedef struct {
    const Sample *colours[2];
    int score, dots, linked, contrast; // `linked` is in half pixels
    int striped;                       // pixels
    unsigned stripes; // a bit for each row, and above those each column, that has one
    bool is_near;     // some of that is by the junction itself
} Pair;

typedef struct {
    const Sample *first; // at its top left
    ptrdiff_t row;
    Mask signs[SIGN_COUNT];
    Pair pairs[MOST_PAIRS];
    int pair_count;
} Window;

static const Sample *at(const Window *window, int x, int y) {
    return window->first + y * window->row + x;
}

static int count_of(Mask mask) {
    return __builtin_popcountll(mask);
}

static const Sample *first_of(const Window *window, Mask mask) {
    return at(window, __builtin_ctzll(mask) % 8, __builtin_ctzll(mask) / 8);
}

// NULL if there are too many.
static Pair *find_pair(Window *window, const Sample *a, const Sample *b) {
    for (Pair *pair = window->pairs; pair < window->pairs + window->pair_count; pair++)
        if ((same(a, pair->colours[0]) && same(b, pair->colours[1])) ||
            (same(a, pair->colours[1]) && same(b, pair->colours[0])))
            return pair;
    if (window->pair_count == MOST_PAIRS)
        return NULL;
    window->pairs[window->pair_count] = (Pair){{a, b}, .contrast = distance(a, b)};
    return &window->pairs[window->pair_count++];
}

static void count_checks(Window *window) {
    Mask checks = window->signs[SIGN_CHECK] & squares;
    for (Mask left = checks; left; left &= left - 1) {
        Mask own = left & -left;
        Pair *pair = find_pair(window, first_of(window, own), first_of(window, own) + 1);
        if (!pair)
            continue;
        pair->score += SCORE_CHECKS * (!!(checks & own << 1) + !!(checks & own << 8));
        pair->is_near |= !!(own & inner_squares);
    }
}

// By the neighbours that it has within the window. The end of a dash is half as lone.
static void count_lone(Window *window, Mask own) {
    const Sample *pixel = first_of(window, own), *others[4];
    const ptrdiff_t row = window->row, steps[] = {-1, 1, -row, row};
    const bool has[] = {whole_window & own >> 1, whole_window & own << 1, own >> 8,
                        whole_window & own << 8};
    int count = 0;
    bool is_dash = false, is_inner = own & inner_pixels;
    for (int i = 0; i < COUNT_OF(steps); i++) {
        if (has[i] && same(pixel, pixel + steps[i]))
            is_dash = true;
        else if (has[i])
            others[count++] = pixel + steps[i];
    }
    if (count < 3)
        return;
    const Sample *other = same(others[1], others[2]) ? others[1] : others[0];
    int alike = 0;
    for (int i = 0; i < count; i++)
        alike += same(others[i], other);
    Pair *pair = alike >= 3 ? find_pair(window, pixel, other) : NULL;
    if (!pair)
        return;
    bool is_linked = is_dash;
    for (int i = 0; !is_linked && i < 4; i++)
        is_linked =
            has[i % 2] && has[2 + i / 2] && same(pixel, pixel + steps[i % 2] + steps[2 + i / 2]);
    pair->linked += is_dash ? 1 : 2 * is_linked;
    pair->dots += is_linked ? 0 : is_inner ? SCORE_DOT : SCORE_DOT_AT_EDGE;
    pair->is_near |= is_inner;
}

// Those of the inner pixels that are stripes, if all four lines have some.
static Mask stripes_in(const Window *window, int sign) {
    Mask stripes = window->signs[sign] & inner_pixels,
         line = sign == SIGN_LEVEL ? 0xff00 : 0x0202020202;
    for (int i = 0; i < SIDE - 2; i++, line <<= sign == SIGN_LEVEL ? 8 : 1)
        if (!(stripes & line))
            return 0;
    return stripes;
}

static void count_stripes(Window *window, int sign) {
    for (Mask left = stripes_in(window, sign); left; left &= left - 1) {
        const Sample *pixel = first_of(window, left);
        Pair *pair = find_pair(window, pixel, pixel + (sign == SIGN_LEVEL ? window->row : 1));
        if (!pair)
            continue;
        pair->striped++;
        pair->stripes |= 1u << (sign == SIGN_LEVEL ? __builtin_ctzll(left) / 8
                                                   : SIDE + __builtin_ctzll(left) % 8);
    }
}

// Most windows are told from dither by their signs alone: this is the most that those can score.
static bool may_be_dither(const Window *window) {
    Mask lone = window->signs[SIGN_LONE], checks = window->signs[SIGN_CHECK] & squares;
    if (stripes_in(window, SIGN_LEVEL) || stripes_in(window, SIGN_UPRIGHT))
        return true;
    return (lone & inner_pixels || checks & inner_squares) &&
           SCORE_CHECKS * (count_of(checks & checks << 1) + count_of(checks & checks << 8)) +
                   SCORE_DOT * count_of(window->signs[SIGN_DOT] & inner_pixels) +
                   SCORE_DOT_AT_EDGE * count_of(lone & ~inner_pixels) +
                   SCORE_LINKED * max_int(count_of(lone) - LINKED_IN_A_LINE, 0) >=
               LEAST_FOR_TONE;
}

static bool fills_a_square(const Window *window, const Sample *colour) {
    for (int y = 0; y < SIDE - 1; y++) {
        for (int x = 0; x < SIDE - 1; x++) {
            const Sample *pixel = at(window, x, y);
            if (same(pixel, colour) && same(pixel + 1, colour) &&
                same(pixel + window->row, colour) && same(pixel + window->row + 1, colour))
                return true;
        }
    }
    return false;
}

// A fringe lies between two areas. Where one of the colours has none, it may be the ink of an X or
// a W.
static bool may_be_lettering(const Window *window, const Pair *pair) {
    return pair->contrast > LEGIBLE_CONTRAST &&
           !(fills_a_square(window, pair->colours[0]) && fills_a_square(window, pair->colours[1]));
}

static void count_signs(Window *window) {
    window->pair_count = 0;
    count_checks(window);
    for (Mask left = window->signs[SIGN_LONE]; left; left &= left - 1)
        count_lone(window, left & -left);
    count_stripes(window, SIGN_LEVEL);
    count_stripes(window, SIGN_UPRIGHT);
    const unsigned all_inner = (1u << (SIDE - 1)) - 2;
    for (Pair *pair = window->pairs; pair < window->pairs + window->pair_count; pair++) {
        int stripe = pair->stripes == all_inner           ? SCORE_LEVEL_STRIPE
                     : pair->stripes == all_inner << SIDE ? SCORE_UPRIGHT_STRIPE
                                                          : 0;
        pair->score += SCORE_LINKED * max_int(pair->linked - 2 * LINKED_IN_A_LINE, 0) / 2 +
                       stripe * pair->striped;
        if (pair->score && may_be_lettering(window, pair))
            pair->score = pair->score * 2 / 5;
        pair->score += pair->dots;
        pair->is_near |= stripe > 0;
    }
}

// The colours of one dither.
typedef struct {
    const Sample *colours[BLEND_COLOURS];
    int count, score, contrast;
    bool is_near, has_dots;
} Family;

static int place_in(const Family *family, const Sample *sample) {
    int place = family->count - 1;
    while (place >= 0 && !same(family->colours[place], sample))
        place--;
    return place;
}

// Takes the best pair that is left, and those that go on from it as the steps of a ramp do.
static Family take_family(Window *window) {
    Pair *end = window->pairs + window->pair_count, *best = window->pairs;
    for (Pair *pair = window->pairs; pair < end; pair++)
        best = pair->score > best->score ? pair : best;
    Family family = {{best->colours[0], best->colours[1]},
                     2,
                     best->score,
                     best->contrast,
                     best->is_near,
                     best->dots};
    best->score = -1;
    for (Pair *pair = window->pairs; pair < end; pair++) {
        bool has[] = {place_in(&family, pair->colours[0]) >= 0,
                      place_in(&family, pair->colours[1]) >= 0};
        if (pair->score < 0 || !(has[0] || has[1]) ||
            (has[0] != has[1] && family.count == BLEND_COLOURS) ||
            pair->contrast > family.contrast * (pair->score ? 2 : 1.25))
            continue;
        if (has[0] != has[1])
            family.colours[family.count++] = pair->colours[has[0]];
        family.score += pair->score;
        family.is_near |= pair->is_near;
        family.has_dots |= pair->dots > 0;
        pair->score = -1;
    }
    return family;
}

static int score_for_tone(const Family *family) {
    return clamp_int((family->contrast + 2 * max_int(family->contrast - RAMP_CONTRAST, 0)) /
                         CONTRAST_PER_SCORE,
                     LEAST_FOR_TONE, MOST_FOR_TONE);
}

// A figure with holes stays one: what shows through them has its own tone already.
static int strength_of(const Family *family) {
    for (int i = 0; i < family->count; i++)
        if (!is_solid(family->colours[i]))
            return 0;
    int needed = score_for_tone(family);
    return clamp_int(2 * BLEND_WHOLE * (family->score - needed) / needed, 0, BLEND_WHOLE);
}

// The narrow kernel leaves nothing of a pattern that repeats after two pixels, and the wide one
// nothing of one that takes four. Odd and even rows and columns count alike, so that no pattern
// comes back where an edge hides a part of it.
static void weigh(const Window *window, const Family *family, Blend *blend) {
    static const int narrow[SIDE] = {0, 1, 3, 3, 1, 0}, wide[SIDE] = {1, 3, 4, 4, 3, 1};
    const int *kernel = family->has_dots || family->contrast <= LEGIBLE_CONTRAST ? wide : narrow;
    int sums[4][BLEND_COLOURS] = {0}, totals[4] = {0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int place = place_in(family, at(window, x, y)), parity = y % 2 * 2 + x % 2;
            if (place < 0)
                continue;
            sums[parity][place] += kernel[x] * kernel[y];
            totals[parity] += kernel[x] * kernel[y];
            blend->places[place] = (uint8_t)(y * SIDE + x);
        }
    }
    float shares[BLEND_COLOURS] = {0}, whole = 0, so_far = 0;
    for (int parity = 0; parity < 4; parity++) {
        whole += totals[parity] > 0;
        for (int i = 0; totals[parity] && i < family->count; i++)
            shares[i] += (float)sums[parity][i] / (float)totals[parity];
    }
    for (int i = 0, given = 0; i < family->count; given += blend->weights[i++])
        blend->weights[i] =
            (uint8_t)((int)((so_far += shares[i]) * BLEND_WHOLE / whole + 0.5f) - given);
}

// However little else there is, a check between two others has no diagonal to prefer.
static bool is_among_checks(const Window *window) {
    const Mask checks = window->signs[SIGN_CHECK], own = UINT64_C(1) << (8 + 1) * (SIDE / 2 - 1);
    return checks & own && count_of(checks & (own << 1 | own >> 1 | own << 8 | own >> 8)) >= 2;
}

static bool judge(Window *window, Junction *junction) {
    count_signs(window);
    int count = 0, taken = 0;
    for (int tries = 0; tries < window->pair_count && count < COUNT_OF(junction->blends); tries++) {
        Family family = take_family(window);
        if (family.score < LEAST_FOR_TONE)
            break;
        if (family.score < min_int(score_for_tone(&family) / 2, MOST_FOR_PATTERN))
            continue;
        Blend blend = {.strength = (uint8_t)strength_of(&family)};
        for (int corner = 0; corner < CORNER_COUNT; corner++)
            blend.corners |=
                (place_in(&family, at(window, SIDE / 2 - (corner & CORNER_RIGHT ? 1 : 0),
                                      SIDE / 2 - (corner & CORNER_BOTTOM ? 1 : 0))) >= 0)
                << corner;
        blend.corners &= ~taken;
        if (!family.is_near || !blend.corners)
            continue;
        if (blend.strength)
            weigh(window, &family, &blend);
        taken |= blend.corners;
        junction->blends[count++] = blend;
    }
    if (!count && is_among_checks(window))
        junction->blends[count++].corners = (1 << CORNER_COUNT) - 1;
    return count;
}

// A bit for each sign. A neighbour beyond the context counts as missing, as one beyond a window
// does.
static int signs_at(Samples context, int x, int y) {
    ptrdiff_t row = context.width;
    const Sample *pixel = context.samples + y * row + x, *left = x > 0 ? pixel - 1 : pixel,
                 *right = x < context.width - 1 ? pixel + 1 : pixel,
                 *up = y > 0 ? pixel - row : pixel,
                 *down = y < context.height - 1 ? pixel + row : pixel;
    int signs = (x >= PERIOD && same(pixel, pixel - PERIOD)) << SIGN_REPEATS;
    bool across = same(left, right), along = same(up, down);
    if (right != pixel && down != pixel && same(right, down) && !same(pixel, right) &&
        same(pixel, down + 1))
        signs |= 1 << SIGN_CHECK;
    if (across && along && !same(left, up))
        return signs | same(pixel, left) << SIGN_LEVEL | same(pixel, up) << SIGN_UPRIGHT;
    if (across ? same(pixel, left) || !(same(left, up) || same(left, down))
               : !along || same(pixel, up) || !(same(up, left) || same(up, right)))
        return signs;
    bool is_dot = x > 0 && y > 0 && right != pixel && down != pixel && !same(pixel, up - 1) &&
                  !same(pixel, up + 1) && !same(pixel, down - 1) && !same(pixel, down + 1);
    return signs | 1 << SIGN_LONE | is_dot << SIGN_DOT;
}

// `column` has a byte for each of a window's rows, with the signs of that pixel.
static void slide(Window *window, uint64_t column) {
    const Mask first_column = 0x010101010101;
    for (int sign = 0; sign < SIGN_COUNT; sign++)
        window->signs[sign] = (window->signs[sign] & ~first_column) >> 1 |
                              (column >> sign & first_column) << (SIDE - 1);
}

static bool begin_dither(Dither *dither, size_t count) {
    return (dither->numbers = calloc(count, sizeof *dither->numbers)) &&
           buffer_append(&dither->junctions, &(Junction){0}, sizeof(Junction));
}

WIDE static bool judge_row(Samples context, const uint64_t *columns, int y, Dither *dither) {
    int count = context.width - SIDE + 1;
    Window window = {.row = context.width};
    for (int x = 1 - SIDE; x < count; x++) {
        slide(&window, columns[x + SIDE - 1]);
        if (x < 0)
            continue;
        Junction junction = {0};
        window.first = context.samples + (ptrdiff_t)y * context.width + x;
        if (window.signs[SIGN_REPEATS] == whole_window) {
            if (dither->numbers)
                dither->numbers[y * count + x] = dither->numbers[y * count + x - PERIOD];
            continue;
        }
        if (!may_be_dither(&window) || !judge(&window, &junction))
            continue;
        if ((!dither->numbers &&
             !begin_dither(dither, (size_t)count * (context.height - SIDE + 1))) ||
            !buffer_append(&dither->junctions, &junction, sizeof junction))
            return false;
        dither->numbers[y * count + x] = BUFFER_COUNT(dither->junctions, Junction) - 1;
    }
    return true;
}

void dither_free(Dither *dither) {
    free(dither->numbers);
    buffer_free(&dither->junctions);
}

WIDE bool dither_find(Samples context, Dither *dither) {
    uint64_t *columns = calloc(context.width, sizeof *columns);
    bool done = columns;
    *dither = (Dither){0};
    for (int y = 0; done && y < context.height; y++) {
        for (int x = 0; x < context.width; x++)
            columns[x] = columns[x] >> 8 | (uint64_t)signs_at(context, x, y) << 8 * (SIDE - 1);
        done = y < SIDE - 1 || judge_row(context, columns, y - SIDE + 1, dither);
    }
    free(columns);
    return done;
}
