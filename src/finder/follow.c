// Finds each figure again in the next picture. The best fits come first, and what they account for
// is taken from the others.
#include "finder/figures.h"

#include <stdlib.h>

enum {
    MOST_SEARCHES = 400,   // in a picture, which bounds its time
    LONGEST_AWAY = 3,      // pictures
    SMALLEST_BLINKER = 16, // dots
    LARGEST_SPECK = 2,
    MANY_SPECKS = 64,
};

typedef struct {
    int number;
    Fit fit;
} Bid;

static int compare_bids(const void *left, const void *right) {
    const Bid *a = left, *b = right;
    if (a->fit.cost != b->fit.cost)
        return a->fit.cost < b->fit.cost ? -1 : 1;
    return a->number - b->number;
}

static bool gather_bids(Work *work, Presence presence, Buffer *bids) {
    bids->size = 0;
    EACH(Figure, figure, work->result->figures) {
        Fit fits[MOST_FITS];
        if (figure->presence != presence || figure->is_followed ||
            work->searches++ >= MOST_SEARCHES)
            continue;
        int count = fit_search(work, figure, fits);
        for (int i = 0; i < count; i++) {
            // Where two fit one place alike, the larger is the less likely to do so by chance.
            fits[i].cost -= (float)min_int(figure->dot_count, 64) / 8;
            buffer_append(bids, &(Bid){figure_number(work, figure), fits[i]}, sizeof(Bid));
        }
    }
    if (bids->size)
        qsort(bids->bytes, BUFFER_COUNT(*bids, Bid), sizeof(Bid), compare_bids);
    return !bids->failed;
}

// Part of it may still be taken for ground, and would be left behind.
static bool leaves_something_behind(Work *work, const Figure *figure, const Fit *fit) {
    Box around = box_intersection(box_grown(figure->box, 3, 3), work_screen(work));
    int count = 0;
    fit_claim(work, figure, fit);
    for (int y = around.top; y < around.bottom; y++)
        for (int x = around.left, at = grid_at(work->grid, x, y); x < around.right; x++, at++)
            count += is_unexplained(work, at);
    fit_withdraw(work, figure, fit);
    return 4 * count > figure->dot_count;
}

static bool take_bid(Work *work, const Bid *bid) {
    Figure *figure = figure_numbered(work->result, bid->number);
    if (figure->is_followed || figure->presence == FIGURE_GONE)
        return true;
    Fit fit = fit_step(work, figure, bid->fit.step);
    if (2 * fit.taken > fit.same + fit.alike + fit.covered)
        return true;
    if (figure->presence == FIGURE_SEEN && !fit.is_exact && figure_split(work, bid->number, &fit))
        return true;
    figure = figure_numbered(work->result, bid->number);
    if (figure->moves || fit.is_exact || !leaves_something_behind(work, figure, &fit))
        fit_accept(work, figure, &fit);
    return true;
}

static bool match(Work *work, Presence presence) {
    if (!gather_bids(work, presence, &work->bids))
        return false;
    EACH(Bid, bid, work->bids) {
        take_bid(work, bid);
    }
    return true;
}

// The largest figure next to a piece, if that is much larger and on its way.
static Figure *find_host(const Work *work, const Figure *piece) {
    Figure *host = NULL;
    Box near = box_grown(piece->box, piece->sibling ? 5 : 3, piece->sibling ? 5 : 3);
    EACH(Figure, figure, work->result->figures) {
        bool is_kin = figure_number(work, figure) == piece->sibling;
        if (figure->presence == FIGURE_SEEN && figure->is_followed &&
            (figure->is_sure || figure->moves) && boxes_overlap(near, figure->box) &&
            figure->dot_count >= (is_kin ? 1 : 2) * piece->dot_count && figure != piece &&
            (!host || is_kin || figure->dot_count > host->dot_count))
            host = figure;
    }
    return host;
}

// A figure is not torn apart on a guess: a piece goes with it, unless it clearly goes its own way.
static void keep_pieces_together(Work *work) {
    EACH(Figure, piece, work->result->figures) {
        bool is_clear = piece->is_followed && piece->is_exact &&
                        (piece->dot_count >= SMALLEST_BLINKER ||
                         (piece->pictures_at_rest > 1 && !piece->sibling));
        Figure *host = piece->presence == FIGURE_SEEN && !piece->is_distinct && !is_clear
                           ? find_host(work, piece)
                           : NULL;
        if (!host)
            continue;
        Fit fit = fit_step(work, piece, host->step);
        fit_claim(work, piece, &fit);
        figure_join(work, host, piece);
    }
}

