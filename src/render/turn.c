#include "render/turn.h"

#include "base/numbers.h"

enum {
    // Strips keep close to the quad, which saves pixels and keeps positions within an int.
    STRIP_ROWS = 16,
    LONGEST_STEP = 1 << 24,
    FURTHEST = 1 << 29,
    FILL_SIDE = 64,
};

typedef struct {
    double x, y;
} Place;

// Clockwise, and a pixel wider all round, for the filter.
static void find_corners(const Turn *turn, Place corners[4]) {
    Box box = box_grown(turn->box, 1, 1);
    double sine = sin((double)turn->angle), cosine = cos((double)turn->angle);
    for (int i = 0; i < 4; i++) {
        double x = (i == 1 || i == 2 ? box.right : box.left) - (double)turn->pivot.x,
               y = (i < 2 ? box.top : box.bottom) - (double)turn->pivot.y;
        corners[i] =
            (Place){turn->pivot.x + x * cosine - y * sine, turn->pivot.y + x * sine + y * cosine};
    }
}

static Box box_of(Place low, Place high) {
    return (Box){(int)floor(clamp(low.x, -FURTHEST, FURTHEST)),
                 (int)floor(clamp(low.y, -FURTHEST, FURTHEST)),
                 (int)ceil(clamp(high.x, -FURTHEST, FURTHEST)),
                 (int)ceil(clamp(high.y, -FURTHEST, FURTHEST))};
}

// Of the part between two heights.
static Box bounds_between(const Place corners[4], double top, double bottom) {
    Place low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        Place from = corners[i], to = corners[(i + 1) % 4];
        if (fmax(from.y, to.y) < top || fmin(from.y, to.y) > bottom)
            continue;
        for (int end = 0; end < 2; end++) {
            Place at = end ? to : from;
            double y = clamp(at.y, top, bottom);
            at = (Place){
                y == at.y ? at.x : from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), y};
            low = (Place){fmin(low.x, at.x), fmin(low.y, at.y)};
            high = (Place){fmax(high.x, at.x), fmax(high.y, at.y)};
        }
    }
    return box_of(low, high);
}

Box turn_bounds(const Turn *turn) {
    Place corners[4];
    find_corners(turn, corners);
    return bounds_between(corners, -INFINITY, INFINITY);
}

// One axis of the art, as a function of a place on the canvas. Its unit is BLIT_FIXED_ONE.
typedef struct {
    double at_pivot, across, down;
} Slope;

static Slope slope_of(int low, int high, double pivot, Place way, bool is_flipped, int side,
                      bool filtered) {
    double zoom = (double)side * BLIT_FIXED_ONE / (high - low) * (is_flipped ? -1 : 1);
    return (Slope){(pivot - (is_flipped ? high : low)) * zoom -
                       (filtered ? BLIT_FIXED_ONE / 2.0 : 0),
                   way.x * zoom, way.y * zoom};
}

static BlitAxis axis_of(Slope slope, const Turn *turn, Box box) {
    double start = slope.at_pivot + slope.across * (box.left + 0.5 - turn->pivot.x) +
                   slope.down * (box.top + 0.5 - turn->pivot.y);
    return (BlitAxis){(int)lround(start), (int)lround(slope.across), BLIT_FIXED_ONE,
                      (int)lround(slope.down)};
}

void turn_emit(const Turn *turn, Blit blit, BlitSink *sink, void *context) {
    static const Colour white[FILL_SIDE * FILL_SIDE] = {[0 ... FILL_SIDE * FILL_SIDE - 1] = ~0u};
    static const Art fill = {{(Colour *)white, FILL_SIDE, FILL_SIDE, FILL_SIDE}, 1, 1};
    Box box = turn->box, visible = blit.box;
    blit.art = blit.art ? blit.art : &fill;
    blit.is_turned = true;
    blit.filtered = blit.art->smooth;
    // Or all of a strip would write depth.
    blit.alpha_test = (uint8_t)max_int(blit.alpha_test, blit.writes_depth);
    double sine = sin((double)turn->angle), cosine = cos((double)turn->angle);
    Slope x = slope_of(box.left, box.right, turn->pivot.x, (Place){cosine, sine},
                       turn->flips & QUAD_FLIP_X, blit.art->bitmap.width, blit.filtered),
          y = slope_of(box.top, box.bottom, turn->pivot.y, (Place){-sine, cosine},
                       turn->flips & QUAD_FLIP_Y, blit.art->bitmap.height, blit.filtered);
    if (!(fmax(hypot(x.across, x.down), hypot(y.across, y.down)) <= LONGEST_STEP))
        return;
    Place corners[4];
    find_corners(turn, corners);
    for (int top = visible.top; top < visible.bottom; top += STRIP_ROWS) {
        blit.box = box_intersection(bounds_between(corners, top, top + STRIP_ROWS), visible);
        if (box_is_empty(blit.box))
            continue;
        blit.x = axis_of(x, turn, blit.box);
        blit.y = axis_of(y, turn, blit.box);
        sink(context, &blit);
    }
}
