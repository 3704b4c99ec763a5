#include "tools/pilot/debrief.h"

#include <inttypes.h>

const int lead_steps[LEADS] = {1, HORIZON / 2, HORIZON};

static const char *const subject_names[SUBJECTS] = {"ship", "camera", "shots", "enemies"};
static const char *const incident_names[INCIDENT_KINDS] = {
    "hit", "life_lost", "stall", "gate_opened", "pickup_taken", "pickup_missed", "purchase"};

int debrief_count(const Debrief *debrief, IncidentKind kind, int level) {
    const Incident *incidents = BUFFER_ITEMS(debrief->incidents, Incident);
    int count = 0;
    for (int i = 0; i < BUFFER_COUNT(debrief->incidents, Incident); i++)
        count += incidents[i].kind == kind && (!level || incidents[i].at.level == level);
    return count;
}

static const Chart *chart_with_gates(const Debrief *debrief) {
    static const Chart none;
    const Chart *charts = BUFFER_ITEMS(debrief->charts, Chart);
    for (int i = BUFFER_COUNT(debrief->charts, Chart); i-- > 0;)
        if (charts[i].gate_count)
            return &charts[i];
    return &none;
}

int debrief_gates_open(const Debrief *debrief) {
    const Chart *chart = chart_with_gates(debrief);
    int open = 0;
    for (int i = 0; i < chart->gate_count; i++)
        open += chart->gates[i].solid_cells == 0;
    return open;
}

static bool is_at_retreat(const Incident *stall) {
    return stall->route.camera + stall->route.retreat > stall->route.frame_limit;
}

static void print_incident(const Incident *incident, FILE *stream) {
    if (incident->kind == INCIDENT_PICKUP_TAKEN || incident->kind == INCIDENT_PICKUP_MISSED)
        return;
    fprintf(stream, "  frame %-5u level %d  ", incident->at.frame, incident->at.level);
    if (incident->kind == INCIDENT_HIT) {
        fprintf(stream, "hit by %s, in sight for %d%s steps; %s%s\n", incident->what,
                incident->warning, incident->warning == HORIZON ? " or more" : "",
                incident->escape_existed ? "an escape existed" : "no escape was found",
                incident->was_promised ? "; THE PLAN WAS REPORTED SAFE" : "");
    } else if (incident->kind == INCIDENT_STALL) {
        fprintf(stream, "stalled%s%s: ", is_at_retreat(incident) ? " at a retreat" : "",
                incident->pilot_had_route ? "" : ", knowing no route");
        route_answer_print(&incident->route, stream);
    } else if (incident->kind == INCIDENT_GATE_OPENED) {
        fprintf(stream, "gate %d is open\n", incident->number);
    } else if (incident->kind == INCIDENT_PURCHASE) {
        fprintf(stream, "bought %s for %d\n", incident->what, incident->number);
    } else {
        fputs("lost a life\n", stream);
    }
}

static const char *outcome_of(const Debrief *debrief) {
    if (debrief->finished || debrief->game_over)
        return debrief->finished ? "finished" : "game over";
    return debrief_count(debrief, INCIDENT_STALL, 0) ? "stalled" : "unfinished";
}

void debrief_print(const Debrief *debrief, FILE *stream) {
    const Chart *charts = BUFFER_ITEMS(debrief->charts, Chart);
    fprintf(stream, "  outcome     %s, at VBL %u, with a score of %d\n", outcome_of(debrief),
            debrief->vbls, debrief->score);
    fprintf(stream, "  gates open  %d\n", debrief_gates_open(debrief));
    fprintf(stream, "  lives lost  %d\n", debrief_count(debrief, INCIDENT_LIFE_LOST, 0));
    fprintf(stream, "  hits        %d", debrief_count(debrief, INCIDENT_HIT, 0));
    for (int i = 0; i < BUFFER_COUNT(debrief->charts, Chart); i++)
        fprintf(stream, "%s %d in level %d", i ? "," : ":",
                debrief_count(debrief, INCIDENT_HIT, charts[i].level), charts[i].level);
    fprintf(stream, "\n  stalls      %d\n", debrief_count(debrief, INCIDENT_STALL, 0));
    fprintf(stream, "  pickups     %d taken, %d missed\n",
            debrief_count(debrief, INCIDENT_PICKUP_TAKEN, 0),
            debrief_count(debrief, INCIDENT_PICKUP_MISSED, 0));
    fprintf(stream, "The model's worst error in pixels, %d, %d and %d steps ahead\n", lead_steps[0],
            lead_steps[1], lead_steps[2]);
    for (int subject = 0; subject < SUBJECTS; subject++) {
        const Miss *misses = debrief->misses[subject];
        fprintf(stream, "  %-10s  %d, %d and %d, of %" PRId64 " forecasts\n",
                subject_names[subject], misses[0].max, misses[1].max, misses[2].max,
                misses[0].count + misses[1].count + misses[2].count);
    }
    fputs("Incidents\n", stream);
    for (int i = 0; i < BUFFER_COUNT(debrief->incidents, Incident); i++)
        print_incident(BUFFER_ITEMS(debrief->incidents, Incident) + i, stream);
}

