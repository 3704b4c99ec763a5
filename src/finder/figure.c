#include "finder/figures.h"

#include "base/hash.h"

Figure *figure_add(Work *work) {
    Buffer *figures = &work->result->figures;
    Figure *figure = BUFFER_COUNT(*figures, Figure) < MOST_FIGURES
                         ? buffer_extend(figures, sizeof *figure)
                         : NULL;
    if (figure)
        *figure = (Figure){0};
    return figure;
}

void dot_add(Work *work, int at) {
    Dot dot = {(int16_t)(at % work->grid.stride), (int16_t)(at / work->grid.stride), work->now[at]};
    Buffer *dots = &work->result->dots;
    // There are thousands in each picture, and nearly all find room.
    if (dots->capacity - dots->size < sizeof dot) {
        buffer_append(dots, &dot, sizeof dot);
        return;
    }
    memcpy(dots->bytes + dots->size, &dot, sizeof dot);
    dots->size += sizeof dot;
}

int figure_copy_dots(Work *work, const Figure *figure) {
    Buffer *dots = &work->result->dots;
    int first = BUFFER_COUNT(*dots, Dot);
    Dot *copy = buffer_extend(dots, sizeof(Dot) * figure->dot_count);
    if (copy)
        memcpy(copy, figure_dots(work->result, figure), sizeof(Dot) * figure->dot_count);
    return first;
}

static void leave_parts(Work *work, const Figure *figure) {
    int number = figure_number(work, figure);
    EACH_DOT(dot, work->result, figure) {
        uint16_t *part = &work->parts[dot_at(work, dot)];
        *part = *part == number ? 0 : *part;
    }
}

void figure_take_dots(Work *work, Figure *figure, int first) {
    leave_parts(work, figure);
    figure->first_dot = first;
    figure->dot_count = BUFFER_COUNT(work->result->dots, Dot) - first;
    Box box = {INT16_MAX, INT16_MAX, 0, 0};
    int grounds[LAYER_SLOTS] = {0};
    EACH_DOT(dot, work->result, figure) {
        work->parts[dot_at(work, dot)] = (uint16_t)figure_number(work, figure);
        box = (Box){min_int(box.left, dot->x), min_int(box.top, dot->y),
                    max_int(box.right, dot->x + 1), max_int(box.bottom, dot->y + 1)};
        int slot = owner_at(work->result, dot_at(work, dot));
        figure->layer = ++grounds[slot] > grounds[figure->layer] ? slot : figure->layer;
    }
    figure->box = box;
    figure->presence = figure->dot_count ? FIGURE_SEEN : FIGURE_GONE;
    EACH_DOT(dot, work->result, figure) {
        const uint16_t *part = &work->parts[dot_at(work, dot)];
        dot->rim =
            (uint16_t)(!part[-1] * RIM_LEFT | !part[1] * RIM_RIGHT |
                       !part[-work->grid.stride] * RIM_UP | !part[work->grid.stride] * RIM_DOWN);
    }
}

void figure_dissolve(Work *work, Figure *figure) {
    leave_parts(work, figure);
    figure->dot_count = 0;
    figure->presence = FIGURE_GONE;
    figure->is_followed = false;
}

void figure_join(Work *work, Figure *figure, Figure *other) {
    int first = figure_copy_dots(work, figure);
    figure_copy_dots(work, other);
    figure_dissolve(work, other);
    figure_take_dots(work, figure, first);
}

void figure_absorb(Work *work, Figure *figure) {
    EACH_DOT(dot, work->result, figure) {
        *ground_at(work, dot_at(work, dot)) = dot->tone;
    }
    figure_dissolve(work, figure);
}

// From when and where it is first seen, so that a picture that is analysed again names it alike.
void figure_name(const Work *work, Figure *figure) {
    const Dot *dot = figure_dots(work->result, figure);
    int origin[] = {(int)work->result->picture->vbl, dot->x, dot->y, figure->dot_count};
    figure->id = XXH3_64bits(origin, sizeof origin) | 1;
    figure->anchor = (Point){figure->box.left, figure->box.top};
}
