#include "support/test.h"

#include "gatecrash/pilot/model.h"
#include "pilot/native_flight.h"
#include "tools/pilot/intent.h"

enum { LONGEST_CAMPAIGN = 12000, MAZE = 3 };

static const Incident *last_incident(const Debrief *debrief) {
    return BUFFER_ITEMS(debrief->incidents, Incident) + BUFFER_COUNT(debrief->incidents, Incident) -
           1;
}

static void the_pilot_finishes_and_foresees_every_pixel(void **state) {
    (void)state;
    NativeFlight flight;
    flight_start(&flight, 5, 0, PLAYER_PILOT, NULL);
    const Debrief *debrief = flight_run(&flight, LONGEST_CAMPAIGN);
    assert_true(debrief->finished);
    assert_int_equal(debrief_gates_open(debrief), 9);
    assert_int_equal(debrief_count(debrief, INCIDENT_GATE_OPENED, MAZE), 9);
    assert_int_equal(debrief_count(debrief, INCIDENT_HIT, 0), 0);
    assert_true(debrief_count(debrief, INCIDENT_PURCHASE, 0) > 0);
    assert_true(debrief_count(debrief, INCIDENT_PICKUP_TAKEN, 0) >
                2 * debrief_count(debrief, INCIDENT_PICKUP_MISSED, 0));
    for (int subject = 0; subject < SUBJECTS; subject++) {
        for (int lead = 0; lead < LEADS; lead++) {
            assert_int_equal(debrief->misses[subject][lead].max, 0);
            assert_true(debrief->misses[subject][lead].count > 3000);
        }
    }
    flight_free(&flight);
}

static void plain_players_lose_every_life(void **state) {
    (void)state;
    for (int round = 0; round < 6; round++) {
        NativeFlight flight;
        flight_start(&flight, round, 0, PLAYER_IDLE + round % 3, NULL);
        const Debrief *debrief = flight_run(&flight, LONGEST_CAMPAIGN);
        assert_true(debrief->game_over || debrief_count(debrief, INCIDENT_STALL, 0));
        assert_true(debrief_count(debrief, INCIDENT_HIT, 0) > 3);
        if (debrief->game_over)
            assert_true(debrief_count(debrief, INCIDENT_LIFE_LOST, 0) >= 3);
        flight_free(&flight);
    }
}

static void any_key_takes_over_for_good(void **state) {
    (void)state;
    NativeFlight flight;
    flight_start(&flight, 1, 1, PLAYER_PILOT, NULL);
    flight_run(&flight, 20);
    assert_true(flight.tick.input.buttons & BUTTON_FIRE);
    Input key = {0};
    input_set_key(&key, 44, true);
    assert_int_equal(flight.pilot->next(flight.pilot, &key, 0, &flight.tick, &(Error){0}),
                     SOURCE_TICK);
    assert_true(input_equal(&flight.tick.input, &key));
    flight_run(&flight, 20);
    assert_true(input_equal(&flight.tick.input, &(Input){0}));
    flight_free(&flight);
}

static RouteAnswer ask(Readings readings, int camera_limit) {
    Model *model = gatecrash_model(&(ModelOptions){.camera_limit = camera_limit});
    RouteAnswer answer;
    assert_int_equal(model->see(model, readings, &(Error){0}), SEEN_STEP);
    assert_true(route_ask(model, &answer, NULL));
    model->close(model);
    return answer;
}

static void without_restoration_it_stalls_before_the_next_shut_gate(void **state) {
    (void)state;
    NativeFlight flight;
    flight_start(&flight, 2, MAZE, PLAYER_PILOT, &(ModelOptions){true, -1});
    const Debrief *debrief = flight_run(&flight, LONGEST_CAMPAIGN);
    const Incident *stall = last_incident(debrief);
    assert_true(stall->kind == INCIDENT_STALL && !stall->pilot_had_route);
    assert_in_range(stall->route.gate, 3, 9);
    assert_int_equal(stall->route.gate, debrief_gates_open(debrief) + 1);
    Intent intent;
    assert_true(intent_read(&intent, flight.tick.readings));
    assert_int_equal(intent.gate, stall->route.gate);

    int needed = stall->route.camera + stall->route.retreat;
    assert_true(ask(flight.tick.readings, needed).found);
    assert_false(ask(flight.tick.readings, needed - 32).found);
    flight_free(&flight);
}

// The audit's checks can fail: here a player stands still and calls every plan safe.
static void a_false_promise_is_caught(void **state) {
    (void)state;
    NativeGame *game = native_start(1, 1);
    Audit *audit = audit_create(gatecrash_model, &(Error){0});
    Buffer readings = {0};
    const Debrief *debrief = audit_debrief(audit);
    for (int step = 0; step < 2000 && !debrief_count(debrief, INCIDENT_HIT, 0); step++) {
        readings.size = 0;
        native_step(game, 0, &readings);
        intent_write(&(Intent){.plan.safe_steps = HORIZON}, &readings);
        assert_true(audit_take(audit, &(Tick){.readings = readings_in(&readings)}, &(Error){0}));
    }
    const Incident *hit = last_incident(debrief);
    assert_true(hit->kind == INCIDENT_HIT && hit->was_promised && hit->escape_existed);
    buffer_free(&readings);
    audit_destroy(audit);
    native_free(game);
}

// A recording may hold anything.
static void damaged_readings_are_refused_or_survived(void **state) {
    (void)state;
    uint64_t seed = 3;
    NativeGame *game = native_start(1, MAZE);
    Audit *audit = audit_create(gatecrash_model, &(Error){0});
    Buffer readings = {0};
    int refused = 0;
    for (int round = 0; round < 400; round++) {
        readings.size = 0;
        native_step(game, 0, &readings);
        for (int i = 0; i < 4; i++)
            readings.bytes[random_between(&seed, 16, i ? 4000 : 220)] = (uint8_t)random_next(&seed);
        Error error;
        if (!audit_take(audit, &(Tick){.readings = readings_in(&readings)}, &error)) {
            assert_int_equal(error.code, ERROR_FORMAT);
            refused++;
        }
    }
    assert_in_range(refused, 1, 399);
    buffer_free(&readings);
    audit_destroy(audit);
    native_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pilot_finishes_and_foresees_every_pixel),
        cmocka_unit_test(plain_players_lose_every_life),
        cmocka_unit_test(any_key_takes_over_for_good),
        cmocka_unit_test(without_restoration_it_stalls_before_the_next_shut_gate),
        cmocka_unit_test(a_false_promise_is_caught),
        cmocka_unit_test(damaged_readings_are_refused_or_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
