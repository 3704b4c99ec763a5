// Cuts what is foreign into figures. Those of the picture before are the seeds, so that two figures
// stay two while they touch.
#include "finder/figures.h"

enum {
    GAP = 2,             // pixels that are this far apart are of one figure
    MOST_FOREIGN = 3,    // with more than one pixel in so many, it is a new screen
    MOST_SHARES = 48,    // figures in one patch
    SMALLEST_LOOSE = 24, // dots; a smaller figure is known again only by its very tones
    SMALLEST_NEWCOMER = 48,
    SHORTEST_SEAM = 6,
    OPEN = 0x7fff, // in `scratch`, a pixel that is not given out yet; the others have a share's
                   // number from 1
};

// What a figure of the picture before has of a patch.
typedef struct {
    const Figure *parent; // NULL for something new
    int number;           // of the parent
    int same, met;        // pixels
} Share;

typedef struct {
    Share all[MOST_SHARES];
    int count;
} Shares;

// One on the still layer that keeps in step with a moving one is likely to be a piece of that.
static bool goes_with_other_layer(const Analysis *analysis, const Figure *figure) {
    for (int depth = 1;
         figure->is_exact && point_length(figure->step) && depth < analysis->layer_count; depth++) {
        const Layer *layer = &analysis->layers[analysis->order[depth]];
        if (figure->layer == STILL && points_equal(layer->step, figure->step) &&
            points_equal(layer->last_step, figure->last_step))
            return true;
    }
    return false;
}

