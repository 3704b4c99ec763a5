// How well a step takes a figure into the next picture.
#include "base/wide.h"
#include "finder/figures.h"
#include "finder/search.h"

enum {
    SAMPLES = 32,
    MOST_TRIED = 128, // dots, while steps are compared
    SMALL = 12,       // dots; so few fit anywhere by chance
    HALO = 2,         // pixels by which a new pose may reach past the old
    LONGEST_FIRST_STEP = 8,
};

static const float cost_of_surprise = 2.5f; // for each pixel

static int count_sides(int rim) {
    return (int)(0x4332322132212110 >> 4 * rim & 0xf);
}

// A bit for each side on which the pixel has something foreign.
static int crowded_sides(const Tone *target, int stride) {
    return (target[-1] >> 15) * RIM_LEFT | (target[1] >> 15) * RIM_RIGHT |
           (target[-stride] >> 15) * RIM_UP | (target[stride] >> 15) * RIM_DOWN;
}

int fit_surprise(const Work *work, const Figure *figure, Point step) {
    Point ride = figure_ride(work->result, figure);
    int from_rest = min_int(point_distance(step, ride), point_length(step));
    if (!figure->age)
        return from_rest;
    // It may stand, go on as it did on the screen, or go on over the ground after a pause.
    int from_stride = point_length(figure->stride)
                          ? point_distance(step, point_add(ride, figure->stride))
                          : INT16_MAX;
    return min_int(min_int(point_distance(step, figure->last_step), from_stride),
                   from_rest + min_int(point_length(figure->stride), 2));
}

// Tries one dot in `pitch`. It is written without branches, which would be taken at random.
WIDE static Fit count_dots(const Work *work, const Figure *figure, Point step, int pitch) {
    const Analysis *result = work->result;
    const int offset = grid_offset(work->grid, step), number = figure_number(work, figure);
    const int ride = grid_offset(work->grid, figure_ride(result, figure)),
              stride = work->grid.stride;
    const Tone *target = work->target + offset, *next = work->next + ride;
    const uint16_t *claims = work->claims + offset, *followers = work->parts + ride - offset;
    const uint16_t *sides = result->sides ? result->sides + offset : NULL;
    const Dot *dots = figure_dots(result, figure);
    Fit fit = {step};
    int foreign = 0, rim = 0, crowd = 0, left = 0, lingering = 0;
    for (const Dot *dot = dots; dot < dots + figure->dot_count; dot += pitch) {
        int at = dot->y * stride + dot->x, met = target[at], is_left = followers[at] != number;
        fit.tried++;
        fit.same += met == (dot->tone | TARGET_FOREIGN);
        foreign += met >> 15;
        fit.alike += met == dot->tone;
        fit.unseen += met == TONE_UNSEEN;
        fit.hidden +=
            sides && (sides[at] == SIDE_IN_FRONT) & (met < TONE_UNSEEN) & (met != dot->tone);
        fit.taken += (claims[at] >> 15) & ((claims[at] & CLAIM_NUMBER) != number);
        rim += count_sides(dot->rim);
        crowd += count_sides(dot->rim & crowded_sides(target + at, stride));
        left += is_left;
        lingering += is_left & (next[at] == dot->tone);
    }
    fit.covered = foreign - fit.same;
    fit.unseen += fit.hidden;
    fit.crowd = (float)crowd / (float)(rim + 1);
    fit.lingers = 2 * lingering > left;
    return fit;
}

// A pose that has changed covers much the same pixels, and that counts for nearly as much as their
// tones.
static Fit judge(const Work *work, const Figure *figure, Point step, int pitch) {
    int length = point_distance(step, figure_ride(work->result, figure));
    if (max_int(point_length(step), length) >= SEARCH_REACH)
        return (Fit){step, .cost = INFINITY};
    Fit fit = count_dots(work, figure, step, pitch);
    int seen = fit.tried - fit.unseen;
    fit.quality = ((float)fit.same +
                   0.7f * (float)(fit.alike + (figure->is_rough ? 0 : fit.covered) + fit.unseen)) /
                  (float)fit.tried;
    fit.is_exact =
        10 * (fit.same + fit.alike) >= 9 * seen && 3 * fit.same >= seen && 4 * seen >= fit.tried;
    fit.cost = 100 * (1 - fit.quality) + 25 * fit.crowd +
               cost_of_surprise * (float)fit_surprise(work, figure, step) +
               (point_length(figure->stride) ? 0.1f : 1) * (float)length +
               (fit.lingers ? 15.0f : 0);
    return fit;
}

