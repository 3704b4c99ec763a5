#include "machine/gameboy/grouping.h"

enum {
    WIDEST_GAP = 2, // pixels, within a figure
    // Steps that two figures take together before they are one.
    COMPANY_EDGE_TO_EDGE = 3,
    COMPANY_OTHERWISE = 32,
    // Frames of trial.
    TRIAL_OF_NEWCOMER = 8,
    TRIAL_AFTER_JOINING = 600,
};

int grouping_add_figure(Tracker *tracker, const Piece *piece, Point step) {
    tracker->figures[tracker->figure_count] = (Figure){++tracker->ids_given,
                                                       {piece->box.left, piece->box.top},
                                                       step,
                                                       step,
                                                       .has_moved = step.x || step.y};
    return tracker->figure_count++;
}

static bool touch(const Piece *a, const Piece *b) {
    return boxes_overlap(box_grown(a->ink, 1, 1), b->ink);
}

// As the cells of one drawing do, whatever is in them. Corners alone do not count.
static bool lie_edge_to_edge(const Piece *a, const Piece *b) {
    Point way = way_between(a, b);
    return way.x % TILE == 0 && way.y % TILE == 0 &&
           (boxes_overlap(box_grown(a->box, 1, 0), b->box) ||
            boxes_overlap(box_grown(a->box, 0, 1), b->box));
}

static bool adjoin(const Piece *a, const Piece *b) {
    return touch(a, b) || lie_edge_to_edge(a, b);
}

static bool are_in_turn(const Piece *a, const Piece *b) {
    return abs(a->slot - b->slot) == 1;
}

static bool lie_close(const Piece *a, const Piece *b) {
    return boxes_overlap(box_grown(a->box, WIDEST_GAP + 1, WIDEST_GAP + 1), b->box);
}

typedef bool Bond(const Piece *a, const Piece *b);

// Lists the piece and all of the same figure, or of none, that a chain of bonds leads to.
static int gather(const Tracker *tracker, int first, Bond *bond, bool *taken, int *group) {
    int count = 0;
    group[count++] = first;
    taken[first] = true;
    for (int next = 0; next < count; next++) {
        const Piece *piece = &tracker->pieces[group[next]];
        for (int i = 0; i < tracker->piece_count; i++) {
            const Piece *other = &tracker->pieces[i];
            if (!taken[i] && other->art && other->figure == piece->figure && bond(piece, other)) {
                taken[i] = true;
                group[count++] = i;
            }
        }
    }
    return count;
}

// New pieces extend a figure that they lie edge to edge with, or whose slots they continue. What
// merely turns up on top of it, such as a spark, is a thing of its own.
static int figure_extended(const Tracker *tracker, const int *group, int count) {
    int best = NO_FIGURE, strongest = 0;
    for (int member = 0; member < count; member++) {
        const Piece *piece = &tracker->pieces[group[member]];
        for (int i = 0; i < tracker->piece_count; i++) {
            const Piece *other = &tracker->pieces[i];
            if (other->figure == NO_FIGURE || !adjoin(piece, other))
                continue;
            int strength = 2 * lie_edge_to_edge(piece, other) + are_in_turn(piece, other);
            if (strength > strongest) {
                strongest = strength;
                best = other->figure;
            }
        }
    }
    return best;
}

static void place_newcomers(Tracker *tracker) {
    bool taken[MOST_SPRITES] = {0};
    int group[MOST_SPRITES];
    for (int first = 0; first < tracker->piece_count; first++) {
        const Piece *piece = &tracker->pieces[first];
        if (!piece->art || piece->figure != NO_FIGURE)
            continue;
        int count = gather(tracker, first, adjoin, taken, group);
        int extended = figure_extended(tracker, group, count);
        int figure =
            extended == NO_FIGURE ? grouping_add_figure(tracker, piece, (Point){0}) : extended;
        for (int i = 0; i < count; i++) {
            tracker->pieces[group[i]].figure = (int16_t)figure;
            tracker->pieces[group[i]].trial = extended == NO_FIGURE ? 0 : TRIAL_OF_NEWCOMER;
        }
    }
}

// The first part keeps the identity. The others take its step, unless that is a guess.
static void divide(Tracker *tracker) {
    bool taken[MOST_SPRITES] = {0}, is_met[MOST_FIGURES] = {0};
    int group[MOST_SPRITES];
    for (int first = 0; first < tracker->piece_count; first++) {
        const Piece *piece = &tracker->pieces[first];
        if (!piece->art || taken[first])
            continue;
        int count = gather(tracker, first, lie_close, taken, group), figure = piece->figure;
        const Figure *whole = &tracker->figures[figure];
        if (is_met[figure])
            figure =
                grouping_add_figure(tracker, piece, whole->is_guessed ? (Point){0} : whole->step);
        is_met[figure] = true;
        for (int i = 0; i < count; i++)
            tracker->pieces[group[i]].figure = (int16_t)figure;
    }
}

static void join(Tracker *tracker, int kept, int other, int trial) {
    tracker->figures[kept].company = 0;
    for (Piece *piece = tracker->pieces; piece < tracker->pieces + tracker->piece_count; piece++) {
        if (piece->figure != kept && piece->figure != other)
            continue;
        piece->figure = (int16_t)kept;
        piece->trial = (uint16_t)trial;
    }
}

// Two pieces adjoin, and `a` is of the older figure. Returns whether their figures touch and move
// together.
static bool meet(Tracker *tracker, const Piece *a, const Piece *b) {
    const Figure *older = &tracker->figures[a->figure], *younger = &tracker->figures[b->figure];
    bool aligned = lie_edge_to_edge(a, b),
         together = touch(a, b) && !point_distance(older->step, younger->step);
    int needed = !aligned ? COMPANY_OTHERWISE : are_in_turn(a, b) ? 0 : COMPANY_EDGE_TO_EDGE;
    // A guess has probably taken hold of a piece of its neighbour.
    if (aligned && older->is_guessed && !younger->is_guessed)
        join(tracker, b->figure, a->figure, TRIAL_OF_NEWCOMER);
    else if (aligned && younger->is_guessed)
        join(tracker, a->figure, b->figure, TRIAL_OF_NEWCOMER);
    else if (together && younger->company >= needed)
        join(tracker, a->figure, b->figure, needed ? TRIAL_AFTER_JOINING : TRIAL_OF_NEWCOMER);
    return together;
}

static void join_companions(Tracker *tracker) {
    bool has_company[MOST_FIGURES] = {0};
    const Piece *end = tracker->pieces + tracker->piece_count;
    for (const Piece *a = tracker->pieces; a < end; a++) {
        for (const Piece *b = tracker->pieces; a->art && b < end; b++) {
            int younger = b->figure;
            if (b->art && tracker->figures[a->figure].id < tracker->figures[younger].id &&
                adjoin(a, b))
                has_company[younger] |= meet(tracker, a, b);
        }
    }
    for (int i = 0; i < tracker->figure_count; i++) {
        Figure *figure = &tracker->figures[i];
        figure->company = has_company[i] ? figure->company + (figure->step.x || figure->step.y) : 0;
    }
}

void grouping_settle(Tracker *tracker) {
    place_newcomers(tracker);
    divide(tracker);
    join_companions(tracker);
}
