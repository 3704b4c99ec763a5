// A made-up game draws into a screen by itself, and tells the capture about some of it.
#include "capture/capture.h"
#include "render/renderer.h"
#include "stream/command.h"
#include "support/scratch.h"
#include "support/stage_set.h"
#include "support/test.h"

#include <string.h>

enum { WIDTH = 80, HEIGHT = 50, COLOURS = 16, SPRITE = 12, BUFFER = 0x1000 };

typedef struct {
    Capture *capture;
    Renderer *renderer;
    ArtCache *art;
    uint8_t indices[WIDTH * HEIGHT];
    Colour palette[COLOURS * HEIGHT], picture[WIDTH * HEIGHT];
    uint8_t line_palettes[HEIGHT];
    int more_palettes;
    _Alignas(Command) uint8_t bytes[4 << 20];
    CommandList commands;
    uint32_t vbl, shown;
    const Frame *frame;
    Error error;
} Game;

static Game game;

static int start(void **state) {
    (void)state;
    memset(&game, 0, sizeof game);
    game.capture = capture_create(CAPTURE_ALL, 0, &game.error);
    game.renderer = cpu_renderer_create(&game.error);
    game.art = art_cache_create(ART_DEFAULT_BUDGET, &game.error);
    game.commands = (CommandList){game.bytes, 0, sizeof game.bytes};
    game.shown = BUFFER;
    for (int i = 0; i < COLOURS; i++)
        game.palette[i] = 0xff000000 | i * 0x0d0b07;
    return 0;
}

static int stop(void **state) {
    (void)state;
    frame_release(game.frame);
    renderer_destroy(game.renderer);
    art_cache_destroy(game.art);
    capture_destroy(game.capture);
    return 0;
}

static void blit(const Image *image, int left, int top) {
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (image->pixels[y * image->width + x] != IMAGE_CLEAR && left + x >= 0 &&
                left + x < WIDTH && top + y >= 0 && top + y < HEIGHT)
                game.indices[(top + y) * WIDTH + left + x] = image->pixels[y * image->width + x];
}

static void hook(const Image *image, MotionClass motion, int x, int y) {
    size_t size = image_byte_size(image);
    Command *command = command_add(&game.commands, COMMAND_QUAD, size + sizeof game.indices);
    command->quad = quad_at(NULL, (float)x, (float)y);
    command->quad.size = (Vec2){(float)image->width, (float)image->height};
    command->quad.motion = motion;
    command->quad.flags = QUAD_GUESSED_ID;
    command->width = image->width;
    command->height = image->height;
    command->beneath = (Box){0, 0, WIDTH, HEIGHT};
    memcpy(command_payload(command), image->pixels, size);
    memcpy(command_beneath(command), game.indices, sizeof game.indices);
}

static void draw_random(uint64_t *seed, int side, int clear_share, bool hooked,
                        MotionClass motion) {
    const Image *image = test_image(seed, side, side, COLOURS, clear_share);
    int x = side >= WIDTH ? 0 : random_between(seed, -6, WIDTH - 6);
    int y = side >= WIDTH ? 0 : random_between(seed, -6, HEIGHT - 6);
    if (hooked)
        hook(image, motion, x, y);
    blit(image, x, y);
    image_release(image);
}

static void colour_picture(void) {
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        game.picture[i] = game.palette[game.line_palettes[i / WIDTH] * COLOURS + game.indices[i]];
}

static Screen next_screen(void) {
    game.vbl++;
    Screen screen = {game.vbl / 50.0,   game.vbl,     WIDTH,   HEIGHT,     game.picture,
                     game.indices,      game.palette, COLOURS, game.shown, game.bytes,
                     game.commands.size};
    screen.colour_count += game.more_palettes * COLOURS;
    screen.line_palettes = game.more_palettes ? game.line_palettes : NULL;
    screen.palette_size = COLOURS;
    game.commands.size = 0;
    return screen;
}

// Returns whether there was a new frame.
static bool vbl(void) {
    Screen screen = next_screen();
    const Frame *frame;
    assert_true(capture_take(game.capture, &screen, &frame, &game.error));
    assert_true(capture_complete(game.capture, &frame, NULL, &game.error));
    if (frame) {
        frame_release(game.frame);
        game.frame = frame;
    }
    return frame != NULL;
}

static void present_and_show(void) {
    command_add(&game.commands, COMMAND_PRESENT, 0)->buffer = BUFFER;
    vbl();
    colour_picture();
    assert_true(vbl());
}

