#include "tools/packtool/edges.h"

#include "art/colour.h"
#include "art/outline.h"
#include "base/numbers.h"
#include "tools/packtool/catalogue.h"

enum {
    LEEWAY = 28,       // levels by which an upscaler may overshoot the colours nearby
    SOLID_ALPHA = 240, // less than this lets the backdrop show
    CUT_REACH = 2,     // original pixels from a corner that rounding it can touch
    FEWEST = 3,        // original pixels that make a line
    SEAM_DISTANCE = 160,
};

// Of each channel.
typedef struct {
    int low[4], high[4];
} Range;

typedef struct {
    int length;
    int solid, faded;    // where the original is opaque, and of those, where the edge is not
    int darker, foreign; // edge pixels outside the colours nearby
    int inner_strays;    // the same, one original pixel further in
} Counts;

const char *side_name(Side side) {
    return (const char *[]){"top", "bottom", "left", "right"}[side];
}

static bool is_upright(Side side) {
    return side == SIDE_LEFT || side == SIDE_RIGHT;
}

static Point point_on(Side side, int width, int height, int along, int depth) {
    int across = min_int(depth, (is_upright(side) ? width : height) - 1);
    if (is_upright(side))
        return (Point){side == SIDE_LEFT ? across : width - 1 - across, along};
    return (Point){along, side == SIDE_TOP ? across : height - 1 - across};
}

static Colour colour_on(const Bitmap *bitmap, Side side, int along, int depth) {
    Point point = point_on(side, bitmap->width, bitmap->height, along, depth);
    return bitmap_row(bitmap, point.y)[point.x];
}

static Range range_around(const Bitmap *padded, Point point, int reach) {
    Range range = {{255, 255, 255, 255}, {0}};
    for (int y = point.y - reach; y <= point.y + reach; y++) {
        for (int x = point.x - reach; x <= point.x + reach; x++) {
            Colour colour = bitmap_row(padded, y + SHEET_PADDING)[x + SHEET_PADDING];
            for (int channel = 0; channel < 4; channel++) {
                int level = colour >> 8 * channel & 0xff;
                range.low[channel] = min_int(range.low[channel], level);
                range.high[channel] = max_int(range.high[channel], level);
            }
        }
    }
    return range;
}

// 1 if a channel lies above the range, else -1 if the colour is opaque and one lies below, else 0.
static int straying(Colour colour, Range range) {
    int verdict = 0;
    for (int channel = 0; channel < 4; channel++) {
        int level = colour >> 8 * channel & 0xff;
        if (level > range.high[channel] + LEEWAY)
            return 1;
        if (level < range.low[channel] - LEEWAY && colour_is_opaque(colour))
            verdict = -1;
    }
    return verdict;
}

static Counts count_side(const Bitmap *art, const Bitmap *padded, Side side, bool cut_out) {
    int width = padded->width - 2 * SHEET_PADDING, height = padded->height - 2 * SHEET_PADDING;
    int scale = art->width / width, skipped = cut_out ? CUT_REACH : 0;
    Counts counts = {.length = is_upright(side) ? height : width};
    for (int along = 0; along < counts.length; along++) {
        Point edge = point_on(side, width, height, along, 0);
        Colour outer = colour_on(art, side, along * scale + scale / 2, 0);
        Colour inner = colour_on(art, side, along * scale + scale / 2, scale + scale / 2);
        int strays = straying(outer, range_around(padded, edge, 1));
        counts.darker += strays < 0;
        counts.foreign += strays > 0;
        counts.inner_strays +=
            !!straying(inner, range_around(padded, point_on(side, width, height, along, 1), 1));
        if (along < skipped || along >= counts.length - skipped ||
            range_around(padded, edge, CUT_REACH).low[3] < 255)
            continue;
        counts.solid++;
        // A cut-out whose edge is quite clear has only been drawn smaller.
        counts.faded +=
            outer >> 24 < SOLID_ALPHA && inner >> 24 >= SOLID_ALPHA && (outer || !cut_out);
    }
    return counts;
}

static bool is_line(int count, int of, double share) {
    return count >= FEWEST && count > of * share;
}

EdgeFaults edges_judge(const Bitmap *art, const Bitmap *padded, bool cut_out) {
    Counts sides[SIDE_NONE];
    int length = 0, inner_strays = 0;
    for (int side = 0; side < SIDE_NONE; side++) {
        sides[side] = count_side(art, padded, side, cut_out);
        length += sides[side].length;
        inner_strays += sides[side].inner_strays;
    }
    bool repainted = inner_strays > length / 16;
    EdgeFaults faults = {SIDE_NONE, SIDE_NONE};
    for (int side = SIDE_NONE - 1; side >= 0; side--) {
        const Counts *counts = &sides[side];
        if (is_line(counts->faded, counts->solid, cut_out ? 0.9 : 0.5) ||
            (!repainted && is_line(counts->darker, counts->length, 0.25)))
            faults.rim = side;
        if (!repainted && is_line(counts->foreign, counts->length, 0.25))
            faults.bleed = side;
    }
    return faults;
}

static Colour facing_colour(Tile tile, Side side, int along) {
    int scale = tile.art->width / tile.original->width;
    return colour_on(tile.art, side, along * scale + scale / 2, 0);
}

bool edges_have_seam(Tile first, Tile second, Side side) {
    Side opposite = side == SIDE_RIGHT ? SIDE_LEFT : SIDE_TOP;
    int length = is_upright(side) ? first.original->height : first.original->width;
    int continuous = 0, jumps = 0;
    for (int along = 0; along < length; along++) {
        Colour colour = colour_on(first.original, side, along, 0);
        if (!colour || colour != colour_on(second.original, opposite, along, 0))
            continue;
        continuous++;
        jumps += colour_distance(facing_colour(first, side, along),
                                 facing_colour(second, opposite, along)) > SEAM_DISTANCE;
    }
    return is_line(jumps, continuous, 0.75) && jumps > length / 4;
}
