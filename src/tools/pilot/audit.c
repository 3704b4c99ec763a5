#include "tools/pilot/audit.h"

#include "base/key_map.h"
#include "base/numbers.h"
#include "tools/pilot/hindsight.h"

#include <stdlib.h>

enum {
    PLACE = 32,       // pixels; coming to another square this large is progress
    PICKUP_REACH = 32 // a pickup that vanishes this near the craft was taken
};

struct Audit {
    Model *model;
    Hindsight hindsight;
    Debrief debrief;
    Moment moment;
    KeyMap visited; // since the last gate fell or life was lost
    int idle_steps;
};

Audit *audit_create(ModelMaker *make_model, Error *error) {
    const ModelOptions truth = {.camera_limit = -1};
    Audit *audit = calloc(1, sizeof *audit);
    if (audit && (audit->model = make_model(&truth)) &&
        (audit->hindsight.model = make_model(&truth)) &&
        (audit->hindsight.search = search_create()))
        return audit;
    audit_destroy(audit);
    error_no_memory(error);
    return NULL;
}

void audit_destroy(Audit *audit) {
    if (!audit)
        return;
    if (audit->model)
        audit->model->close(audit->model);
    hindsight_free(&audit->hindsight);
    debrief_free(&audit->debrief);
    key_map_free(&audit->visited);
    free(audit);
}

const Debrief *audit_debrief(const Audit *audit) {
    return &audit->debrief;
}

static void note(Audit *audit, Incident incident) {
    incident.at = audit->moment;
    buffer_append(&audit->debrief.incidents, &incident, sizeof incident);
}

static bool draw_chart(Audit *audit) {
    const Situation *now = &audit->model->now;
    const Ground *ground = &audit->model->ground;
    Buffer *charts = &audit->debrief.charts;
    int count = BUFFER_COUNT(*charts, Chart);
    if (!count || BUFFER_ITEMS(*charts, Chart)[count - 1].level != now->level) {
        if (!buffer_append(charts, &(Chart){.level = now->level}, sizeof(Chart)) ||
            !ground_copy(&BUFFER_ITEMS(*charts, Chart)[count++].ground, ground))
            return false;
        key_map_clear(&audit->visited);
    }
    Chart *chart = BUFFER_ITEMS(*charts, Chart) + count - 1;
    for (int i = 0; i < min_int(now->gate_count, chart->gate_count); i++) {
        if (chart->gates[i].solid_cells && !now->gates[i].solid_cells) {
            note(audit, (Incident){INCIDENT_GATE_OPENED, .number = i + 1});
            key_map_clear(&audit->visited);
        }
    }
    if (chart->last_ground.version != ground->version && !ground_copy(&chart->last_ground, ground))
        return false;
    chart->gate_count = now->gate_count;
    memcpy(chart->gates, now->gates, sizeof chart->gates);
    return buffer_append(&chart->trail, &audit->moment.place, sizeof(Point));
}

static bool watch_progress(Audit *audit, const PastStep *before) {
    const Situation *now = &audit->model->now;
    Point place = audit->moment.place;
    uint64_t square = (uint64_t)(uint16_t)(place.y / PLACE) << 16 | (uint16_t)(place.x / PLACE + 1);
    if (!key_map_get(&audit->visited, square) || now->resistance < before->now.resistance) {
        audit->idle_steps = 0;
        return key_map_put(&audit->visited, square, audit);
    }
    if (++audit->idle_steps != STALL_STEPS)
        return true;
    Incident stall = {INCIDENT_STALL,
                      .pilot_had_route = !before->has_intent || before->intent.route_found};
    bool done = route_ask(audit->model, &stall.route, NULL);
    note(audit, stall);
    return done;
}

static void watch_pickups(Audit *audit, const Situation *before) {
    const Situation *now = &audit->model->now;
    for (int i = 0; i < before->thing_count; i++) {
        const Thing *thing = &before->things[i];
        if (!thing->is_pickup || situation_find(now, thing->id))
            continue;
        Box box = thing_box(thing, 0, before->pose.camera);
        int distance = max_int(abs((box.left + box.right) / 2 - now->pose.x),
                               abs((box.top + box.bottom) / 2 - now->pose.y));
        bool taken = now->phase == PHASE_FLYING && distance <= PICKUP_REACH;
        note(audit, (Incident){taken ? INCIDENT_PICKUP_TAKEN : INCIDENT_PICKUP_MISSED,
                               .what = thing->name});
    }
}

static bool watch_harm(Audit *audit, const Situation *before, Error *error) {
    const Situation *now = &audit->model->now;
    // A repair in the same step can hide the loss of shield, but not the grace that follows.
    if (now->shield < before->shield || now->grace > before->grace) {
        Incident hit = {INCIDENT_HIT, .number = max_int(before->shield - now->shield, 0)};
        if (!hindsight_explain(&audit->hindsight, &hit, error))
            return false;
        note(audit, hit);
    }
    if (now->lives < before->lives) {
        note(audit, (Incident){INCIDENT_LIFE_LOST});
        key_map_clear(&audit->visited);
    }
    return true;
}

static bool judge_step(Audit *audit, Error *error) {
    const Situation *now = &audit->model->now;
    const PastStep *before = hindsight_step(&audit->hindsight, 1);
    Phase last_phase = before ? before->now.phase : PHASE_BETWEEN;
    bool in_level = now->phase == PHASE_FLYING || now->phase == PHASE_WRECKED;
    if (in_level || !audit->moment.level)
        audit->moment.level = now->level;
    if (in_level)
        audit->moment.place = pose_place(&now->pose);
    if (now->phase == PHASE_FLYING &&
        !(draw_chart(audit) && (last_phase != PHASE_FLYING || watch_progress(audit, before))))
        return error_no_memory(error);
    if (last_phase == PHASE_FLYING || last_phase == PHASE_WRECKED)
        watch_pickups(audit, &before->now);
    if (last_phase == PHASE_SHOPPING && now->cash < before->now.cash)
        note(audit, (Incident){INCIDENT_PURCHASE, .what = now->offer,
                               .number = before->now.cash - now->cash});
    return (last_phase != PHASE_FLYING || !in_level || watch_harm(audit, &before->now, error)) &&
           hindsight_score(&audit->hindsight, &audit->debrief, error) &&
           (!audit->debrief.incidents.failed || error_no_memory(error));
}

bool audit_take(Audit *audit, const Tick *tick, Error *error) {
    Debrief *debrief = &audit->debrief;
    debrief->vbls = audit->moment.vbl = tick->vbl;
    // Readings are of the frame that is being drawn.
    if (tick->frame)
        audit->moment.frame = tick->frame->step + 1;
    Seen seen = debrief->finished || debrief->game_over
                    ? SEEN_NOTHING
                    : audit->model->see(audit->model, tick->readings, error);
    if (seen != SEEN_STEP)
        return seen == SEEN_NOTHING;
    const Situation *now = &audit->model->now;
    debrief->steps++;
    debrief->score = now->score;
    debrief->finished = now->phase == PHASE_WON;
    debrief->game_over = now->phase == PHASE_LOST;
    return (hindsight_add(&audit->hindsight, audit->model, tick->readings) ||
            error_no_memory(error)) &&
           judge_step(audit, error);
}