static void assert_draws(const Scene *scene, const Colour *wanted) {
    assert_true(renderer_draw(game.renderer, scene, game.art,
                              &(DrawOptions){.scale = 1, .art = ART_ORIGINAL}, &game.error));
    const Bitmap *canvas = renderer_read(game.renderer, &game.error);
    for (int y = 0; y < HEIGHT; y++)
        assert_memory_equal(canvas->pixels + y * canvas->stride, wanted + y * WIDTH,
                            sizeof(Colour) * WIDTH);
}

static int count_of(MotionClass motion) {
    int count = 0;
    for (int i = 0; i < game.frame->scene.quad_count; i++)
        count += game.frame->scene.quads[i].motion == motion;
    return count;
}

static void every_frame_is_exact_whatever_the_hooks_say(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int step = 0; step < 200; step++) {
        if (random_between(&seed, 0, 1))
            draw_random(&seed, WIDTH, 20, random_between(&seed, 0, 1), CLASS_BACKGROUND);
        for (int i = random_between(&seed, 0, 12); i > 0; i--)
            draw_random(&seed, SPRITE, 40, random_between(&seed, 0, 3),
                        random_between(&seed, 0, CLASS_HUD));
        const Image *lie = test_image(&seed, SPRITE, SPRITE, COLOURS, 30);
        hook(lie, CLASS_OBJECT, random_between(&seed, 0, WIDTH), 10);
        image_release(lie);
        present_and_show();
        assert_draws(&game.frame->scene, game.picture);
        // Colours that the palette lacks, as when it changes in the middle of a picture.
        for (int i = random_between(&seed, 1, 600); i > 0; i--)
            game.picture[random_between(&seed, 0, WIDTH * HEIGHT - 1)] =
                random_next(&seed) | 0xff000000;
        assert_true(vbl());
        assert_draws(&game.frame->scene, game.picture);
    }
}

static void a_moved_sprite_leaves_no_hole_and_no_ghost(void **state) {
    (void)state;
    enum { SPRITES = 6 };
    uint64_t seed = 9;
    for (int step = 0; step < 100; step++) {
        // Scenery, hooked or not, then something on it that no hook sees.
        draw_random(&seed, WIDTH, 0, step % 2, CLASS_BACKGROUND);
        draw_random(&seed, 20, 30, false, CLASS_OBJECT);
        uint8_t ground[sizeof game.indices];
        memcpy(ground, game.indices, sizeof ground);
        for (int i = 0; i < SPRITES; i++)
            draw_random(&seed, SPRITE, 40, true, CLASS_OBJECT);
        present_and_show();
        assert_int_equal(count_of(CLASS_OBJECT), SPRITES);

        Quad quads[64];
        Scene moved = game.frame->scene;
        memcpy(quads, moved.quads, sizeof(Quad) * moved.quad_count);
        moved.quads = quads;
        memcpy(game.indices, ground, sizeof ground);
        for (Quad *quad = quads; quad < quads + moved.quad_count; quad++) {
            if (quad->motion != CLASS_OBJECT)
                continue;
            quad->anchor.x += (float)random_between(&seed, -9, 9);
            quad->anchor.y += (float)random_between(&seed, -9, 9);
            blit(quad->image, (int)quad->anchor.x, (int)quad->anchor.y);
        }
        colour_picture();
        assert_draws(&moved, game.picture);
    }
}

static void a_quad_that_was_not_drawn_is_dropped(void **state) {
    (void)state;
    const Image *lie = test_image(&(uint64_t){2}, SPRITE, SPRITE, COLOURS, 0);
    hook(lie, CLASS_OBJECT, 10, 10);
    image_release(lie);
    present_and_show();
    assert_int_equal(game.frame->scene.quad_count, 0);
}

static void what_can_never_be_seen_makes_no_residual(void **state) {
    (void)state;
    uint64_t seed = 6;
    draw_random(&seed, WIDTH, 0, false, CLASS_OBJECT);
    const Image *dot = test_image(&seed, 1, 1, COLOURS, 0);
    hook(dot, CLASS_OBJECT, -5, -5);
    image_release(dot);
    draw_random(&seed, WIDTH, 0, true, CLASS_HUD);
    present_and_show();
    assert_int_equal(count_of(CLASS_RESIDUAL), 0);

    // Junk in a black palette, as before a fade.
    game.shown = 2 * BUFFER;
    for (int i = 0; i < COLOURS; i++)
        game.palette[i] = 0xff000000;
    colour_picture();
    assert_true(vbl());
    assert_int_equal(game.frame->scene.quad_count, 0);
}

