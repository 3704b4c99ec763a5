#include "base/numbers.h"
#include "stream/surround.h"
#include "support/stage_set.h"
#include "support/test.h"

enum { TILE = 8, MARGIN = QUAD_CONTEXT_MARGIN, CONTEXT = TILE + 2 * MARGIN };

static int shown_by(const Quad *quad, const Image *image, int x, int y) {
    x = quad->flags & QUAD_FLIP_X ? image->width - 1 - x : x;
    y = quad->flags & QUAD_FLIP_Y ? image->height - 1 - y : y;
    return image->pixels[y * image->width + x];
}

static void a_tile_sees_what_the_screen_shows_around_it(void **state) {
    (void)state;
    for (uint64_t run = 0; run < 50; run++) {
        uint64_t seed = run;
        Quad tiles[9];
        for (int i = 0; i < 9; i++) {
            tiles[i] = quad_at(test_image(&seed, TILE, TILE, 16, 10), (float)(i % 3 * TILE - 5),
                               (float)(i - i % 3) / 3 * TILE - 11);
            tiles[i].motion = CLASS_TERRAIN;
            tiles[i].flags = random_between(&seed, 0, QUAD_FLIP_X | QUAD_FLIP_Y);
        }
        ImagePool pool = {0};
        // The last is left out, and must count as transparent.
        assert_true(surround_quads(tiles, 8, &pool));
        for (int y = TILE - MARGIN; y < 2 * TILE + MARGIN; y++) {
            for (int x = TILE - MARGIN; x < 2 * TILE + MARGIN; x++) {
                const Quad *there = &tiles[y / TILE * 3 + x / TILE];
                assert_int_equal(
                    shown_by(&tiles[4], tiles[4].context, x - TILE + MARGIN, y - TILE + MARGIN),
                    there == &tiles[8] ? IMAGE_CLEAR
                                       : shown_by(there, there->image, x % TILE, y % TILE));
            }
        }
        for (int i = 0; i < 9; i++)
            image_release(tiles[i].image);
        image_pool_free(&pool);
    }
}

static void a_background_sees_its_far_edge_only_where_it_wraps(void **state) {
    (void)state;
    Quad quad = quad_at(test_image(&(uint64_t){3}, TILE, TILE, 200, 0), 0, 0);
    quad.motion = CLASS_BACKGROUND;
    quad.wrap.y = TILE;
    ImagePool pool = {0};
    assert_true(surround_quads(&quad, 1, &pool));
    for (int y = 0; y < CONTEXT; y++)
        for (int x = 0; x < CONTEXT; x++)
            assert_int_equal(shown_by(&quad, quad.context, x, y),
                             shown_by(&quad, quad.image, clamp_int(x - MARGIN, 0, TILE - 1),
                                      wrap_int(y - MARGIN, TILE)));
    image_release(quad.image);
    image_pool_free(&pool);
}

static void a_pool_keeps_what_is_used_and_no_more(void **state) {
    (void)state;
    ImagePool pool = {0};
    uint32_t pixels[32 * 32] = {0};
    const Image *kept = image_retain(image_pool_get(&pool, IMAGE_DIRECT, 32, 32, pixels));
    for (pixels[0] = 1; pixels[0] < 10000; pixels[0]++) {
        assert_non_null(image_pool_get(&pool, IMAGE_DIRECT, 32, 32, pixels));
        image_pool_sweep(&pool);
        assert_true(pool.bytes < 4 << 20);
    }
    pixels[0] = 0;
    assert_ptr_equal(image_pool_get(&pool, IMAGE_DIRECT, 32, 32, pixels), kept);
    image_release(kept);
    image_pool_free(&pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_sees_what_the_screen_shows_around_it),
        cmocka_unit_test(a_background_sees_its_far_edge_only_where_it_wraps),
        cmocka_unit_test(a_pool_keeps_what_is_used_and_no_more)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
