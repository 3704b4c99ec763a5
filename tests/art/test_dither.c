// Dither and lettering: what becomes a tone, what stays, and that the pieces of a picture agree.
#include "art/outline.h"
#include "art/sample_art.h"
#include "art/truth.h"
#include "base/numbers.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { MARGIN = QUAD_CONTEXT_MARGIN, SCALE = 4, SIDE = 24, BLACK = 0, DARK, LIGHT, WHITE };

static const Colours greys = {{0xff000000, 0xff555555, 0xffaaaaaa, 0xffffffff}};

static Bitmap paint(const Outline *outline, const Colours *colours, DitherStyle style) {
    CutMasks *masks = cut_masks_create(SCALE);
    Bitmap bitmap = {0};
    assert_true(
        bitmap_resize(&bitmap, outline->width * SCALE, outline->height * SCALE, &(Error){0}));
    outline_paint(outline, colours, masks, style, &bitmap);
    free(masks);
    return bitmap;
}

// Takes over the image, of which the middle is upscaled.
static Bitmap upscale(const Image *context, DitherStyle style) {
    const Outline *outline = outline_trace(context, &greys);
    Bitmap bitmap = paint(outline, &greys, style);
    outline_release(outline);
    image_release(context);
    return bitmap;
}

// `tile` has rows of `width` digits.
static const Image *tiled(const char *tile, int width) {
    uint8_t pixels[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            pixels[y][x] = (uint8_t)(tile[y * width % strlen(tile) + x % width] - '0');
    return image_create(IMAGE_INDEXED, SIDE, SIDE, pixels);
}

static int level_at(const Bitmap *bitmap, int x, int y) {
    return bitmap_row(bitmap, y)[x] & 0xff;
}

static const struct {
    const char *tile;
    int width, level;
} patterns[] = {{"0330", 2, 128},
                {"1221", 2, 128},
                {"1112", 2, 106},
                {"12", 1, 128},
                {"1212"
                 "2111"
                 "1212"
                 "1121",
                 4, 117}};

static void a_pattern_becomes_its_mean_and_follows_a_fade(void **state) {
    (void)state;
    static const Colours dimmed = {{0xff000000, 0xff111111, 0xff222222, 0xff333333}};
    for (int i = 0; i < COUNT_OF(patterns); i++) {
        const Image *image = tiled(patterns[i].tile, patterns[i].width);
        const Outline *outline = outline_trace(image, &greys);
        Bitmap bright = paint(outline, &greys, DITHER_TONE),
               dim = paint(outline, &dimmed, DITHER_TONE);
        for (int at = 0; at < bright.width * bright.height; at++) {
            assert_in_range(bright.pixels[at] & 0xff, patterns[i].level - 11,
                            patterns[i].level + 11);
            assert_in_range(5 * (dim.pixels[at] & 0xff), patterns[i].level - 16,
                            patterns[i].level + 16);
        }
        bitmap_free(&bright);
        bitmap_free(&dim);
        outline_release(outline);
        image_release(image);
    }
}

static void kept_as_a_pattern_it_has_its_own_pixels(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(patterns); i++) {
        const Image *image = tiled(patterns[i].tile, patterns[i].width);
        Bitmap hd = upscale(image_retain(image), DITHER_PATTERN);
        for (int y = 0; y < hd.height; y++)
            for (int x = 0; x < hd.width; x++)
                assert_int_equal(
                    bitmap_row(&hd, y)[x],
                    greys.of[image->pixels[(y / SCALE + MARGIN) * SIDE + x / SCALE + MARGIN]]);
        bitmap_free(&hd);
        image_release(image);
    }
}

static void a_fringe_of_any_depth_is_never_joined(void **state) {
    (void)state;
    for (int depth = 2; depth <= 4; depth++) {
        for (int light = DARK; light <= WHITE; light++) {
            uint8_t pixels[SIDE][SIDE];
            for (int y = 0; y < SIDE; y++)
                for (int x = 0; x < SIDE; x++)
                    pixels[y][x] = y >= 10 + depth || (y >= 10 && (x + y) % 2) ? light : BLACK;
            Bitmap hd = upscale(image_create(IMAGE_INDEXED, SIDE, SIDE, pixels), DITHER_TONE);
            int y = (11 - MARGIN) * SCALE, span = 85 * light;
            for (int x = SCALE; x < hd.width; x += SCALE) {
                int corner = (level_at(&hd, x, y) + level_at(&hd, x - 1, y) +
                              level_at(&hd, x, y - 1) + level_at(&hd, x - 1, y - 1)) /
                             4;
                assert_in_range(corner, span * 3 / 10, span * 7 / 10);
            }
            bitmap_free(&hd);
        }
    }
}

