#include "capture/bands.h"

#include "base/hash.h"
#include "base/numbers.h"

// Lines that a quad may travel before the next game frame.
enum { REACH = 24, MOST_BANDS_IN_REACH = 8 };

typedef struct {
    int top, bottom;
} Band;

static bool uses(const Quad *quad, int index) {
    return !quad->image || quad->flags & QUAD_SILHOUETTE ? index == quad->ink
                                                         : image_uses(quad->image, index);
}

static bool looks_the_same(const Screen *screen, const Quad *quad, int a, int b) {
    for (int index = 0; a != b && index < screen->palette_size; index++)
        if (uses(quad, index) && screen->palette[a + index] != screen->palette[b + index])
            return false;
    return true;
}

// The first palette that will do, so that the same art serves as many bands as it can.
static uint16_t offset_for(const Screen *screen, const Quad *quad, int line) {
    int offset = 0;
    while (!looks_the_same(screen, quad, offset, screen_line_offset(screen, line)))
        offset += screen->palette_size;
    return (uint16_t)offset;
}

// Returns 0 if there are too many.
static int find_bands(const Screen *screen, const Quad *quad, Box box, int reach,
                      Band bands[BANDS_MOST_COPIES]) {
    int top = clamp_int(max_int(box.top - reach, quad->clip.top), 0, screen->height - 1);
    int bottom = min_int(min_int(box.bottom + reach, quad->clip.bottom), screen->height), count = 1;
    bands[0] = (Band){top, top + 1};
    for (int line = top + 1; line < bottom; line++) {
        if (!looks_the_same(screen, quad, screen_line_offset(screen, line - 1),
                            screen_line_offset(screen, line))) {
            if (count == (reach ? MOST_BANDS_IN_REACH : BANDS_MOST_COPIES))
                return 0;
            bands[count++].top = line;
        }
        bands[count - 1].bottom = line + 1;
    }
    return count;
}

int bands_split(const Screen *screen, const Quad *quad, Quad copies[BANDS_MOST_COPIES]) {
    copies[0] = *quad;
    if (!screen->line_palettes || quad->palette)
        return 1;
    Box box = quad_box(quad, 1);
    int middle = clamp_int((box.top + box.bottom) / 2, 0, screen->height - 1), count = 0;
    Band bands[BANDS_MOST_COPIES];
    // A star wraps within its clip, which must therefore stay.
    if (quad->motion != CLASS_STAR) {
        count = find_bands(screen, quad, box, quad->motion == CLASS_HUD ? 0 : REACH, bands);
        count = count ? count : find_bands(screen, quad, box, 0, bands);
    }
    if (!count) {
        copies[0].palette = offset_for(screen, quad, middle);
        return 1;
    }
    int first = 0;
    while (first < count - 1 && bands[first].bottom <= middle)
        first++;
    for (int i = 0; i < count; i++) {
        int band = (first + i) % count;
        Quad *copy = &copies[i];
        *copy = *quad;
        // All copies move alike, so it does not matter which follows which in the next frame.
        copy->id =
            quad->id && i ? XXH3_64bits_withSeed(&quad->id, sizeof quad->id, i) | 1 : quad->id;
        copy->palette = offset_for(screen, quad, bands[band].top);
        copy->clip.top = band ? bands[band].top : quad->clip.top;
        copy->clip.bottom = band < count - 1 ? bands[band].bottom : quad->clip.bottom;
    }
    return count;
}

bool bands_append(const Screen *screen, const Quad *quad, Buffer *quads) {
    Quad copies[BANDS_MOST_COPIES];
    return buffer_append(quads, copies, sizeof(Quad) * bands_split(screen, quad, copies));
}