Fit fit_step(const Work *work, const Figure *figure, Point step) {
    return judge(work, figure, step, 1);
}

static bool is_huge(const Work *work, const Figure *figure) {
    return box_longer_side(figure->box) > work->grid.height / 2;
}

static bool is_plausible(const Work *work, const Figure *figure, const Fit *fit) {
    int surprise = fit_surprise(work, figure, fit->step), seen = fit->tried - fit->unseen;
    if (fit->is_exact)
        return figure->presence == FIGURE_SEEN || surprise <= LONGEST_FIRST_STEP;
    return figure->presence == FIGURE_SEEN &&
           fit->quality >= (is_huge(work, figure) && surprise ? 0.9f
                            : figure->is_rough                ? 0.3f
                                                              : 0.55f) &&
           seen && 3 * (fit->same + fit->covered) >= seen &&
           surprise <= (figure->dot_count < SMALL ? 1
                        : fit->crowd > 0.6f       ? 3
                                                  : 2 + box_longer_side(figure->box) / 2);
}

static int offer(const Work *work, const Figure *figure, Point step, Fit fits[MOST_FITS],
                 int count) {
    Fit fit = judge(work, figure, step, figure->dot_count / MOST_TRIED + 1);
    if (!is_plausible(work, figure, &fit))
        return count;
    int place = count;
    for (; place > 0 && fits[place - 1].cost > fit.cost; place--)
        if (place < MOST_FITS)
            fits[place] = fits[place - 1];
    if (place < MOST_FITS)
        fits[place] = fit;
    return min_int(count + 1, MOST_FITS);
}

static bool is_among(Point step, const Point *steps, int count) {
    for (int i = 0; i < count; i++)
        if (points_equal(steps[i], step))
            return true;
    return false;
}

int fit_search(const Work *work, const Figure *figure, Fit fits[MOST_FITS]) {
    Point ride = figure_ride(work->result, figure);
    const Point likely[] = {
        figure->age ? figure->last_step : ride, ride, point_add(ride, figure->stride), {0}};
    int count = 0;
    for (int i = 0; i < COUNT_OF(likely); i++)
        if (!is_among(likely[i], likely, i))
            count = offer(work, figure, likely[i], fits, count);
    if (count && fits[0].is_exact &&
        (fits[0].cost < 10 || (!figure->moves && points_equal(fits[0].step, ride))))
        return count;
    Scores scores;
    // No step can be cheaper than the best so far, that is too surprising.
    int reach = count ? (int)(fits[0].cost / cost_of_surprise) : SEARCH_REACH,
        stridden = ride.y + figure->stride.y;
    int top = min_int(min_int(0, ride.y), min_int(figure->last_step.y, stridden)) - reach;
    int bottom = max_int(max_int(0, ride.y), max_int(figure->last_step.y, stridden)) + reach;
    int samples = search_dots(&scores, work->grid, work->target, figure_dots(work->result, figure),
                              figure->dot_count, SAMPLES, top, bottom);
    Peaks peaks = {0};
    int least = max_int(samples + 1, scores.best * 5 / 8);
    for (int y = 0; y < SEARCH_SIDE; y++) {
        for (int first = 0; first < SEARCH_SIDE; first += LANES) {
            EACH_LANE(x, first, lanes_load(scores.of[y] + first) >= lanes_of(least)) {
                Point step = {x - SEARCH_REACH, y - SEARCH_REACH};
                peaks_offer(&peaks, step,
                            100 * scores.of[y][x] / samples - 3 * fit_surprise(work, figure, step));
            }
        }
    }
    for (int i = 0; i < peaks.count; i++)
        if (!is_among(peaks.shifts[i], likely, COUNT_OF(likely)))
            count = offer(work, figure, peaks.shifts[i], fits, count);
    return count;
}

