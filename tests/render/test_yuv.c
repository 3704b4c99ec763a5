// Pictures of any size, held against BT.709 in floating point.
#include "base/numbers.h"
#include "support/test.h"
#include "tools/render/yuv.h"

enum { LONGEST = 90 };

static double level_at(const Bitmap *picture, int x, int y, int shift) {
    return bitmap_row(picture, min_int(y, picture->height - 1))[min_int(x, picture->width - 1)] >>
               shift &
           0xff;
}

static void planes_follow_the_standard(void **state) {
    (void)state;
    static Colour pixels[LONGEST * 5];
    Buffer planes = {0};
    for (uint64_t round = 0, seed = 1; round < 200; round++) {
        Bitmap picture = {pixels, random_between(&seed, 1, LONGEST), random_between(&seed, 1, 5),
                          LONGEST};
        for (int i = 0; i < COUNT_OF(pixels); i++)
            pixels[i] = (Colour)random_next(&seed) | (round % 4 ? 0 : 0xffff);
        int across = (picture.width + 1) / 2, cells = across * ((picture.height + 1) / 2);
        assert_true(yuv_convert(&picture, &planes));
        assert_int_equal(planes.size, 6 * cells);
        for (int cell = 0; cell < cells; cell++) {
            double u = 128, v = 128;
            for (int corner = 0; corner < 4; corner++) {
                int x = cell % across * 2 + corner % 2, y = cell / across * 2 + corner / 2;
                double red = level_at(&picture, x, y, 16), blue = level_at(&picture, x, y, 0);
                double luma = 0.2126 * red + 0.7152 * level_at(&picture, x, y, 8) + 0.0722 * blue;
                assert_true(fabs(planes.bytes[y * 2 * across + x] - (16 + luma * 219 / 255)) <
                            0.51);
                u += (blue - luma) / 1.8556 * 224 / 255 / 4;
                v += (red - luma) / 1.5748 * 224 / 255 / 4;
            }
            assert_true(fabs(planes.bytes[4 * cells + cell] - u) < 0.51);
            assert_true(fabs(planes.bytes[5 * cells + cell] - v) < 0.51);
        }
    }
    buffer_free(&planes);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(planes_follow_the_standard)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
