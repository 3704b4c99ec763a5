// The GL renderer is held against the CPU renderer, which has a reference of its own.
#include "base/numbers.h"
#include "render/gl_context.h"
#include "render/random_scene.h"
#include "support/test.h"

#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TOLERANCE = 2, WINDOW_WIDTH = 200, WINDOW_HEIGHT = 93, SKIPPED = 77 };

static Renderer *cpu, *gl;
static ArtCache *cache;
static int worst;

static int set_up(void **state) {
    (void)state;
    Error error = {0};
    cpu = cpu_renderer_create(&error);
    gl = gl_renderer_create(&error);
    cache = art_cache_create(ART_DEFAULT_BUDGET, &error);
    if (error.code)
        print_error("%s\n", error.message);
    return error.code ? -1 : 0;
}

static int tear_down(void **state) {
    (void)state;
    renderer_destroy(cpu);
    renderer_destroy(gl);
    art_cache_destroy(cache);
    print_message("the canvases differ by at most %d\n", worst);
    return 0;
}

// Returns what the GL renderer did.
static RenderCounters assert_agreement(const Scene *scene, int scale, ArtKind art) {
    Error error = {0};
    RenderCounters before = renderer_counters(gl);
    const Bitmap *expected = draw_scene(cpu, cache, scene, scale, art);
    if (!renderer_draw(gl, scene, cache, &(DrawOptions){scale, art}, &error))
        fail_msg("%s", error.message);
    int difference = bitmap_difference(renderer_read(gl, &error), expected);
    assert_in_range(difference, 0, TOLERANCE);
    worst = max_int(worst, difference);
    RenderCounters after = renderer_counters(gl);
    return (RenderCounters){after.blits - before.blits, after.draw_calls - before.draw_calls,
                            after.uploaded_pixels - before.uploaded_pixels};
}

static void assert_agreement_with(const Scene *scene, const DrawOptions *options) {
    Error error;
    assert_true(art_cache_prepare(cache, scene, &error) &&
                renderer_draw(cpu, scene, cache, options, &error) &&
                renderer_draw(gl, scene, cache, options, &error));
    assert_in_range(bitmap_difference(renderer_read(gl, &error), renderer_read(cpu, &error)), 0,
                    TOLERANCE);
}

static void random_scenes_agree(void **state) {
    (void)state;
    for (int seed = 0; seed < 600; seed++) {
        RandomScene random;
        random_scene_create(&random, seed);
        assert_agreement(&random.scene, random.options.scale, random.options.art);
        random_scene_free(&random);
    }
}

static void every_look_agrees(void **state) {
    (void)state;
    for (int seed = 0; seed < GRADE_COUNT * 12; seed++) {
        RandomScene random;
        random_scene_create(&random, seed);
        DrawOptions options = random.options;
        options.dither = seed % 2;
        options.grade = seed / 12;
        options.screen = (ScreenLook){seed % 3, seed % 4 < 2 ? 0 : grade_lightest(options.grade)};
        assert_agreement_with(&random.scene, &options);
        random_scene_free(&random);
    }
}

static void turns_light_and_transparency_agree(void **state) {
    (void)state;
    for (uint64_t round = 0, seed = 5; round < 150; round++) {
        RandomScene random;
        random_scene_create(&random, round);
        for (int i = 0; i < random.scene.quad_count; i++) {
            Quad *quad = &random.quads[i];
            if (quad->motion != CLASS_BACKGROUND && !(quad->flags & QUAD_WRITES_DEPTH) &&
                !quad->alpha_test)
                quad->angle = (float)random_between(&seed, -700, 700) / 100;
            quad->flags |= random_between(&seed, 0, 3) ? 0 : QUAD_ADDITIVE;
        }
        DrawOptions options = random.options;
        options.is_see_through = round % 2;
        assert_agreement_with(&random.scene, &options);
        random_scene_free(&random);
    }
}

