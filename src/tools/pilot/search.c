#include "tools/pilot/search.h"

#include "base/numbers.h"
#include "stream/input.h"
#include "tools/pilot/danger.h"

#include <stdlib.h>

// The favourites may turn at every step. Alone they would all crowd into one spot, and die there
// together. So every few steps the best node in each patch of the screen, however poor it looks,
// sends out scouts, which hold their move for long enough to reach the next patch.
enum {
    MOVES = 9,
    FAVOURITES = 24,
    STRIDE = 3,
    PATCH = 14,
    PATCH_COLUMNS = 32,
    MOST_PATCHES = 128,
    BEAM = (FAVOURITES + 1 + MOST_PATCHES) * MOVES,
};

// Costs are in pixels of detour, for one step.
static const float hit_cost = 1e6f, squeeze_cost = 1.5f, turn_cost = 1;

static const uint8_t moves[MOVES] = {0,
                                     BUTTON_LEFT,
                                     BUTTON_RIGHT,
                                     BUTTON_UP,
                                     BUTTON_DOWN,
                                     BUTTON_UP | BUTTON_LEFT,
                                     BUTTON_UP | BUTTON_RIGHT,
                                     BUTTON_DOWN | BUTTON_LEFT,
                                     BUTTON_DOWN | BUTTON_RIGHT};

typedef struct {
    Pose pose;
    float spent;   // on the way here
    float promise; // that, and the cost of staying so to the horizon
    int16_t parent;
    uint8_t move, safe_steps;
    bool follows_last; // all the way here
    bool turns;        // tries every move next
    bool scouts;       // goes on as it went
} Node;

struct Search {
    const Model *model;
    const Route *route;
    int start_distance;
    Danger danger;
    Node beams[HORIZON + 1][BEAM];
    Node *patch_best[PATCH_COLUMNS * PATCH_COLUMNS];
};

Search *search_create(void) {
    return calloc(1, sizeof(Search));
}

void search_destroy(Search *search) {
    free(search);
}

static void take_step(const Search *search, Node *node, uint8_t move, int step) {
    const Model *model = search->model;
    node->spent += move != node->move ? turn_cost : 0;
    node->move = move;
    model->move(model, &node->pose, move);
    int gap = danger_gap(&search->danger, &node->pose, step), squeeze = DANGER_RESERVE - gap;
    // A later hit is the lesser evil: there is more time for a shot or luck to avert it.
    if (gap < 0)
        node->spent += hit_cost / (float)step;
    else
        node->spent += squeeze_cost * (float)(squeeze * squeeze);
    node->safe_steps += gap >= 0 && node->safe_steps == step - 1;
    float cost =
        (float)(route_distance(search->route, pose_place(&node->pose)) - search->start_distance) +
        model->discomfort(model, &node->pose, step);
    node->spent += cost;
    node->promise = node->spent + cost * (float)(HORIZON - step);
}

static int patch_of(const Pose *pose) {
    return clamp_int(pose->y / PATCH, 0, PATCH_COLUMNS - 1) * PATCH_COLUMNS +
           clamp_int(pose->x / PATCH, 0, PATCH_COLUMNS - 1);
}

static bool same_place(const Pose *a, const Pose *b) {
    return a->x == b->x && a->y == b->y && a->camera == b->camera;
}

// Keeps the list in order of promise, with one node for each place.
static int add_favourite(Node *favourites[FAVOURITES], int count, Node *node) {
    if (count == FAVOURITES && node->promise >= favourites[count - 1]->promise)
        return count;
    int place = 0;
    while (place < count && !same_place(&favourites[place]->pose, &node->pose))
        place++;
    if (place < count && favourites[place]->promise <= node->promise)
        return count;
    if (place == count && count < FAVOURITES)
        count++;
    for (place = min_int(place, count - 1); place && favourites[place - 1]->promise > node->promise;
         place--)
        favourites[place] = favourites[place - 1];
    favourites[place] = node;
    return count;
}

// Returns the best. Those that are hit sooner than it go no further.
static Node *choose_favourites(Node *beam, int count) {
    Node *favourites[FAVOURITES] = {beam};
    int chosen = 1;
    for (int i = 1; i < count; i++)
        chosen = add_favourite(favourites, chosen, &beam[i]);
    for (int i = 0; i < count; i++) {
        beam[i].turns = beam[i].follows_last;
        beam[i].scouts &= beam[i].safe_steps >= favourites[0]->safe_steps;
    }
    for (int i = 0; i < chosen; i++)
        favourites[i]->turns = true;
    return favourites[0];
}

static bool sends_scouts(int step) {
    return step % STRIDE == 0 && step + STRIDE <= HORIZON;
}

static void send_scouts(Search *search, Node *beam, int count, int safe_steps) {
    for (Node *node = beam; node < beam + count; node++) {
        Node **best = &search->patch_best[patch_of(&node->pose)];
        node->scouts = false;
        if (node->safe_steps >= safe_steps && (!*best || node->promise < (*best)->promise))
            *best = node;
    }
    // Past the limit, the patches at the top of the screen go without.
    for (int patch = COUNT_OF(search->patch_best), sent = 0; patch-- > 0;) {
        Node *best = search->patch_best[patch];
        search->patch_best[patch] = NULL;
        if (best && sent++ < MOST_PATCHES)
            best->scouts = best->turns = true;
    }
}

// Returns how many nodes the step has.
static int expand(Search *search, int count, int step, const Plan *last) {
    Node *child = search->beams[step];
    for (int index = 0; index < count; index++) {
        const Node *parent = &search->beams[step - 1][index];
        bool sets_out = parent->scouts && sends_scouts(step - 1);
        for (int i = 0; i < MOVES && (parent->turns || parent->scouts); i++) {
            bool goes_on = parent->scouts && (sets_out || moves[i] == parent->move);
            if (!parent->turns && !goes_on)
                continue;
            *child = *parent;
            child->parent = (int16_t)index;
            child->scouts = goes_on;
            child->follows_last &= last && step < HORIZON && moves[i] == last->moves[step];
            take_step(search, child++, moves[i], step);
        }
    }
    return (int)(child - search->beams[step]);
}

Plan search_plan(Search *search, const Model *model, const Route *route, const Plan *last) {
    search->model = model;
    search->route = route;
    search->start_distance = route_distance(route, pose_place(&model->now.pose));
    danger_chart(&search->danger, &model->now);
    Node *best = search->beams[0];
    *best = (Node){.pose = model->now.pose,
                   .move = last ? last->moves[0] : 0,
                   .follows_last = last,
                   .turns = true,
                   .scouts = true};
    for (int step = 1, count = 1; step <= HORIZON; step++) {
        count = expand(search, count, step, last);
        best = choose_favourites(search->beams[step], count);
        if (sends_scouts(step))
            send_scouts(search, search->beams[step], count, best->safe_steps);
    }
    Plan plan = {.safe_steps = best->safe_steps};
    for (int step = HORIZON; step > 0; step--) {
        plan.moves[step - 1] = best->move;
        best = &search->beams[step - 1][best->parent];
    }
    return plan;
}
