#include "art/colour.h"
#include "art/outline.h"
#include "art/sample_art.h"
#include "base/numbers.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { MARGIN = QUAD_CONTEXT_MARGIN, SOLID = 255 };

// Takes over the context.
static Bitmap upscale_context(const Image *context, int scale) {
    Colours colours = {0};
    memcpy(colours.of, sample_palette, sizeof sample_palette);
    const Outline *outline = outline_trace(context, &colours);
    CutMasks *masks = cut_masks_create(scale);
    Bitmap bitmap = {0};
    assert_true(
        bitmap_resize(&bitmap, outline->width * scale, outline->height * scale, &(Error){0}));
    outline_paint(outline, &colours, masks, DITHER_TONE, &bitmap);
    free(masks);
    outline_release(outline);
    image_release(context);
    return bitmap;
}

// Takes over the image.
static Bitmap upscale(const Image *image, MarginKind margin, int scale) {
    Bitmap bitmap = upscale_context(context_create(image, margin), scale);
    image_release(image);
    return bitmap;
}

static int alpha_at(const Bitmap *bitmap, int x, int y) {
    return bitmap_row(bitmap, y)[x] >> 24;
}

static double column_coverage(const Bitmap *bitmap, int x) {
    int sum = 0;
    for (int y = 0; y < bitmap->height; y++)
        sum += alpha_at(bitmap, x, y);
    return (double)sum / SOLID;
}

static void pieces_equal_the_whole(void **state) {
    (void)state;
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        int scale = random_between(&seed, 2, 6);
        const Image *picture = image_of_shapes(&seed, 48, 40, round % 2);
        Bitmap whole = upscale(image_retain(picture), MARGIN_CLEAR, scale);
        for (int i = 0; i < 100; i++) {
            int width = random_between(&seed, 1, 12), height = random_between(&seed, 1, 12);
            int x = random_between(&seed, MARGIN, picture->width - width - MARGIN);
            int y = random_between(&seed, MARGIN, picture->height - height - MARGIN);
            Box around = {x - MARGIN, y - MARGIN, x + width + MARGIN, y + height + MARGIN};
            Bitmap piece = upscale_context(image_part(picture, around), scale);
            Bitmap area = {bitmap_row(&whole, y * scale) + x * scale, piece.width, piece.height,
                           whole.stride};
            assert_int_equal(bitmap_difference(&piece, &area), 0);
            bitmap_free(&piece);
        }
        bitmap_free(&whole);
        image_release(picture);
    }
}

static void slopes_become_straight_lines(void **state) {
    (void)state;
    enum { WIDTH = 24, HEIGHT = 26, SCALE = 4 };
    for (int run = 1; run <= 4; run++) {
        uint8_t pixels[HEIGHT][WIDTH];
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                pixels[y][x] = y <= x / run ? 1 : IMAGE_CLEAR;
        Bitmap hd =
            upscale(image_create(IMAGE_INDEXED, WIDTH, HEIGHT, pixels), MARGIN_REPEATS_EDGE, SCALE);
        for (int x = 4 * SCALE; x < (WIDTH - 4) * SCALE; x++)
            assert_float_equal(column_coverage(&hd, x), (x + 0.5) / run + SCALE / 2.0, 0.02);
        bitmap_free(&hd);
    }
}

static void stars_become_discs(void **state) {
    (void)state;
    for (int scale = 2; scale <= 6; scale++) {
        for (int side = 1; side <= 2; side++) {
            Bitmap hd =
                upscale(image_from_text(side, side == 1 ? "1" : "1111"), MARGIN_CLEAR, scale);
            double area = 0, radius = side * scale / 2.0;
            for (int x = 0; x < hd.width; x++)
                area += column_coverage(&hd, x);
            assert_float_equal(area / (M_PI * radius * radius), 1, 0.02);
            assert_true(alpha_at(&hd, 0, 0) < SOLID * 0.8);
            bitmap_free(&hd);
        }
    }
}

static void right_angles_are_kept(void **state) {
    (void)state;
    enum { SCALE = 4 };
    const Image *glyph = image_from_text(7, "1111111"
                                            "1111111"
                                            "11....."
                                            "11....."
                                            "11111.."
                                            "11111.."
                                            "11....."
                                            "11.....");
    Bitmap hd = upscale(image_retain(glyph), MARGIN_CLEAR, SCALE);
    for (int y = 0; y < hd.height; y++) {
        for (int x = 0; x < hd.width; x++) {
            bool inked = glyph->pixels[y / SCALE * glyph->width + x / SCALE] != IMAGE_CLEAR;
            assert_int_equal(alpha_at(&hd, x, y) > SOLID / 3 * (inked ? 1 : 2), inked);
        }
    }
    bitmap_free(&hd);
    image_release(glyph);
}

static void a_thin_diagonal_stays_joined(void **state) {
    (void)state;
    Bitmap hd = upscale(image_from_text(4, "1....1....1....1"), MARGIN_CLEAR, 4);
    for (int i = 1; i < hd.width - 1; i++)
        assert_int_equal(alpha_at(&hd, i, i), SOLID);
    bitmap_free(&hd);
}

static void edges_have_no_rim(void **state) {
    (void)state;
    uint64_t seed = 1;
    Colour white[SAMPLE_COLOURS];
    memset(white, 0xff, sizeof white);
    const Image *shapes = image_of_shapes(&seed, 32, 32, false);
    Bitmap sprite = upscale(image_made_direct(shapes, white), MARGIN_CLEAR, 5);
    Bitmap tile = upscale(image_of_shapes(&seed, 32, 32, true), MARGIN_REPEATS_EDGE, 5);
    int soft = 0;
    for (int i = 0; i < sprite.width * sprite.height; i++) {
        Colour alpha = sprite.pixels[i] >> 24;
        soft += alpha > 0 && alpha < SOLID;
        assert_int_equal(sprite.pixels[i], alpha * 0x01010101u);
        assert_true(colour_is_opaque(tile.pixels[i]));
    }
    assert_true(soft > 100);
    bitmap_free(&sprite);
    bitmap_free(&tile);
    image_release(shapes);
}

static void direct_images_upscale_as_indexed_ones_do(void **state) {
    (void)state;
    uint64_t seed = 2;
    const Image *image = image_of_shapes(&seed, 40, 30, false);
    Bitmap direct = upscale(image_made_direct(image, sample_palette), MARGIN_CLEAR, 3);
    Bitmap indexed = upscale(image, MARGIN_CLEAR, 3);
    assert_int_equal(bitmap_difference(&direct, &indexed), 0);
    bitmap_free(&direct);
    bitmap_free(&indexed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_equal_the_whole),
        cmocka_unit_test(slopes_become_straight_lines),
        cmocka_unit_test(stars_become_discs),
        cmocka_unit_test(right_angles_are_kept),
        cmocka_unit_test(a_thin_diagonal_stays_joined),
        cmocka_unit_test(edges_have_no_rim),
        cmocka_unit_test(direct_images_upscale_as_indexed_ones_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
