// What the CPU renderer leaves out, keeps from the last picture or shares between threads must
// never show.
#include "base/numbers.h"
#include "render/cpu_fit.h"
#include "render/random_scene.h"
#include "render/reference.h"
#include "support/test.h"

static Renderer *renderer;
static ArtCache *cache;

static const Bitmap *draw_with(Renderer *chosen, const Scene *scene, DrawOptions options) {
    assert_true(art_cache_prepare(cache, scene, &(Error){0}));
    assert_true(renderer_draw(chosen, scene, cache, &options, &(Error){0}));
    return renderer_read(chosen, &(Error){0});
}

static void assert_exact(const Scene *scene, DrawOptions options) {
    Bitmap expected = reference_draw(scene, cache, &options);
    assert_int_equal(bitmap_difference(draw_with(renderer, scene, options), &expected), 0);
    bitmap_free(&expected);
}

// Mostly opaque fills, some as wide as the scene, in few colours.
static void scatter(Quad *quads, int count, const Scene *scene, uint64_t *seed) {
    for (Quad *quad = quads; quad < quads + count; quad++) {
        float x = random_between(seed, -4, scene->width);
        *quad = quad_at(NULL, x, random_between(seed, -4, scene->height));
        quad->size.x = random_between(seed, 1, 30);
        quad->size.y = random_between(seed, 1, 40);
        quad->ink = random_between(seed, 0, 2);
        quad->alpha = random_between(seed, 0, 4) ? 255 : 100;
        quad->flags = random_between(seed, 0, 30) ? 0 : QUAD_WRITES_DEPTH;
        if (!random_between(seed, 0, 8)) {
            quad->anchor.x = 0;
            quad->size.x = scene->width;
        }
    }
}

static void nothing_is_left_of_the_last_picture(void **state) {
    (void)state;
    static const int widths[] = {32, 67, 128};
    uint64_t seed = 1;
    for (int picture = 0; picture < 300; picture++) {
        Quad quads[16];
        Scene scene = scene_of(widths[picture / 100], 41, quads, random_between(&seed, 0, 16));
        scene.backdrop = sample_palette[picture / 7 % 2];
        scatter(quads, scene.quad_count, &scene, &seed);
        assert_exact(&scene, (DrawOptions){.scale = 2, .threads = picture / 10 % 4});
    }
}

static void depth_lasts_from_batch_to_batch(void **state) {
    (void)state;
    static Quad quads[2 * BATCH_BLITS + 500];
    uint64_t seed = 2;
    Scene scene = scene_of(40, 40, quads, COUNT_OF(quads));
    scatter(quads, scene.quad_count, &scene, &seed);
    for (int i = 0; i < scene.quad_count; i++) {
        quads[i].anchor = (Vec2){fmaxf(quads[i].anchor.x - 1, 0), fmaxf(quads[i].anchor.y - 1, 0)};
        quads[i].flags = i % 900 == 899 ? QUAD_WRITES_DEPTH : 0;
    }
    uint64_t before = renderer_counters(renderer).blits;
    assert_exact(&scene, (DrawOptions){.scale = 1, .threads = 2});
    assert_true(renderer_counters(renderer).blits - before > BATCH_BLITS);
}

static void threads_change_no_pixel(void **state) {
    (void)state;
    Renderer *alone = cpu_renderer_create(&(Error){0});
    Bitmap window = {0}, expected = {0};
    for (int seed = 0; seed < 150; seed++) {
        RandomScene random;
        random_scene_create(&random, seed);
        DrawOptions options = random.options;
        options.original_share = seed % 5 ? 0 : seed;
        const Bitmap *canvas = draw_with(alone, &random.scene, options);
        options.threads = seed < 140 ? 2 : 1000;
        assert_int_equal(bitmap_difference(draw_with(renderer, &random.scene, options), canvas), 0);
        assert_true(bitmap_resize(&window, 20 + 2 * seed, 190 - seed, &(Error){0}) &&
                    bitmap_resize(&expected, window.width, window.height, &(Error){0}));
        assert_true(renderer_present(alone, &expected, &(Error){0}) &&
                    renderer_present(renderer, &window, &(Error){0}));
        assert_int_equal(bitmap_difference(&window, &expected), 0);
        random_scene_free(&random);
    }
    bitmap_free(&window);
    bitmap_free(&expected);
    renderer_destroy(alone);
}

