// Follows the layers that are known into the next picture, and ends those that explain nothing.
#include "finder/layers.h"

#include "base/wide.h"

enum {
    SAMPLES = 64,
    MOST_CHECKED = 512, // corners by which a shift is judged
    FEWEST_CORNERS = 8,
    LONGEST_LOST = 2, // pictures
    CREDIT_OF_PROOF = 4,
    MOST_CREDIT = 24,
    FARTHEST_TRAVEL = QUAD_MAX_REACH / 2,
};

static const float sure_share = 0.85f; // of its corners; a step that keeps so many needs no rival

static bool is_spent(const Layer *layer) {
    for (int other = 0; other < LAYER_SLOTS; other++)
        if (layer->credits[other] < 0)
            return true;
    return layer->pictures_lost > LONGEST_LOST || point_length(layer->travel) > FARTHEST_TRAVEL;
}

void layer_forget_gaps(Grid grid, Layer *layer) {
    for (int at = grid_at(grid, -PLANE_MARGIN, -PLANE_MARGIN);
         at < grid_at(grid, -PLANE_MARGIN, grid.height + PLANE_MARGIN); at += LANES)
        lanes_store(layer->ground + at,
                    lanes_choose(lanes_are(layer->ground + at, TONE_CLEAR),
                                 lanes_of(GROUND_UNKNOWN), lanes_load(layer->ground + at)));
}

static bool begin_afresh(Work *work) {
    Layer *still = &work->result->layers[STILL];
    work->result->layer_count = 1;
    if (!(still->ground = plane_create(work->grid)))
        return false;
    plane_fill(work->grid, still->ground, GROUND_UNKNOWN);
    return true;
}

bool layers_carry_on(Work *work) {
    const Analysis *before = work->before;
    Analysis *result = work->result;
    if (!before)
        return begin_afresh(work);
    for (int depth = 0; depth < before->layer_count; depth++) {
        int slot = before->order[depth];
        const Layer *old = &before->layers[slot];
        if (slot != STILL && is_spent(old))
            continue;
        Layer *layer = &result->layers[slot];
        *layer = *old;
        if (!(layer->ground = plane_create(work->grid)))
            return false;
        plane_move(work->grid, layer->ground, old->ground, old->step, GROUND_UNKNOWN);
        if (result->layer_count < depth)
            layer_forget_gaps(work->grid, layer);
        layer->travel = point_add(old->travel, old->step);
        layer->has_scrolled |= point_length(layer->travel) >= CELL_SIDE;
        layer->last_step = old->step;
        layer->step = (Point){0};
        result->order[result->layer_count++] = slot;
    }
    // The still layer has not seen what the last moving one hid.
    if (result->layer_count == 1 && before->layer_count > 1)
        EACH_LANES(at, work->grid) {
            Tone *ground = result->layers[STILL].ground + at;
            lanes_store(ground, lanes_choose(lanes_are(before->owners + at, STILL),
                                             lanes_load(ground), lanes_of(GROUND_UNKNOWN)));
        }
    return true;
}

WIDE static void expect_owners(Work *work) {
    const Analysis *result = work->result;
    EACH_LANES(at, work->grid) {
        Lanes expected = lanes_of(STILL);
        for (int depth = 1; depth < result->layer_count; depth++) {
            Lanes ground = lanes_load(result->layers[result->order[depth]].ground + at);
            Lanes shown = lanes_choose(ground == lanes_of(GROUND_UNKNOWN), lanes_of(NO_LAYER),
                                       lanes_of(result->order[depth]));
            expected = lanes_choose(ground == TONE_CLEAR, expected, shown);
        }
        if (result->layer_count > 1)
            expected = lanes_choose(lanes_are(work->before->sides + at, SIDE_IN_FRONT),
                                    lanes_of(STILL), expected);
        lanes_store(work->expected + at, expected);
    }
}

