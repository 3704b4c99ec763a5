#include "base/numbers.h"
#include "render/random_scene.h"
#include "render/reference.h"
#include "support/test.h"

enum { MARGIN = QUAD_CONTEXT_MARGIN };

static const Colour BLACK = 0xff000000, WHITE = 0xffffffff;

static Renderer *renderer;
static ArtCache *cache;

static int set_up(void **state) {
    (void)state;
    renderer = cpu_renderer_create(&(Error){0});
    cache = art_cache_create(ART_DEFAULT_BUDGET, &(Error){0});
    return renderer && cache ? 0 : -1;
}

static int tear_down(void **state) {
    (void)state;
    renderer_destroy(renderer);
    art_cache_destroy(cache);
    return 0;
}

static int difference_from_reference(const Scene *scene, DrawOptions options) {
    const Bitmap *canvas = draw_scene(renderer, cache, scene, options.scale, options.art);
    Bitmap expected = reference_draw(scene, cache, &options);
    int difference = bitmap_difference(canvas, &expected);
    bitmap_free(&expected);
    return difference;
}

static void assert_all(const Bitmap *bitmap, Box box, Colour colour) {
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            assert_int_equal(bitmap_row(bitmap, y)[x], colour);
}

static void original_art_equals_the_reference(void **state) {
    (void)state;
    for (int seed = 0; seed < 600; seed++) {
        RandomScene random;
        random_scene_create(&random, seed);
        random.options.art = ART_ORIGINAL;
        for (int i = 0; i < random.scene.quad_count; i++)
            random.quads[i].flags &= ~QUAD_FINISHED;
        if (difference_from_reference(&random.scene, random.options))
            fail_msg("seed %d differs", seed);
        random_scene_free(&random);
    }
}

static void filtered_art_is_close_to_the_reference(void **state) {
    (void)state;
    for (int seed = 0; seed < 300; seed++) {
        RandomScene random;
        random_scene_create(&random, seed);
        // A level either way would turn an alpha test.
        for (int i = 0; i < random.scene.quad_count; i++)
            random.quads[i].alpha_test = 0;
        int difference = difference_from_reference(&random.scene, random.options);
        if (difference > 3)
            fail_msg("seed %d differs by %d", seed, difference);
        random_scene_free(&random);
    }
}

static void cells_with_contexts_leave_no_seam(void **state) {
    (void)state;
    enum { CELL = 8, CELLS = 4, SIDE = CELL * CELLS };
    uint64_t seed = 5;
    const Image *picture = image_of_shapes(&seed, SIDE + 2 * MARGIN, SIDE + 2 * MARGIN, false);
    // With a context too, since an image that stands alone has its shallow slopes straightened.
    Quad whole = quad_at(image_part(picture, (Box){MARGIN, MARGIN, MARGIN + SIDE, MARGIN + SIDE}),
                         0.3f, 0.6f);
    Quad cells[CELLS * CELLS];
    whole.context = picture;
    Box inside = {1, 1, SIDE, SIDE};
    whole.clip = inside;
    for (int i = 0; i < COUNT_OF(cells); i++) {
        int x = i % CELLS * CELL, y = i / CELLS * CELL;
        const Image *context =
            image_part(picture, (Box){x, y, x + CELL + 2 * MARGIN, y + CELL + 2 * MARGIN});
        cells[i] = quad_at(image_part(context, (Box){MARGIN, MARGIN, MARGIN + CELL, MARGIN + CELL}),
                           x + 0.3f, y + 0.6f);
        cells[i].context = context;
        cells[i].clip = inside;
    }
    Scene in_one = scene_of(SIDE, SIDE, &whole, 1);
    Scene in_cells = scene_of(SIDE, SIDE, cells, COUNT_OF(cells));
    assert_true(art_cache_prepare(cache, &in_one, &(Error){0}));
    for (int scale = 1; scale <= RENDER_MAX_SCALE; scale++) {
        Bitmap expected = reference_draw(&in_one, cache, &(DrawOptions){scale, ART_HD});
        assert_int_equal(
            bitmap_difference(draw_scene(renderer, cache, &in_cells, scale, ART_HD), &expected), 0);
        bitmap_free(&expected);
    }
    for (int i = 0; i < COUNT_OF(cells); i++) {
        image_release(cells[i].image);
        image_release(cells[i].context);
    }
    image_release(whole.image);
    image_release(picture);
}

static void a_zoomed_opaque_image_has_no_rim(void **state) {
    (void)state;
    Quad quad = quad_at(image_from_text(3, "111111"), 1, 1);
    Scene scene = scene_of(40, 40, &quad, 1);
    for (int step = 1; step < 50; step++) {
        quad.size = (Vec2){step * 0.75f, step * 0.5f};
        assert_all(draw_scene(renderer, cache, &scene, 4, ART_HD), quad_box(&quad, 4), WHITE);
    }
    image_release(quad.image);
}

static void finished_art_is_copied_or_averaged(void **state) {
    (void)state;
    Quad quad = quad_at(image_from_text(8, "10000001"), 0, 0);
    quad.flags = QUAD_FINISHED;
    quad.size = (Vec2){2, 0.25f};
    Scene scene = scene_of(2, 1, &quad, 1);
    const Bitmap *canvas = draw_scene(renderer, cache, &scene, 4, ART_HD);
    for (int x = 0; x < 8; x++)
        assert_int_equal(canvas->pixels[x], x % 7 ? BLACK : WHITE);
    quad.size = (Vec2){1, 1};
    assert_int_equal(draw_scene(renderer, cache, &scene, 1, ART_HD)->pixels[0], 0xff404040);
    image_release(quad.image);
}

