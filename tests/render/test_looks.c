// Each look, on frames that are made here.
#include "base/numbers.h"

#include "presenter/presenter.h"
#include "support/test.h"

#include <string.h>

enum { WIDTH = 48, HEIGHT = 24, SCALE = 4, FIGURE = 8 };

static const Colour white = 0xffffffff, black = 0xff000000;

// The colour of the emulator's picture, but for the figure.
typedef Colour Background(int x, int y, int vbl);

typedef struct {
    Background *background;
    int blink;   // the figure is shown in so many VBLs, and then hidden as long; 0 for always
    float speed; // in pixels a VBL
    Style style;
} Show;

static Presenter presenter;
static Renderer *renderer;
static Error error;

static Colour plain(int x, int y, int vbl) {
    (void)x, (void)y, (void)vbl;
    return white;
}

static void add_tick(const Show *show, int vbl) {
    Colour behind[HEIGHT][WIDTH], all[HEIGHT][WIDTH], ink[FIGURE * FIGURE];
    bool is_shown = !show->blink || vbl / show->blink % 2;
    int left = (int)(4 + show->speed * (float)vbl);
    for (int i = 0; i < COUNT_OF(ink); i++)
        ink[i] = black;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            behind[y][x] = show->background(x, y, vbl);
            all[y][x] =
                is_shown && y < FIGURE && x >= left && x < left + FIGURE ? black : behind[y][x];
        }
    }
    Quad quads[] = {quad_at(image_create(IMAGE_DIRECT, WIDTH, HEIGHT, behind), 0, 0),
                    quad_at(image_create(IMAGE_DIRECT, FIGURE, FIGURE, ink), (float)left, 0)};
    quads[0].motion = CLASS_RESIDUAL;
    quads[1].id = 1;
    Frame draft = {vbl / 60.0, vbl, vbl,
                   .scene = {WIDTH, HEIGHT, black, .quads = quads, .quad_count = 1 + is_shown},
                   .picture = image_create(IMAGE_DIRECT, WIDTH, HEIGHT, all)};
    Tick tick = {draft.time, vbl, .frame = frame_create(&draft)};
    assert_true(presenter_add(&presenter, &tick, &error));
    frame_release(tick.frame);
    image_release(draft.picture);
    image_release(quads[0].image);
    image_release(quads[1].image);
}

static const Bitmap *draw(const Show *show, MotionMode motion, double vbl) {
    presenter_close(&presenter);
    assert_true(presenter_open(
        &presenter, (ViewOptions){motion, LOOK_ORIGINAL, SCALE, .style = show->style}, &error));
    for (int i = 1; i <= vbl; i++)
        add_tick(show, i);
    assert_true(presenter_draw(&presenter, renderer, presenter_sample(&presenter, vbl / 60),
                               (DrawOptions){0}, &error));
    return renderer_read(renderer, &error);
}

static Colour colour_at(const Bitmap *picture, int x, int y) {
    return bitmap_row(picture, y * SCALE + 1)[x * SCALE + 1];
}

static void a_figure_that_takes_turns_is_half_there_wherever_it_goes(void **state) {
    (void)state;
    for (int vbl = 8; vbl < 12; vbl++) {
        const Bitmap *picture =
            draw(&(Show){plain, 1, 2, {.flicker = FLICKER_BLEND}}, MOTION_HOLD, vbl);
        for (int x = 0; x < WIDTH; x++) {
            bool is_figure = x >= 4 + 2 * vbl && x < 4 + 2 * vbl + FIGURE;
            assert_in_range(colour_at(picture, x, 3) & 0xff, is_figure ? 126 : 255,
                            is_figure ? 129 : 255);
        }
    }
}

static Colour shimmering(int x, int y, int vbl) {
    return y >= 12 && x < 20 && vbl % 2 ? black : white;
}

static Colour scrolling_checks(int x, int y, int vbl) {
    return (x + y + vbl) % 2 ? black : white;
}

static Colour shaking(int x, int y, int vbl) {
    return y > 10 && x < 20 + vbl % 2 ? black : white;
}

// One of its pixels in eight takes turns by chance.
static Colour scrolling_gravel(int x, int y, int vbl) {
    uint64_t seed = 1000 * y + x + 3 * vbl;
    seed = random_next(&seed);
    return random_next(&seed) >> 31 ? black : white;
}

static void scenery_that_takes_turns_is_its_mean(void **state) {
    (void)state;
    for (int vbl = 8; vbl < 10; vbl++) {
        const Bitmap *picture =
            draw(&(Show){shimmering, .style.flicker = FLICKER_BLEND}, MOTION_HOLD, vbl);
        assert_int_equal(colour_at(picture, 19, 12), 0xff808080);
        assert_int_equal(colour_at(picture, 20, 12), white);
    }
}

