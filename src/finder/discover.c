// A figure that has always stood still is part of the ground. When it moves, pixels change that no
// known figure accounts for, and it is cut out of the ground there.
#include "finder/figures.h"

enum {
    GAP = 3,
    MOST_CLUSTERS = 200, // in a picture, which bounds its time
    FLOOD_REACH = 32,
    NO_TONE = TONE_NONE,
};

// In `scratch`.
enum {
    IS_CHANGED = 1,
    IS_IN_LINE = 2,
    IS_IN_COLUMN = 4,
    IS_FLOODED = 8,
    IS_INSIDE = IS_IN_LINE | IS_IN_COLUMN
};

typedef struct {
    Work *work;
    const Patch *patch;
    Box box, window;
    Tone plain; // of the ground all around, or NO_TONE
} Cluster;

static bool is_settled(const Work *work, int at) {
    return work->parts[at] && figure_numbered(work->result, work->parts[at])->is_followed;
}

static int list_ring(const Work *work, Box box, Tone *ring, int most) {
    int count = 0;
    for (int y = box.top - 1; y <= box.bottom; y++) {
        int pitch = y < box.top || y == box.bottom ? 1 : box.right - box.left + 1;
        for (int x = box.left - 1; x <= box.right && count < most; x += pitch) {
            int at = grid_at(work->grid, x, y);
            if (work->now[at] != TONE_UNSEEN && !work->parts[at])
                ring[count++] = work->now[at];
        }
    }
    return count;
}

// The tone of more than half of the ring around the box.
static Tone find_plain(const Work *work, Box box) {
    Tone ring[1024], tone = NO_TONE;
    int count = list_ring(work, box, ring, COUNT_OF(ring)), lead = 0, total = 0;
    for (int i = 0; i < count; i++) {
        tone = lead ? tone : ring[i];
        lead += ring[i] == tone ? 1 : -1;
    }
    for (int i = 0; i < count; i++)
        total += ring[i] == tone;
    return 2 * total > count ? tone : NO_TONE;
}

static void fill_span(uint16_t *first, int length, int pitch, uint16_t mark) {
    int low = 0, high = length - 1;
    while (low < high && !(first[(ptrdiff_t)low * pitch] & IS_CHANGED))
        low++;
    while (high >= low && !(first[(ptrdiff_t)high * pitch] & IS_CHANGED))
        high--;
    for (; low <= high; low++)
        first[(ptrdiff_t)low * pitch] |= mark;
}

static void mark_cluster(const Cluster *cluster) {
    Work *work = cluster->work;
    Box box = cluster->box;
    EACH_RUN(run, &work->patches, cluster->patch) {
        for (int x = run->left; x < run->right; x++)
            work->scratch[grid_at(work->grid, x, run->y)] = IS_CHANGED;
    }
    uint16_t *corner = work->scratch + grid_at(work->grid, box.left, box.top);
    for (int y = 0; y < box.bottom - box.top; y++)
        fill_span(corner + grid_at(work->grid, 0, y), box.right - box.left, 1, IS_IN_LINE);
    for (int x = 0; x < box.right - box.left; x++)
        fill_span(corner + x, box.bottom - box.top, work->grid.stride, IS_IN_COLUMN);
}

static bool stands_out(const Cluster *cluster, int at) {
    const Work *work = cluster->work;
    return work->now[at] != cluster->plain && work->now[at] != TONE_UNSEEN && !is_settled(work, at);
}

// Adds the dots that have any of these marks, or all of them.
static int add_marked(const Cluster *cluster, uint16_t marks, bool needs_all) {
    Work *work = cluster->work;
    int first = BUFFER_COUNT(work->result->dots, Dot);
    for (int y = cluster->box.top; y < cluster->box.bottom; y++) {
        for (int x = cluster->box.left, at = grid_at(work->grid, x, y); x < cluster->box.right;
             x++, at++) {
            int found = work->scratch[at] & marks;
            if ((needs_all ? found == marks : found) && stands_out(cluster, at))
                dot_add(work, at);
        }
    }
    return first;
}