static void assert_direct_is_fitted(const Scene *scene, DrawOptions options, Point size) {
    Renderer *plain = cpu_renderer_create(&(Error){0});
    const Bitmap *canvas = draw_with(plain, scene, options);
    Bitmap window = {0}, expected = {0}, scratch = {0};
    assert_true(bitmap_resize(&window, size.x, size.y, &(Error){0}) &&
                bitmap_resize(&expected, size.x, size.y, &(Error){0}) &&
                bitmap_resize(&scratch, size.x, SAMPLER_ROWS, &(Error){0}));
    // The whole canvas in one piece.
    Fitting fitting = fitting_of((Point){canvas->width, canvas->height}, &expected,
                                 renderer_fit(plain, size), 0xff000000);
    fitting.strips = 1;
    fit_strip(&fitting, 0, canvas, &scratch);
    options.is_direct = true;
    fill_box(&window, (Box){0, 0, size.x, size.y}, 0x12345678);
    assert_true(renderer_draw(renderer, scene, cache, &options, &(Error){0}) &&
                renderer_present(renderer, &window, &(Error){0}));
    assert_int_equal(bitmap_difference(&window, &expected), 0);
    assert_int_equal(bitmap_difference(renderer_read(renderer, &(Error){0}), canvas), 0);
    bitmap_free(&window);
    bitmap_free(&expected);
    bitmap_free(&scratch);
    renderer_destroy(plain);
}

static void drawing_straight_to_a_window_changes_no_pixel(void **state) {
    (void)state;
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        RandomScene random;
        random_scene_create(&random, round);
        DrawOptions options = random.options;
        options.threads = round % 3;
        options.screen.kind = round % 7 ? SCREEN_PLAIN : SCREEN_CRT;
        Point size = {random.scene.width * options.scale, random.scene.height * options.scale};
        if (round % 5)
            size = (Point){random_between(&seed, 1, 400), random_between(&seed, 1, 300)};
        assert_direct_is_fitted(&random.scene, options, size);
        random_scene_free(&random);
    }
    static Quad quads[2 * BATCH_BLITS];
    Scene crowded = scene_of(40, 70, quads, COUNT_OF(quads));
    scatter(quads, crowded.quad_count, &crowded, &(uint64_t){3});
    assert_direct_is_fitted(&crowded, (DrawOptions){.scale = 1}, (Point){90, 130});
}

// A window is filled again when it is uncovered, however long the picture has stood.
static void a_still_picture_outlasts_its_images(void **state) {
    (void)state;
    const DrawOptions options = {.scale = 1, .skips_same = true, .is_direct = true};
    Colour pixel = 0;
    for (int picture = 0; picture < 4; picture++) {
        Quad quad = quad_at(image_create(IMAGE_DIRECT, 1, 1, &(Colour){0xff123456}), 0, 0);
        Scene scene = scene_of(1, 1, &quad, 1);
        assert_true(renderer_draw(renderer, &scene, cache, &options, &(Error){0}) &&
                    renderer_present(renderer, &(Bitmap){&pixel, 1, 1, 1}, &(Error){0}));
        assert_int_equal(pixel, 0xff123456);
        image_release(quad.image);
    }
}