static void nothing_else_is_blended(void **state) {
    (void)state;
    const Show shows[] = {
        {plain, 2}, {plain, 0, 1}, {scrolling_checks}, {shaking}, {scrolling_gravel}};
    for (int i = 0; i < COUNT_OF(shows); i++) {
        for (int vbl = 8; vbl < 12; vbl++) {
            Show show = shows[i];
            Bitmap shown = {0};
            assert_true(bitmap_duplicate(&shown, draw(&show, MOTION_HOLD, vbl), &error));
            show.style.flicker = FLICKER_BLEND;
            assert_true(bitmap_equal(&shown, draw(&show, MOTION_HOLD, vbl)));
            bitmap_free(&shown);
        }
    }
}

static int left_edge(const Bitmap *picture) {
    int x = 0;
    while (bitmap_row(picture, 0)[x] == white)
        x++;
    return x;
}

static void on_the_grid_things_move_between_frames_by_whole_pixels(void **state) {
    (void)state;
    Show show = {plain, 0, 3};
    assert_int_equal(left_edge(draw(&show, MOTION_LINEAR, 6.5)), 23.5 * SCALE);
    show.style.places = PLACES_GRID;
    assert_int_equal(left_edge(draw(&show, MOTION_LINEAR, 6.5)), 23 * SCALE);
}

static Colour red(int x, int y, int vbl) {
    (void)x, (void)y, (void)vbl;
    return 0xffff0000;
}

static void colours_change_only_on_their_own_machines(void **state) {
    (void)state;
    static const struct {
        DisplayKind display;
        Background *background;
        Colour best, real;
    } cases[] = {{DISPLAY_GREY_LCD, plain, 0xffe0f3c4, 0xffffffff},
                 {DISPLAY_PALE_LCD, red, 0xfffb3643, 0xffe95669},
                 {DISPLAY_TELEVISION, red, 0xffff0000, 0xffff0000}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Show show = {cases[i].background, .style.display = cases[i].display};
        Colour own = show.background(0, 0, 0);
        assert_int_equal(colour_at(draw(&show, MOTION_HOLD, 1), 30, 20), own);
        show.style.colours = COLOURS_SCREEN;
        assert_int_equal(colour_at(draw(&show, MOTION_HOLD, 1), 30, 20), cases[i].real);
        show.style = style_at_its_best((Style){.display = cases[i].display}, false);
        assert_int_equal(colour_at(draw(&show, MOTION_HOLD, 1), 30, 20), cases[i].best);
    }
}

static Colour grey(int x, int y, int vbl) {
    (void)x, (void)y, (void)vbl;
    return 0xff808080;
}

static void a_screen_has_structure_and_keeps_the_light(void **state) {
    (void)state;
    for (ScreenKind screen = SCREEN_CRT; screen <= SCREEN_LCD; screen++) {
        const Bitmap *picture = draw(&(Show){grey, .style.screen = screen}, MOTION_HOLD, 1);
        for (int shift = 0; shift < 24; shift += 8) {
            double rows[SCALE] = {0}, sum = 0;
            for (int y = 0; y < SCALE; y++) {
                for (int x = 0; x < picture->width; x++)
                    rows[y] +=
                        pow((bitmap_row(picture, 20 * SCALE + y)[x] >> shift & 0xff) / 128.0, 2.2) /
                        picture->width;
                sum += rows[y] / SCALE;
            }
            assert_float_equal(sum, 1, 0.15);
            assert_true(rows[SCALE - 1] < 0.7 * rows[1]);
        }
    }
}

static void whole_scaling_leaves_a_border(void **state) {
    (void)state;
    Bitmap window = {0};
    assert_true(bitmap_resize(&window, WIDTH * SCALE + 20, HEIGHT * SCALE + 10, &error));
    for (ScalingChoice scaling = SCALING_FIT; scaling <= SCALING_WHOLE; scaling++) {
        draw(&(Show){plain, .style.scaling = scaling}, MOTION_HOLD, 1);
        assert_true(renderer_present(renderer, &window, &error));
        assert_int_equal(bitmap_row(&window, 60)[9], scaling ? black : white);
        assert_int_equal(bitmap_row(&window, 60)[10], white);
    }
    bitmap_free(&window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_figure_that_takes_turns_is_half_there_wherever_it_goes),
        cmocka_unit_test(scenery_that_takes_turns_is_its_mean),
        cmocka_unit_test(nothing_else_is_blended),
        cmocka_unit_test(on_the_grid_things_move_between_frames_by_whole_pixels),
        cmocka_unit_test(colours_change_only_on_their_own_machines),
        cmocka_unit_test(a_screen_has_structure_and_keeps_the_light),
        cmocka_unit_test(whole_scaling_leaves_a_border)};
    renderer = cpu_renderer_create(&error);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    renderer_destroy(renderer);
    presenter_close(&presenter);
    return failures;
}