static void a_palette_change_shows_at_its_own_vbl_and_keeps_the_art(void **state) {
    (void)state;
    uint64_t seed = 4;
    draw_random(&seed, WIDTH, 0, false, CLASS_OBJECT);
    draw_random(&seed, SPRITE, 0, true, CLASS_OBJECT);
    present_and_show();
    assert_false(vbl());
    const Frame *before = frame_retain(game.frame);
    game.palette[3] = game.palette[4];
    colour_picture();
    assert_true(vbl());
    assert_draws(&game.frame->scene, game.picture);
    assert_int_equal(game.frame->step, before->step);
    assert_int_equal(game.frame->scene.quad_count, before->scene.quad_count);
    for (int i = 0; i < before->scene.quad_count; i++)
        assert_ptr_equal(game.frame->scene.quads[i].image, before->scene.quads[i].image);
    frame_release(before);
}

static void a_frame_lands_when_its_buffer_is_shown(void **state) {
    (void)state;
    colour_picture();
    game.shown = 2 * BUFFER;
    draw_random(&(uint64_t){1}, SPRITE, 0, true, CLASS_OBJECT);
    command_add(&game.commands, COMMAND_PRESENT, 0)->buffer = BUFFER;
    vbl();
    assert_false(vbl());
    assert_false(capture_is_hooked(game.capture));
    game.shown = BUFFER;
    colour_picture();
    assert_true(vbl());
    assert_int_equal(count_of(CLASS_OBJECT), 1);
    game.shown = 3 * BUFFER;
    assert_true(vbl());
    assert_int_equal(count_of(CLASS_OBJECT), 0);
}

static void a_run_ahead_foretells_identities_and_leaves_no_trace(void **state) {
    (void)state;
    uint64_t seed = 8;
    draw_random(&seed, SPRITE, 0, true, CLASS_OBJECT);
    present_and_show();
    uint64_t same_seed = seed;
    const Frame *next = NULL;
    assert_true(capture_begin_ahead(game.capture, &game.error));
    for (int i = 0; i < 3; i++)
        draw_random(&seed, SPRITE, 0, true, CLASS_OBJECT);
    command_add(&game.commands, COMMAND_PRESENT, 0)->buffer = BUFFER;
    while (!next) {
        Screen screen = next_screen();
        assert_true(capture_take_ahead(game.capture, &screen, &next, &game.error));
    }
    assert_false(vbl());
    memset(game.indices, 0, sizeof game.indices);
    for (int i = 0; i < 3; i++)
        draw_random(&same_seed, SPRITE, 0, true, CLASS_OBJECT);
    present_and_show();
    assert_int_equal(game.frame->step, next->step);
    assert_int_equal(game.frame->scene.quad_count, 3);
    for (int i = 0; i < 3; i++)
        assert_int_equal(game.frame->scene.quads[i].id, next->scene.quads[i].id);
    frame_release(next);
}

static void too_many_quads_are_refused(void **state) {
    (void)state;
    colour_picture();
    for (int i = 0; i < SCENE_MAX_QUADS; i++)
        command_add(&game.commands, COMMAND_QUAD, 0)->quad = quad_at(NULL, 0, 0);
    vbl();
    command_add(&game.commands, COMMAND_QUAD, 0)->quad = quad_at(NULL, 0, 0);
    Screen screen = next_screen();
    const Frame *frame;
    assert_false(capture_take(game.capture, &screen, &frame, &game.error));
    assert_int_equal(game.error.code, ERROR_LIMIT);
}

// Each is hidden, so that none is dropped.
static void hook_many(int count) {
    for (int i = 0; i < count; i++) {
        Quad *quad = &command_add(&game.commands, COMMAND_QUAD, 0)->quad;
        *quad = quad_at(NULL, -10, 0);
        quad->size = (Vec2){1, HEIGHT};
    }
}

static void the_residual_has_room_beside_the_most_quads(void **state) {
    (void)state;
    uint64_t seed = 5;
    draw_random(&seed, WIDTH, 0, false, CLASS_OBJECT);
    hook_many(SCENE_MAX_QUADS);
    present_and_show();
    assert_true(game.frame->scene.quad_count > SCENE_MAX_QUADS);
    assert_draws(&game.frame->scene, game.picture);
}