void figures_lay_seeds(Work *work) {
    const Analysis *before = work->before;
    memset(work->seeds, 0, sizeof *work->seeds * work->grid.end);
    for (int number = 1; before && number <= BUFFER_COUNT(before->figures, Figure); number++) {
        const Figure *figure = figure_numbered(before, number);
        bool is_mover =
            (figure->moves || figure->is_pinned) && !goes_with_other_layer(before, figure);
        uint16_t seed = (uint16_t)(number | (is_mover ? SEED_MOVER : 0));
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

static void inherit(const Work *work, Figure *figure, const Figure *parent) {
    figure->id = parent->id;
    figure->anchor = point_add(parent->anchor, parent->step);
    figure->last_step = parent->step;
    figure->stride = parent->stride;
    figure->blinks = parent->blinks || parent->presence == FIGURE_AWAY;
    figure->is_distinct = parent->is_distinct;
    // Its past is worth little if it has taken in much more than it was.
    figure->moves = figure->dot_count > 2 * parent->dot_count + SMALLEST_LOOSE
                        ? min_int(parent->moves, 1)
                        : parent->moves;
    figure->moved_vbl = parent->moved_vbl;
    figure->age = parent->age + 1;
    figure->pictures_at_rest = parent->pictures_at_rest;
    figure->parent = (int)(parent - BUFFER_ITEMS(work->before->figures, Figure)) + 1;
}

static Share *find_share(Shares *shares, int number) {
    for (int i = 0; i < shares->count; i++)
        if (shares->all[i].number == number)
            return &shares->all[i];
    return NULL;
}

// Lists the patch's pixels, and counts their seeds.
static void survey(Work *work, const Patch *patch, int *list, Shares *shares) {
    Share *share = NULL;
    EACH_RUN(run, &work->patches, patch) {
        for (int x = run->left, at = grid_at(work->grid, x, run->y); x < run->right; x++, at++) {
            int number = work->seeds[ *list++ = at] & SEED_NUMBER;
            if (number && (!share || share->number != number) &&
                !(share = find_share(shares, number)) && shares->count < MOST_SHARES)
                *(share = &shares->all[shares->count++]) =
                    (Share){figure_numbered(work->before, number), number};
            if (number && share) {
                share->met++;
                share->same += work->seeds[at] >> 15;
            }
        }
    }
}

static int weight_of(const Share *share) {
    return (share->met + share->same) * (share->parent->is_distinct ? 2 : 1);
}

// The greatest comes first. Any other must have been a figure by itself, and be mostly here.
static void keep_worthy(Shares *shares, int area) {
    for (int i = 1; i < shares->count; i++) {
        Share share = shares->all[i];
        if (weight_of(&share) > weight_of(shares->all)) {
            shares->all[i] = shares->all[0];
            shares->all[0] = share;
        }
    }
    int kept = 0;
    for (int i = 0; i < shares->count; i++) {
        const Share *share = &shares->all[i];
        int dots = share->parent->dot_count;
        bool is_here = 2 * (dots < SMALLEST_LOOSE ? share->same : share->met) >= dots &&
                       (dots >= 4 || area < 12);
        if (i ? is_here && share->parent->is_distinct : is_here || 4 * share->met >= area)
            shares->all[kept++] = *share;
    }
    shares->count = kept;
}

static bool is_complete(const Share *share) {
    return share->parent && 10 * share->same >= 9 * share->parent->dot_count;
}

// A figure that is all there needs no more pixels, unless no other takes them.
static uint16_t share_nearby(const Work *work, const Shares *shares, int at, bool any_will_do) {
    for (int reach = 1; reach <= (any_will_do ? GAP : 1); reach++) {
        for (int y = -reach; y <= reach; y++) {
            for (int x = -reach; x <= reach; x++) {
                uint16_t share = work->scratch[at + grid_at(work->grid, x, y)];
                if (share && share != OPEN &&
                    (any_will_do || !is_complete(&shares->all[share - 1])))
                    return share;
            }
        }
    }
    return OPEN;
}

// `open` lists the pixels that are not given out, and has room for as many again. Returns how many
// are left.
static int spread(Work *work, const Shares *shares, int *open, int count, int rounds,
                  bool any_will_do) {
    int *found = open + count;
    for (int round = 0, left = 0; round < rounds && count; round++, count = left) {
        for (int i = 0; i < count; i++)
            found[i] = share_nearby(work, shares, open[i], any_will_do);
        left = 0;
        for (int i = 0; i < count; i++) {
            work->scratch[open[i]] = (uint16_t)found[i];
            if (found[i] == OPEN)
                open[left++] = open[i];
        }
        if (left == count)
            break;
    }
    return count;
}

// Much that is new, and lies to one side of what is known, is another thing, such as an explosion.
static bool is_newcomer(const Work *work, const Shares *shares, const int *open, int count) {
    if (count < SMALLEST_NEWCOMER || shares->count == MOST_SHARES)
        return false;
    int64_t x = 0, y = 0;
    for (int i = 0; i < count; i++) {
        x += open[i] % work->grid.stride;
        y += open[i] / work->grid.stride;
    }
    for (int i = 0; i < shares->count; i++) {
        const Figure *parent = shares->all[i].parent;
        Point middle = point_subtract((Point){(int)(x / count), (int)(y / count)}, parent->step);
        if (box_encloses(parent->box, (Box){middle.x, middle.y, middle.x + 1, middle.y + 1}))
            return false;
    }
    return true;
}

static void give_out(Work *work, Shares *shares, const int *list, int area, int *open) {
    int count = 0;
    for (int i = 0; i < area; i++) {
        uint16_t seed = work->seeds[list[i]];
        const Share *share = seed ? find_share(shares, seed & SEED_NUMBER) : NULL;
        bool is_own = share && (seed & SEED_SAME || share->parent->dot_count >= SMALLEST_LOOSE);
        work->scratch[list[i]] = is_own ? (uint16_t)(share - shares->all + 1) : OPEN;
        if (!is_own)
            open[count++] = list[i];
    }
    count = spread(work, shares, open, count, 1, false);
    uint16_t rest = 1;
    if (is_newcomer(work, shares, open, count)) {
        shares->all[shares->count++] = (Share){0};
        rest = (uint16_t)shares->count;
    } else if (shares->count > 1) {
        count = spread(work, shares, open, count, 8, false);
        count = spread(work, shares, open, count, 8, true);
    }
    for (int i = 0; i < count; i++)
        work->scratch[open[i]] = rest;
}

// Shares that meet within flat colour are one thing, which has grown or changed its shape.
static void join_seamless(Work *work, const Shares *shares, const int *list, int area) {
    int leads[MOST_SHARES + 1][MOST_SHARES + 1];
    uint16_t heirs[MOST_SHARES + 1];
    memset(leads, 0, sizeof *leads * (shares->count + 1));
    for (int i = 0; i < area; i++) {
        const int sides[] = {1, work->grid.stride};
        for (int side = 0, own = work->scratch[list[i]]; side < COUNT_OF(sides); side++) {
            int other = work->scratch[list[i] + sides[side]];
            if (other && other != own)
                leads[max_int(own, other)][min_int(own, other)] +=
                    work->now[list[i]] == work->now[list[i] + sides[side]] ? 1 : -1;
        }
    }
    for (int a = 1; a <= shares->count; a++) {
        heirs[a] = (uint16_t)a;
        for (int b = 1; b < a; b++)
            if (leads[a][b] >= SHORTEST_SEAM && !is_complete(&shares->all[a - 1]) &&
                !is_complete(&shares->all[b - 1]))
                heirs[a] = heirs[b];
    }
    for (int i = 0; i < area; i++)
        work->scratch[list[i]] = heirs[work->scratch[list[i]]];
}

static void add_share(Work *work, const Shares *shares, int number, const int *list, int area) {
    const Figure *parent = shares->all[number - 1].parent;
    int first = BUFFER_COUNT(work->result->dots, Dot);
    for (int i = 0; i < area; i++)
        if (shares->count == 1 || work->scratch[list[i]] == number)
            dot_add(work, list[i]);
    Figure *figure = first < BUFFER_COUNT(work->result->dots, Dot) ? figure_add(work) : NULL;
    if (!figure)
        return;
    figure_take_dots(work, figure, first);
    figure->is_alone = shares->count == 1;
    figure->is_distinct = !parent && !figure->is_alone;
    if (parent)
        inherit(work, figure, parent);
    else
        figure_name(work, figure);
}

static bool add_patch(Work *work, const Patch *patch, bool is_ground) {
    work->list.size = 0;
    int *list = buffer_extend(&work->list, sizeof(int[3]) * patch->area);
    if (!list)
        return false;
    Shares shares;
    shares.count = 0;
    survey(work, patch, list, &shares);
    if (is_ground || box_longer_side(patch->box) > largest_figure(work) ||
        BUFFER_COUNT(work->result->figures, Figure) >= MOST_FIGURES) {
        for (int i = 0; i < patch->area; i++)
            *ground_at(work, list[i]) = work->now[list[i]];
        return true;
    }
    keep_worthy(&shares, patch->area);
    if (shares.count)
        give_out(work, &shares, list, patch->area, list + patch->area);
    else
        shares.all[shares.count++] = (Share){0};
    if (shares.count > 1)
        join_seamless(work, &shares, list, patch->area);
    for (int number = 1; number <= shares.count; number++)
        add_share(work, &shares, number, list, patch->area);
    for (int i = 0; i < patch->area; i++)
        work->scratch[list[i]] = 0;
    return true;
}

// Of the pieces of one figure, the largest keeps its identity.
static void name_pieces(Work *work) {
    uint16_t heirs[2 * MOST_FIGURES + 1] = {0};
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
        figure->is_distinct &= !figure->sibling;
        // An anchor drifts away from a figure that only seems to move, like a belt.
        if (figure->sibling || point_distance(figure->anchor, corner) > IMAGE_MAX_SIDE)
            figure_name(work, figure);
    }
}

bool figures_find(Work *work) {
    const Grid grid = work->grid;
    int count = 0;
    EACH_LANES(at, grid) {
        Lanes is_foreign = lanes_have(work->marks + at, MARK_FOREIGN);
        lanes_store(work->scratch + at, is_foreign);
        lanes_store(work->parts + at, (Lanes){0});
        lanes_store(work->claims + at, (Lanes){0});
        count += lanes_count(is_foreign);
    }
    if (!count)
        return true;
    bool done = patches_find(&work->patches, grid, work->scratch, work_screen(work), GAP);
    patches_erase(&work->patches, grid, work->scratch);
    for (int i = 0; done && i < BUFFER_COUNT(work->patches.patches, Patch); i++)
        done = add_patch(work, BUFFER_ITEMS(work->patches.patches, Patch) + i,
                         count * MOST_FOREIGN > grid.width * grid.height);
    name_pieces(work);
    return done;
}
