#include "tools/pilot/hindsight.h"

#include "base/numbers.h"
#include "stream/input.h"
#include "tools/pilot/danger.h"

#include <stdlib.h>

enum { DIRECTIONS = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT };

const Thing *situation_find(const Situation *now, uint32_t id) {
    for (int i = 0; i < now->thing_count; i++)
        if (now->things[i].id == id)
            return &now->things[i];
    return NULL;
}

const PastStep *hindsight_step(const Hindsight *hindsight, int ago) {
    if (ago > HORIZON || (uint64_t)ago >= hindsight->count)
        return NULL;
    return &hindsight->steps[(hindsight->count - 1 - ago) % (HORIZON + 1)];
}

bool hindsight_add(Hindsight *hindsight, const Model *model, Readings readings) {
    const PastStep *last = hindsight_step(hindsight, 0);
    // Games count their steps in 16 bits or more.
    if (last && (uint16_t)(last->now.step + 1) != (uint16_t)model->now.step)
        hindsight->count = 0;
    PastStep *step = &hindsight->steps[hindsight->count++ % (HORIZON + 1)];
    step->now = model->now;
    step->ground_version = model->ground.version;
    step->has_intent = intent_read(&step->intent, readings);
    step->readings.size = 0;
    return buffer_append(&step->readings, readings.bytes, readings.size);
}

static bool go_back(Hindsight *hindsight, const PastStep *step, Error *error) {
    return hindsight->model->see(hindsight->model, readings_in(&step->readings), error) ==
           SEEN_STEP;
}

static void note_miss(Miss *miss, Point foreseen, Point real) {
    int pixels = max_int(abs(foreseen.x - real.x), abs(foreseen.y - real.y));
    miss->max = max_int(miss->max, pixels);
    miss->sum += pixels;
    miss->count++;
}

// Only what survives, and is no wreck, is scored: nothing foresees being shot down.
static void score_things(Debrief *debrief, const Situation *then, const Situation *later,
                         int lead) {
    for (int i = 0; i < then->thing_count; i++) {
        const Thing *thing = &then->things[i], *same = situation_find(later, thing->id);
        if (same && (thing->is_shot || same->harms))
            note_miss(&debrief->misses[thing->is_shot ? SUBJECT_SHOTS : SUBJECT_ENEMIES][lead],
                      thing->path[lead_steps[lead]], same->path[0]);
    }
}

bool hindsight_score(Hindsight *hindsight, Debrief *debrief, Error *error) {
    const PastStep *then = hindsight_step(hindsight, HORIZON);
    if (!then || then->now.phase != PHASE_FLYING)
        return true;
    if (!go_back(hindsight, then, error))
        return false;
    Pose pose = then->now.pose;
    bool spoilt = false;
    for (int step = 1, lead = 0; step <= HORIZON; step++) {
        const PastStep *later = hindsight_step(hindsight, HORIZON - step);
        const Pose *real = &later->now.pose;
        hindsight->model->move(hindsight->model, &pose, later->now.buttons);
        spoilt |= later->now.phase != PHASE_FLYING || later->ground_version != then->ground_version;
        if (step != lead_steps[lead])
            continue;
        score_things(debrief, &then->now, &later->now, lead);
        debrief->spoilt_forecasts[lead] += spoilt;
        if (!spoilt) {
            note_miss(&debrief->misses[SUBJECT_SHIP][lead], (Point){pose.x, pose.y},
                      (Point){real->x, real->y});
            note_miss(&debrief->misses[SUBJECT_CAMERA][lead], (Point){0, pose.camera},
                      (Point){0, real->camera});
        }
        lead++;
    }
    return true;
}

// A shot is gone in the step in which it hits, so the step before must tell where it came to.
static const Thing *find_culprit(const Situation *before, const Situation *now) {
    const Thing *culprit = NULL;
    int least = DANGER_RESERVE;
    for (int step = 1; step >= 0; step--) {
        const Situation *seen = step ? before : now;
        for (int i = 0; i < seen->thing_count; i++) {
            const Thing *thing = &seen->things[i];
            int gap = thing->harms ? thing_gap(thing, before->hitbox, &now->pose, step) : least;
            culprit = gap < least ? thing : culprit;
            least = min_int(gap, least);
        }
    }
    return culprit;
}

static bool was_followed(const Hindsight *hindsight, int ago) {
    const Plan *plan = &hindsight_step(hindsight, ago)->intent.plan;
    for (int step = 1; step <= ago; step++)
        if ((hindsight_step(hindsight, ago - step)->now.buttons & DIRECTIONS) !=
            plan->moves[step - 1])
            return false;
    return true;
}

bool hindsight_explain(Hindsight *hindsight, Incident *hit, Error *error) {
    const Thing *culprit =
        find_culprit(&hindsight_step(hindsight, 1)->now, &hindsight_step(hindsight, 0)->now);
    hit->what = culprit ? culprit->name : "something unseen";
    for (int ago = 1; culprit && hindsight_step(hindsight, ago); ago++) {
        const PastStep *then = hindsight_step(hindsight, ago);
        if (then->now.phase != PHASE_FLYING || !situation_find(&then->now, culprit->id))
            break;
        hit->warning = ago;
        // The last plan counts even if the game read other buttons: that would be our fault too.
        hit->was_promised |= then->has_intent && then->intent.plan.safe_steps >= ago &&
                             (ago == 1 || was_followed(hindsight, ago));
    }
    if (!hit->warning)
        return true;
    if (!go_back(hindsight, hindsight_step(hindsight, hit->warning), error))
        return false;
    Route nowhere = {0};
    hit->escape_existed =
        search_plan(hindsight->search, hindsight->model, &nowhere, NULL).safe_steps >= hit->warning;
    return true;
}

void hindsight_free(Hindsight *hindsight) {
    if (hindsight->model)
        hindsight->model->close(hindsight->model);
    search_destroy(hindsight->search);
    for (int i = 0; i <= HORIZON; i++)
        buffer_free(&hindsight->steps[i].readings);
}
