#include "motion/pace.h"

#include "base/numbers.h"
#include "motion/vec2.h"

// Seconds.
static const double longest_crawl = 0.6; // between steps of one pixel
static const double same_gap = 0.004;
static const double quickest_motion = 0.045; // a quicker to and fro is a shake, or two things
// By so much two gaps of one movement may differ: a step that is a frame late still belongs to it.
static const double gap_ratio = 2.1;
// Pixels. Places that lie in a narrower band are a straight line, rounded.
static const double widest_band = 0.97;

// A rounded speed has two kinds of step. A layer that follows another's rounded speed has more.
enum { MOST_KINDS = 4 };

typedef struct {
    double time, place, speed;
} Line;

// Steps from `first` to `last`. Each but the first has its gap within the run.
typedef struct {
    int first, last;
} Run;

static bool are_in_ratio(double a, double b) {
    return a <= gap_ratio * b && b <= gap_ratio * a;
}

// Whether the mark is reached from the one before at the rate, and much in the way, of others.
static bool goes_on(const Course *course, int mark) {
    const Mark *to = &course->marks[mark];
    if (mark < 2)
        return false;
    double gap = to->time - to[-1].time;
    Vec2 step = vec2_subtract(to->at, to[-1].at), before = vec2_subtract(to[-1].at, to[-2].at);
    return gap <= COURSE_LONGEST_GAP && vec2_dot(step, before) >= 0 &&
           vec2_length(step) <= 2 * vec2_length(before) + 1 &&
           ((mark > 2 && are_in_ratio(gap, to[-1].time - to[-2].time)) ||
            (mark + 1 < course->count && are_in_ratio(gap, to[1].time - to->time)));
}

void pace_of_course(Pace *pace, const Course *course, int axis) {
    pace->known_until = course->known_until;
    pace->count = 0;
    for (int i = 0; i < course->count; i++) {
        const Mark *mark = &course->marks[i];
        float place = axis ? mark->at.y : mark->at.x;
        if (i && fabsf(place - pace->places[pace->count - 1]) < COURSE_SAME_PLACE)
            continue;
        pace->times[pace->count] = mark->time;
        pace->starts[pace->count] = goes_on(course, i) ? mark[-1].time : mark->time;
        pace->places[pace->count++] = place;
    }
}

static bool is_step(const Pace *pace, int i) {
    return i >= 1 && i < pace->count;
}

static float size_of(const Pace *pace, int i) {
    return pace->places[i] - pace->places[i - 1];
}

static double gap_of(const Pace *pace, int i) {
    return pace->times[i] - pace->times[i - 1];
}

// Whether this step and the one before it go one way, soon enough after each other.
static bool continues(const Pace *pace, int i) {
    if (!is_step(pace, i) || !is_step(pace, i - 1))
        return false;
    float size = size_of(pace, i), before = size_of(pace, i - 1);
    return size * before > 0 && fabsf(size) <= 2 * fabsf(before) + 1 &&
           gap_of(pace, i) <=
               (fabsf(size) < 1 + COURSE_SAME_PLACE ? longest_crawl : COURSE_LONGEST_GAP);
}

// Two steps alone may be two taps of a key.
static bool is_regular(const Pace *pace, int i) {
    return continues(pace, i) &&
           ((continues(pace, i - 1) && are_in_ratio(gap_of(pace, i), gap_of(pace, i - 1))) ||
            (continues(pace, i + 1) && are_in_ratio(gap_of(pace, i), gap_of(pace, i + 1))));
}

static bool reverses_quickly(const Pace *pace, int i) {
    return is_step(pace, i) && is_step(pace, i - 1) && gap_of(pace, i) <= quickest_motion &&
           size_of(pace, i) * size_of(pace, i - 1) < 0;
}

// A bounce has a step in its own direction on one side.
static bool is_shaking(const Pace *pace, int i) {
    if (pace->known_until <= pace->times[i])
        return reverses_quickly(pace, i) && reverses_quickly(pace, i - 1);
    return (reverses_quickly(pace, i) || reverses_quickly(pace, i + 1)) && !is_regular(pace, i) &&
           !is_regular(pace, i + 1);
}

static bool are_alike(const Pace *pace, int a, int b) {
    return fabsf(size_of(pace, a) - size_of(pace, b)) < COURSE_SAME_PLACE &&
           fabs(gap_of(pace, a) - gap_of(pace, b)) < same_gap;
}

// A run, the kinds of step in it, and the speeds that fit it.
typedef struct {
    Run run;
    int most_kinds, kind_count, kinds[MOST_KINDS], counts[MOST_KINDS];
    double slowest, fastest;
} Fit;

