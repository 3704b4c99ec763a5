#include "finder/cells.h"

#include "base/numbers.h"
#include "finder/lanes.h"

#include <string.h>

enum {
    MARGIN = QUAD_CONTEXT_MARGIN,
    STILL_CONTEXT = RESIDUAL_CELL + 2 * MARGIN,
};

// Returns the lanes whose tone is no index.
static Lanes write_lanes(uint8_t *indices, Lanes tones) {
    Lanes is_beyond = tones >= TONE_FIRST_COLOUR;
    lanes_store_bytes(indices, tones | is_beyond);
    return is_beyond & (tones <= TONE_EXCESS);
}

// False if a tone is no index.
static bool write_indices(uint8_t *indices, const Tone *tones, int stride, int width, int height) {
    Lanes has_colour = {0};
    for (int y = 0; y < height && !lanes_any(has_colour); y++, tones += stride, indices += width) {
        for (int x = 0; width < LANES && x < width; x++) {
            uint8_t same[LANES];
            has_colour |= write_lanes(same, lanes_of(tones[x]));
            indices[x] = same[0];
        }
        // The last lanes overlap those before.
        for (int x = 0; width >= LANES && x < width; x += LANES) {
            int first = min_int(x, width - LANES);
            has_colour |= write_lanes(indices + first, lanes_load(tones + first));
        }
    }
    return !lanes_any(has_colour);
}

// A colour that got no number is read from the picture, where it must then lie.
static void write_colours(const Canvas *canvas, Colour *colours, const Tone *tones, int stride,
                          Box box) {
    const Screen *screen = canvas->screen;

    for (int y = box.top; y < box.bottom; y++, tones += stride) {
        int line = clamp_int(y, 0, screen->height - 1);
        for (int x = box.left; x < box.right; x++) {
            Tone tone = tones[x - box.left];
            *colours++ =
                tone == TONE_EXCESS
                    ? screen->picture[line * screen->width + clamp_int(x, 0, screen->width - 1)]
                    : tone_colour(canvas->tones, screen, tone, line);
        }
    }
}

const Image *cells_cut(Canvas *canvas, const Tone *corner, int stride, Box box,
                       ImageFormat *format) {
    int width = box.right - box.left, height = box.bottom - box.top;
    canvas->pixels.size = 0;
    void *pixels = buffer_extend(&canvas->pixels, sizeof(Colour) * width * height);
    if (!pixels)
        return NULL;
    if (*format == IMAGE_DIRECT || !write_indices(pixels, corner, stride, width, height)) {
        *format = IMAGE_DIRECT;
        write_colours(canvas, pixels, corner, stride, box);
    }
    return image_pool_get(canvas->pool, *format, width, height, pixels);
}

// `context` is the corner of the margin around `box`.
static Quad *add_cell(Canvas *canvas, const Tone *context, int stride, Box box,
                      ImageFormat format) {
    const Image *whole =
        cells_cut(canvas, context, stride, box_grown(box, MARGIN, MARGIN), &format);
    const Image *middle =
        cells_cut(canvas, context + (ptrdiff_t)MARGIN * (stride + 1), stride, box, &format);
    Quad *quad = whole && middle ? buffer_extend(canvas->quads, sizeof *quad) : NULL;
    if (quad) {
        *quad = quad_at(middle, (float)box.left, (float)box.top);
        quad->context = whole;
    }
    return quad;
}

static bool draws_anything(const Tone *tones, int stride, int width, int height) {
    for (int y = 0; y < height; y++, tones += stride)
        for (int x = 0; x < width; x++)
            if (tone_is_drawn(tones[x]))
                return true;
    return false;
}

bool cells_add_moving(Canvas *canvas, Grid grid, const Tone *plane, Box box, Quad **quad) {
    Box whole = box_grown(box, MARGIN, MARGIN), near = box_grown(box, 1, 1);
    *quad = NULL;
    // The upscaler rounds a neighbour's corner into a cell that is empty itself.
    if (!draws_anything(plane + grid_at(grid, near.left, near.top), grid.stride,
                        near.right - near.left, near.bottom - near.top))
        return true;
    *quad = add_cell(canvas, plane + grid_at(grid, whole.left, whole.top), grid.stride, box,
                     IMAGE_INDEXED);
    return *quad != NULL;
}