// Straight edges are taken now and then too, for pictures that have little else.
WIDE static bool list_corners(Work *work) {
    const Grid grid = work->grid;
    work->corners.size = 0;
    int *corners = buffer_extend(&work->corners, sizeof(int) * grid.width * grid.height), count = 0;
    for (int y = 0; corners && y < grid.height - 1; y++) {
        const Lanes in_line = lanes_of(y % LANES ? 0 : -1), in_column = {-1};
        for (int first = grid_at(grid, 0, y); first < grid_at(grid, grid.width, y);
             first += LANES) {
            const Tone *row = work->now + first, *below = row + grid.stride;
            Lanes across = lanes_load(row) != lanes_load(row + 1),
                  down = lanes_load(row) != lanes_load(below);
            Lanes is_unseen = lanes_are(row, TONE_UNSEEN) | lanes_are(row + 1, TONE_UNSEEN) |
                              lanes_are(below, TONE_UNSEEN) | lanes_are(below + 1, TONE_UNSEEN);
            EACH_LANE(at, first, ~is_unseen & ((across & (down | in_line)) | (down & in_column))) {
                corners[count++] = at;
            }
        }
    }
    work->corners.size = sizeof(int) * count;
    return corners != NULL;
}

// The share of the corners that the step keeps, where those that leave the screen count for most.
static float judge_step(const Work *work, const int *corners, int count, Point step) {
    float kept = 0;
    for (int i = 0; i < count; i++)
        kept += corner_is_kept(work, corners[i], step)  ? 1
                : corner_leaves(work, corners[i], step) ? 0.7f
                                                        : 0;
    return kept / (float)count;
}

Peaks find_scrolls(const Scores *scores, int least, Point usual) {
    Peaks peaks = {0};
    for (int y = -LONGEST_SCROLL; y <= LONGEST_SCROLL; y++) {
        for (int x = -LONGEST_SCROLL; x <= LONGEST_SCROLL; x++) {
            int score = scores->of[y + SEARCH_REACH][x + SEARCH_REACH];
            if (score >= least)
                peaks_offer(&peaks, (Point){x, y}, 3 * score - abs(x - usual.x) - abs(y - usual.y));
        }
    }
    return peaks;
}

static float try_step(const Work *work, const int *corners, int count, Layer *layer, Point step,
                      float best) {
    int distance = min_int(point_distance(step, layer->last_step), point_length(step));
    float value = judge_step(work, corners, count, step) - 0.01f * (float)distance -
                  0.002f * (float)point_length(step);
    layer->step = value > best ? step : layer->step;
    return fmaxf(value, best);
}

// Dither and rows of equal tiles fit many steps, so the last step and short ones are preferred.
// False if none fits.
static bool choose_step(const Work *work, const int *corners, int count, Layer *layer) {
    const Point last = layer->step = layer->last_step;
    float best = judge_step(work, corners, count, last) - 0.002f * (float)point_length(last);
    // Most steps are like the last.
    for (int i = 0; i < 9 && best < sure_share; i++)
        if (i != 4 && point_length(last) < LONGEST_SCROLL)
            best = try_step(work, corners, count, layer,
                            point_add(last, (Point){i % 3 - 1, i / 3 - 1}), best);
    if (best < sure_share) {
        Scores scores;
        int samples =
            search_blocks(&scores, work->grid, work->now, work->next, corners, count, SAMPLES);
        Peaks peaks = find_scrolls(&scores, max_int(samples / 5, 1), last);
        for (int i = 0; i < peaks.count; i++)
            best = try_step(work, corners, count, layer, peaks.shifts[i], best);
    }
    best = try_step(work, corners, count, layer, (Point){0}, best);
    // A sudden long step that fits only part of it is another room of the same tiles.
    bool is_sudden =
        min_int(point_distance(layer->step, last), point_length(layer->step)) > SHORT_STEP;
    bool fits = best > (is_sudden ? 0.6f : 0.3f);
    layer->step = fits ? layer->step : (Point){0};
    return fits;
}

