// What the stages that deal with figures share.
#pragma once

#include "finder/work.h"

// In a dot's `rim`: the sides on which it has ground.
enum { RIM_LEFT = 1, RIM_RIGHT = 2, RIM_UP = 4, RIM_DOWN = 8 };

// What a figure's dots meet in the next picture after a step.
typedef struct {
    Point step;
    int tried;
    int same;      // their tone, which is foreign there
    int alike;     // their tone, which the ground has too
    int covered;   // something else that is foreign
    int unseen;    // nothing that can be seen
    int hidden;    // those of the unseen that lie under the still layer
    int taken;     // a pixel that another figure accounts for
    float quality; // 1 if all are the same
    float crowd;   // the share of its rim that meets something foreign
    float cost;
    bool is_exact;
    bool lingers; // where it leaves, most of it is still there
} Fit;

enum { MOST_FITS = 4 };

static inline Figure *figure_numbered(const Analysis *analysis, int number) {
    return BUFFER_ITEMS(analysis->figures, Figure) + number - 1;
}

static inline int figure_number(const Work *work, const Figure *figure) {
    return (int)(figure - BUFFER_ITEMS(work->result->figures, Figure)) + 1;
}

static inline int dot_at(const Work *work, const Dot *dot) {
    return grid_at(work->grid, dot->x, dot->y);
}

// The step with which it would stay on its ground.
static inline Point figure_ride(const Analysis *analysis, const Figure *figure) {
    return analysis->layers[figure->layer].step;
}

// Pixels along a side. What is larger is scenery.
static inline int largest_figure(const Work *work) {
    return work->grid.width;
}

// Ground that changes, though no figure and no layer comes over it.
static inline bool is_unexplained(const Work *work, int at) {
    return (work->marks[at] & (MARK_CHANGES | MARK_COVERED)) == MARK_CHANGES && !work->parts[at] &&
           !work->claims[at + ground_offset(work, at)];
}

// figure.c: a figure is made by adding dots to the analysis, and then taking those.
// NULL if there are too many, or memory runs out. It may move the other figures.
Figure *figure_add(Work *work);
void dot_add(Work *work, int at);
// Gives it all dots from `first` on, in the place of its own, and enters them in `parts`.
void figure_take_dots(Work *work, Figure *figure, int first);
// Appends a copy of its dots, and returns the number of the first.
int figure_copy_dots(Work *work, const Figure *figure);
// Takes its dots off `parts`, and leaves it gone.
void figure_dissolve(Work *work, Figure *figure);
// Gives it the dots of another, which is then gone.
void figure_join(Work *work, Figure *figure, Figure *other);
// The ground takes it for its own.
void figure_absorb(Work *work, Figure *figure);
// Gives it an identity that no other has.
void figure_name(const Work *work, Figure *figure);

// fit.c
Fit fit_step(const Work *work, const Figure *figure, Point step);
// The cheapest that are plausible, in order. Returns how many.
int fit_search(const Work *work, const Figure *figure, Fit fits[MOST_FITS]);
// How far a step is from those that its past suggests.
int fit_surprise(const Work *work, const Figure *figure, Point step);
// Enters the figure's dots in `claims`, where the step takes them.
void fit_claim(Work *work, const Figure *figure, const Fit *fit);
void fit_withdraw(Work *work, const Figure *figure, const Fit *fit);
// Makes it the figure's step.
void fit_accept(Work *work, Figure *figure, const Fit *fit);

// discover.c: finds the figures that the layers had taken for ground.
bool figures_discover(Work *work);
// split.c: parts a figure that is really two, and then accepts a step for each.
bool figure_split(Work *work, int number, const Fit *best);
// outline.c: with its step known, adds and removes dots at a figure's edge.
void figure_refine(Work *work, Figure *figure);
