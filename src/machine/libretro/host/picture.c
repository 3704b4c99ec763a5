// A core's picture, as opaque colours, upright, and in the game's own pixels.
#include "base/buffer.h"
#include "machine/libretro/host/host.h"
#include "stream/scene.h"

#include <string.h>

// No screen of a 2D machine is less than half of these, so a blank one is not taken for doubled.
enum { LEAST_DOUBLED_WIDTH = 512, LEAST_DOUBLED_HEIGHT = 400 };

static const Colour opaque = 0xff000000;
static const float least_stretch = 0.005f; // less is a rounding in the core's figure

static enum retro_pixel_format format = RETRO_PIXEL_FORMAT_0RGB1555;
static unsigned quarters; // of a turn, against the clock

// A core need not give one that has not changed.
static struct {
    Buffer pixels;
    int width, height;
} last;

bool picture_set_format(enum retro_pixel_format wanted) {
    bool is_known = (unsigned)wanted <= RETRO_PIXEL_FORMAT_RGB565;
    format = is_known ? wanted : format;
    return is_known;
}

void picture_set_rotation(unsigned quarter_turns) {
    quarters = quarter_turns % 4;
}

static inline Colour widen(unsigned bits, int count) {
    bits &= (1 << count) - 1;
    return bits << (8 - count) | bits >> (2 * count - 8);
}

static void convert_row(const void *from, Colour *restrict to, int width) {
    const uint16_t *words = from;
    if (format == RETRO_PIXEL_FORMAT_XRGB8888)
        for (int x = 0; x < width; x++)
            to[x] = opaque | ((const uint32_t *)from)[x];
    else if (format == RETRO_PIXEL_FORMAT_RGB565)
        for (int x = 0; x < width; x++)
            to[x] = opaque | widen(words[x] >> 11, 5) << 16 | widen(words[x] >> 5, 6) << 8 |
                    widen(words[x], 5);
    else
        for (int x = 0; x < width; x++)
            to[x] = opaque | widen(words[x] >> 10, 5) << 16 | widen(words[x] >> 5, 5) << 8 |
                    widen(words[x], 5);
}

static void undo_doubled_columns(Colour *pixels) {
    int half = last.width / 2 * last.height;
    Colour differing = last.width < LEAST_DOUBLED_WIDTH || last.width % 2;
    if (differing)
        return;
    for (int i = 0; i < half; i++)
        differing |= pixels[2 * i] ^ pixels[2 * i + 1];
    if (differing)
        return;
    for (int i = 0; i < half; i++)
        pixels[i] = pixels[2 * i];
    last.width /= 2;
}

static void undo_doubled_rows(Colour *pixels) {
    size_t row = sizeof(Colour) * last.width;
    bool is_doubled = last.height >= LEAST_DOUBLED_HEIGHT && last.height % 2 == 0;
    for (int y = 0; is_doubled && y < last.height; y += 2)
        is_doubled = !memcmp(pixels + y * last.width, pixels + (y + 1) * last.width, row);
    if (!is_doubled)
        return;
    last.height /= 2;
    for (int y = 1; y < last.height; y++)
        memcpy(pixels + y * last.width, pixels + 2 * y * last.width, row);
}

// With no `pixels`, it is black.
static void keep(const uint8_t *pixels, int width, int height, size_t pitch) {
    last.pixels.size = 0;
    Colour *kept = buffer_extend(&last.pixels, sizeof(Colour) * width * height);
    last.width = kept ? width : 0;
    last.height = kept ? height : 0;
    if (!kept) {
        error_no_memory(&turn->error);
        return;
    }
    for (int i = 0; !pixels && i < width * height; i++)
        kept[i] = opaque;
    for (int y = 0; pixels && y < height; y++)
        convert_row(pixels + y * pitch, kept + y * width, width);
    undo_doubled_columns(kept);
    undo_doubled_rows(kept);
}

void picture_take(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (pixels == RETRO_HW_FRAME_BUFFER_VALID)
        error_set(&turn->error, ERROR_GRAPHICS,
                  "%s draws with a GPU, and Burnish needs a picture's pixels", mailbox->name);
    else if (width > LARGEST_PICTURE || height > LARGEST_PICTURE)
        error_set(&turn->error, ERROR_LIMIT,
                  "%s gives a picture of %u by %u pixels, and a side has at most %d", mailbox->name,
                  width, height, LARGEST_PICTURE);
    else if (pixels && width && height)
        keep(pixels, (int)width, (int)height, pitch);
}

static void report_turned(void) {
    const Colour *pixels = BUFFER_ITEMS(last.pixels, Colour);
    int width = last.width, end = width * last.height - 1;
    // For each turn: where the top left pixel comes from, and the steps to the right and down.
    const int ways[][3] = {
        {0, 1, width}, {width - 1, width, -1}, {end, -1, -width}, {end - width + 1, -width, 1}};
    const int *way = ways[quarters];
    for (int y = 0; y < turn->height; y++)
        for (int x = 0; x < turn->width; x++)
            turn->picture[y * turn->width + x] = pixels[way[0] + x * way[1] + y * way[2]];
}

// A core gives the shape of its whole picture as it is to be seen, or else has square pixels.
static float pixel_shape(void) {
    const struct retro_game_geometry *geometry = &core.av.geometry;
    double unturned = (double)geometry->base_width / geometry->base_height,
           whole = geometry->aspect_ratio > 0 ? geometry->aspect_ratio
                   : quarters % 2             ? 1 / unturned
                                              : unturned;
    float shape = (float)(whole * turn->height / turn->width);
    return is_pixel_shape(shape) && fabsf(shape - 1) > least_stretch ? shape : 0;
}

static int side_of(unsigned side) {
    return (int)clamp(side, 1, LARGEST_PICTURE);
}

void picture_report(void) {
    if (!last.width)
        keep(NULL, side_of(core.av.geometry.base_width), side_of(core.av.geometry.base_height), 0);
    turn->width = quarters % 2 ? last.height : last.width;
    turn->height = quarters % 2 ? last.width : last.height;
    turn->pixel_shape = pixel_shape();
    if (quarters)
        report_turned();
    else if (last.width)
        memcpy(turn->picture, last.pixels.bytes, sizeof(Colour) * last.width * last.height);
}