// At most MOST_CHECKED, taken evenly. Returns about how many it has in all.
static int list_own_corners(const Work *work, int slot, int *list, int *count) {
    const Tone *ground = work->result->layers[slot].ground;
    const int *corners = BUFFER_ITEMS(work->corners, int), total = BUFFER_COUNT(work->corners, int);
    // A layer with few corners needs a closer look.
    for (int pitch = total / MOST_CHECKED + 1;; pitch = 1) {
        *count = 0;
        for (int i = 0; i < total && *count < MOST_CHECKED; i += pitch) {
            int at = list[*count] = corners[i];
            *count += (work->expected[at] == slot) & ((ground[at] & TONE_BITS) == work->now[at]) &
                      (work->expected[at + 1] == slot) &
                      (work->expected[at + work->grid.stride] == slot);
        }
        if (*count >= MOST_CHECKED / 16 || pitch == 1)
            return *count * pitch;
    }
}

// A layer earns credit against another with corners that only its own step keeps, and uses it up
// while the other's step would do as well. One that has really scrolled may rest for any time.
static void settle_credit(const Work *work, const int *corners, int count, Layer *layer, int other,
                          bool is_lesser) {
    Point step = work->result->layers[other].step;
    int proof = 0, enough = max_int(FEWEST_CORNERS, count / 8);
    for (int i = 0; i < count && proof < enough && !points_equal(step, layer->step); i++)
        proof += corner_is_kept(work, corners[i], layer->step) &&
                 !corner_is_kept(work, corners[i], step);
    int8_t *credit = &layer->credits[other];
    if (proof >= enough)
        *credit = (int8_t)min_int(*credit + CREDIT_OF_PROOF, MOST_CREDIT);
    else if (is_lesser && (point_length(step) || point_length(layer->step) || !layer->has_scrolled))
        --*credit;
}

static void follow_old_layers(Work *work, int *list) {
    Analysis *result = work->result;
    int sizes[LAYER_SLOTS] = {[STILL] = INT32_MAX}, counts[LAYER_SLOTS] = {0};
    for (int depth = 1; depth < result->layer_count; depth++) {
        int slot = result->order[depth], *own = list + (ptrdiff_t)(depth - 1) * MOST_CHECKED;
        Layer *layer = &result->layers[slot];
        sizes[slot] = list_own_corners(work, slot, own, &counts[slot]);
        bool is_found =
            sizes[slot] >= FEWEST_CORNERS && choose_step(work, own, counts[slot], layer);
        layer->pictures_lost = is_found ? 0 : layer->pictures_lost + 1;
        layer->speed = point_length(layer->step) ? point_length(layer->step) : layer->speed;
    }
    for (int depth = 1; depth < result->layer_count; depth++) {
        int slot = result->order[depth];
        for (int other = 0; other < LAYER_SLOTS; other++)
            if (other != slot && result->layers[other].ground)
                settle_credit(work, list + (ptrdiff_t)(depth - 1) * MOST_CHECKED, counts[slot],
                              &result->layers[slot], other,
                              sizes[slot] < sizes[other] + (slot < other));
    }
}

bool layers_follow(Work *work) {
    expect_owners(work);
    if (!work->next)
        return true;
    work->list.size = 0;
    int *list = list_corners(work)
                    ? buffer_extend(&work->list,
                                    work->corners.size + sizeof(int[LAYER_SLOTS][MOST_CHECKED]))
                    : NULL;
    if (!list)
        return false;
    follow_old_layers(work, list);
    if (!layers_add_new(work, list))
        return false;
    for (Layer *layer = work->result->layers; layer < work->result->layers + LAYER_SLOTS; layer++)
        if (layer->ground && point_length(layer->step))
            layer_find_window(work, layer);
    return true;
}
