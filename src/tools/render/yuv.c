#include "tools/render/yuv.h"

#include "base/numbers.h"
#include "base/wide.h"

// The weights are in 65,536ths.
static inline uint8_t luma_of(Colour colour) {
    return (11966 * (colour >> 16 & 0xff) + 40254 * (colour >> 8 & 0xff) + 4064 * (colour & 0xff) +
            (33 << 15)) >>
           16;
}

static inline void put_chroma(Colour a, Colour b, Colour c, Colour d, uint8_t *u, uint8_t *v) {
    Colour outer = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
    int red = (int)(outer >> 16), blue = (int)(outer & 0xffff);
    int green = (int)((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 8;
    *u = (-6596 * red - 22188 * green + 28784 * blue + (257 << 17)) >> 18;
    *v = (28784 * red - 26145 * green - 2639 * blue + (257 << 17)) >> 18;
}

WIDE static void convert_luma(const Colour *restrict row, int width, uint8_t *restrict luma) {
    for (int x = 0; x < width; x++)
        luma[x] = luma_of(row[x]);
    if (width % 2)
        luma[width] = luma[width - 1];
}

WIDE static void convert_chroma(const Colour *upper, const Colour *lower, int width,
                                uint8_t *restrict u, uint8_t *restrict v) {
    int pairs = width / 2, last = width - 1;
    for (ptrdiff_t x = 0; x < pairs; x++)
        put_chroma(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1], u + x, v + x);
    if (width % 2)
        put_chroma(upper[last], upper[last], lower[last], lower[last], u + pairs, v + pairs);
}

bool yuv_convert(const Bitmap *picture, Buffer *planes) {
    size_t across = (picture->width + 1) / 2, down = (picture->height + 1) / 2;
    planes->size = 0;
    uint8_t *luma = buffer_extend(planes, 6 * across * down);
    for (size_t y = 0; luma && y < down; y++) {
        const Colour *upper = bitmap_row(picture, 2 * (int)y);
        const Colour *lower = bitmap_row(picture, min_int(2 * (int)y + 1, picture->height - 1));
        uint8_t *u = luma + (4 * down + y) * across;
        convert_luma(upper, picture->width, luma + 4 * y * across);
        convert_luma(lower, picture->width, luma + (4 * y + 2) * across);
        convert_chroma(upper, lower, picture->width, u, u + down * across);
    }
    return luma != NULL;
}