// What fits nowhere stays on its ground or on the screen if anything is there, and else is gone.
static void leave_unmatched(Work *work, Figure *figure) {
    Point ride = figure_ride(work->result, figure);
    Fit riding = fit_step(work, figure, ride), held = fit_step(work, figure, (Point){0});
    Fit going = fit_step(work, figure, figure->last_step);
    const Fit *fit = held.quality > riding.quality ? &held : &riding;
    fit = figure->moves && going.quality >= fit->quality ? &going : fit;
    if (figure->presence == FIGURE_SEEN &&
        3 * (fit->same + fit->covered - fit->taken) > figure->dot_count) {
        fit_accept(work, figure, fit);
        return;
    }
    // Only what was clearly on its way flies on.
    const Figure *parent = figure->parent ? figure_numbered(work->before, figure->parent) : NULL;
    if (parent && !parent->is_exact && (!parent->confirms || parent->is_pinned))
        figure->moves = 0;
    figure->step = figure->blinks ? (Point){0} : figure->moves ? figure->last_step : ride;
    figure->lies_beneath = going.hidden > 0;
}

static void recall(Work *work, const Figure *old) {
    Box box = {old->box.left + old->step.x, old->box.top + old->step.y,
               old->box.right + old->step.x, old->box.bottom + old->step.y};
    Figure *figure =
        box_encloses(box_grown(work_screen(work), 8, 8), box) ? figure_add(work) : NULL;
    if (!figure)
        return;
    *figure = *old;
    figure->presence = FIGURE_AWAY;
    figure->pictures_away++;
    figure->anchor = point_add(old->anchor, old->step);
    figure->box = box;
    figure->layer = work->result->layers[old->layer].ground ? old->layer : STILL;
    figure->parent = figure->sibling = 0;
    figure->first_dot = BUFFER_COUNT(work->result->dots, Dot);
    EACH_DOT(dot, work->before, old) {
        Dot moved = {(int16_t)(dot->x + old->step.x), (int16_t)(dot->y + old->step.y), dot->tone,
                     dot->rim};
        buffer_append(&work->result->dots, &moved, sizeof moved);
    }
}

// A game may show a figure in every other picture, or erase it in one and draw it in the next.
bool figures_recall(Work *work) {
    for (int number = 1; work->before && number <= BUFFER_COUNT(work->before->figures, Figure);
         number++) {
        const Figure *old = figure_numbered(work->before, number);
        if (!old->is_followed && old->dot_count >= SMALLEST_BLINKER &&
            old->pictures_away < LONGEST_AWAY)
            recall(work, old);
    }
    return !work->result->dots.failed;
}

// Among many specks that come and go at random, some seem to keep a course.
static void doubt_specks(Work *work) {
    int specks = 0, steady = 0;
    EACH(Figure, figure, work->result->figures) {
        bool is_speck = figure->presence == FIGURE_SEEN && figure->dot_count <= LARGEST_SPECK;
        specks += is_speck;
        steady += is_speck && (figure->confirms || figure->pictures_at_rest);
    }
    if (specks < MANY_SPECKS || 2 * steady >= specks)
        return;
    EACH(Figure, figure, work->result->figures) {
        if (figure->dot_count < SMALLEST_BLINKER) {
            figure->is_sure = figure->confirms = false;
            figure->moves = 0;
        }
    }
}

bool figures_follow(Work *work) {
    Analysis *result = work->result;
    work->searches = 0;
    if (!match(work, FIGURE_SEEN))
        return false;
    keep_pieces_together(work);
    for (int number = 1; number <= BUFFER_COUNT(result->figures, Figure); number++)
        figure_refine(work, figure_numbered(result, number));
    if (!figures_recall(work) || !match(work, FIGURE_AWAY) || !figures_discover(work))
        return false;
    EACH(Figure, figure, result->figures) {
        if (!figure->is_followed && figure->presence != FIGURE_GONE)
            leave_unmatched(work, figure);
    }
    doubt_specks(work);
    return true;
}
