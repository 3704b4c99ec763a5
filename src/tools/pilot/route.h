// The way to a goal through a hull's free space. It is kept as the distance to the goal from every
// place, so a craft that a dodge has taken off its line needs no new one, and none can turn it
// round in the middle of a retreat.
#pragma once

#include "tools/pilot/ground.h"

// Pixels between the places that a route is made of. A gap must leave the hull this much play.
enum { ROUTE_PITCH = 4 };

typedef struct {
    Box region; // on the map; any place in it will do
    int gate;   // the one that it serves, from 1, or 0
} Goal;

// Zeroed, it leads nowhere yet.
typedef struct {
    Goal goal;        // the one being tried, found or not
    bool found;       // from where the craft last was
    uint32_t surveys; // how often the distances have been worked out
    Box bounds;
    uint32_t ground_version;
    Box cells;
    Buffer distances, tolls;
} Route;

// Keeps the route unless the goal, the map or the bounds are other than before. `bounds` is where
// the camera lets the craft's centre go. False when memory runs out.
bool route_refresh(Route *route, const Ground *ground, Goal goal, Box bounds, Point from);
// Pixels to go, with some more for those beside walls. If no route was found, as the crow flies.
int route_distance(const Route *route, Point from);
// Appends the Points where the way turns, from its start to its end; none if there is no way.
bool route_trace(const Route *route, Point from, Buffer *points);
void route_free(Route *route);