// A still cell has one palette. The first serves wherever it has the colour, and an image's indices
// reach only the first few of the others. False if one is out of that reach.
static bool point_into_palettes(const Screen *screen, Tone *row, int width, int line) {
    int offset = screen_line_offset(screen, line);
    bool are_in_reach = true;
    for (int x = 0; offset && x < width; x++) {
        if (row[x] >= IMAGE_CLEAR || screen->palette[offset + row[x]] == screen->palette[row[x]])
            continue;
        are_in_reach &= offset + row[x] < IMAGE_CLEAR;
        row[x] = (Tone)(offset + row[x]);
    }
    return are_in_reach;
}

// At the screen's edge, the margin repeats the last pixel.
static void read_context(Tone *context, Grid grid, const Tone *plane, Box whole) {
    int left = max_int(whole.left, 0), right = min_int(whole.right, grid.width);
    for (int y = whole.top; y < whole.bottom; y++, context += STILL_CONTEXT) {
        const Tone *row = plane + grid_at(grid, 0, clamp_int(y, 0, grid.height - 1));
        memcpy(context + left - whole.left, row + left, sizeof *row * (right - left));
        for (int x = whole.left; x < left; x++)
            context[x - whole.left] = row[left];
        for (int x = right; x < whole.right; x++)
            context[x - whole.left] = row[right - 1];
    }
}

static bool is_needed(const Canvas *canvas, const Tone *context, Box whole, Colour blank) {
    for (int y = whole.top; y < whole.bottom; y++, context += STILL_CONTEXT) {
        int line = clamp_int(y, 0, canvas->screen->height - 1);
        int width = whole.right - whole.left;
        if (y > whole.top && !canvas->screen->line_palettes &&
            !memcmp(context, context - STILL_CONTEXT, sizeof *context * width))
            continue;
        for (int x = 0; x < width; x++)
            if ((!x || context[x] != context[x - 1]) && tone_is_drawn(context[x]) &&
                (context[x] == TONE_EXCESS ||
                 tone_colour(canvas->tones, canvas->screen, context[x], line) != blank))
                return true;
    }
    return false;
}

bool cells_add_one_still(Canvas *canvas, Grid grid, const Tone *plane, Point corner, Colour blank) {
    Box box = {corner.x, corner.y, min_int(corner.x + RESIDUAL_CELL, grid.width),
               min_int(corner.y + RESIDUAL_CELL, grid.height)};
    const Screen *screen = canvas->screen;
    Box whole = box_grown(box, MARGIN, MARGIN);
    int width = whole.right - whole.left, height = whole.bottom - whole.top;
    Tone context[STILL_CONTEXT * STILL_CONTEXT], pointed[STILL_CONTEXT * STILL_CONTEXT];
    uint8_t indices[STILL_CONTEXT * STILL_CONTEXT];
    read_context(context, grid, plane, whole);
    if (!is_needed(canvas, context, whole, blank))
        return true;
    bool is_indexed =
        screen->line_palettes && write_indices(indices, context, STILL_CONTEXT, width, height);
    if (is_indexed)
        memcpy(pointed, context, sizeof context);
    for (int y = 0; is_indexed && y < height; y++)
        is_indexed = point_into_palettes(screen, pointed + (ptrdiff_t)y * STILL_CONTEXT, width,
                                         clamp_int(whole.top + y, 0, grid.height - 1));
    Quad *quad = add_cell(canvas, is_indexed ? pointed : context, STILL_CONTEXT, box,
                          is_indexed || !screen->line_palettes ? IMAGE_INDEXED : IMAGE_DIRECT);
    if (quad)
        quad->motion = CLASS_RESIDUAL;
    return quad != NULL;
}

int cells_count_still(int width, int height) {
    return round_up(width, RESIDUAL_CELL) / RESIDUAL_CELL *
           (round_up(height, RESIDUAL_CELL) / RESIDUAL_CELL);
}

bool cells_add_still(Canvas *canvas, Grid grid, const Tone *plane, Colour blank) {
    for (int top = 0; top < grid.height; top += RESIDUAL_CELL)
        for (int left = 0; left < grid.width; left += RESIDUAL_CELL)
            if (!cells_add_one_still(canvas, grid, plane, (Point){left, top}, blank))
                return false;
    return true;
}
