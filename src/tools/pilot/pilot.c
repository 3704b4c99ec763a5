#include "tools/pilot/pilot.h"

#include "tools/pilot/intent.h"

#include <stdlib.h>

enum { CLOSING_STEPS = 25 }; // for which the end of a game stays in view

typedef struct {
    Source source;
    Source *game;
    Model *model;
    PlainPlayer plain;
    Search *search;
    Route route;
    Intent intent;
    bool ends, has_intent, has_let_go;
    int closing_steps;
    Input held;
    Buffer readings;
} Pilot;

static bool steer(Pilot *pilot, Error *error) {
    const Model *model = pilot->model;
    const Situation *now = &model->now;
    if (!route_refresh(&pilot->route, &model->ground, now->goal, now->bounds,
                       pose_place(&now->pose)))
        return error_no_memory(error);
    pilot->intent = (Intent){.plan = search_plan(pilot->search, model, &pilot->route,
                                                 pilot->has_intent ? &pilot->intent.plan : NULL),
                             .gate = pilot->route.goal.gate,
                             .route_found = pilot->route.found};
    pilot->held.buttons |= pilot->intent.plan.moves[0];
    return true;
}

static bool decide(Pilot *pilot, Tick *tick, Error *error) {
    const Model *model = pilot->model;
    Phase phase = model->now.phase;
    pilot->closing_steps += phase == PHASE_WON || phase == PHASE_LOST;
    // Even the idle player starts a game.
    bool is_plain = pilot->plain.kind != PLAYER_PILOT && phase != PHASE_WAITING;
    pilot->held = (Input){is_plain ? plain_player_step(&pilot->plain) : model->buttons(model)};
    bool steers = !is_plain && phase == PHASE_FLYING;
    if (steers && !steer(pilot, error))
        return false;
    pilot->has_intent = steers;
    if (!steers)
        return true;
    pilot->readings.size = 0;
    buffer_append(&pilot->readings, tick->readings.bytes, tick->readings.size);
    intent_write(&pilot->intent, &pilot->readings);
    tick->readings = readings_in(&pilot->readings);
    return !pilot->readings.failed || error_no_memory(error);
}

static SourceResult next_tick(Source *source, const Input *input, int foresight, Tick *tick,
                              Error *error) {
    Pilot *pilot = (Pilot *)source;
    if (pilot->ends && pilot->closing_steps >= CLOSING_STEPS)
        return SOURCE_ENDED;
    pilot->has_let_go |= !input_equal(input, &(Input){0});
    if (pilot->has_let_go)
        pilot->held = *input;
    SourceResult result = pilot->game->next(pilot->game, &pilot->held, foresight, tick, error);
    if (result != SOURCE_TICK || pilot->has_let_go)
        return result;
    Seen seen = pilot->model->see(pilot->model, tick->readings, error);
    bool done = seen == SEEN_NOTHING || (seen == SEEN_STEP && decide(pilot, tick, error));
    return done ? SOURCE_TICK : SOURCE_FAILED;
}

static void close_pilot(Source *source) {
    Pilot *pilot = (Pilot *)source;
    pilot->model->close(pilot->model);
    search_destroy(pilot->search);
    route_free(&pilot->route);
    buffer_free(&pilot->readings);
    free(pilot);
}

Source *pilot_open(Source *game, const PilotOptions *options, Error *error) {
    Pilot *pilot = malloc(sizeof *pilot);
    Search *search = search_create();
    if (pilot && search && options->model) {
        *pilot = (Pilot){.source = {next_tick, close_pilot},
                         .game = game,
                         .model = options->model,
                         .plain = {options->player, options->seed},
                         .search = search,
                         .ends = options->ends,
                         .held = options->held};
        return &pilot->source;
    }
    if (options->model)
        options->model->close(options->model);
    search_destroy(search);
    free(pilot);
    error_no_memory(error);
    return NULL;
}

Input pilot_input(const Source *source) {
    return ((const Pilot *)source)->held;
}
