// Where four pixels meet, the diagonal along which colour changes least is taken to be joined, as
// in xBR, and the two pixels off it lose that corner. The straight runs that leave the corner then
// choose the cut's shape, as in morphological anti-aliasing.
#include "art/outline.h"

#include "art/sample.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "base/wide.h"

#include <stdlib.h>
#include <string.h>

enum {
    MARGIN = QUAD_CONTEXT_MARGIN,
    LONG_RUN = MARGIN + 1, // a run whose end is out of sight
    LONGEST_RAMP = 48,
    OWN_DIAGONAL_WEIGHT = 4,
    CLEAR_LEAD = 2,
    TAIL_MATCH = 3, // what fills a head and its tail is so many times closer than what they cut
};

// A junction lies at the bottom right corner of the sample with the same offset.
typedef struct {
    int width, height;
    Sample *samples;
    int *leans; // of a junction alone: positive when its rising diagonal changes less
    int *joins; // the same, with the four junctions around it
} Grid;

// A pixel's corner, seen along one of its two edges.
typedef struct {
    const Sample *pixel;
    const int *junction;
    ptrdiff_t ahead;  // along the edge, toward the corner
    ptrdiff_t across; // over the edge
    int cutting;      // the sign of a junction that cuts a corner facing this way
} View;

typedef struct {
    int length;
    bool climbs; // ends in a step that carries the slope on, not in a turn back
} Run;

int colour_distance(Colour a, Colour b) {
    Sample first = sample_of(a, 0), second = sample_of(b, 0);
    return distance(&first, &second);
}

static void read_samples(const Grid *grid, const Image *context, const Colours *colours) {
    Sample *restrict samples = grid->samples;
    int area = grid->width * grid->height;
    if (context->format == IMAGE_INDEXED)
        for (int at = 0; at < area; at++)
            samples[at] = sample_of(colours->of[context->pixels[at]], context->pixels[at]);
    else
        for (int at = 0; at < area; at++)
            samples[at] = sample_of(image_colours(context)[at], 0);
}

// Of two colours that cross, the one that is clearly the rarer in the sixteen pixels around is a
// stroke, and the other its ground.
static int join_the_rarer(const Sample *falling, ptrdiff_t row) {
    int lead = 0;
    for (ptrdiff_t y = -1; y <= 2; y++)
        for (ptrdiff_t x = -1; x <= 2; x++)
            lead += same(falling + y * row + x, falling) - same(falling + y * row + x, falling + 1);
    return abs(lead) >= CLEAR_LEAD ? lead : 0;
}

// Rows are run through as one: the junctions that this spoils, at their ends, are never asked.
static void find_joins(const Grid *grid) {
    int row = grid->width, count = row * (grid->height - 1) - 1;
    const Sample *samples = grid->samples;
    int *restrict leans = grid->leans, *restrict joins = grid->joins;
    for (int at = 0; at < count; at++)
        leans[at] = distance(&samples[at], &samples[at + row + 1]) -
                    distance(&samples[at + 1], &samples[at + row]);
    for (int at = row; at < count - row; at++)
        joins[at] = OWN_DIAGONAL_WEIGHT * leans[at] + leans[at - 1] + leans[at + 1] +
                    leans[at - row] + leans[at + row];
    // Where two diagonals cross, a narrow vote would cut a letter's stroke as soon as its gap.
    for (int at = row + 1; at < count - row - 1; at++)
        if (!leans[at] && !same(&samples[at], &samples[at + 1]) &&
            same(&samples[at], &samples[at + row + 1]) &&
            abs(joins[at]) <= distance(&samples[at], &samples[at + 1]))
            joins[at] = join_the_rarer(&samples[at], row);
}

// Whether a sample sides with the pixel rather than with what lies over its edge.
static inline bool is_inside(const View *view, const Sample *sample) {
    if (same(sample, view->pixel + view->across))
        return false;
    if (same(sample, view->pixel))
        return true;
    return distance(sample, view->pixel) < distance(sample, view->pixel + view->across);
}