static void forgiven_quads_are_left_out_as_a_fault(void **state) {
    (void)state;
    capture_forgive(game.capture);
    colour_picture();
    hook_many(SCENE_MAX_QUADS + 1);
    vbl();
    assert_contains(capture_fault(game.capture).message, "more than 16384 quads");
    present_and_show();
    assert_null(capture_fault(game.capture).message);
    assert_int_equal(game.frame->scene.quad_count, SCENE_MAX_QUADS);
}

static void make_bands(uint64_t *seed, int count, int colours_changed) {
    game.more_palettes = count - 1;
    for (int i = COLOURS; i < count * COLOURS; i++)
        game.palette[i] = i % COLOURS < colours_changed ? random_next(seed) | 0xff000000
                                                        : game.palette[i % COLOURS];
    for (int line = 0; line < HEIGHT; line++)
        game.line_palettes[line] = (uint8_t)(line * count / HEIGHT);
}

static void too_many_copies_for_bands_are_refused_or_forgiven(void **state) {
    (void)state;
    uint64_t seed = 7;
    make_bands(&seed, 2, COLOURS);
    colour_picture();
    hook_many(SCENE_CAPACITY / 2 + 1);
    command_add(&game.commands, COMMAND_PRESENT, 0)->buffer = BUFFER;
    vbl();
    Screen screen = next_screen();
    const Frame *frame;
    assert_false(capture_take(game.capture, &screen, &frame, &game.error));
    assert_contains(game.error.message, "more than 17408 quads");

    capture_forgive(game.capture);
    hook_many(SCENE_CAPACITY / 2 + 1);
    present_and_show();
    assert_contains(capture_fault(game.capture).message, "more than 17408 quads");
    assert_false(capture_fate(game.capture, 0, &(QuadFate){0}));
    assert_draws(&game.frame->scene, game.picture);
}

static void frames_are_exact_under_any_bands(void **state) {
    (void)state;
    uint64_t seed = 11;
    for (int step = 0; step < 100; step++) {
        make_bands(&seed, random_between(&seed, 1, step % 2 ? 5 : HEIGHT),
                   random_between(&seed, 1, COLOURS));
        draw_random(&seed, WIDTH, 20, random_between(&seed, 0, 1), CLASS_BACKGROUND);
        for (int i = 0; i < 6; i++)
            draw_random(&seed, SPRITE, 40, random_between(&seed, 0, 3),
                        random_between(&seed, 0, CLASS_HUD));
        present_and_show();
        assert_draws(&game.frame->scene, game.picture);
    }
}

static void a_sprite_keeps_its_image_in_each_band_that_it_may_move_into(void **state) {
    (void)state;
    uint64_t seed = 3;
    const Image *sprite = test_image(&seed, SPRITE, SPRITE, COLOURS, 30);
    make_bands(&seed, 2, COLOURS);
    hook(sprite, CLASS_OBJECT, 20, 5);
    blit(sprite, 20, 5);
    present_and_show();
    assert_int_equal(count_of(CLASS_OBJECT), 2);

    Scene moved = game.frame->scene;
    Quad quads[32];
    assert_in_range(moved.quad_count, 2, 32);
    moved.quads = memcpy(quads, moved.quads, sizeof(Quad) * moved.quad_count);
    for (int i = 0; i < moved.quad_count; i++) {
        assert_int_equal(quads[i].image->format, IMAGE_INDEXED);
        quads[i].anchor.y += quads[i].motion == CLASS_OBJECT ? 15 : 0;
    }
    memset(game.indices, 0, sizeof game.indices);
    blit(sprite, 20, 20);
    colour_picture();
    assert_draws(&moved, game.picture);
    image_release(sprite);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_frame_is_exact_whatever_the_hooks_say),
        TEST(a_moved_sprite_leaves_no_hole_and_no_ghost),
        TEST(a_quad_that_was_not_drawn_is_dropped),
        TEST(a_palette_change_shows_at_its_own_vbl_and_keeps_the_art),
        TEST(what_can_never_be_seen_makes_no_residual),
        TEST(a_frame_lands_when_its_buffer_is_shown),
        TEST(a_run_ahead_foretells_identities_and_leaves_no_trace),
        TEST(frames_are_exact_under_any_bands),
        TEST(a_sprite_keeps_its_image_in_each_band_that_it_may_move_into),
        TEST(too_many_quads_are_refused),
        TEST(the_residual_has_room_beside_the_most_quads),
        TEST(forgiven_quads_are_left_out_as_a_fault),
        TEST(too_many_copies_for_bands_are_refused_or_forgiven)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