// Adds all that touches the dots from `first` on. False if that reaches past the window.
static bool flood(const Cluster *cluster, int first) {
    Work *work = cluster->work;
    Buffer *dots = &work->result->dots;
    for (int i = first; i < BUFFER_COUNT(*dots, Dot); i++)
        work->scratch[dot_at(work, BUFFER_ITEMS(*dots, Dot) + i)] |= IS_FLOODED;
    for (int i = first; i < BUFFER_COUNT(*dots, Dot); i++) {
        Dot dot = BUFFER_ITEMS(*dots, Dot)[i];
        for (int y = dot.y - 1; y <= dot.y + 1; y++) {
            for (int x = dot.x - 1, at = grid_at(work->grid, x, y); x <= dot.x + 1; x++, at++) {
                if (work->scratch[at] & IS_FLOODED || !stands_out(cluster, at))
                    continue;
                if (!box_encloses(cluster->window, (Box){x, y, x + 1, y + 1}))
                    return false;
                work->scratch[at] |= IS_FLOODED;
                dot_add(work, at);
            }
        }
    }
    return true;
}

static void set_targets(Work *work, const Figure *figure, bool are_foreign) {
    int ride = grid_offset(work->grid, figure_ride(work->result, figure));
    EACH_DOT(dot, work->result, figure) {
        int at = dot_at(work, dot);
        if (work->next[at + ride] == dot->tone && !(work->marks[at] & MARK_FOREIGN))
            work->target[at + ride] = are_foreign ? dot->tone | TARGET_FOREIGN : dot->tone;
    }
}

static bool finds_move(Work *work, Figure *figure, int first, Fit *fit) {
    Fit fits[MOST_FITS];
    figure_take_dots(work, figure, first);
    if (!figure->dot_count)
        return false;
    set_targets(work, figure, true);
    int count = fit_search(work, figure, fits), best = 0;
    const Point ride = figure_ride(work->result, figure);
    while (best < count && (2 * fits[best].taken > fits[best].same))
        best++;
    set_targets(work, figure, false);
    if (best == count)
        return false;
    *fit = fits[best];
    return !points_equal(fit->step, ride);
}

// Only what changes where it is, and where it goes, can be the figure.
static bool cuts_out(const Cluster *cluster, Figure *figure, Fit *fit) {
    Work *work = cluster->work;
    Point ride = figure_ride(work->result, figure);
    int offset = grid_offset(work->grid, fit->step),
        stride = offset - grid_offset(work->grid, ride);
    int first = BUFFER_COUNT(work->result->dots, Dot);
    for (int i = 0; i < figure->dot_count; i++) {
        int at = dot_at(work, figure_dots(work->result, figure) + i);
        if (work->scratch[at + stride] & IS_INSIDE || work->target[at + offset] & TARGET_FOREIGN)
            dot_add(work, at);
    }
    figure_take_dots(work, figure, first);
    figure->is_rough = false;
    if (figure->dot_count < 8)
        return false;
    set_targets(work, figure, true);
    *fit = fit_step(work, figure, fit->step);
    float gain = fit->quality - fit_step(work, figure, ride).quality;
    set_targets(work, figure, false);
    return 2 * (fit->same + fit->alike) >= fit->tried && gain >= 0.08f;
}

static void adopt(const Cluster *cluster, Figure *figure, const Fit *fit, bool stands_alone) {
    Work *work = cluster->work;
    EACH_DOT(dot, work->result, figure) {
        int at = dot_at(work, dot);
        Tone *ground = ground_at(work, at);
        if (stands_alone)
            *ground = cluster->plain;
        else if ((*ground & TONE_BITS) == dot->tone)
            *ground = cluster->plain | GROUND_DOUBT;
    }
    figure_name(work, figure);
    figure->is_alone = true;
    fit_accept(work, figure, fit);
    set_targets(work, figure, true);
    if (!stands_alone)
        figure_refine(work, figure);
}