static Run follow_edge(const View *view) {
    for (int length = 1; length < LONG_RUN; length++) {
        const Sample *inner = view->pixel - length * view->ahead;
        bool goes_on = is_inside(view, inner), climbs = is_inside(view, inner + view->across);
        if (goes_on && !climbs)
            continue;
        // Two diagonals cross here; the last junction's verdict lies outside the margin.
        if (climbs && !goes_on && length < MARGIN)
            climbs = view->junction[-length * view->ahead] * view->cutting > 0;
        return (Run){length, climbs};
    }
    return (Run){LONG_RUN, false};
}

// Whether the edge stays level for two pixels past the step at this corner.
static bool stays_level(const View *view) {
    const Sample *beyond = view->pixel + 2 * view->ahead;
    return is_inside(view, beyond - view->across) && !is_inside(view, beyond);
}

// A tail is filled from its own neighbour, which must match the head's or it shows as a speck.
static bool can_have_tail(const View *view) {
    const Sample *over = view->pixel + view->across;
    int spread = distance(over, view->pixel + view->ahead) + distance(over, over - view->ahead);
    return TAIL_MATCH * spread <= distance(over, view->pixel);
}

static CutShape ramp_shape(const View *view, Run run) {
    if (run.length == 2 || !can_have_tail(view))
        return CUT_SLOPE_2;
    if (run.length == 3)
        return run.climbs ? CUT_SLOPE_3 : CUT_ARC_3;
    return stays_level(view) ? CUT_SLOPE_4 : CUT_ARC_4;
}

static CutShape corner_shape(Run a, Run b) {
    bool turns_back = !a.climbs && !b.climbs;
    if (a.length == 1 && b.length == 1)
        return turns_back ? CUT_DOT : CUT_SLOPE_1;
    if (a.length == 1 || b.length == 1)
        return CUT_DOT;
    // A corner between two further steps is part of a curve.
    if (a.climbs && b.climbs && a.length + b.length < 5)
        return CUT_SLOPE_1;
    if (a.length == LONG_RUN && b.length == LONG_RUN)
        return CUT_NONE;
    return a.length == 2 && b.length == 2 && turns_back ? CUT_BALL : CUT_BOX;
}

static bool is_step(Run run) {
    return run.length == 1 && run.climbs;
}

static View turned(const View *view) {
    return (View){view->pixel, view->junction, view->across, view->ahead, view->cutting};
}

// Whether a single pixel stands out of a thin stroke, as the bar of a t does. `outward` leads away
// from the stroke, and `along` along it.
static bool is_stub(const Sample *pixel, ptrdiff_t outward, ptrdiff_t along) {
    const Sample *base = pixel - outward, *around = pixel + outward;
    return !same(pixel, around) && same(around, pixel + along) && same(around, pixel - along) &&
           same(pixel, base) && same(pixel, base + along) && same(pixel, base - along) &&
           !same(pixel, base - along - 2 * outward);
}

// A pixel beside the outline, or above or below it, cannot look as far that way. The stub that it
// would see there has no bearing on the tail for whose sake it is asked.
static int choose_cut(const View *level, bool sees_ahead, bool sees_across) {
    const Sample *pixel = level->pixel;
    const Sample *beside = pixel + level->ahead, *over = pixel + level->across;
    if (same(pixel, beside) || same(pixel, over))
        return CUT_NONE;
    int fill = distance(pixel, beside) < distance(pixel, over) ? CUT_FROM_BESIDE : 0;
    if (is_stub(pixel, level->across, level->ahead) ||
        is_stub(pixel, level->ahead, level->across) ||
        (sees_across && is_stub(beside, -level->across, level->ahead)) ||
        (sees_ahead && is_stub(over, -level->ahead, level->across)))
        return CUT_BOX | fill;
    View upright = turned(level);
    Run flat = follow_edge(level), tall = follow_edge(&upright);
    if (flat.length > 1 && is_step(tall) && !is_inside(level, beside))
        return ramp_shape(level, flat) | fill;
    if (tall.length > 1 && is_step(flat) && !is_inside(&upright, over))
        return ramp_shape(&upright, tall) | CUT_UPRIGHT | fill;
    CutShape shape = corner_shape(flat, tall);
    return shape == CUT_NONE ? CUT_NONE : (int)shape | fill;
}

