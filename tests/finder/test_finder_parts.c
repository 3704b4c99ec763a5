// The finder's small tools, against slow and plain ways to the same results.
#include "base/wide.h"
#include "finder/patches.h"
#include "finder/scoring.h"
#include "support/test.h"

enum { WIDTH = 37, HEIGHT = 23 };

static uint16_t *random_plane(uint64_t *seed, Grid grid, int values, int zeros) {
    uint16_t *plane = plane_create(grid);
    plane_fill(grid, plane, 0);
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++)
            plane[grid_at(grid, x, y)] =
                (uint16_t)max_int(random_between(seed, 1 - zeros, values), 0);
    return plane;
}

// Gives each pixel the least number that it can reach.
static void label_slowly(Grid grid, const uint16_t *plane, int reach, int labels[HEIGHT][WIDTH]) {
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        labels[at / WIDTH][at % WIDTH] = at;
    for (bool changes = true; changes;) {
        changes = false;
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            int x = at % WIDTH, y = at / WIDTH;
            for (int v = max_int(y - reach, 0); v <= min_int(y + reach, HEIGHT - 1); v++) {
                for (int u = max_int(x - reach, 0); u <= min_int(x + reach, WIDTH - 1); u++) {
                    bool joins = plane[grid_at(grid, x, y)] == plane[grid_at(grid, u, v)] &&
                                 labels[v][u] < labels[y][x];
                    labels[y][x] = joins ? labels[v][u] : labels[y][x];
                    changes |= joins;
                }
            }
        }
    }
}

static void patches_are_what_is_connected(void **state) {
    (void)state;
    const Grid grid = grid_of_size(WIDTH, HEIGHT);
    Patches patches = {0};
    for (uint64_t round = 0, seed = 1; round < 24; round++) {
        int reach = 1 + (int)round % 3, labels[HEIGHT][WIDTH], roots = 0, area = 0;
        uint16_t *plane = random_plane(&seed, grid, 2, 1 + (int)round);
        label_slowly(grid, plane, reach, labels);
        assert_true(patches_find(&patches, grid, plane, (Box){0, 0, WIDTH, HEIGHT}, reach));
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            bool is_set = plane[grid_at(grid, at % WIDTH, at / WIDTH)];
            roots += is_set && labels[at / WIDTH][at % WIDTH] == at;
            area += is_set;
        }
        assert_int_equal(BUFFER_COUNT(patches.patches, Patch), roots);
        EACH(Patch, patch, patches.patches) {
            const Run *first = patch_run(&patches, patch->first_run);
            Box box = {0};
            EACH_RUN(run, &patches, patch) {
                assert_int_equal(labels[run->y][run->right - 1], labels[first->y][first->left]);
                box = box_around(box, (Box){run->left, run->y, run->right, run->y + 1});
            }
            assert_memory_equal(&box, &patch->box, sizeof box);
            area -= patch->area;
        }
        assert_int_equal(area, 0);
        plane_free(grid, plane);
    }
    patches_free(&patches);
}

static void a_search_counts_at_every_shift(void **state) {
    (void)state;
    const Grid grid = grid_of_size(WIDTH, HEIGHT);
    uint64_t seed = 2;
    uint16_t *target = random_plane(&seed, grid, 3, 0);
    target[grid_at(grid, 5, 5)] |= 0x8000;
    const Dot dots[] = {{0, 0, 1}, {WIDTH - 1, HEIGHT - 1, 2}, {9, 4, 3}};
    Scores scores;
    assert_int_equal(
        search_dots(&scores, grid, target, dots, COUNT_OF(dots), 8, -SEARCH_REACH, SEARCH_REACH),
        3);
    for (int y = 0; y < SEARCH_SIDE; y++) {
        for (int x = 0; x < SEARCH_SIDE; x++) {
            int wanted = 0;
            for (int i = 0; i < COUNT_OF(dots); i++) {
                Tone met = target[grid_at(grid, dots[i].x + x - SEARCH_REACH,
                                          dots[i].y + y - SEARCH_REACH)];
                wanted += ((met & TONE_BITS) == dots[i].tone) + (met >> 15);
            }
            assert_int_equal(scores.of[y][x], wanted);
        }
    }
    plane_free(grid, target);
}

