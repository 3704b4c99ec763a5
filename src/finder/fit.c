// How well a step takes a figure into the next picture.
#include "finder/figures.h"
#include "finder/search.h"

enum {
    SAMPLES = 48,
    SMALL = 12, // dots; so few fit anywhere by chance
    HALO = 2,   // pixels by which a new pose may reach past the old
    LONGEST_FIRST_STEP = 8,
};

static int count_crowd(const Work *work, const Dot *dot, const Tone *there) {
    int stride = work->grid.stride;
    return (dot->rim & RIM_LEFT && there[-1] & TARGET_FOREIGN) +
           (dot->rim & RIM_RIGHT && there[1] & TARGET_FOREIGN) +
           (dot->rim & RIM_UP && there[-stride] & TARGET_FOREIGN) +
           (dot->rim & RIM_DOWN && there[stride] & TARGET_FOREIGN);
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

Fit fit_step(const Work *work, const Figure *figure, Point step) {
    const Analysis *result = work->result;
    const int offset = grid_offset(work->grid, step), number = figure_number(work, figure);
    const int ride = grid_offset(work->grid, figure_ride(result, figure));
    Fit fit = {step, .cost = INFINITY};
    if (max_int(point_length(step), point_distance(step, figure_ride(result, figure))) >=
        SEARCH_REACH)
        return fit;
    int rim = 0, crowd = 0, left = 0, lingering = 0;
    EACH_DOT(dot, result, figure) {
        int at = dot_at(work, dot), there = at + offset;
        Tone met = work->target[there];
        if (met == (dot->tone | TARGET_FOREIGN))
            fit.same++;
        else if (met & TARGET_FOREIGN)
            fit.covered++;
        else if (met == dot->tone)
            fit.alike++;
        else if (met == TONE_UNSEEN)
            fit.unseen++;
        else if (result->sides && result->sides[there] == SIDE_IN_FRONT)
            fit.unseen++, fit.hidden++;
        fit.taken +=
            work->claims[there] & CLAIM_SAME && (work->claims[there] & CLAIM_NUMBER) != number;
        if (dot->rim) {
            rim += (dot->rim & 1) + (dot->rim >> 1 & 1) + (dot->rim >> 2 & 1) + (dot->rim >> 3);
            crowd += count_crowd(work, dot, work->target + there);
        }
        if (work->parts[at + ride - offset] != number) {
            left++;
            lingering += work->next[at + ride] == dot->tone;
        }
    }
    int seen = figure->dot_count - fit.unseen;
    fit.quality = ((float)fit.same + 0.7f * (float)fit.alike +
                   TUNE(COV, 0.7f) * (float)fit.covered + 0.7f * (float)fit.unseen) /
                  (float)figure->dot_count;
    fit.is_exact = 10 * (fit.same + fit.alike) >= 9 * seen && 3 * fit.same >= seen &&
                   4 * seen >= figure->dot_count;
    fit.crowd = (float)crowd / (float)(rim + 1);
    fit.lingers = 2 * lingering > left;
    fit.cost = 100 * (1 - fit.quality) + TUNE(CROWD, 25) * fit.crowd +
               TUNE(SUR, 2.5f) * (float)fit_surprise(work, figure, step) +
               (point_length(figure->stride) ? TUNE(LEN, 0.1f) : TUNE(LEN0, 1)) *
                   (float)point_distance(step, figure_ride(result, figure)) +
               (fit.lingers ? 15.0f : 0);
    return fit;
}

static bool is_plausible(const Work *work, const Figure *figure, const Fit *fit) {
    int surprise = fit_surprise(work, figure, fit->step), seen = figure->dot_count - fit->unseen;
    if (fit->is_exact)
        return figure->presence == FIGURE_SEEN || surprise <= LONGEST_FIRST_STEP;
    bool is_huge = box_longer_side(figure->box) > work->grid.height / 2;
    return figure->presence == FIGURE_SEEN &&
           fit->quality >= (is_huge && surprise ? TUNE(HUGE, 0.9f) : TUNE(Q, 0.55f)) && seen &&
           3 * (fit->same + fit->covered) >= seen &&
           surprise <= (figure->dot_count < SMALL ? 1
                        : fit->crowd > 0.6f       ? 3
                                                  : 2 + box_longer_side(figure->box) / 2);
}

static int offer(const Work *work, const Figure *figure, Point step, Fit fits[MOST_FITS],
                 int count) {
    for (int i = 0; i < count; i++)
        if (points_equal(fits[i].step, step))
            return count;
    Fit fit = fit_step(work, figure, step);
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

int fit_search(const Work *work, const Figure *figure, Fit fits[MOST_FITS]) {
    Point ride = figure_ride(work->result, figure);
    int count = offer(work, figure, figure->age ? figure->last_step : ride, fits, 0);
    count = offer(work, figure, ride, fits, count);
    count = offer(work, figure, point_add(ride, figure->stride), fits, count);
    count = offer(work, figure, (Point){0}, fits, count);
    if (count && fits[0].is_exact &&
        (fits[0].cost < 10 || (!figure->moves && points_equal(fits[0].step, ride))))
        return count;
    Scores scores;
    int samples = search_dots(&scores, work->grid, work->target, figure_dots(work->result, figure),
                              figure->dot_count, SAMPLES);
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
        count = offer(work, figure, peaks.shifts[i], fits, count);
    return count;
}

static void stamp(Work *work, const Figure *figure, const Fit *fit, bool claims) {
    uint16_t number = (uint16_t)figure_number(work, figure);
    EACH_DOT(dot, work->result, figure) {
        int there = dot_at(work, dot) + grid_offset(work->grid, fit->step);
        int halo = dot->rim && !fit->is_exact ? HALO : 0;
        for (int y = -halo; y <= halo; y++) {
            for (int x = -halo; x <= halo; x++) {
                uint16_t *claim = &work->claims[there + grid_at(work->grid, x, y)];
                if (claims ? !*claim : (*claim & CLAIM_NUMBER) == number)
                    *claim = claims ? number : 0;
            }
        }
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
    if (!fit->is_exact && !figure->is_pinned && is_torn(work, figure))
        figure->is_sure = figure->confirms = false;
    // One that stands on the screen between its steps has not changed its stride.
    if (!figure->is_pinned || !point_length(figure->stride))
        figure->stride = stride;
    figure->moves = figure->is_sure ? figure->moves + 1 : 0;
    figure->moved_vbl = work->result->picture->vbl;
}
