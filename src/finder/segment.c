// Cuts what is foreign into figures. Those of the picture before are the seeds, so that two figures
// stay two while they touch.
#include "finder/figures.h"

enum {
    GAP = 2,     // pixels that are this far apart are of one figure
    SPREADS = 3, // times that a seed reaches over such a gap
    UNSEEDED = MOST_FIGURES * 2 + 1,
    MOST_FOREIGN = 3, // with more than one pixel in so many, it is a new screen
};

void figures_lay_seeds(Work *work) {
    const Analysis *before = work->before;
    memset(work->seeds, 0, sizeof *work->seeds * work->grid.end);
    for (int number = 1; before && number <= BUFFER_COUNT(before->figures, Figure); number++) {
        const Figure *figure = figure_numbered(before, number);
        uint16_t seed = (uint16_t)(number | (figure->moves || figure->is_pinned ? SEED_MOVER : 0));
        if (!figure->is_followed)
            continue;
        EACH_DOT(dot, before, figure) {
            int at = dot_at(work, dot) + grid_offset(work->grid, figure->step);
            bool is_same = work->now[at] == dot->tone;
            if (work->now[at] == TONE_UNSEEN || (work->seeds[at] && !is_same) ||
                (work->seeds[at] & SEED_SAME && !figure->is_exact))
                continue;
            work->seeds[at] = is_same ? seed | SEED_SAME : seed;
        }
    }
}

static uint16_t seed_nearby(const Work *work, int at) {
    for (int reach = 1; reach <= GAP; reach++)
        for (int y = -reach; y <= reach; y++)
            for (int x = -reach; x <= reach; x++) {
                uint16_t seed = work->scratch[at + grid_at(work->grid, x, y)];
                if (seed && seed != UNSEEDED)
                    return seed;
            }
    return UNSEEDED;
}

// Fills `scratch` with the seed of each foreign pixel. Returns how many there are.
static int sow(Work *work) {
    int count = 0;
    work->list.size = 0;
    EACH_LANES(first, work->grid) {
        EACH_LANE(at, first, lanes_have(work->marks + first, MARK_FOREIGN)) {
            count++;
            work->scratch[at] = work->seeds[at] ? work->seeds[at] & SEED_NUMBER : UNSEEDED;
            if (!work->seeds[at])
                buffer_append(&work->list, (int[]){at, 0}, sizeof(int[2]));
        }
    }
    return count;
}

static void spread_seeds(Work *work) {
    int(*open)[2] = (int(*)[2])work->list.bytes, count = BUFFER_COUNT(work->list, int[2]);
    for (int round = 0, left = 0; round < SPREADS && left < count; round++) {
        count = round ? left : count;
        for (int i = 0; i < count; i++)
            open[i][1] = seed_nearby(work, open[i][0]);
        left = 0;
        for (int i = 0; i < count; i++) {
            work->scratch[open[i][0]] = (uint16_t)open[i][1];
            if (open[i][1] == UNSEEDED)
                open[left++][0] = open[i][0];
        }
    }
}

static void inherit(const Work *work, Figure *figure, const Figure *parent) {
    figure->id = parent->id;
    figure->anchor = point_add(parent->anchor, parent->step);
    figure->last_step = parent->step;
    figure->stride = parent->stride;
    figure->blinks = parent->blinks || parent->presence == FIGURE_AWAY;
    figure->moves = parent->moves;
    figure->moved_vbl = parent->moved_vbl;
    figure->age = parent->age + 1;
    figure->pictures_at_rest = parent->pictures_at_rest;
    figure->parent = (int)(parent - BUFFER_ITEMS(work->before->figures, Figure)) + 1;
}

static void add_patch(Work *work, const Patch *patch) {
    Figure *figure = box_longer_side(patch->box) <= largest_figure(work) ? figure_add(work) : NULL;
    int first = BUFFER_COUNT(work->result->dots, Dot);
    EACH_RUN(run, &work->patches, patch) {
        for (int x = run->left, at = grid_at(work->grid, x, run->y); x < run->right; x++, at++) {
            if (figure)
                dot_add(work, at);
            else
                *ground_at(work, at) = work->now[at];
        }
    }
    if (!figure || work->result->dots.failed)
        return;
    figure_take_dots(work, figure, first);
    if (patch->value == UNSEEDED)
        figure_name(work, figure);
    else
        inherit(work, figure, figure_numbered(work->before, patch->value));
}

// Of the pieces of one figure, the largest keeps its identity.
static void name_pieces(Work *work) {
    uint16_t heirs[UNSEEDED] = {0};
    EACH(Figure, figure, work->result->figures) {
        uint16_t *heir = &heirs[figure->parent];
        if (!*heir || figure_numbered(work->result, *heir)->dot_count < figure->dot_count)
            *heir = (uint16_t)figure_number(work, figure);
    }
    EACH(Figure, figure, work->result->figures) {
        Point corner = {figure->box.left, figure->box.top};
        bool is_heir = heirs[figure->parent] == figure_number(work, figure);
        figure->sibling = figure->parent && !is_heir ? heirs[figure->parent] : 0;
        figure->moves = figure->sibling ? 0 : figure->moves;
        // An anchor drifts away from a figure that only seems to move, like a belt.
        if (figure->sibling || point_distance(figure->anchor, corner) > IMAGE_MAX_SIDE)
            figure_name(work, figure);
    }
}

bool figures_find(Work *work) {
    Grid grid = work->grid;
    memset(work->parts, 0, sizeof *work->parts * grid.end);
    int count = sow(work);
    bool done = !work->list.failed;
    if (count * MOST_FOREIGN > grid.width * grid.height) {
        for (int at = 0; at < grid.end; at++)
            if (work->scratch[at])
                *ground_at(work, at) = work->now[at];
    } else if (count) {
        spread_seeds(work);
        done = done && patches_find(&work->patches, grid, work->scratch, work_screen(work), GAP);
        for (int i = 0; done && i < BUFFER_COUNT(work->patches.patches, Patch); i++)
            add_patch(work, BUFFER_ITEMS(work->patches.patches, Patch) + i);
        name_pieces(work);
    }
    memset(work->scratch, 0, sizeof *work->scratch * grid.end);
    return done;
}
