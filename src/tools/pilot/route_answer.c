#include "base/numbers.h"
#include "tools/pilot/debrief.h"

bool route_ask(const Model *model, RouteAnswer *answer, Buffer *points) {
    const Situation *now = &model->now;
    Route route = {0};
    Buffer own = {0}, *turns = points ? points : &own;
    Point from = pose_place(&now->pose);
    bool done = route_refresh(&route, &model->ground, now->goal, now->bounds, from) &&
                route_trace(&route, from, turns);
    *answer =
        (RouteAnswer){now->goal.gate, now->pose.camera, now->frame_limit, now->limit, route.found};
    int lowest_on_screen = now->bounds.bottom - 1 - now->limit;
    const Point *turn = BUFFER_ITEMS(*turns, Point);
    for (int i = 1; done && i < BUFFER_COUNT(*turns, Point); i++) {
        answer->length += (int)lround(hypot(turn[i].x - turn[i - 1].x, turn[i].y - turn[i - 1].y));
        answer->retreat = max_int(answer->retreat, turn[i].y - lowest_on_screen - answer->camera);
    }
    route_free(&route);
    buffer_free(&own);
    return done;
}

void route_answer_print(const RouteAnswer *answer, FILE *stream) {
    char goal[32] = "the next stretch";
    if (answer->gate)
        snprintf(goal, sizeof goal, "gate %d", answer->gate);
    if (!answer->found)
        fprintf(stream, "no route leads to %s", goal);
    else
        fprintf(stream, "a route of %d pixels leads to %s", answer->length, goal);
    if (answer->retreat)
        fprintf(stream, " by a retreat of %d lines", answer->retreat);
    fprintf(stream, ", if the camera may go back from line %d to %d (the frame ends with %d)\n",
            answer->camera, answer->limit, answer->frame_limit);
}

json_t *route_answer_to_json(const RouteAnswer *answer) {
    return json_pack("{si sb si si si si si}", "gate", answer->gate, "found", answer->found,
                     "length", answer->length, "retreat", answer->retreat, "camera", answer->camera,
                     "camera_limit", answer->limit, "frame_end_limit", answer->frame_limit);
}