// A tail sees one pixel further than its head. A slope whose run turns back there is levelled off,
// or the top of a circle would be a gable.
static int tail_of(const View *level, int head) {
    bool upright = head & CUT_UPRIGHT;
    View view = upright ? turned(level) : *level;
    int shape = (head & CUT_SHAPE_BITS) + CUT_SLOPE_3_TAIL - CUT_SLOPE_3;
    const Sample *end = view.pixel - LONG_RUN * view.ahead;
    if (shape == CUT_SLOPE_4_TAIL && !is_inside(&view, end) && is_inside(&view, end - view.across))
        shape = CUT_CROWN;
    return upright ? shape | CUT_UPRIGHT | CUT_FROM_BESIDE : shape;
}

// Follows an edge against one colour, for at most `room` pixels.
static Run follow_far(const View *view, int room) {
    const Sample *over = view->pixel + view->across;
    int most = min_int(room, LONGEST_RAMP);
    for (int length = 1; length <= most; length++) {
        const Sample *inner = view->pixel - length * view->ahead;
        bool goes_on = is_inside(view, inner);
        if (!goes_on || !same(inner + view->across, over))
            return (Run){length, is_inside(view, inner + view->across)};
    }
    return (Run){most, false};
}

// A single step in a straight edge is meant to be seen. Only a flight of them is a slope.
static bool add_ramp(Outline *outline, const View *level, int x, int y, int corner, bool upright) {
    View view = upright ? turned(level) : *level;
    View beyond = {view.pixel + view.ahead, NULL, -view.ahead, -view.across, 0};
    int side = upright ? outline->height : outline->width, at = upright ? y : x;
    int room = view.ahead > 0 ? at + 1 : side - at;
    Run own = follow_far(&view, room), next = follow_far(&beyond, side - room);
    if (own.length <= LONG_RUN || next.length < LONG_RUN - 1 || !(own.climbs || next.climbs))
        return false;
    int length = min_int(own.length, (own.climbs ? 2 : 3) * next.length);
    Ramp ramp = {x, y, corner, length, upright, !own.climbs};
    return buffer_append(&outline->ramps, &ramp, sizeof ramp);
}

static uint8_t *cut_at(Outline *outline, int x, int y, int corner) {
    bool within = x >= 0 && y >= 0 && x < outline->width && y < outline->height;
    return within ? &outline->cuts[y * outline->width + x][corner] : NULL;
}

// The pixel may lie just outside the outline, with its corner facing away, for its tail's sake.
static void trace_corner(Outline *outline, const Grid *grid, int x, int y, int corner,
                         const int *junction) {
    int dx = corner & CORNER_RIGHT ? 1 : -1, dy = corner & CORNER_BOTTOM ? 1 : -1;
    uint8_t *own = cut_at(outline, x, y, corner);
    if (!own && !cut_at(outline, x - dx, y, corner) && !cut_at(outline, x, y - dy, corner))
        return;
    View view = {&grid->samples[(y + MARGIN) * grid->width + x + MARGIN], junction, dx,
                 dy * grid->width, dx * dy};
    int cut = choose_cut(&view, x >= 0 && x < outline->width, y >= 0 && y < outline->height);
    if (cut == CUT_NONE)
        return;
    if (own && outline->whole && (cut & CUT_SHAPE_BITS) >= CUT_SLOPE_4 &&
        add_ramp(outline, &view, x, y, corner, cut & CUT_UPRIGHT))
        return;
    if (own)
        *own = cut;
    if ((cut & CUT_SHAPE_BITS) < CUT_SLOPE_3)
        return;
    uint8_t *tail =
        cut & CUT_UPRIGHT ? cut_at(outline, x, y - dy, corner) : cut_at(outline, x - dx, y, corner);
    if (tail && *tail == CUT_NONE)
        *tail = tail_of(&view, cut);
}

static void trace_junctions(Outline *outline, const Grid *grid) {
    for (int y = -2; y <= outline->height; y++) {
        for (int x = -2; x <= outline->width; x++) {
            const int *junction = &grid->joins[(y + MARGIN) * grid->width + x + MARGIN];
            if (*junction > 0) {
                trace_corner(outline, grid, x, y, CORNER_RIGHT | CORNER_BOTTOM, junction);
                trace_corner(outline, grid, x + 1, y + 1, 0, junction);
            } else if (*junction < 0) {
                trace_corner(outline, grid, x + 1, y, CORNER_BOTTOM, junction);
                trace_corner(outline, grid, x, y + 1, CORNER_RIGHT, junction);
            }
        }
    }
}

