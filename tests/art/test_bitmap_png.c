#include "art/bitmap.h"
#include "base/file.h"
#include "base/numbers.h"
#include "support/paint.h"
#include "support/test.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COLOUR_TYPE_OFFSET = 25 }; // in a PNG file

// A picture two pixels wide, whose rows are all the same.
typedef struct {
    int type, depth;
    uint8_t row[16];
    bool keyed; // has a tRNS chunk
    Colour expected[2];
} Flavour;

static int make_path(void **state) {
    char *path = strdup("test_bitmap_png.XXXXXX");
    *state = path;
    return path ? close(mkstemp(path)) : -1;
}

static int remove_path(void **state) {
    unlink(*state);
    free(*state);
    return 0;
}

static void write_flavour(const char *path, const Flavour *flavour, int height, int interlace,
                          double gamma) {
    FILE *stream = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_IHDR(png, info, 2, height, flavour->depth, flavour->type, interlace, 0, 0);
    png_set_gAMA(png, info, gamma);
    if (flavour->type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_color[]){{255, 0, 0}, {1, 2, 3}}, 2);
    if (flavour->keyed)
        png_set_tRNS(png, info, (png_byte[]){128}, 1,
                     &(png_color_16){.red = 1, .green = 2, .blue = 3, .gray = 1});
    png_write_info(png, info);
    for (int rows = png_set_interlace_handling(png) * height; rows > 0; rows--)
        png_write_row(png, flavour->row);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(stream);
}

static const Flavour flavours[] = {
    {PNG_COLOR_TYPE_GRAY, 1, {0x40}, false, {0xff000000, 0xffffffff}},
    {PNG_COLOR_TYPE_GRAY, 4, {0x18}, true, {0, 0xff888888}},
    {PNG_COLOR_TYPE_GRAY, 16, {0x40, 0x40, 0xff, 0xff}, false, {0xff404040, 0xffffffff}},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, {255, 64, 9, 255}, false, {0x40404040, 0xff090909}},
    {PNG_COLOR_TYPE_PALETTE, 2, {0x10}, false, {0xffff0000, 0xff010203}},
    {PNG_COLOR_TYPE_PALETTE, 8, {0, 1}, true, {0x80800000, 0xff010203}},
    {PNG_COLOR_TYPE_RGB, 8, {1, 2, 3, 4, 5, 6}, true, {0, 0xff040506}},
    {PNG_COLOR_TYPE_RGB_ALPHA,
     16,
     {1, 1, 2, 2, 3, 3, 255, 255, 9, 9, 9, 9, 9, 9, 0, 0},
     false,
     {0xff010203, 0}},
};

static void reads_every_flavour(void **state) {
    for (int i = 0; i < COUNT_OF(flavours); i++) {
        for (int interlace = PNG_INTERLACE_NONE; interlace <= PNG_INTERLACE_ADAM7; interlace++) {
            write_flavour(*state, &flavours[i], 9, interlace, 0.45);
            Bitmap bitmap = {0};
            assert_true(bitmap_read_png(&bitmap, *state, &(Error){0}));
            assert_int_equal(bitmap.width, 2);
            assert_int_equal(bitmap.height, 9);
            for (int y = 0; y < bitmap.height; y++)
                assert_memory_equal(bitmap_row(&bitmap, y), flavours[i].expected,
                                    sizeof flavours[i].expected);
            bitmap_free(&bitmap);
        }
    }
}

static void a_gamma_of_its_own_is_followed(void **state) {
    Bitmap bitmap = {0};
    write_flavour(*state, &(Flavour){PNG_COLOR_TYPE_GRAY_ALPHA, 8, {55, 255, 255, 55}}, 1,
                  PNG_INTERLACE_NONE, 1);
    assert_true(bitmap_read_png(&bitmap, *state, &(Error){0}));
    assert_memory_equal(bitmap.pixels, ((Colour[]){0xff7f7f7f, 0x37373737}), sizeof(Colour[2]));
    bitmap_free(&bitmap);
}

// Returns the file's colour type.
static int round_trip(const char *path, const Bitmap *bitmap) {
    Error error;
    Bitmap copy = {0};
    Buffer file = {0};
    assert_true(paint_over(bitmap, path, &error));
    assert_true(bitmap_read_png(&copy, path, &error));
    for (int y = 0; y < bitmap->height; y++)
        assert_memory_equal(bitmap_row(&copy, y), bitmap_row(bitmap, y),
                            bitmap->width * sizeof(Colour));
    assert_true(file_read(path, 1 << 20, &file, &error));
    int type = file.bytes[COLOUR_TYPE_OFFSET];
    buffer_free(&file);
    bitmap_free(&copy);
    return type;
}

static void keeps_every_premultiplied_level(void **state) {
    Bitmap bitmap = {0};
    assert_true(bitmap_resize(&bitmap, 256, 256, &(Error){0}));
    for (Colour alpha = 0; alpha < 256; alpha++) {
        for (Colour x = 0; x < 256; x++) {
            Colour level = x % (alpha + 1);
            bitmap_row(&bitmap, alpha)[x] =
                alpha << 24 | level << 16 | (alpha - level) << 8 | level / 2;
        }
    }
    assert_int_equal(round_trip(*state, &bitmap), PNG_COLOR_TYPE_RGB_ALPHA);
    bitmap_free(&bitmap);
}

static void writes_an_opaque_view_without_alpha(void **state) {
    Colour pixels[] = {0xff102030, 0xff405060, 0, 0xff708090, 0xffa0b0c0, 0};
    assert_int_equal(round_trip(*state, &(Bitmap){pixels, 2, 2, 3}), PNG_COLOR_TYPE_RGB);
}

static void assert_refused(const char *path, ErrorCode code) {
    Bitmap bitmap = {0};
    Error error;
    assert_false(bitmap_read_png(&bitmap, path, &error));
    assert_int_equal(error.code, code);
    assert_non_null(strstr(error.message, path));
    assert_null(bitmap.pixels);
}

static void refuses_bad_files_by_name(void **state) {
    write_flavour(*state, &flavours[0], IMAGE_MAX_SIDE + 1, PNG_INTERLACE_NONE, 0.45);
    assert_refused(*state, ERROR_LIMIT);
    write_flavour(*state, &flavours[0], IMAGE_MAX_SIDE, PNG_INTERLACE_NONE, 0.45);
    for (int size = 80; size >= 0; size -= 20) {
        assert_int_equal(truncate(*state, size), 0);
        assert_refused(*state, ERROR_FORMAT);
    }
    assert_refused("no/such.png", ERROR_FILE);
    Error error;
    assert_false(bitmap_write_png(&(Bitmap){&(Colour){0}, 1, 1, 1}, "no/such.png", &error));
    assert_int_equal(error.code, ERROR_FILE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_flavour),
        cmocka_unit_test(a_gamma_of_its_own_is_followed),
        cmocka_unit_test(keeps_every_premultiplied_level),
        cmocka_unit_test(writes_an_opaque_view_without_alpha),
        cmocka_unit_test(refuses_bad_files_by_name),
    };
    return cmocka_run_group_tests(tests, make_path, remove_path);
}
