#include "tools/pilot/flight.h"

#include "record/replay.h"
#include "tools/pilot/map.h"

// A frame's readings come while it is being drawn, when the one before it is on screen.
static bool see_frame(Source *source, Model *model, const char *path, uint32_t frame,
                      Error *error) {
    if (!replay_seek_step(source, frame ? frame - 1 : 0, error))
        return false;
    Tick tick;
    SourceResult result;
    Seen seen = SEEN_NOTHING;
    while (seen == SEEN_NOTHING &&
           (result = source->next(source, NULL, 0, &tick, error)) == SOURCE_TICK &&
           (!tick.frame || tick.frame->step + 1 == frame))
        seen = model->see(model, tick.readings, error);
    if (result == SOURCE_FAILED || seen == SEEN_FAILED)
        return false;
    if (seen == SEEN_NOTHING)
        return error_set(error, ERROR_FORMAT, "%s has no frame %u of a game that the pilot knows",
                         path, frame);
    return model->now.phase == PHASE_FLYING ||
           error_set(error, ERROR_FORMAT, "no ship is flying in frame %u", frame);
}

static bool tell_route(const Model *model, uint32_t frame, const char *map, Report *report,
                       Error *error) {
    const Situation *now = &model->now;
    Chart chart = {now->level, model->ground, model->ground, now->gate_count};
    memcpy(chart.gates, now->gates, sizeof chart.gates);
    RouteAnswer answer;
    char title[64];
    bool done = route_ask(model, &answer, &chart.trail) || error_no_memory(error);
    Incident stop = {INCIDENT_STALL, {.level = now->level, .place = pose_place(&now->pose)}};
    Debrief debrief = {.charts = {(uint8_t *)&chart, sizeof chart},
                       .incidents = {(uint8_t *)&stop, answer.found ? 0 : sizeof stop}};
    snprintf(title, sizeof title, "%s from frame %u, with the camera's limit at line %d",
             answer.found ? "The route" : "No route", frame, answer.limit);
    done = done && (!map || pilot_map_write(&debrief, title, map, error));
    if (done) {
        json_t *json = route_answer_to_json(&answer), *turns = json_array();
        for (int i = 0; i < BUFFER_COUNT(chart.trail, Point); i++) {
            Point turn = BUFFER_ITEMS(chart.trail, Point)[i];
            json_array_append_new(turns, json_pack("[ii]", turn.x, turn.y));
        }
        json_object_set_new(json, "turns", turns);
        report->json = json;
        fprintf(report->text, "In frame %u, ", frame);
        route_answer_print(&answer, report->text);
    }
    buffer_free(&chart.trail);
    return done;
}

bool flight_ask_route(const FlightConfig *config, uint32_t frame, Report *report, Error *error) {
    Source *source = replay_open(config->game.subject, error);
    if (!source)
        return false;
    Model *model = pilot_model(&config->pilot.model);
    bool done = (model || error_no_memory(error)) &&
                see_frame(source, model, config->game.subject, frame, error) &&
                tell_route(model, frame, config->map, report, error);
    if (model)
        model->close(model);
    source_close(source);
    return done;
}