static void light_adds_to_what_lies_beneath(void **state) {
    (void)state;
    enum { SIDE = 12 };
    Colour pixels[SIDE * SIDE];
    for (int i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = 0x010101 * (i % SIDE * (i / SIDE) * 2);
    Quad glow = quad_at(image_create(IMAGE_DIRECT, SIDE, SIDE, pixels), -3.5f, 2.25f);
    glow.flags = QUAD_FINISHED;
    glow.tint = 0xffc040;
    Scene scene = scene_of(50, 40, &glow, 1);
    scene.backdrop = 0xffa06020;
    for (int size = 5; size < 70; size += 4) {
        glow.size = (Vec2){size, size};
        glow.alpha = 260 - size;
        DrawOptions options = {.scale = 3, .art = ART_HD, .threads = 2};
        Bitmap expected = reference_draw(&scene, cache, &options);
        assert_in_range(bitmap_difference(draw_with(renderer, &scene, options), &expected), 0, 2);
        bitmap_free(&expected);
    }
    image_release(glow.image);
}

// Long runs of clear, flat, translucent and varied pixels, in a width that no cell divides.
static const Image *large_image(uint64_t *seed, bool is_noise) {
    enum { WIDTH = 521, HEIGHT = DIGEST_MIN_AREA / WIDTH + 1 };
    static Colour pixels[WIDTH * HEIGHT];
    for (int at = 0; at < COUNT_OF(pixels);) {
        int kind = is_noise ? 0 : random_between(seed, 0, 15);
        Colour colour = kind == 1 ? 0x80402010 : kind % 2 ? 0 : 0xff000000 | random_next(seed);
        for (int end = min_int(at + random_between(seed, 1, 250), COUNT_OF(pixels)); at < end; at++)
            pixels[at] = kind ? colour : 0xff000000 | random_next(seed);
    }
    return image_create(IMAGE_DIRECT, WIDTH, HEIGHT, pixels);
}

static void large_art_is_the_same_from_its_digest(void **state) {
    (void)state;
    uint64_t seed = 3;
    const Image *images[2 * DIGEST_SLOTS];
    for (int i = 0; i < COUNT_OF(images); i++)
        images[i] = large_image(&seed, i == 1);
    for (int picture = 0; picture < 6 * DIGEST_PATIENCE; picture++) {
        Quad quads[DIGEST_SLOTS + 1];
        for (int i = 0; i < COUNT_OF(quads); i++) {
            float x = random_between(&seed, -500, 30);
            const Image *image = images[(i + picture / (3 * DIGEST_PATIENCE) * 3)];
            quads[i] = quad_at(image, x, random_between(&seed, -220, 20));
            quads[i].flags = (picture + i) % 3 ? 0 : QUAD_FLIP_Y;
            quads[i].flags |= (picture + i) % 23 ? 0 : QUAD_WRITES_DEPTH;
        }
        Scene scene = scene_of(90, 70, quads, COUNT_OF(quads));
        assert_exact(&scene, (DrawOptions){.scale = 1, .threads = 2});
    }
    for (int i = 0; i < COUNT_OF(images); i++)
        image_release(images[i]);
}

static void only_lasting_and_simple_art_is_digested(void **state) {
    (void)state;
    uint64_t seed = 4;
    Digests digests = {0};
    for (int is_noise = 0; is_noise <= 1; is_noise++) {
        const Image *image = large_image(&seed, is_noise);
        Art art = {{(Colour *)image->pixels, image->width, image->height, image->width},
                   image->key};
        Blit blit = {.art = &art, .x = {0, 1, 1}, .y = {0, 1, 1}, .colour = ~0u};
        for (art.version = 1; art.version <= 2; art.version++) {
            for (int shown = 1; shown < 2 * DIGEST_PATIENCE; shown++) {
                digests.picture++;
                assert_int_equal(digests_find(&digests, &blit) != NULL,
                                 !is_noise && shown >= DIGEST_PATIENCE);
            }
        }
        image_release(image);
    }
    digests_free(&digests);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_left_of_the_last_picture),
        cmocka_unit_test(depth_lasts_from_batch_to_batch),
        cmocka_unit_test(threads_change_no_pixel),
        cmocka_unit_test(drawing_straight_to_a_window_changes_no_pixel),
        cmocka_unit_test(a_still_picture_outlasts_its_images),
        cmocka_unit_test(large_art_is_the_same_from_its_digest),
        cmocka_unit_test(only_lasting_and_simple_art_is_digested),
        cmocka_unit_test(light_adds_to_what_lies_beneath),
    };
    cache = art_cache_create(ART_DEFAULT_BUDGET, &(Error){0});
    renderer = cpu_renderer_create(&(Error){0});
    int failures = cache && renderer ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    renderer_destroy(renderer);
    art_cache_destroy(cache);
    return failures;
}
