// Two things that were first seen touching are one figure, until each fits a step of its own.
#include "finder/figures.h"

enum { SMALLEST_PART = 12 };

typedef enum { PART_FIRST = 1, PART_SECOND = 2, PART_EITHER = 3 } Part;

static bool keeps(const Work *work, const Dot *dot, Point step) {
    Tone met = work->next[dot_at(work, dot) + grid_offset(work->grid, step)];
    return met == dot->tone || met == TONE_UNSEEN;
}

// By the dots around it that fit only one of the steps.
static Part choose_part(const Work *work, int at) {
    int own = work->scratch[at], lead = 0;
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            int part = work->scratch[at + grid_at(work->grid, x, y)];
            lead += (part == PART_FIRST) - (part == PART_SECOND);
        }
    }
    if (own == PART_FIRST || own == PART_SECOND)
        lead += own == PART_FIRST ? 3 : -3;
    return lead >= 0 ? PART_FIRST : PART_SECOND;
}

static int copy_part(Work *work, const Figure *whole, Part part) {
    Buffer *dots = &work->result->dots;
    int first = BUFFER_COUNT(*dots, Dot);
    for (int i = 0; i < whole->dot_count; i++) {
        Dot dot = figure_dots(work->result, whole)[i];
        if (choose_part(work, dot_at(work, &dot)) == part)
            buffer_append(dots, &dot, sizeof dot);
    }
    return first;
}

static bool find_other_step(Work *work, Figure *figure, Point step, Point *other) {
    Buffer *dots = &work->result->dots;
    const Figure whole = *figure;
    int first = BUFFER_COUNT(*dots, Dot);
    for (int i = 0; i < whole.dot_count; i++) {
        Dot dot = figure_dots(work->result, &whole)[i];
        if (!keeps(work, &dot, step))
            buffer_append(dots, &dot, sizeof dot);
    }
    figure->first_dot = first;
    figure->dot_count = BUFFER_COUNT(*dots, Dot) - first;
    Fit fits[MOST_FITS];
    int count = figure->dot_count >= SMALLEST_PART ? fit_search(work, figure, fits) : 0;
    bool is_found =
        count && fits[0].is_exact && !fits[0].unseen && 4 * fits[0].taken < figure->dot_count;
    *other = is_found ? fits[0].step : step;
    *figure = whole;
    dots->size = sizeof(Dot) * first;
    return is_found;
}

bool figure_split(Work *work, int number, const Fit *best) {
    Analysis *result = work->result;
    Point other;
    const Figure whole = *figure_numbered(result, number);
    if (whole.dot_count < 2 * SMALLEST_PART ||
        !find_other_step(work, figure_numbered(result, number), best->step, &other))
        return false;
    Figure *second = figure_add(work), *first = figure_numbered(result, number);
    if (!second)
        return false;
    EACH_DOT(dot, result, &whole) {
        work->scratch[dot_at(work, dot)] = (uint16_t)(keeps(work, dot, best->step) * PART_FIRST |
                                                      keeps(work, dot, other) * PART_SECOND);
    }
    *second = whole;
    second->dot_count = second->parent = second->sibling = 0;
    figure_take_dots(work, first, copy_part(work, &whole, PART_FIRST));
    figure_take_dots(work, second, copy_part(work, &whole, PART_SECOND));
    EACH_DOT(dot, result, &whole) {
        work->scratch[dot_at(work, dot)] = 0;
    }
    Fit fits[2] = {0};
    if (min_int(first->dot_count, second->dot_count) >= SMALLEST_PART) {
        fits[0] = fit_step(work, first, best->step);
        fits[1] = fit_step(work, second, other);
    }
    if (!fits[0].is_exact || !fits[1].is_exact) {
        figure_dissolve(work, second);
        result->figures.size -= sizeof(Figure);
        figure_take_dots(work, first, figure_copy_dots(work, &whole));
        return false;
    }
    figure_name(work, second);
    first->is_distinct = second->is_distinct = true;
    first->is_alone = second->is_alone = false;
    fit_accept(work, first, &fits[0]);
    fit_accept(work, second, &fits[1]);
    return true;
}