static bool try_cluster(const Cluster *cluster, Figure *figure) {
    Work *work = cluster->work;
    Fit fit;
    if (cluster->plain != NO_TONE) {
        int first = add_marked(cluster, IS_CHANGED, true);
        int changed = BUFFER_COUNT(work->result->dots, Dot) - first;
        if (!changed)
            return false;
        if (flood(cluster, first) && finds_move(work, figure, first, &fit) &&
            (fit.is_exact || box_encloses(box_grown(cluster->box, 3, 3), figure->box))) {
            adopt(cluster, figure, &fit, true);
            return true;
        }
    }
    figure->is_rough = true;
    if (!finds_move(work, figure, add_marked(cluster, IS_INSIDE, cluster->plain == NO_TONE),
                    &fit) ||
        !cuts_out(cluster, figure, &fit))
        return false;
    adopt(cluster, figure, &fit, false);
    return true;
}

// The pieces that a trial took dots from get them back, or give way to the new figure.
static void settle_pieces(Work *work, int number, Box window) {
    for (int other = 1; other < number; other++) {
        Figure *piece = figure_numbered(work->result, other);
        if (piece->is_followed || piece->presence != FIGURE_SEEN ||
            !boxes_overlap(piece->box, window))
            continue;
        int first = BUFFER_COUNT(work->result->dots, Dot);
        for (int i = 0; i < piece->dot_count; i++) {
            int at = dot_at(work, figure_dots(work->result, piece) + i);
            if (!work->parts[at] || work->parts[at] == other)
                dot_add(work, at);
        }
        figure_take_dots(work, piece, first);
    }
}

static void examine(Work *work, const Patch *patch) {
    Box window =
        box_intersection(box_grown(patch->box, FLOOD_REACH, FLOOD_REACH), work_screen(work));
    Cluster cluster = {work, patch, patch->box, window, find_plain(work, patch->box)};
    Figure *figure = figure_add(work);
    if (!figure)
        return;
    int number = figure_number(work, figure);
    mark_cluster(&cluster);
    if (!try_cluster(&cluster, figure)) {
        figure_dissolve(work, figure);
        work->result->figures.size -= sizeof *figure;
    }
    settle_pieces(work, number, window);
    for (int y = window.top; y < window.bottom; y++)
        memset(work->scratch + grid_at(work->grid, window.left, y), 0,
               sizeof(uint16_t) * (window.right - window.left));
}

static bool is_still_unexplained(const Work *work, const Patch *patch) {
    int count = 0;
    EACH_RUN(run, &work->patches, patch) {
        for (int x = run->left, at = grid_at(work->grid, x, run->y); x < run->right; x++, at++)
            count += is_unexplained(work, at);
    }
    return 4 * count >= patch->area;
}

bool figures_discover(Work *work) {
    const Grid grid = work->grid;
    EACH_LANES(first, grid) {
        EACH_LANE(at, first, lanes_have(work->marks + first, MARK_CHANGES | MARK_FOREIGN)) {
            const Figure *piece =
                work->parts[at] ? figure_numbered(work->result, work->parts[at]) : NULL;
            work->scratch[at] =
                piece ? !piece->is_followed && !piece->moves : is_unexplained(work, at);
        }
    }
    bool done = patches_find(&work->patches, grid, work->scratch, work_screen(work), GAP);
    patches_erase(&work->patches, grid, work->scratch);
    int count = min_int(BUFFER_COUNT(work->patches.patches, Patch), MOST_CLUSTERS);
    for (int i = 0; done && i < count; i++) {
        const Patch *patch = BUFFER_ITEMS(work->patches.patches, Patch) + i;
        if (box_longer_side(patch->box) <= largest_figure(work) &&
            is_still_unexplained(work, patch))
            examine(work, patch);
    }
    return done;
}
