// Gives each pixel to a layer, by semi-global matching. A layer costs less at a pixel the better it
// explains what was there and what comes next, and a change of layer costs too, so that flat colour
// goes with the detail around it. Costs are handed on along lines and columns, both ways.
#include "base/numbers.h"
#include "base/wide.h"
#include "finder/work.h"

#include <string.h>

enum {
    COST_OF_MISMATCH = 10,
    COST_OF_FORGETTING = 5, // the picture before fits, but the layer's ground does not
    COST_OF_NOVELTY = 6,    // that does not fit, and the layer has not been there
    COST_OF_DOUBT = 1,
    COST_OF_STRAYING = 4, // from its window
    COST_OF_CHANGE = 30,
    COST_OF_CHANGE_AT_EDGE = 10,
    LOYALTY = 24,
    LOYAL = 0x100, // marks a keeper that gets it
    TILE = 8,
    ALIGNMENT = 16,
};

// Bytes for each pixel, without a margin, and for each layer one after the other.
typedef struct {
    int width, height, layers;
    uint8_t *costs, *changes, *sums; // `changes` is between a line and the one above it
} Volume;

static uint8_t least_of(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

static Lanes is_flat(const Tone *tones, int stride) {
    Lanes tone = lanes_load(tones);
    return (tone == lanes_load(tones - 1)) & (tone == lanes_load(tones + 1)) &
           (tone == lanes_load(tones - stride)) & (tone == lanes_load(tones + stride));
}

static Lanes lies_beyond(Box window, int x, int y) {
    if (box_encloses(window, (Box){x, y, x + LANES, y + 1}))
        return (Lanes){0};
    Lanes places = (Lanes){0, 1, 2, 3, 4, 5, 6, 7} + lanes_of(x);
    return (places < lanes_of(window.left)) | (places >= lanes_of(window.right)) |
           lanes_of(y < window.top || y >= window.bottom ? -1 : 0);
}

// One layer's view of the pictures, each pointer moved so that `at` finds the same point of it.
typedef struct {
    const Tone *ground, *last, *next;
    const uint16_t *last_sides, *next_sides; // NULL for the still layer
    const Tone *covers[LAYER_SLOTS];         // the layers that may come over it, and then NULL
} View;

static View view_of(const Work *work, int depth) {
    const Analysis *result = work->result;
    const Layer *layer = &result->layers[result->order[depth]];
    const uint16_t *sides = depth ? work->before->sides : NULL;
    int behind = grid_offset(work->grid, layer->last_step),
        ahead = grid_offset(work->grid, layer->step);
    View view = {layer->ground, work->last - behind, work->next ? work->next + ahead : work->now,
                 sides ? sides - behind : NULL, sides ? sides + ahead : NULL};
    for (int other = depth + 1, count = 0; depth && other < result->layer_count; other++) {
        const Layer *front = &result->layers[result->order[other]];
        Point way = point_subtract(layer->step, front->step);
        if (point_length(way) && point_length(way) < PLANE_MARGIN - LANES)
            view.covers[count++] = front->ground + grid_offset(work->grid, way);
    }
    return view;
}

// What comes out from under something, or goes there, cannot be expected to match.
static Lanes price_lanes(const View *view, Lanes now, int at) {
    const Lanes known = lanes_load(view->ground + at) & TONE_BITS;
    const Lanes last = lanes_load(view->last + at), next = lanes_load(view->next + at);
    if (!lanes_any((known != now) | (next != now)))
        return (Lanes){0};
    Lanes was_there = (last == now) | (last == TONE_UNSEEN), will_hide = next == TONE_UNSEEN;
    if (view->last_sides) {
        was_there |= lanes_are(view->last_sides + at, SIDE_IN_FRONT) & (known == TONE_NONE);
        will_hide |= lanes_are(view->next_sides + at, SIDE_IN_FRONT) & (known == now);
    }
    for (const Tone *const *cover = view->covers; *cover; cover++)
        will_hide |= (lanes_load(*cover + at) == next) & (known == now);
    Lanes if_new = lanes_choose(was_there, lanes_of(COST_OF_DOUBT), lanes_of(COST_OF_NOVELTY));
    Lanes if_other =
        lanes_choose(was_there, lanes_of(COST_OF_FORGETTING), lanes_of(COST_OF_MISMATCH));
    Lanes future = lanes_choose(will_hide, lanes_of(COST_OF_DOUBT), lanes_of(COST_OF_MISMATCH));
    return (lanes_choose(known == TONE_NONE, if_new, if_other) & (known != now)) +
           (future & (next != now));
}

// Where there is detail, or a figure, the layer that is expected has the benefit of the doubt, so
// that its art stays as it is. Flat colour is better off moving, and what has just scrolled in too.
// `keepers` gets the layer that is expected.
static void price_line(const Work *work, const View *views, Volume volume, int y,
                       uint16_t *keepers) {
    const Analysis *result = work->result;
    const int width = work->grid.width, stride = work->grid.stride;
    const uint16_t *tones = work->now, *seeds = work->seeds, *all_expected = work->expected;
    for (int x = 0, at = y * stride; x < width; x += LANES, at += LANES) {
        const Lanes now = lanes_load(tones + at), expected = lanes_load(all_expected + at);
        Lanes is_hidden =
            (now == TONE_UNSEEN) | lanes_have(seeds + at, SEED_MOVER) | is_raster_sky(work, at, y);
        Lanes is_loyal = is_hidden | ~is_flat(tones + at, stride), keeper = expected,
              is_in_window = {0};
        for (int depth = volume.layers - 1; depth >= 0; depth--) {
            Lanes is_expected = expected == lanes_of(result->order[depth]);
            Lanes cost = price_lanes(&views[depth], now, at) & ~is_hidden,
                  is_doubted = is_loyal & ~is_expected;
            if (depth) {
                Lanes is_beyond = lies_beyond(result->layers[result->order[depth]].window, x, y);
                is_in_window |= ~is_beyond;
                cost &= is_loyal | (expected != STILL) | (cost != COST_OF_FORGETTING);
                cost += is_beyond & COST_OF_STRAYING;
            } else {
                // What fits nothing rides.
                cost += is_in_window & ~is_expected & (cost > COST_OF_MISMATCH) & COST_OF_MISMATCH;
                is_doubted |= ~is_loyal & is_in_window;
                cost += is_in_window & (expected == NO_LAYER) & COST_OF_NOVELTY;
            }
            keeper |= is_expected & is_loyal & (cost <= COST_OF_DOUBT) & LOYAL;
            lanes_store_bytes(volume.costs + ((ptrdiff_t)depth * volume.height + y) * volume.width +
                                  x,
                              cost + (is_doubted & COST_OF_DOUBT));
        }
        lanes_store(keepers + at, keeper);
    }
}

WIDE static void price_lines(const Work *work, const Volume *volume) {
    View views[LAYER_SLOTS]; // all are filled, so that the analyser can see that none is read unset
    for (int depth = 0; depth < LAYER_SLOTS; depth++)
        views[depth] = view_of(work, depth < volume->layers ? depth : 0);
    for (int y = 0; y < work->grid.height; y++)
        price_line(work, views, *volume, y, work->result->owners);
}

// A new layer has no ground, so at its birth only the next picture counts.
static void price_birth(const Work *work, const Volume *volume, int y) {
    const Analysis *result = work->result;
    for (int depth = 0; depth < volume->layers; depth++) {
        const int slot = result->order[depth],
                  offset = grid_offset(work->grid, result->layers[slot].step);
        const int rivalry = work->births >> slot & 1 ? 0 : COST_OF_FORGETTING;
        for (int x = 0, at = grid_at(work->grid, 0, y); x < work->grid.width;
             x += LANES, at += LANES) {
            Lanes now = lanes_load(work->now + at), next = lanes_load(work->next + at + offset);
            Lanes is_wrong = (next != now) & (next != TONE_UNSEEN) & (now != TONE_UNSEEN) &
                             ~lanes_have(work->seeds + at, SEED_MOVER);
            lanes_store(result->owners + at, lanes_of(NO_LAYER));
            Lanes is_others =
                ~lanes_are(work->expected + at, slot) & ~lanes_are(work->expected + at, NO_LAYER);
            lanes_store_bytes(volume->costs +
                                  ((ptrdiff_t)depth * volume->height + y) * volume->width + x,
                              (is_wrong & COST_OF_MISMATCH) + (is_others & lanes_of(rivalry)) +
                                  (lies_beyond(result->layers[slot].window, x, y) &
                                   lanes_of(depth ? 2 * COST_OF_STRAYING : 0)));
        }
    }
}

static void price_births(const Work *work, const Volume *volume) {
    for (int y = 0; y < work->grid.height; y++)
        price_birth(work, volume, y);
}

WIDE static void price_changes(const Work *work, int neighbour, uint8_t *restrict changes,
                               int pitch) {
    const int width = work->grid.width;
    for (int y = 0; y < work->grid.height; y++, changes += pitch) {
        const Tone *now = work->now + grid_at(work->grid, 0, y);
        for (int x = 0; x < width; x++)
            changes[x] = now[x] == now[x - neighbour] ? COST_OF_CHANGE : COST_OF_CHANGE_AT_EDGE;
    }
}

static void swap_bits(uint64_t *a, uint64_t *b, int shift, uint64_t mask) {
    uint64_t differing = ((*a >> shift) ^ *b) & mask;
    *a ^= differing << shift;
    *b ^= differing;
}

// A tile's rows are words. Its quarters change places, then theirs, and then single bytes.
WIDE static void transpose(uint8_t *to, const uint8_t *from, ptrdiff_t width, ptrdiff_t height) {
    static const uint64_t masks[] = {0, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0, 0xffffffff};
    for (ptrdiff_t y = 0; y < height; y += TILE) {
        for (ptrdiff_t x = 0; x < width; x += TILE) {
            uint64_t rows[TILE];
#pragma GCC unroll 8
            for (int i = 0; i < TILE; i++)
                memcpy(&rows[i], from + (y + i) * width + x, TILE);
#pragma GCC unroll 3
            for (int side = TILE / 2; side; side /= 2)
#pragma GCC unroll 8
                for (int i = 0; i < TILE; i++)
                    if (!(i & side))
                        swap_bits(&rows[i], &rows[i + side], 8 * side, masks[side]);
#pragma GCC unroll 8
            for (int i = 0; i < TILE; i++)
                memcpy(to + (x + i) * height + y, &rows[i], TILE);
        }
    }
}

// `path` has the cost of the best way to the line before, and gets that to this one.
static void hand_on(uint8_t *restrict path, const uint8_t *restrict least,
                    uint8_t *restrict new_least, const uint8_t *restrict changes,
                    const uint8_t *restrict costs, uint8_t *restrict sums, int width) {
    for (int x = 0; x < width; x++) {
        uint8_t handed = least_of(path[x] - least[x], changes[x]);
        sums[x] += handed;
        path[x] = handed + costs[x];
        new_least[x] = least_of(new_least[x], path[x]);
    }
}

// Down the columns and up again. `lines` has room for two more than there are layers.
WIDE static void sweep(const Volume *volume, uint8_t *lines) {
    const ptrdiff_t width = volume->width, area = width * volume->height;
    for (int is_upward = 0; is_upward < 2; is_upward++) {
        uint8_t *least = lines, *new_least = lines + width, *paths = lines + 2 * width;
        memset(lines, 0, width * (volume->layers + 2));
        for (int i = 0; i < volume->height; i++) {
            ptrdiff_t start = width * (is_upward ? volume->height - 1 - i : i);
            const uint8_t *changes = volume->changes + start + (is_upward && i ? width : 0);
            memset(new_least, UINT8_MAX, width);
            for (int layer = 0; layer < volume->layers; layer++)
                hand_on(paths + layer * width, least, new_least, changes,
                        volume->costs + layer * area + start, volume->sums + layer * area + start,
                        volume->width);
            uint8_t *old = least;
            least = new_least;
            new_least = old;
        }
    }
}

static Lanes load_bytes(const uint8_t *from) {
    typedef uint8_t Bytes __attribute__((vector_size(LANES)));
    Bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return __builtin_convertvector(bytes, Lanes);
}

// Of equals, the one in front wins. A keeper does not lose to a layer that takes the same step,
// since nothing tells them apart. The owners are the keepers at first.
WIDE static void choose_in_line(const Work *work, const Volume *volume, int y) {
    const Analysis *result = work->result;
    uint16_t *owners = result->owners + grid_at(work->grid, 0, y);
    for (int x = 0; x < work->grid.width; x += LANES) {
        Lanes least = lanes_of(INT16_MAX), best = {0}, best_step = {0},
              kept_step = lanes_of(INT16_MAX);
        Lanes keeper = lanes_load(owners + x) & ~LOYAL,
              loyalty = lanes_have(owners + x, LOYAL) & LOYALTY;
        for (int depth = 0; depth < volume->layers; depth++) {
            ptrdiff_t at = ((ptrdiff_t)depth * volume->height + y) * volume->width + x;
            Point step = result->layers[result->order[depth]].step;
            Lanes slot = lanes_of(result->order[depth]), steps = lanes_of(step.y * 256 + step.x);
            Lanes total = load_bytes(volume->sums + at) + 2 * load_bytes(volume->costs + at) -
                          ((keeper == slot) & loyalty);
            Lanes wins = total <= least;
            best = lanes_choose(wins, slot, best);
            best_step = lanes_choose(wins, steps, best_step);
            least = lanes_choose(wins, total, least);
            kept_step = lanes_choose(keeper == slot, steps, kept_step);
        }
        lanes_store(owners + x,
                    lanes_choose(is_raster_sky(work, grid_at(work->grid, x, y), y), lanes_of(STILL),
                                 lanes_choose(best_step == kept_step, keeper, best)));
    }
    for (int x = work->grid.width; x % LANES; x++)
        owners[x] = NO_LAYER;
}

static void clear_padding(Grid grid, const Volume *volume, uint8_t *plane) {
    for (int y = 0; y < volume->height; y++, plane += volume->width) {
        int used = y < grid.height ? grid.width : 0;
        if (used < volume->width)
            memset(plane + used, 0, volume->width - used);
    }
}

// The player's input seldom changes how the layers move, and then it hardly changes their pixels.
static bool is_as_drafted(const Work *work) {
    const Analysis *draft = work->draft;
    for (int slot = 0; draft && slot < LAYER_SLOTS; slot++) {
        const Layer *layer = &work->result->layers[slot];
        if (!layer->ground != !draft->layers[slot].ground ||
            !points_equal(layer->step, draft->layers[slot].step))
            return false;
    }
    return draft != NULL;
}

bool owners_choose(Work *work) {
    Analysis *result = work->result;
    const int layers = result->layer_count;
    if (layers == 1)
        return true;
    if (is_as_drafted(work)) {
        if ((result->owners = plane_create(work->grid)))
            plane_move(work->grid, result->owners, work->draft->owners, (Point){0}, NO_LAYER);
        return result->owners != NULL;
    }
    int width = round_up(work->grid.width, ALIGNMENT),
        height = round_up(work->grid.height, ALIGNMENT);
    ptrdiff_t area = (ptrdiff_t)width * height, whole = area * (2 * layers + 1);
    work->costs.size = 0;
    uint8_t *bytes =
        buffer_extend(&work->costs, 2 * whole + (size_t)max_int(width, height) * (layers + 2));
    if (!bytes || !(result->owners = plane_create(work->grid)))
        return false;
    Volume columns = {
        width, height, layers, bytes, bytes + area * layers, bytes + area * (layers + 1)};
    Volume lines = {height,
                    width,
                    layers,
                    columns.costs + whole,
                    columns.changes + whole,
                    columns.sums + whole};
    uint8_t *spare = bytes + 2 * whole;
    memset(lines.sums, 0, area * layers);
    for (int plane = 0; plane <= layers; plane++)
        clear_padding(work->grid, &columns, bytes + plane * area);
    plane_fill_margin(work->grid, result->owners, NO_LAYER);
    (work->births ? price_births : price_lines)(work, &columns);
    for (int depth = 0; depth < layers; depth++)
        transpose(lines.costs + depth * area, columns.costs + depth * area, width, height);
    price_changes(work, 1, columns.changes, width);
    transpose(lines.changes, columns.changes, width, height);
    sweep(&lines, spare);
    for (int depth = 0; depth < layers; depth++)
        transpose(columns.sums + depth * area, lines.sums + depth * area, height, width);
    price_changes(work, work->grid.stride, columns.changes, width);
    sweep(&columns, spare);
    for (int y = 0; y < work->grid.height; y++)
        choose_in_line(work, &columns, y);
    return true;
}