static void a_still_picture_is_skipped_until_anything_changes(void **state) {
    (void)state;
    for (uint64_t round = 0, seed = 6; round < 200; round++) {
        RandomScene random;
        Error error;
        random_scene_create(&random, round);
        DrawOptions options = random.options;
        Quad *quad =
            &random.quads[random_between(&seed, 0, max_int(random.scene.quad_count - 1, 0))];
        options.skips_same = true;
        assert_true(art_cache_prepare(cache, &random.scene, &error));
        uint64_t before = renderer_counters(gl).pictures;
        for (int i = 0; i < 4; i++)
            assert_true(renderer_draw(gl, &random.scene, cache, &options, &error));
        assert_in_range(renderer_counters(gl).pictures - before, 1, 2);
        quad->anchor.x += (float)(round % 5 == 0);
        quad->alpha ^= round % 5 == 1 ? 128 : 0;
        quad->flags ^= round % 5 == 2 ? QUAD_FLIP_X : 0;
        random.palette[1] ^= round % 5 == 3 ? 0xffffff : 0;
        options.screen.kind = round % 5 == 4;
        assert_true(renderer_draw(gl, &random.scene, cache, &options, &error));
        options.skips_same = false;
        assert_true(renderer_draw(cpu, &random.scene, cache, &options, &error));
        assert_in_range(bitmap_difference(renderer_read(gl, &error), renderer_read(cpu, &error)), 0,
                        TOLERANCE);
        random_scene_free(&random);
    }
}

static void a_faint_mask_agrees(void **state) {
    (void)state;
    Quad quads[] = {quad_at(image_from_text(2, "0110"), 0, 0), quad_at(NULL, 0, 0)};
    quads[0].size = quads[1].size = (Vec2){37, 29};
    quads[0].flags = QUAD_WRITES_DEPTH;
    quads[0].alpha = quads[0].alpha_test = 2;
    quads[1].ink = 1;
    Scene scene = scene_of(37, 29, quads, COUNT_OF(quads));
    assert_agreement(&scene, 3, ART_HD);
    image_release(quads[0].image);
}

static void only_what_changed_is_uploaded(void **state) {
    (void)state;
    Colour palette[SAMPLE_COLOURS];
    memcpy(palette, sample_palette, sizeof palette);
    Quad quads[] = {quad_at(image_from_text(2, "2..2"), 0, 0), quad_at(NULL, 3, 3),
                    quad_at(image_from_text(3, "3.3"), 4, 4)};
    quads[1].flags = QUAD_WRITES_DEPTH;
    Scene scene = scene_of(9, 9, quads, COUNT_OF(quads));
    scene.palette = palette;
    assert_int_equal(assert_agreement(&scene, 4, ART_HD).uploaded_pixels, (4 + 3) * 16);
    assert_int_equal(assert_agreement(&scene, 4, ART_HD).uploaded_pixels, 0);
    palette[3] = sample_palette[4];
    RenderCounters work = assert_agreement(&scene, 4, ART_HD);
    assert_int_equal(work.uploaded_pixels, 3 * 16);
    assert_int_equal(work.draw_calls, 1);
    image_release(quads[0].image);
    image_release(quads[2].image);
}

static void a_picture_may_overflow_the_atlas(void **state) {
    (void)state;
    uint64_t seed = 7;
    Quad quads[30];
    for (int i = 0; i < COUNT_OF(quads); i++) {
        quads[i] = quad_at(image_of_shapes(&seed, 120, 120, false), 0, 0);
        quads[i].clip = (Box){4 * i, 0, 4 * i + 6, 40};
    }
    Scene scene = scene_of(120, 40, quads, COUNT_OF(quads));
    for (int picture = 0; picture < 2; picture++)
        assert_in_range(assert_agreement(&scene, 4, ART_HD).draw_calls, 2, 3);
    for (int i = 0; i < COUNT_OF(quads); i++)
        image_release(quads[i].image);
}

