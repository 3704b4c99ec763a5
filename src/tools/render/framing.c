#include "tools/render/framing.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

// A picture about twice as long as the first has smaller pixels. One that is only somewhat longer
// shows more.
static int convert(int length, int first) {
    return length >= first ? length / (int)lround((double)length / first)
                           : length * (int)lround((double)first / length);
}

void framing_add(Framing *framing, int width, int height) {
    if (!framing->width)
        *framing = (Framing){width, height};
    framing->width = max_int(framing->width, convert(width, framing->first_width));
    framing->height = max_int(framing->height, convert(height, framing->first_height));
}

void framing_copy(const Framing *framing, const Scene *scene, const Bitmap *from,
                  const Bitmap *to) {
    int scale = to->width / framing->width;
    int width = min_int(to->width, convert(scene->width, framing->first_width) * scale);
    int height = min_int(to->height, convert(scene->height, framing->first_height) * scale);
    int left = (to->width - width) / 2, top = (to->height - height) / 2;
    for (int y = 0; (width < to->width || height < to->height) && y < to->height; y++)
        for (int x = 0; x < to->width; x++)
            to->pixels[(size_t)y * to->stride + x] = 0xff000000;
    for (int y = 0; y < height; y++) {
        const Colour *source = from->pixels + (size_t)y * from->height / height * from->stride;
        Colour *target = to->pixels + (size_t)(top + y) * to->stride + left;
        if (from->width == width)
            memcpy(target, source, sizeof(Colour) * width);
        else
            for (int x = 0; x < width; x++)
                target[x] = source[(size_t)x * from->width / width];
    }
}
