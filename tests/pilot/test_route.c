#include "support/test.h"

#include "base/numbers.h"
#include "tools/pilot/route.h"

#include <stdlib.h>

enum { CELL = 16 };

static const Point corners[] = {{0, -12}, {-11, 1}, {11, 1}, {-11, 10}, {11, 10}};
static const Hull hull = {corners, COUNT_OF(corners), 12, 308};
static const Box everywhere = {0, 0, 320, GROUND_MAX_SIDE};
static const Goal top = {{0, 0, 320, 32}, 4};

static void lay(Ground *ground, const char *const *rows, int count) {
    assert_true(ground_clear(ground, 320, count * CELL));
    for (int y = 0; y < count * CELL; y++)
        for (int column = 0; column < 20; column++)
            if (rows[y / CELL][column] == '#')
                ground_add(ground, column * CELL, y, UINT16_MAX);
    ground_fit(ground, &hull);
}

static Box extent_of_route(const Route *route, Point from) {
    Buffer points = {0};
    assert_true(route_trace(route, from, &points));
    Box extent = {from.x, from.y, from.x, from.y};
    for (int i = 0; i < BUFFER_COUNT(points, Point); i++) {
        Point turn = BUFFER_ITEMS(points, Point)[i];
        extent = (Box){min_int(extent.left, turn.x), min_int(extent.top, turn.y),
                       max_int(extent.right, turn.x), max_int(extent.bottom, turn.y)};
    }
    buffer_free(&points);
    return extent;
}

static void free_space_is_where_no_point_of_the_hull_is_in_a_wall(void **state) {
    (void)state;
    uint64_t seed = 1;
    Ground ground = {0};
    for (int round = 0; round < 8; round++) {
        assert_true(ground_clear(&ground, 320, 64));
        for (int i = 0; i < 150; i++)
            ground_add(&ground, CELL * random_between(&seed, 0, 19), random_between(&seed, 0, 63),
                       (uint16_t)random_next(&seed));
        ground_fit(&ground, &hull);
        for (int y = 0; y < 64; y++) {
            for (int x = -2; x < 322; x++) {
                bool fits = x >= hull.left && x <= hull.right;
                for (int i = 0; i < hull.count; i++)
                    fits &= !ground_is_solid(&ground, x + corners[i].x, y + corners[i].y);
                assert_int_equal(ground_fits(&ground, x, y), fits);
            }
        }
    }
    ground_free(&ground);
}

static const char *const pocket[] = {
    "....................", "....................", "##############..####", "##############..####",
    "##........####..####", "##........####..####", "##........####..####", "##........####..####",
    "....................", "....................", "....................", "....................",
};

static void a_retreat_is_kept_past_every_refresh(void **state) {
    (void)state;
    Ground ground = {0};
    Route route = {0};
    lay(&ground, pocket, COUNT_OF(pocket));
    int last = INT32_MAX;
    for (Point at = {148, 80}; at.y <= 140; at.y += 2) {
        assert_true(route_refresh(&route, &ground, top, everywhere, at));
        assert_true(route.found && route_distance(&route, at) <= last);
        assert_true(extent_of_route(&route, at).bottom >= 8 * CELL + 12);
        last = route_distance(&route, at);
    }
    assert_int_equal(route.surveys, 1);
    route_free(&route);
    ground_free(&ground);
}

static void the_goal_is_reported_when_the_camera_allows_no_route(void **state) {
    (void)state;
    Ground ground = {0};
    Route route = {0};
    Point at = {96, 80};
    lay(&ground, pocket, COUNT_OF(pocket));
    assert_true(route_refresh(&route, &ground, top, (Box){0, 0, 320, 130}, at));
    assert_false(route.found);
    assert_int_equal(route.goal.gate, 4);
    assert_int_equal(extent_of_route(&route, at).top, at.y);
    assert_true(route_refresh(&route, &ground, top, (Box){0, 0, 320, 150}, at));
    assert_true(route.found);
    route_free(&route);
    ground_free(&ground);
}

static void a_route_is_dropped_when_the_map_changes(void **state) {
    (void)state;
    const char *rows[] = {"....................", "....................", "##..##########..####",
                          "##..##########..####", "....................", "....................",
                          "...................."};
    Ground ground = {0};
    Route route = {0};
    Point at = {100, 90};
    lay(&ground, rows, COUNT_OF(rows));
    assert_true(route_refresh(&route, &ground, top, everywhere, at));
    assert_in_range(extent_of_route(&route, at).left, 43, 53);
    rows[2] = "###.##########..####"; // now too narrow for the hull
    lay(&ground, rows, COUNT_OF(rows));
    assert_true(route_refresh(&route, &ground, top, everywhere, at));
    assert_in_range(extent_of_route(&route, at).right, 235, 245);
    assert_int_equal(route.surveys, 2);
    route_free(&route);
    ground_free(&ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_space_is_where_no_point_of_the_hull_is_in_a_wall),
        cmocka_unit_test(a_retreat_is_kept_past_every_refresh),
        cmocka_unit_test(the_goal_is_reported_when_the_camera_allows_no_route),
        cmocka_unit_test(a_route_is_dropped_when_the_map_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