static void every_width_of_vector_gives_the_same_scores(void **state) {
    (void)state;
    enum { SAMPLES = 40 };
    const Grid grid = grid_of_size(WIDTH, HEIGHT);
    uint64_t seed = 4;
    uint16_t *from = random_plane(&seed, grid, 2, 0), *to = random_plane(&seed, grid, 2, 0);
    int places[SAMPLES];
    Tone tones[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        places[i] = grid_at(grid, i % WIDTH, random_between(&seed, 0, HEIGHT - 1));
        tones[i] = from[places[i]];
        to[places[i]] |= i % 4 ? 0 : 0x8000;
    }
    for (int bytes = 16; bytes <= WIDEST_VECTOR; bytes *= 2) {
        const Scoring *scoring = OF_WIDEST_VECTOR(scoring, bytes);
        uint16_t of_blocks[SEARCH_SIDE], of_dots[SEARCH_SIDE];
        scoring->blocks(of_blocks, from, to - SEARCH_REACH, grid.stride, places, SAMPLES);
        scoring->dots(of_dots, tones, to - SEARCH_REACH, places, SAMPLES);
        for (int x = 0; x < SEARCH_SIDE; x++) {
            int blocks = 0, dots = 0;
            for (int i = 0; i < SAMPLES; i++) {
                const Tone *a = from + places[i], *b = to + places[i] + x - SEARCH_REACH;
                blocks += !memcmp(a, b, sizeof(Tone[2])) &&
                          !memcmp(a + grid.stride, b + grid.stride, sizeof(Tone[2]));
                dots += ((*b & TONE_BITS) == tones[i]) + (*b >> 15);
            }
            assert_int_equal(of_blocks[x], blocks);
            assert_int_equal(of_dots[x], dots);
        }
    }
    plane_free(grid, from);
    plane_free(grid, to);
}

static void a_plane_moves_with_its_margin(void **state) {
    (void)state;
    const Grid grid = grid_of_size(WIDTH, HEIGHT);
    uint64_t seed = 3;
    uint16_t *from = random_plane(&seed, grid, 99, 0), *there = plane_create(grid),
             *back = plane_create(grid);
    for (int round = 0; round < 20; round++) {
        Point shift = {random_between(&seed, -29, 29), random_between(&seed, -29, 29)};
        plane_move(grid, there, from, shift, 0);
        assert_int_equal(there[grid_at(grid, 3 + shift.x, 4 + shift.y)], from[grid_at(grid, 3, 4)]);
        plane_move(grid, back, there, (Point){-shift.x, -shift.y}, 0);
        assert_memory_equal(back, from, sizeof *from * grid.end);
    }
    plane_free(grid, from);
    plane_free(grid, there);
    plane_free(grid, back);
}

// Two indices have one colour. A machine whose guesses are mostly wrong must not tell them apart.
static void wrong_guesses_at_indices_are_not_believed(void **state) {
    (void)state;
    const Colour palette[] = {0xff000000, 0xffffffff, 0xff000000};
    const Colour picture[] = {palette[0], palette[0], palette[1], palette[1],
                              palette[0], palette[0], palette[1], 0xff123456};
    const uint8_t guesses[] = {0, 2, 1, 1, 0, 2, 0, 0};
    const Grid grid = grid_of_size(4, 2);
    Screen screen = {.width = 4,
                     .height = 2,
                     .picture = picture,
                     .indices = guesses,
                     .palette = palette,
                     .colour_count = 3};
    Tones tones = {0};
    Tone *plane = plane_create(grid);
    assert_true(tones_read(&tones, &screen, grid, plane));
    assert_memory_equal(plane, ((Tone[]){0, 2, 1, 1}), sizeof(Tone[4]));
    assert_memory_equal(plane + grid.stride, ((Tone[]){0, 0, 1, TONE_FIRST_COLOUR}),
                        sizeof(Tone[4]));
    assert_int_equal(tone_colour(&tones, &screen, TONE_FIRST_COLOUR, 1), 0xff123456);
    plane_free(grid, plane);
    tones_free(&tones);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patches_are_what_is_connected),
        cmocka_unit_test(a_search_counts_at_every_shift),
        cmocka_unit_test(every_width_of_vector_gives_the_same_scores),
        cmocka_unit_test(a_plane_moves_with_its_margin),
        cmocka_unit_test(wrong_guesses_at_indices_are_not_believed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