// Within one dither no corner is cut, and plain dither is no anti-aliasing.
static void spare_dither(Outline *outline) {
    for (int y = 0; y < outline->height; y++) {
        for (int x = 0; x < outline->width; x++) {
            int plain = 0;
            for (int corner = 0; corner < CORNER_COUNT; corner++) {
                uint8_t *cut = cut_at(outline, x, y, corner);
                const Blend *blend =
                    junction_blend(outline_junction(outline, x, y, corner), corner);
                if (blend && blend->corners >> corner_of_fill(corner, *cut) & 1)
                    *cut = CUT_NONE;
                plain += blend && blend->strength == BLEND_WHOLE;
            }
            if (outline->inks && plain == CORNER_COUNT)
                outline->inks[y * outline->width + x] = (Inks){0};
        }
    }
}

static size_t number_bytes(const Outline *outline) {
    return outline->dither.numbers ? sizeof(uint32_t) * (outline->width + 1) * (outline->height + 1)
                                   : 0;
}

static size_t ink_bytes(const Outline *outline) {
    return outline->inks ? sizeof(Inks) * outline->width * outline->height : 0;
}

size_t outline_bytes(const Outline *outline) {
    size_t area = (size_t)outline->width * outline->height;
    return sizeof *outline + area * CORNER_COUNT + outline->ramps.size + number_bytes(outline) +
           outline->dither.junctions.capacity + ink_bytes(outline);
}

static uint64_t key_of(const Outline *outline) {
    uint64_t key =
        XXH3_64bits_withSeed(outline->cuts, (size_t)outline->width * outline->height * CORNER_COUNT,
                             outline->context->key);
    key = XXH3_64bits_withSeed(outline->ramps.bytes, outline->ramps.size, key);
    key = XXH3_64bits_withSeed(outline->dither.numbers, number_bytes(outline), key);
    key =
        XXH3_64bits_withSeed(outline->dither.junctions.bytes, outline->dither.junctions.size, key);
    return XXH3_64bits_withSeed(outline->inks, ink_bytes(outline), key);
}

WIDE static const Outline *trace(const Image *context, const Colours *colours, bool whole) {
    int width = context->width - 2 * MARGIN, height = context->height - 2 * MARGIN;
    size_t area = (size_t)context->width * context->height;
    size_t cut_bytes = (size_t)width * height * CORNER_COUNT;
    Sample *samples = malloc(area * (sizeof(Sample) + sizeof(int[2])));
    Outline *outline = samples ? calloc(1, sizeof *outline + cut_bytes) : NULL;
    if (outline) {
        int *leans = memset(samples + area, 0, area * sizeof(int[2]));
        Grid grid = {context->width, context->height, samples, leans, leans + area};
        outline->context = image_retain(context);
        outline->width = width;
        outline->height = height;
        outline->whole = whole;
        atomic_init(&outline->references, 1);
        read_samples(&grid, context, colours);
        find_joins(&grid);
        trace_junctions(outline, &grid);
        Samples all = {samples, context->width, context->height};
        if (dither_find(all, &outline->dither) && coverage_find(all, &outline->inks)) {
            if (outline->dither.numbers)
                spare_dither(outline);
            outline->key = key_of(outline);
        } else {
            outline_release(outline);
            outline = NULL;
        }
    }
    free(samples);
    return outline;
}

const Outline *outline_trace(const Image *context, const Colours *colours) {
    return trace(context, colours, false);
}

const Outline *outline_trace_whole(const Image *context, const Colours *colours) {
    return trace(context, colours, true);
}

const Outline *outline_retain(const Outline *outline) {
    if (outline)
        atomic_fetch_add(&((Outline *)outline)->references, 1);
    return outline;
}

void outline_release(const Outline *outline) {
    if (!outline || atomic_fetch_sub(&((Outline *)outline)->references, 1) != 1)
        return;
    image_release(outline->context);
    free(outline->ramps.bytes);
    dither_free(&((Outline *)outline)->dither);
    free(outline->inks);
    free((Outline *)outline);
}
