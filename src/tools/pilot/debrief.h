// What a run proves. All of it comes from the readings of RAM in its ticks.
#pragma once

#include "tools/pilot/model.h"

#include <jansson.h>
#include <stdio.h>

enum { STALL_STEPS = 375 }; // without reaching a new place or weakening what bars the way

typedef struct {
    uint32_t frame, vbl; // as a recording counts them
    int level;
    Point place; // of the craft, on the map
} Moment;

// The answer to "could it get there from here?".
typedef struct {
    int gate; // of the goal, or 0
    int camera, frame_limit, limit;
    bool found;
    int length;  // pixels
    int retreat; // lines that the camera must go back
} RouteAnswer;

typedef enum {
    INCIDENT_HIT,
    INCIDENT_LIFE_LOST,
    INCIDENT_STALL,
    INCIDENT_GATE_OPENED,
    INCIDENT_PICKUP_TAKEN,
    INCIDENT_PICKUP_MISSED,
    INCIDENT_PURCHASE,
    INCIDENT_KINDS,
} IncidentKind;

typedef struct {
    IncidentKind kind;
    Moment at;
    const char *what; // the cause, pickup or ware; may be NULL
    int number;       // shield lost, the gate, or the price
    // A hit.
    int warning;         // steps for which its cause had been visible, up to HORIZON
    bool escape_existed; // from when its cause was first visible
    bool was_promised;   // it came on a plan reported safe against that cause
    // A stall.
    bool pilot_had_route;
    RouteAnswer route; // under the game's real camera rule
} Incident;

// One level, and the craft's way through it.
typedef struct {
    int level;
    Ground ground, last_ground; // as first and last seen
    int gate_count;
    Gate gates[MOST_GATES]; // as last seen
    Buffer trail;           // Points
} Chart;

typedef enum { SUBJECT_SHIP, SUBJECT_CAMERA, SUBJECT_SHOTS, SUBJECT_ENEMIES, SUBJECTS } Foreseen;
enum { LEADS = 3 };
extern const int lead_steps[LEADS];

// Pixels between what was foreseen and what happened, on the worse axis.
typedef struct {
    int max;
    int64_t sum, count;
} Miss;

typedef struct {
    bool finished, game_over;
    uint32_t steps, vbls;
    int score;
    Buffer incidents; // in order of time
    Buffer charts;
    Miss misses[SUBJECTS][LEADS];
    int64_t spoilt_forecasts[LEADS]; // the map changed or the ship was lost, and so not scored
} Debrief;

// With `level` 0, in all levels.
int debrief_count(const Debrief *debrief, IncidentKind kind, int level);
int debrief_gates_open(const Debrief *debrief);
void debrief_print(const Debrief *debrief, FILE *stream);
// NULL when memory runs out.
json_t *debrief_to_json(const Debrief *debrief);
void debrief_free(Debrief *debrief);

// From the model's present step. `points` may be NULL. False when memory runs out.
bool route_ask(const Model *model, RouteAnswer *answer, Buffer *points);
void route_answer_print(const RouteAnswer *answer, FILE *stream);
json_t *route_answer_to_json(const RouteAnswer *answer);