// Nothing is claimed beyond the screen.
static void stamp(Work *work, const Figure *figure, const Fit *fit, bool claims) {
    uint16_t number = (uint16_t)figure_number(work, figure);
    EACH_DOT(dot, work->result, figure) {
        int halo = dot->rim && !fit->is_exact ? HALO : 0, left = dot->x + fit->step.x,
            top = dot->y + fit->step.y;
        int right = min_int(left + halo + 1, work->grid.width),
            bottom = min_int(top + halo + 1, work->grid.height);
        for (int y = max_int(top - halo, 0); y < bottom; y++) {
            uint16_t *row = work->claims + grid_at(work->grid, 0, y);
            for (int x = max_int(left - halo, 0); x < right; x++)
                row[x] = claims                              ? (row[x] ? row[x] : number)
                         : (row[x] & CLAIM_NUMBER) == number ? 0
                                                             : row[x];
        }
        int there = grid_at(work->grid, left, top);
        if (claims && work->next[there] == dot->tone && !(work->claims[there] & CLAIM_SAME))
            work->claims[there] = number | CLAIM_SAME;
    }
}

void fit_claim(Work *work, const Figure *figure, const Fit *fit) {
    stamp(work, figure, fit, true);
}

void fit_withdraw(Work *work, const Figure *figure, const Fit *fit) {
    stamp(work, figure, fit, false);
}

// A first step has no other to be like, so it must be short, and fit many dots well.
static bool is_sure_at_first(const Figure *figure, const Fit *fit, int length) {
    int side = box_longer_side(figure->box);
    if (fit->lingers || length > max_int(LONGEST_FIRST_STEP, side))
        return false;
    return fit->is_exact
               ? figure->dot_count >= SMALL
               : figure->dot_count >= 5 * SMALL && fit->quality >= 0.75f && 3 * length <= side;
}

// Its edge runs through flat colour that is about to change, so it is only part of something.
static bool is_torn(const Work *work, const Figure *figure) {
    const int sides[] = {-1, 1, -work->grid.stride,
                         work->grid.stride}; // in the order of a rim's bits
    int torn = 0, changing = 0;
    EACH_DOT(dot, work->result, figure) {
        for (int side = 0; dot->rim >> side; side++) {
            int at = dot_at(work, dot), beyond = at + sides[side];
            if (!(dot->rim >> side & 1) || work->now[beyond] != dot->tone ||
                work->now[beyond + sides[side]] != dot->tone ||
                work->now[at - sides[side]] != dot->tone)
                continue;
            torn++;
            changing += work->marks[beyond] & MARK_CHANGES;
        }
    }
    return torn >= SMALL && 4 * changing >= torn;
}

void fit_accept(Work *work, Figure *figure, const Fit *fit) {
    Point stride = point_subtract(fit->step, figure_ride(work->result, figure));
    int length = point_length(stride);
    fit_claim(work, figure, fit);
    figure->step = fit->step;
    figure->is_followed = true;
    figure->is_exact = fit->is_exact;
    figure->lies_beneath = fit->hidden > 0;
    figure->is_pinned = length && !point_length(fit->step);
    figure->pictures_at_rest = !length && fit->is_exact ? figure->pictures_at_rest + 1 : 0;
    if (!length)
        return;
    int change = min_int(point_distance(stride, figure->stride),
                         point_distance(fit->step, figure->last_step));
    figure->confirms = point_length(figure->stride) && !fit->lingers &&
                       change <= (length + (figure->dot_count < SMALL ? 2 : 3)) / 4;
    figure->is_sure = figure->confirms || figure->is_pinned ||
                      is_sure_at_first(figure, fit, length) ||
                      (figure->moves && fit_surprise(work, figure, fit->step) <=
                                            (figure->dot_count < SMALL ? 3 : SEARCH_REACH));
    // A title that grows fits a step nearly as well as a figure that changes its pose.
    bool is_vague =
        is_huge(work, figure) && 4 * (fit->same + fit->alike) < 3 * (fit->tried - fit->unseen);
    if (!fit->is_exact && !figure->is_pinned && (is_vague || is_torn(work, figure)))
        figure->is_sure = figure->confirms = false;
    // One that stands on the screen between its steps has not changed its stride.
    if (!figure->is_pinned || !point_length(figure->stride))
        figure->stride = stride;
    figure->moves = figure->is_sure ? figure->moves + 1 : 0;
    figure->moved_vbl = work->result->picture->vbl;
}
