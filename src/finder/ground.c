// What the layers remember. A pixel that differs from the ground that is known to lie there is
// foreign, and the rest is learnt.
#include "finder/work.h"

#include "base/wide.h"

// A pixel that changes hands was given to the wrong layer, which has no business to remember it. A
// new layer takes over what was known beneath the figures.
static void hand_over(Work *work, int at) {
    Analysis *result = work->result;
    int from = work->expected[at], to = result->owners[at];
    Tone *old = &result->layers[from].ground[at], *new = &result->layers[to].ground[at];
    if (work->marks[at] & MARK_PINNED)
        return;
    bool is_birth = work->births >> to & 1, is_known = (*old & TONE_BITS) == work->now[at];
    bool is_beneath = is_birth && !is_known && work->seeds[at];
    if (is_beneath)
        *new = *old;
    else if (is_known && (*new &TONE_BITS) != work->now[at])
        *new = GROUND_UNKNOWN;
    if (is_beneath || is_known || (is_birth && from == STILL))
        *old = GROUND_UNKNOWN;
}

static bool is_foreign(const Work *work, int at, Tone ground) {
    Tone tone = work->now[at];
    uint16_t seed = work->seeds[at], marks = work->marks[at];
    bool differs = (ground & TONE_BITS) != tone;
    if (ground < TONE_CLEAR || marks & MARK_PINNED)
        return differs;
    if (seed & SEED_SAME)
        return true;
    if (!work->next)
        return differs && (seed || (ground & TONE_BITS) < TONE_CLEAR);
    // Fresh ground stays as it is, where a figure moves on.
    return work->before && (marks & (MARK_CHANGES | MARK_COVERED)) == MARK_CHANGES &&
           (differs || seed);
}

static void learn_pixel(Work *work, int at) {
    Tone *ground = ground_at(work, at), tone = work->now[at];
    if (is_foreign(work, at, *ground))
        work->marks[at] |= MARK_FOREIGN;
    else
        *ground = ((*ground & TONE_BITS) == tone && !work->seeds[at]) || !work->before
                      ? tone
                      : tone | GROUND_DOUBT;
}

// Where a layer shows, those in front of it are clear. What passes under the still layer may be
// anything when it comes out.
WIDE void ground_open_gaps(Work *work) {
    const Analysis *result = work->result;
    if (!result->owners)
        return;
    EACH_LANES(at, work->grid) {
        Lanes owners = lanes_load(result->owners + at);
        Lanes is_seen =
            ~lanes_have(work->marks + at, MARK_FOREIGN) & ~lanes_are(work->now + at, TONE_UNSEEN);
        Lanes is_under = lanes_are(result->sides + at, SIDE_IN_FRONT);
        Lanes shows = (owners == STILL) & lanes_are(result->sides + at, SIDE_BEHIND);
        for (int depth = 1; depth < result->layer_count; depth++) {
            Tone *ground = result->layers[result->order[depth]].ground + at;
            Lanes known = lanes_load(ground);
            known |= is_under & (known != TONE_CLEAR) & lanes_of(GROUND_DOUBT);
            lanes_store(ground, lanes_choose(shows & is_seen, lanes_of(TONE_CLEAR), known));
            shows |= owners == lanes_of(result->order[depth]);
        }
    }
}

WIDE void ground_learn(Work *work) {
    const Analysis *result = work->result;
    EACH_LANES(first, work->grid) {
        Lanes now = lanes_load(work->now + first),
              ground = lanes_load(result->layers[STILL].ground + first);
        if (result->owners) {
            Lanes owners = lanes_load(result->owners + first),
                  expected = lanes_load(work->expected + first);
            EACH_LANE(at, first,
                      (owners != expected) & (expected != NO_LAYER) & (owners != NO_LAYER)) {
                hand_over(work, at);
            }
            ground = lanes_load(result->layers[STILL].ground + first);
            for (int depth = 1; depth < result->layer_count; depth++)
                ground = lanes_choose(
                    owners == lanes_of(result->order[depth]),
                    lanes_load(result->layers[result->order[depth]].ground + first), ground);
        }
        EACH_LANE(at, first, (ground != now) & (now != TONE_UNSEEN)) {
            learn_pixel(work, at);
        }
    }
}

// Where a layer is unknown, it may turn out to be clear.
static Lanes foresee_lanes(const Work *work, int at, const Tone *const *grounds) {
    const Analysis *result = work->result;
    Lanes next = lanes_load(work->next + at), still = lanes_load(grounds[0] + at), shown = still;
    for (int depth = 1; depth < result->layer_count; depth++) {
        Lanes ground = lanes_load(grounds[depth] + at);
        Lanes may_be_clear = (ground == lanes_of(GROUND_UNKNOWN)) & ((shown & TONE_BITS) == next);
        shown = lanes_choose((ground == TONE_CLEAR) | may_be_clear, shown, ground);
    }
    return result->sides ? lanes_choose(lanes_are(result->sides + at, SIDE_IN_FRONT), still, shown)
                         : shown;
}

WIDE void ground_foresee(Work *work) {
    const Analysis *result = work->result;
    const Tone *grounds[LAYER_SLOTS] = {result->layers[STILL].ground};
    for (int depth = 1; depth < result->layer_count; depth++) {
        const Layer *layer = &result->layers[result->order[depth]];
        grounds[depth] = layer->ground - grid_offset(work->grid, layer->step);
    }
    EACH_LANES(at, work->grid) {
        Lanes next = lanes_load(work->next + at);
        Lanes is_ground =
            ((foresee_lanes(work, at, grounds) & TONE_BITS) == next) | (next == TONE_UNSEEN);
        lanes_store(work->target + at, next | (~is_ground & lanes_of(TARGET_FOREIGN)));
    }
    // Ground that is in doubt beneath a figure is likely to be that very figure.
    EACH(Figure, figure, result->figures) {
        EACH_DOT(dot, result, figure) {
            int at = grid_at(work->grid, dot->x, dot->y), there = at + ground_offset(work, at);
            if (*ground_at(work, at) & GROUND_DOUBT && work->next[there] == dot->tone)
                work->target[there] |= TARGET_FOREIGN;
        }
    }
}