static void art_may_be_larger_than_the_atlas(void **state) {
    (void)state;
    uint64_t seed = 8;
    for (int tall = 0; tall <= 1; tall++) {
        int width = tall ? 12 : 1500, height = tall ? 1500 : 12;
        Quad quad = quad_at(image_of_shapes(&seed, width, height, false), 0, 0);
        Scene scene = scene_of(width / 2, height / 2, &quad, 1);
        for (int round = 0; round < 12; round++) {
            float zoom = round % 3 ? random_between(&seed, 40, 300) / 100.0f : 1;
            quad.size = (Vec2){width * zoom, height * zoom};
            quad.anchor = (Vec2){-quad.size.x / 3, -quad.size.y / 3};
            quad.flags = round % 4;
            quad.angle = round % 5 == 4 ? 0.004f : 0;
            assert_agreement(&scene, 4, round < 9 ? ART_HD : ART_ORIGINAL);
        }
        image_release(quad.image);
    }
}

static void the_most_quads_keep_their_depth_order(void **state) {
    (void)state;
    uint64_t seed = 9;
    Quad *quads = test_calloc(SCENE_MAX_QUADS, sizeof *quads);
    for (int i = 0; i < SCENE_MAX_QUADS; i++) {
        int cell = i / 2;
        quads[i] = quad_at(NULL, cell % 128, cell >> 7);
        quads[i].ink = random_between(&seed, 0, SAMPLE_COLOURS - 1);
        quads[i].flags = random_between(&seed, 0, 3) ? QUAD_WRITES_DEPTH : 0;
    }
    Scene scene = scene_of(128, 64, quads, SCENE_MAX_QUADS);
    assert_agreement(&scene, 1, ART_ORIGINAL);
    test_free(quads);
}

static void presenting_agrees(void **state) {
    (void)state;
    static Colour expected[WINDOW_HEIGHT][WINDOW_WIDTH], shown[WINDOW_HEIGHT][WINDOW_WIDTH];
    static uint8_t window[WINDOW_HEIGHT][WINDOW_WIDTH][4];
    Bitmap target = {expected[0], WINDOW_WIDTH, WINDOW_HEIGHT, WINDOW_WIDTH};
    uint64_t seed = 10;
    Quad quad = quad_at(image_of_shapes(&seed, 40, 31, true), 0, 0);
    Scene scene = scene_of(40, 31, &quad, 1);
    GLuint framebuffer, pixels;
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WINDOW_WIDTH, WINDOW_HEIGHT);
    glGenFramebuffers(1, &framebuffer);
    for (int scale = 2; scale <= 4; scale++) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
        assert_agreement(&scene, scale, ART_HD);
        assert_true(renderer_present(cpu, &target, &(Error){0}));
        assert_true(renderer_present(gl, &target, &(Error){0}));
        glReadPixels(0, 0, WINDOW_WIDTH, WINDOW_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, window);
        for (int y = 0; y < WINDOW_HEIGHT; y++) {
            for (int x = 0; x < WINDOW_WIDTH; x++) {
                const uint8_t *rgba = window[WINDOW_HEIGHT - 1 - y][x];
                shown[y][x] = (Colour)rgba[3] << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
            }
        }
        Bitmap actual = {shown[0], WINDOW_WIDTH, WINDOW_HEIGHT, WINDOW_WIDTH};
        // Scale 3 fits as it is. The others go through our filter and the driver's.
        assert_in_range(bitmap_difference(&actual, &target), 0, scale == 3 ? TOLERANCE : 6);
    }
    image_release(quad.image);
}

int main(void) {
    // ThreadSanitizer cannot follow the fences between llvmpipe's own threads.
    setenv("LP_NUM_THREADS", "0", true);
    Error error;
    GlContext *context = gl_context_create(&error);
    if (!context) {
        puts(error.message);
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_agree),
        cmocka_unit_test(every_look_agrees),
        cmocka_unit_test(turns_light_and_transparency_agree),
        cmocka_unit_test(a_still_picture_is_skipped_until_anything_changes),
        cmocka_unit_test(a_faint_mask_agrees),
        cmocka_unit_test(only_what_changed_is_uploaded),
        cmocka_unit_test(a_picture_may_overflow_the_atlas),
        cmocka_unit_test(art_may_be_larger_than_the_atlas),
        cmocka_unit_test(the_most_quads_keep_their_depth_order),
        cmocka_unit_test(presenting_agrees),
    };
    int failures = cmocka_run_group_tests(tests, set_up, tear_down);
    gl_context_destroy(context);
    return failures;
}
