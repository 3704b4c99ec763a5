#include "pilot/native_flight.h"

#include "gatecrash/pilot/model.h"

#include <stdlib.h>

static SourceResult next_step(Source *source, const Input *input, int foresight, Tick *tick,
                              Error *error) {
    (void)foresight, (void)error;
    NativeFlight *flight = (NativeFlight *)source;
    flight->readings.size = 0;
    native_step(flight->game, (input->buttons & 0x0f) | (input->buttons & BUTTON_FIRE ? 0x80 : 0),
                &flight->readings);
    *tick = (Tick){.vbl = ++flight->frame.step,
                   .input = *input,
                   .frame = &flight->frame,
                   .readings = readings_in(&flight->readings)};
    return SOURCE_TICK;
}

static void insist(bool done, const Error *error) {
    if (done)
        return;
    fprintf(stderr, "%s\n", error->message);
    abort();
}

void flight_start(NativeFlight *flight, uint32_t seed, int level, PlayerKind player,
                  const ModelOptions *options) {
    Error error;
    *flight = (NativeFlight){.source.next = next_step, .game = native_start(seed, level)};
    Model *model = gatecrash_model(options ? options : &(ModelOptions){.camera_limit = -1});
    flight->pilot = pilot_open(&flight->source, &(PilotOptions){model, player, seed}, &error);
    flight->audit = audit_create(gatecrash_model, &error);
    insist(flight->pilot && flight->audit, &error);
}

const Debrief *flight_run(NativeFlight *flight, int steps) {
    const Debrief *debrief = audit_debrief(flight->audit);
    Error error;
    while (steps-- > 0 && !debrief->finished && !debrief->game_over &&
           !debrief_count(debrief, INCIDENT_STALL, 0))
        insist(flight->pilot->next(flight->pilot, &(Input){0}, 0, &flight->tick, &error) ==
                       SOURCE_TICK &&
                   audit_take(flight->audit, &flight->tick, &error),
               &error);
    return debrief;
}

void flight_free(NativeFlight *flight) {
    flight->pilot->close(flight->pilot);
    audit_destroy(flight->audit);
    native_free(flight->game);
    buffer_free(&flight->readings);
}
