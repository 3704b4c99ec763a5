// A figure's pixel is missed where the ground has the same tone, and ground is taken for figure
// where it was not known. Once the figure's step is known, the next picture tells them apart.
#include "finder/figures.h"

typedef struct {
    Work *work;
    int number, offset, ride;
} Move;

static bool touches_ground_of(const Move *move, int at, Tone tone) {
    const Work *work = move->work;
    const int sides[] = {-1, 1, -work->grid.stride, work->grid.stride};
    for (int i = 0; i < COUNT_OF(sides); i++)
        if (!work->parts[at + sides[i]] && work->now[at + sides[i]] == tone)
            return true;
    return false;
}

// It stays where it is, and there is nothing for it where the figure goes.
static bool is_left_behind(const Move *move, int at) {
    const Work *work = move->work;
    Tone met = work->target[at + move->offset];
    if (work->next[at + move->ride] != work->now[at] || met & TARGET_FOREIGN || met == TONE_UNSEEN)
        return false;
    if (met == work->now[at])
        return false;
    // A foot that is planted for a while lies on ground that is like the ground around it.
    Tone ground = *ground_at(work, at);
    int last =
        at - grid_offset(work->grid, work->result->layers[owner_at(work->result, at)].last_step);
    return ground & GROUND_DOUBT || touches_ground_of(move, at, work->now[at]) ||
           (work->last && work->last[last] == work->now[at] &&
            !touches_ground_of(move, at, ground) && !(work->seeds[at] & SEED_SAME));
}

static bool is_free(const Move *move, int at) {
    return !move->work->parts[at] && move->work->now[at] != TONE_UNSEEN;
}

static bool comes_along(const Move *move, int at) {
    const Work *work = move->work;
    int there = at + move->offset;
    return is_free(move, at) && work->target[there] == (work->now[at] | TARGET_FOREIGN) &&
           !(work->claims[there] & CLAIM_SAME);
}

static bool lies_between(const Move *move, int at, int pitch) {
    const uint16_t *part = move->work->parts + at;
    return (part[-pitch] == move->number || part[-2 * pitch] == move->number) &&
           (part[pitch] == move->number || part[2 * pitch] == move->number);
}

// Over flat ground it would make no difference, and the figure's key is steadier without.
static bool is_pinhole(const Move *move, const Figure *figure, int at) {
    const Work *work = move->work;
    bool across = lies_between(move, at, 1), down = lies_between(move, at, work->grid.stride);
    if (!is_free(move, at) || !(across || down) ||
        !(work->next[at + move->offset] == work->now[at] || (across && down && !figure->is_exact)))
        return false;
    Point stride = figure->stride;
    int halfway = at + grid_at(work->grid, stride.x / 2, stride.y / 2),
        end = at + move->offset - move->ride;
    const Tone *ground = ground_at(work, at);
    return ground[halfway - at] != work->now[at] || ground[end - at] != work->now[at];
}

static void add_dot(const Move *move, int at) {
    Work *work = move->work;
    dot_add(work, at);
    work->parts[at] = (uint16_t)move->number;
    *ground_at(work, at) |= GROUND_DOUBT;
    if (work->next[at + move->offset] == work->now[at])
        work->claims[at + move->offset] = (uint16_t)move->number | CLAIM_SAME;
}

static void grow(const Move *move, Box limit, int first) {
    Work *work = move->work;
    for (int i = first; i < BUFFER_COUNT(work->result->dots, Dot); i++) {
        Dot dot = BUFFER_ITEMS(work->result->dots, Dot)[i];
        Box around = box_intersection((Box){dot.x - 1, dot.y - 1, dot.x + 2, dot.y + 2}, limit);
        for (int y = around.top; y < around.bottom; y++)
            for (int x = around.left, at = grid_at(work->grid, x, y); x < around.right; x++, at++)
                if (comes_along(move, at))
                    add_dot(move, at);
    }
}

void figure_refine(Work *work, Figure *figure) {
    Point ride = figure_ride(work->result, figure);
    if (figure->presence != FIGURE_SEEN || !figure->is_followed || points_equal(figure->step, ride))
        return;
    const Move move = {work, figure_number(work, figure), grid_offset(work->grid, figure->step),
                       grid_offset(work->grid, ride)};
    int first = BUFFER_COUNT(work->result->dots, Dot);
    for (int i = 0; i < figure->dot_count; i++) {
        int at = dot_at(work, figure_dots(work->result, figure) + i);
        if (figure->is_sure && is_left_behind(&move, at))
            *ground_at(work, at) = work->now[at] | GROUND_DOUBT;
        else
            dot_add(work, at);
    }
    grow(&move, box_intersection(box_grown(figure->box, 16, 16), work_screen(work)), first);
    for (int y = figure->box.top; y < figure->box.bottom; y++)
        for (int x = figure->box.left, at = grid_at(work->grid, x, y); x < figure->box.right;
             x++, at++)
            if (is_pinhole(&move, figure, at))
                dot_add(work, at);
    figure_take_dots(work, figure, first);
}