static void a_line_across_dither_stays_sharp(void **state) {
    (void)state;
    uint8_t pixels[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            pixels[y][x] = x == 12 ? BLACK : LIGHT + (x + y) % 2;
    Bitmap hd = upscale(image_create(IMAGE_INDEXED, SIDE, SIDE, pixels), DITHER_TONE);
    for (int at = 0; at < hd.width * hd.height; at++) {
        bool is_line = at % hd.width / SCALE + MARGIN == 12;
        assert_in_range(hd.pixels[at] & 0xff, is_line ? 0 : 209, is_line ? 0 : 216);
    }
    bitmap_free(&hd);
}

// The middle of each pixel stays nearer to its own colour, and a slashed zero's ring stays closed.
static void lettering_is_no_dither(void **state) {
    (void)state;
    static const char *const rows[] = {
        "#...#.#...#..##...#.#.#..##.", "#...#.#...#.#..#....#.#.####",
        ".#.#..#...#.#.##..#.#.#..##.", "..#...#.#.#.##.#..#.#.#..##.",
        ".#.#..#.#.#.#..#..#.#.#..##.", "#...#..#.#...##...#.#.#..##."};
    enum { WIDTH = 28 + 4 * MARGIN, HEIGHT = COUNT_OF(rows) + 4 * MARGIN };
    for (int ink = BLACK; ink < WHITE; ink++) {
        uint8_t pixels[HEIGHT][WIDTH];
        memset(pixels, WHITE, sizeof pixels);
        for (int y = 0; y < COUNT_OF(rows); y++)
            for (int x = 0; rows[y][x]; x++)
                pixels[y + 2 * MARGIN][x + 2 * MARGIN] = rows[y][x] == '#' ? ink : WHITE;
        Bitmap hd = upscale(image_create(IMAGE_INDEXED, WIDTH, HEIGHT, pixels), DITHER_TONE);
        for (int y = SCALE / 2; y < hd.height; y += SCALE)
            for (int x = SCALE / 2; x < hd.width; x += SCALE)
                assert_int_equal(2 * level_at(&hd, x, y) > 255 + 85 * ink,
                                 pixels[y / SCALE + MARGIN][x / SCALE + MARGIN] == WHITE);
        for (int x = 13; x <= 15; x += 2)
            for (int y = 1; y <= 5; y += 4)
                assert_true(2 * level_at(&hd, (MARGIN + x) * SCALE - (x == 15),
                                         (MARGIN + y) * SCALE - (y == 5)) <
                            255 + 85 * ink);
        bitmap_free(&hd);
    }
}

static void the_pieces_of_any_dither_or_text_equal_the_whole(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (TruthKind kind = 0; kind < TRUTH_COUNT; kind++) {
        Bitmap truth, art;
        truth_make(kind, &truth, &art);
        const Image *picture = image_create(IMAGE_DIRECT, art.width, art.height, art.pixels);
        Bitmap whole = upscale(image_retain(picture), DITHER_TONE);
        for (int i = 0; i < 600; i++) {
            int width = random_between(&seed, 1, 12), height = random_between(&seed, 1, 12),
                x = random_between(&seed, 0, art.width - width - 2 * MARGIN),
                y = random_between(&seed, 0, art.height - height - 2 * MARGIN);
            Bitmap piece = upscale(image_part(picture, (Box){x, y, x + width + 2 * MARGIN,
                                                             y + height + 2 * MARGIN}),
                                   DITHER_TONE),
                   area = {bitmap_row(&whole, y * SCALE) + x * SCALE, piece.width, piece.height,
                           whole.stride};
            assert_int_equal(bitmap_difference(&piece, &area), 0);
            bitmap_free(&piece);
        }
        bitmap_free(&whole);
        bitmap_free(&truth);
        bitmap_free(&art);
        image_release(picture);
    }
}

// In dB. docs/figures.md has the figures themselves, beside the peers'.
static void it_stays_as_near_to_the_truth_as_it_is(void **state) {
    (void)state;
    static const double least[TRUTH_COUNT] = {25.6, 25.8, 25.3, 22.6, 24.1, 13.6, 16.7};
    for (TruthKind kind = 0; kind < TRUTH_COUNT; kind++) {
        Bitmap truth, art;
        truth_make(kind, &truth, &art);
        Bitmap ours = truth_upscale(&art, TRUTH_SCALE);
        if (truth_compare(&truth, &ours) < least[kind])
            fail_msg("%s: %.2f", truth_names[kind], truth_compare(&truth, &ours));
        bitmap_free(&ours);
        bitmap_free(&truth);
        bitmap_free(&art);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pattern_becomes_its_mean_and_follows_a_fade),
        cmocka_unit_test(kept_as_a_pattern_it_has_its_own_pixels),
        cmocka_unit_test(a_fringe_of_any_depth_is_never_joined),
        cmocka_unit_test(a_line_across_dither_stays_sharp),
        cmocka_unit_test(lettering_is_no_dither),
        cmocka_unit_test(the_pieces_of_any_dither_or_text_equal_the_whole),
        cmocka_unit_test(it_stays_as_near_to_the_truth_as_it_is)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
