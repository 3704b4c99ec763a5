#include "tools/pilot/route.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    STRAIGHT = ROUTE_PITCH,
    SLANTED = ROUTE_PITCH * 3 / 2,
    WALL_TOLL = 1, // the small reserve: beside a wall only where it is shorter, or must be
    BLOCKED = UINT8_MAX,
    BUCKETS = SLANTED + WALL_TOLL + 1,
    UNREACHED = 1 << 28,
};

static const Point steps[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

static int columns_of(const Route *route) {
    return route->cells.right - route->cells.left;
}

static int index_of(const Route *route, Point cell) {
    return (cell.y - route->cells.top) * columns_of(route) + cell.x - route->cells.left;
}

static Point place_of(Point cell) {
    return (Point){cell.x * ROUTE_PITCH, cell.y * ROUTE_PITCH};
}

static int distance_at(const Route *route, Point cell) {
    return box_holds(route->cells, cell)
               ? BUFFER_ITEMS(route->distances, int)[index_of(route, cell)]
               : UNREACHED;
}

static int toll_at(const Route *route, const Ground *ground, Point place) {
    if (!box_holds(route->bounds, place) || !ground_fits(ground, place.x, place.y))
        return BLOCKED;
    for (int i = 0; i < 4; i++)
        if (!ground_fits(ground, place.x + steps[i].x * ROUTE_PITCH,
                         place.y + steps[i].y * ROUTE_PITCH))
            return WALL_TOLL;
    return 0;
}

// A rim of blocked cells spares the flood all tests of range.
static bool lay_out(Route *route, const Ground *ground, Buffer *goal_cells) {
    Box area = box_intersection(route->bounds, (Box){0, 0, ground->width, ground->height});
    if (box_is_empty(area))
        area = (Box){0};
    route->cells = (Box){area.left / ROUTE_PITCH - 1, area.top / ROUTE_PITCH - 1,
                         area.right / ROUTE_PITCH + 2, area.bottom / ROUTE_PITCH + 2};
    size_t count = (size_t)columns_of(route) * (route->cells.bottom - route->cells.top);
    route->distances.size = route->tolls.size = 0;
    int *distances = buffer_extend(&route->distances, count * sizeof(int));
    uint8_t *tolls = buffer_extend(&route->tolls, count);
    if (!distances || !tolls) {
        route->cells = (Box){0};
        return false;
    }
    int index = 0;
    for (int y = route->cells.top; y < route->cells.bottom; y++) {
        for (int x = route->cells.left; x < route->cells.right; x++, index++) {
            Point place = place_of((Point){x, y});
            tolls[index] = (uint8_t)toll_at(route, ground, place);
            bool is_goal = tolls[index] != BLOCKED && box_holds(route->goal.region, place);
            distances[index] = is_goal ? 0 : UNREACHED;
            if (is_goal)
                buffer_append(goal_cells, &index, sizeof index);
        }
    }
    return true;
}

// Dijkstra's flood from the goal. Steps are short, so a ring of buckets serves as its queue.
static void flood(Route *route, Buffer buckets[BUCKETS]) {
    int *distances = BUFFER_ITEMS(route->distances, int), columns = columns_of(route);
    const uint8_t *tolls = route->tolls.bytes;
    for (int reached = 0, idle = 0; idle < BUCKETS; reached++) {
        Buffer *bucket = &buckets[reached % BUCKETS];
        idle = bucket->size ? 0 : idle + 1;
        for (int i = 0; i < BUFFER_COUNT(*bucket, int); i++) {
            int cell = BUFFER_ITEMS(*bucket, int)[i];
            for (int way = 0; way < COUNT_OF(steps) && distances[cell] == reached; way++) {
                int next = cell + steps[way].y * columns + steps[way].x;
                int distance = reached + (way < 4 ? STRAIGHT : SLANTED) + tolls[next];
                if (tolls[next] == BLOCKED || distance >= distances[next])
                    continue;
                distances[next] = distance;
                buffer_append(&buckets[distance % BUCKETS], &next, sizeof next);
            }
        }
        bucket->size = 0;
    }
}

static bool survey(Route *route, const Ground *ground) {
    Buffer buckets[BUCKETS] = {0};
    bool done = lay_out(route, ground, &buckets[0]);
    if (done)
        flood(route, buckets);
    for (int i = 0; i < BUCKETS; i++) {
        done &= !buckets[i].failed;
        buffer_free(&buckets[i]);
    }
    route->surveys++;
    return done;
}

// By way of the best of the cells within `spread` of the four around it.
static int distance_by_cells(const Route *route, Point from, int spread, Point *entry) {
    int best = UNREACHED;
    for (int down = -spread; down <= spread + 1; down++) {
        for (int across = -spread; across <= spread + 1; across++) {
            Point cell = {from.x / ROUTE_PITCH + across, from.y / ROUTE_PITCH + down};
            Point place = place_of(cell);
            int distance = distance_at(route, cell);
            if (distance)
                distance += max_int(abs(place.x - from.x), abs(place.y - from.y));
            if (distance < best) {
                best = distance;
                *entry = cell;
            }
        }
    }
    return best;
}

// A hull can tuck into a corner that has no cell.
static int enter(const Route *route, Point from, Point *entry) {
    int distance = distance_by_cells(route, from, 0, entry);
    return distance < UNREACHED ? distance : distance_by_cells(route, from, 2, entry);
}

bool route_refresh(Route *route, const Ground *ground, Goal goal, Box bounds, Point from) {
    bool holds = route->surveys && route->ground_version == ground->version &&
                 !memcmp(&route->goal.region, &goal.region, sizeof(Box)) &&
                 !memcmp(&route->bounds, &bounds, sizeof bounds);
    route->goal = goal;
    route->bounds = bounds;
    route->ground_version = ground->version;
    if (!holds && !survey(route, ground))
        return false;
    route->found = enter(route, from, &(Point){0}) < UNREACHED;
    return true;
}

int route_distance(const Route *route, Point from) {
    if (route->found)
        return min_int(enter(route, from, &(Point){0}), 4 * GROUND_MAX_SIDE);
    Box goal = route->goal.region;
    return max_int(abs(from.x - clamp_int(from.x, goal.left, goal.right - 1)),
                   abs(from.y - clamp_int(from.y, goal.top, goal.bottom - 1)));
}

bool route_trace(const Route *route, Point from, Buffer *points) {
    Point cell;
    if (enter(route, from, &cell) >= UNREACHED)
        return true;
    buffer_append(points, &from, sizeof from);
    for (int last_way = -1;;) {
        int best = UNREACHED, best_way = -1, here = distance_at(route, cell);
        for (int way = 0; here && way < COUNT_OF(steps); way++) {
            int onward = distance_at(route, (Point){cell.x + steps[way].x, cell.y + steps[way].y}) +
                         (way < 4 ? STRAIGHT : SLANTED);
            if (onward < best || (onward == best && way == last_way)) {
                best = onward;
                best_way = way;
            }
        }
        Point place = place_of(cell);
        if (best_way != last_way || best_way < 0)
            buffer_append(points, &place, sizeof place);
        if (best_way < 0)
            return !points->failed;
        cell = (Point){cell.x + steps[best_way].x, cell.y + steps[best_way].y};
        last_way = best_way;
    }
}

void route_free(Route *route) {
    buffer_free(&route->distances);
    buffer_free(&route->tolls);
    *route = (Route){0};
}