static json_t *incident_to_json(const Incident *incident) {
    const Moment *at = &incident->at;
    json_t *json = json_pack("{ss sI sI si si si}", "kind", incident_names[incident->kind], "frame",
                             (json_int_t)at->frame, "vbl", (json_int_t)at->vbl, "level", at->level,
                             "x", at->place.x, "y", at->place.y);
    json_t *more;
    if (incident->kind == INCIDENT_HIT)
        more = json_pack("{ss si si sb sb}", "cause", incident->what, "harm", incident->number,
                         "warning", incident->warning, "escape_existed", incident->escape_existed,
                         "reported_safe", incident->was_promised);
    else if (incident->kind == INCIDENT_STALL)
        more = json_pack("{si sb sb so}", "gate", incident->route.gate, "at_retreat",
                         is_at_retreat(incident), "pilot_had_route", incident->pilot_had_route,
                         "route", route_answer_to_json(&incident->route));
    else if (incident->kind == INCIDENT_GATE_OPENED)
        more = json_pack("{si}", "gate", incident->number);
    else if (incident->kind == INCIDENT_PURCHASE)
        more = json_pack("{ss si}", "what", incident->what, "price", incident->number);
    else
        more = json_pack("{ss*}", "what", incident->what);
    json_object_update_new(json, more);
    return json;
}

static json_t *misses_to_json(const Debrief *debrief) {
    json_t *json = json_array();
    for (int lead = 0; lead < LEADS; lead++) {
        json_t *row = json_pack("{si sI}", "steps", lead_steps[lead], "not_scored",
                                (json_int_t)debrief->spoilt_forecasts[lead]);
        for (int subject = 0; subject < SUBJECTS; subject++) {
            Miss miss = debrief->misses[subject][lead];
            json_object_set_new(row, subject_names[subject],
                                json_pack("{si sf sI}", "max", miss.max, "mean",
                                          miss.count ? (double)miss.sum / (double)miss.count : 0.0,
                                          "count", (json_int_t)miss.count));
        }
        json_array_append_new(json, row);
    }
    return json;
}

json_t *debrief_to_json(const Debrief *debrief) {
    json_t *incidents = json_array(), *levels = json_array(), *cells = json_array();
    int broken_promises = 0;
    for (int i = 0; i < BUFFER_COUNT(debrief->incidents, Incident); i++) {
        const Incident *incident = BUFFER_ITEMS(debrief->incidents, Incident) + i;
        json_array_append_new(incidents, incident_to_json(incident));
        broken_promises += incident->was_promised;
    }
    for (int i = 0; i < BUFFER_COUNT(debrief->charts, Chart); i++) {
        int level = BUFFER_ITEMS(debrief->charts, Chart)[i].level;
        json_array_append_new(levels, json_pack("{si si}", "level", level, "hits",
                                                debrief_count(debrief, INCIDENT_HIT, level)));
    }
    const Chart *maze = chart_with_gates(debrief);
    for (int i = 0; i < maze->gate_count; i++)
        json_array_append_new(cells, json_integer(maze->gates[i].solid_cells));
    return json_pack(
        "{sb ss si si si si so si si si si si sI sI so so so}", "finished", debrief->finished,
        "outcome", outcome_of(debrief), "lives_lost", debrief_count(debrief, INCIDENT_LIFE_LOST, 0),
        "hits", debrief_count(debrief, INCIDENT_HIT, 0), "stalls",
        debrief_count(debrief, INCIDENT_STALL, 0), "gates_open", debrief_gates_open(debrief),
        "gate_cells", cells, "hits_on_safe_plans", broken_promises, "pickups_taken",
        debrief_count(debrief, INCIDENT_PICKUP_TAKEN, 0), "pickups_missed",
        debrief_count(debrief, INCIDENT_PICKUP_MISSED, 0), "purchases",
        debrief_count(debrief, INCIDENT_PURCHASE, 0), "score", debrief->score, "steps",
        (json_int_t)debrief->steps, "vbls", (json_int_t)debrief->vbls, "levels", levels,
        "model_error_px", misses_to_json(debrief), "incidents", incidents);
}

void debrief_free(Debrief *debrief) {
    for (int i = 0; i < BUFFER_COUNT(debrief->charts, Chart); i++) {
        ground_free(&BUFFER_ITEMS(debrief->charts, Chart)[i].ground);
        ground_free(&BUFFER_ITEMS(debrief->charts, Chart)[i].last_ground);
        buffer_free(&BUFFER_ITEMS(debrief->charts, Chart)[i].trail);
    }
    buffer_free(&debrief->charts);
    buffer_free(&debrief->incidents);
}