// Takes in the step, and with it the place at its one end that is new.
static bool widen(Fit *fit, const Pace *pace, int step, int place) {
    if (!continues(pace, step) || fabsf(remainderf(size_of(pace, step), 1)) >= COURSE_SAME_PLACE)
        return false;
    int kind = 0;
    while (kind < fit->kind_count && !are_alike(pace, step, fit->kinds[kind]))
        kind++;
    if (kind == fit->most_kinds)
        return false;
    double slowest = fit->slowest, fastest = fit->fastest;
    for (int i = fit->run.first; i <= fit->run.last; i++) {
        double rate = 1 / (pace->times[place] - pace->times[i]);
        double speed = (pace->places[place] - pace->places[i]) * rate,
               play = widest_band * fabs(rate);
        slowest = speed - play > slowest ? speed - play : slowest;
        fastest = speed + play < fastest ? speed + play : fastest;
    }
    if (slowest > fastest)
        return false;
    fit->run = (Run){min_int(fit->run.first, place), max_int(fit->run.last, place)};
    fit->kinds[kind] = step;
    fit->kind_count += !fit->counts[kind]++;
    fit->slowest = slowest;
    fit->fastest = fastest;
    return true;
}

// The middle of the narrowest band around the run. For steps in a repeating pattern, that is the
// very same line wherever the run begins.
static Line fit_line(const Fit *fit, const Pace *pace) {
    double slowest = fit->slowest, fastest = fit->fastest;
    Line line = {pace->times[fit->run.first]};
    for (int round = 0; round < 24; round++) {
        line.speed = (slowest + fastest) / 2;
        double top = -INFINITY, bottom = INFINITY;
        int highest = 0, lowest = 0;
        for (int i = fit->run.first; i <= fit->run.last; i++) {
            double rest = pace->places[i] - line.speed * (pace->times[i] - line.time);
            if (rest > top)
                top = rest, highest = i;
            if (rest < bottom)
                bottom = rest, lowest = i;
        }
        *(highest > lowest ? &slowest : &fastest) = line.speed;
        line.place = (top + bottom) / 2;
    }
    return line;
}

// Most things keep one speed, and need no search.
static bool is_uniform(const Pace *pace) {
    for (int i = 3; i < pace->count; i++)
        if (!are_alike(pace, i, 2))
            return false;
    return true;
}

// A single odd step is a change of speed, or a frame that came late.
static bool is_pattern(const Fit *fit) {
    for (int kind = 0; kind < fit->kind_count; kind++)
        if (fit->counts[kind] < 2)
            return false;
    return fit->kind_count >= 2;
}

// Through step `i`, and the next if there is one.
static bool find_rounded_speed(const Pace *pace, int i, Line *line, double *longest_gap) {
    for (int most_kinds = is_uniform(pace) ? 0 : MOST_KINDS; most_kinds >= 2;) {
        Fit fit = {{i, i}, most_kinds, .slowest = -INFINITY, .fastest = INFINITY};
        for (bool later = true, earlier = true; later || earlier;) {
            later = later && widen(&fit, pace, fit.run.last + 1, fit.run.last + 1);
            earlier = earlier && widen(&fit, pace, fit.run.first, fit.run.first - 1);
        }
        most_kinds = fit.kind_count - 1;
        if (!is_pattern(&fit) || (fit.run.last == i && is_step(pace, i + 1)))
            continue;
        *line = fit_line(&fit, pace);
        *longest_gap = 0;
        for (int kind = 0; kind < fit.kind_count; kind++)
            *longest_gap = fmax(*longest_gap, gap_of(pace, fit.kinds[kind]));
        return true;
    }
    return false;
}

static float place_on(Line line, double time) {
    return (float)(line.place + line.speed * (time - line.time));
}

bool pace_predict(const Pace *pace, double time, float *drawn) {
    int last = pace->count - 1;
    Line line;
    double gap;
    if (!continues(pace, last))
        return false;
    if (!find_rounded_speed(pace, last, &line, &gap)) {
        if (!continues(pace, last - 1) || !are_alike(pace, last, last - 1))
            return false;
        gap = gap_of(pace, last);
        line = (Line){pace->times[last], pace->places[last], size_of(pace, last) / gap};
    }
    // Its next step would have come by now.
    if (pace->known_until - pace->times[last] > gap - same_gap)
        return false;
    *drawn = place_on(line, fmin(time, pace->times[last] + gap));
    return true;
}

// Between step `i` and the next.
static float travel(const Pace *pace, int i, double time) {
    Line line;
    if (find_rounded_speed(pace, i, &line, &(double){0}))
        return place_on(line, time);
    double start = is_regular(pace, i + 1) ? pace->times[i] : pace->starts[i + 1];
    if (time <= start)
        return pace->places[i];
    return pace->places[i] +
           (float)(size_of(pace, i + 1) * (time - start) / (pace->times[i + 1] - start));
}

Reading pace_read(const Pace *pace, double time) {
    int i = pace->count - 1;
    while (i > 0 && pace->times[i] > time)
        i--;
    Reading reading = {pace->places[i], pace->places[i]};
    if (i && pace->times[i] == time) {
        reading.step = size_of(pace, i);
        reading.is_shaking = is_shaking(pace, i);
    }
    reading.is_regular = is_regular(pace, i) || (i && pace->starts[i] < pace->times[i]);
    // A step that is not in sight yet may never come, so only a small one is taken on trust.
    if (is_step(pace, i + 1))
        reading.drawn = travel(pace, i, time);
    else if (i && (pace->known_until <= time || fabsf(size_of(pace, i)) < 1 + COURSE_SAME_PLACE))
        pace_predict(pace, time, &reading.drawn);
    return reading;
}