static void a_faint_quad_masks_at_its_own_alpha(void **state) {
    (void)state;
    Quad quads[] = {quad_at(image_from_text(1, "0"), 0, 0), quad_at(NULL, 0, 0)};
    quads[0].size = quads[1].size = (Vec2){7, 5};
    quads[0].flags = QUAD_WRITES_DEPTH;
    quads[0].alpha = 2;
    quads[1].ink = 1;
    Scene scene = scene_of(7, 5, quads, 2);
    for (int threshold = 2; threshold <= 3; threshold++) {
        quads[0].alpha_test = threshold;
        assert_all(draw_scene(renderer, cache, &scene, 3, ART_HD), (Box){0, 0, 21, 15},
                   threshold == 2 ? BLACK : WHITE);
    }
    image_release(quads[0].image);
}

static void wild_quads_are_harmless(void **state) {
    (void)state;
    const float far = QUAD_MAX_REACH, values[] = {0, 1e-9f, far, -far, 1e30f, -INFINITY, NAN};
    const Image *image = image_from_text(2, "1111");
    for (int i = 0; i < 2 * 2 * 7 * 7 * 7; i++) {
        float anchor = values[i % 7], size = values[i / 7 % 7], source = values[i / 49 % 7];
        Quad quad = quad_at(image, anchor, anchor);
        quad.size = (Vec2){2 * size, 2 * size};
        quad.source = quad.wrap = (Vec2){source, source};
        quad.motion = i / 343 % 2 ? CLASS_BACKGROUND : CLASS_OBJECT;
        quad.flags = i % 4;
        quad.clip = (Box){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX};
        Scene scene = scene_of(2, 2, &quad, 1);
        const Bitmap *canvas = draw_scene(renderer, cache, &scene, RENDER_MAX_SCALE, i / 686);
        bool covers = size == far && anchor <= 1e-9f && anchor >= -far &&
                      (quad.motion == CLASS_OBJECT || fabsf(source) <= far);
        assert_all(canvas, (Box){0, 0, canvas->width, canvas->height}, covers ? WHITE : BLACK);
    }
    image_release(image);
}

static void what_a_full_screen_quad_hides_is_skipped(void **state) {
    (void)state;
    Quad quads[] = {quad_at(NULL, 1, 1), quad_at(NULL, 0, 0), quad_at(NULL, 2, 2)};
    quads[1].size = (Vec2){8, 8};
    Scene scene = scene_of(8, 8, quads, COUNT_OF(quads));
    uint64_t before = renderer_counters(renderer).blits;
    draw_scene(renderer, cache, &scene, 2, ART_HD);
    assert_int_equal(renderer_counters(renderer).blits - before, 2);
}

static void presenting_centres_the_canvas_in_black(void **state) {
    (void)state;
    Scene scene = scene_of(8, 4, NULL, 0);
    scene.backdrop = WHITE;
    draw_scene(renderer, cache, &scene, 2, ART_HD);
    const struct {
        int width, height;
        Box place;
    } cases[] = {{16, 8, {0, 0, 16, 8}}, {40, 10, {10, 0, 30, 10}}, {6, 9, {0, 3, 6, 6}}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        enum { STRIDE = 41, ROWS = 11 };
        Colour pixels[STRIDE * ROWS] = {0};
        Bitmap target = {pixels, cases[i].width, cases[i].height, STRIDE};
        assert_true(renderer_present(renderer, &target, &(Error){0}));
        for (int at = 0; at < COUNT_OF(pixels); at++) {
            Box pixel = {at % STRIDE, at / STRIDE, at % STRIDE + 1, at / STRIDE + 1};
            Colour around = pixel.left < target.width && pixel.top < target.height ? BLACK : 0;
            assert_int_equal(
                pixels[at], box_is_empty(box_intersection(pixel, cases[i].place)) ? around : WHITE);
        }
    }
}

static void refuses_what_is_past_its_limits(void **state) {
    (void)state;
    Error error;
    Renderer *unused = cpu_renderer_create(&error);
    assert_null(renderer_read(unused, &error));
    assert_int_equal(error.code, ERROR_USAGE);
    Scene scene = scene_of(IMAGE_MAX_SIDE, 1, NULL, 0);
    assert_false(renderer_draw(unused, &scene, cache, &(DrawOptions){2, ART_HD}, &error));
    assert_int_equal(error.code, ERROR_LIMIT);
    assert_false(renderer_draw(unused, &scene, cache, &(DrawOptions){0, ART_HD}, &error));
    assert_int_equal(error.code, ERROR_USAGE);
    renderer_destroy(unused);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(original_art_equals_the_reference),
        cmocka_unit_test(filtered_art_is_close_to_the_reference),
        cmocka_unit_test(cells_with_contexts_leave_no_seam),
        cmocka_unit_test(a_zoomed_opaque_image_has_no_rim),
        cmocka_unit_test(finished_art_is_copied_or_averaged),
        cmocka_unit_test(a_faint_quad_masks_at_its_own_alpha),
        cmocka_unit_test(wild_quads_are_harmless),
        cmocka_unit_test(what_a_full_screen_quad_hides_is_skipped),
        cmocka_unit_test(presenting_centres_the_canvas_in_black),
        cmocka_unit_test(refuses_what_is_past_its_limits),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
