#include "stream/matcher.h"

#include "base/key_map.h"
#include "base/numbers.h"

#include <stdlib.h>

enum {
    LONGEST_STEP = 64, // pixels
    LONGEST_STEP_SIZES = 8,
    ORDER_WINDOW = 64, // how far a quad may move in draw order; keeps the work linear
    // Costs, in pixels of distance.
    COST_PER_PLACE = 4, // holds a row of equal glyphs in order as it scrolls
    MOST_PLACES = 4,
    COST_OF_OTHER_ART = 6,
    COST_OF_OTHER_SIZE = 10,
};

// Producers' own identities keep this bit clear.
#define GUESSED_ID_BIT (UINT64_C(1) << 63)

typedef struct {
    uint64_t id, hint, art;
    Vec2 at, velocity, size;
    int quad;
    uint8_t motion;
} Sighting;

typedef struct {
    float cost;
    int before, after;
} Pairing;

typedef struct {
    const Sighting *before;
    Sighting *after;
    int before_count, after_count;
    bool *taken;
} Matching;

static bool within_reach(const Sighting *before, const Sighting *after) {
    float reach = fminf(LONGEST_STEP, LONGEST_STEP_SIZES * fmaxf(after->size.x, after->size.y));
    return before->motion == after->motion &&
           hypotf(after->at.x - before->at.x, after->at.y - before->at.y) <= reach;
}

static void join(Matching *matching, int before, int after) {
    const Sighting *old = &matching->before[before];
    Sighting *now = &matching->after[after];
    if (matching->taken[before] || now->id)
        return;
    matching->taken[before] = true;
    now->id = old->id;
    now->velocity = (Vec2){now->at.x - old->at.x, now->at.y - old->at.y};
}

static bool match_by_hint(Matching *matching) {
    KeyMap by_hint = {0};
    bool done = true;
    for (int i = matching->before_count - 1; i >= 0 && done; i--)
        if (matching->before[i].hint)
            done = key_map_put(&by_hint, matching->before[i].hint, (void *)&matching->before[i]);
    for (int i = 0; i < matching->after_count; i++) {
        const Sighting *now = &matching->after[i];
        const Sighting *old = now->hint ? key_map_get(&by_hint, now->hint) : NULL;
        if (old && within_reach(old, now))
            join(matching, (int)(old - matching->before), i);
    }
    key_map_free(&by_hint);
    return done;
}

static float cost_of(const Matching *matching, int before, int after) {
    const Sighting *old = &matching->before[before], *now = &matching->after[after];
    int shift_of_end = matching->after_count - matching->before_count;
    int places = min_int(abs(after - before), abs(after - before - shift_of_end));
    float cost =
        hypotf(now->at.x - old->at.x - old->velocity.x, now->at.y - old->at.y - old->velocity.y);
    cost += (float)(COST_PER_PLACE * min_int(places, MOST_PLACES));
    if (old->art != now->art)
        cost += COST_OF_OTHER_ART;
    if (old->size.x != now->size.x || old->size.y != now->size.y)
        cost += COST_OF_OTHER_SIZE;
    return cost;
}

static int compare_pairings(const void *left, const void *right) {
    const Pairing *a = left, *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->after != b->after ? a->after - b->after : a->before - b->before;
}

static bool match_by_likeness(Matching *matching) {
    Buffer pairings = {0};
    for (int after = 0; after < matching->after_count; after++) {
        if (matching->after[after].hint)
            continue;
        int middle = (int)((int64_t)after * matching->before_count / matching->after_count);
        int end = min_int(middle + ORDER_WINDOW, matching->before_count);
        for (int before = max_int(middle - ORDER_WINDOW, 0); before < end; before++) {
            const Sighting *old = &matching->before[before];
            if (old->hint || !within_reach(old, &matching->after[after]))
                continue;
            Pairing pairing = {cost_of(matching, before, after), before, after};
            buffer_append(&pairings, &pairing, sizeof pairing);
        }
    }
    Pairing *all = BUFFER_ITEMS(pairings, Pairing);
    int count = BUFFER_COUNT(pairings, Pairing);
    if (count)
        qsort(all, count, sizeof *all, compare_pairings);
    for (int i = 0; i < count; i++)
        join(matching, all[i].before, all[i].after);
    bool done = !pairings.failed;
    buffer_free(&pairings);
    return done;
}

bool match_quads(Quad *quads, int count, const Trail *before, Trail *after) {
    after->ids_given = before->ids_given;
    for (int i = 0; i < count; i++) {
        const Quad *quad = &quads[i];
        if (!(quad->flags & QUAD_GUESSED_ID))
            continue;
        Sighting sighting = {.hint = quad->id,
                             .art = quad->image ? quad->image->key : 0,
                             .at = quad->anchor,
                             .size = quad->size,
                             .quad = i,
                             .motion = quad->motion};
        buffer_append(&after->sightings, &sighting, sizeof sighting);
    }
    Matching matching = {.before = BUFFER_ITEMS(before->sightings, Sighting),
                         .after = BUFFER_ITEMS(after->sightings, Sighting),
                         .before_count = BUFFER_COUNT(before->sightings, Sighting),
                         .after_count = BUFFER_COUNT(after->sightings, Sighting)};
    matching.taken = calloc(matching.before_count + 1, sizeof(bool));
    bool done = matching.taken && !after->sightings.failed && match_by_hint(&matching) &&
                match_by_likeness(&matching);
    free(matching.taken);
    for (int i = 0; i < matching.after_count; i++) {
        Sighting *sighting = &matching.after[i];
        if (!sighting->id)
            sighting->id = GUESSED_ID_BIT | ++after->ids_given;
        quads[sighting->quad].id = sighting->id;
    }
    return done;
}

void trail_free(Trail *trail) {
    buffer_free(&trail->sightings);
}
