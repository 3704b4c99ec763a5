#include "render/cpu_band.h"

#include "render/cpu_rows.h"

#include <string.h>

enum { COLUMN_COUNT = 64 };

// What is to be drawn of one blit. Here, rows count from the band's top.
typedef struct {
    const Blit *blit;
    Box box;
} Part;

typedef struct {
    Band *band;
    const Batch *batch;
    const Bitmap *scratch;
    int shift; // from a pixel to its column
} Pass;

Band band_of(Bitmap pixels, int top) {
    return (Band){pixels, top, .soiled = ~(Columns)0};
}

static Box box_lowered(Box box, int by) {
    return (Box){box.left, box.top + by, box.right, box.bottom + by};
}

// On the canvas.
static Box box_of(const Band *band) {
    return (Box){0, band->top, band->pixels.width, band->top + band->pixels.height};
}

static Columns columns_between(int first, int end) {
    return first < end ? ~(Columns)0 >> (COLUMN_COUNT - (end - first)) << first : 0;
}

static Columns columns_touched(const Pass *pass, Box box) {
    return columns_between(box.left >> pass->shift, ((box.right - 1) >> pass->shift) + 1);
}

static Columns columns_covered(const Pass *pass, Box box) {
    int slack = (1 << pass->shift) - 1;
    int right = box.right == pass->band->pixels.width ? box.right + slack : box.right;
    return columns_between((box.left + slack) >> pass->shift, right >> pass->shift);
}

// Narrows a box to the outermost of these columns.
static Box box_within(const Pass *pass, Box box, Columns columns) {
    if (!columns)
        return (Box){0};
    box.left = max_int(box.left, __builtin_ctzll(columns) << pass->shift);
    box.right = min_int(box.right, (COLUMN_COUNT - __builtin_clzll(columns)) << pass->shift);
    return box;
}

// From front to back, cuts off the sides of parts where opaque ones lie over them.
static void trim_hidden(const Pass *pass, Part *parts, int count) {
    Columns covered[BAND_ROWS] = {0};
    for (int i = count - 1; i >= 0; i--) {
        Box box = parts[i].box;
        Columns covers = parts[i].blit->replaces ? columns_covered(pass, box) : 0, open = 0;
        for (int y = box.top; y < box.bottom; y++) {
            open |= ~covered[y];
            covered[y] |= covers;
        }
        parts[i].box = box_within(pass, box, open & columns_touched(pass, box));
    }
}

// Fills only what does not have the colour already. Whatever was trimmed off is soiled later, by
// the part that hides it.
static void lay_ground(const Pass *pass, Box box, Colour colour) {
    Band *band = pass->band;
    for (Columns left = colour == band->ground ? band->soiled : ~(Columns)0; left;) {
        Columns rest = left & (left + (left & -left)); // without the lowest run of bits
        fill_box(&pass->band->pixels, box_within(pass, box, left ^ rest), colour);
        left = rest;
    }
    band->ground = colour;
    band->soiled = 0;
}

static bool is_ground(const Band *band, const Blit *blit) {
    return !blit->art && box_encloses(blit->box, box_of(band));
}

static uint8_t *hidden_at(const Band *band, int x, int y) {
    return band->hidden + (size_t)y * band->pixels.width + x;
}

static void extend_hidden(Band *band, Box box) {
    if (box_is_empty(band->hidden_box))
        memset(band->hidden, 0, (size_t)band->pixels.width * band->pixels.height);
    band->hidden_box = box_around(band->hidden_box, box);
}

// Copies the pixels that pass the alpha test and are not hidden. `hidden` may be NULL.
static void test_row(const Blit *blit, Colour *row, const Colour *source, uint8_t *hidden,
                     int width) {
    for (int x = 0; x < width; x++) {
        bool passes = source[x] >> 24 >= blit->alpha_test && !(hidden && hidden[x]);
        row[x] = passes ? source[x] : 0;
        if (passes && hidden && blit->writes_depth)
            hidden[x] = true;
    }
}

static void blend(const Pass *pass, const Blit *blit, bool meets_depth) {
    Box box = blit->box;
    Sampler sampler = sampler_of(blit, pass->scratch);
    Colour *spare = bitmap_row(pass->scratch, SAMPLER_ROWS);
    for (int y = box.top; y < box.bottom; y++) {
        const Colour *source = sampler_row(&sampler, y - box.top, spare);
        if (meets_depth || blit->alpha_test) {
            test_row(blit, spare, source, meets_depth ? hidden_at(pass->band, box.left, y) : NULL,
                     sampler.width);
            source = spare;
        }
        rows->blend(bitmap_row(&pass->band->pixels, y) + box.left, source, sampler.width);
    }
}

static void draw_part(const Pass *pass, const Part *part) {
    Band *band = pass->band;
    Blit blit = blit_part(part->blit, box_lowered(part->box, band->top));
    blit.box = part->box;
    if (blit.writes_depth)
        extend_hidden(band, blit.box);
    bool has_depth = !box_is_empty(band->hidden_box);
    bool meets_depth = has_depth && !box_is_empty(box_intersection(blit.box, band->hidden_box));
    const Digest *digest = pass->batch->digests[part->blit - pass->batch->blits];
    if (digest && !meets_depth) {
        digest_draw(digest, &blit, &pass->band->pixels);
    } else if (meets_depth || !blit.replaces) {
        blend(pass, &blit, meets_depth);
    } else if (is_ground(band, part->blit)) {
        lay_ground(pass, blit.box, blit.colour);
        return;
    } else if (blit.art) {
        blit_copy(&blit, &pass->band->pixels, pass->scratch);
    } else {
        fill_box(&pass->band->pixels, blit.box, blit.colour);
    }
    band->soiled |= columns_touched(pass, blit.box);
}

void band_draw(Band *band, const Batch *batch, const Bitmap *scratch) {
    Pass pass = {band, batch, scratch};
    const Box box = box_of(band);
    while (COLUMN_COUNT << pass.shift < box.right)
        pass.shift++;
    Part parts[BATCH_BLITS];
    int count = 0, before_depth = 0; // once depth is written, a later blit may lie behind
    bool has_depth = !box_is_empty(band->hidden_box);
    for (const Blit *blit = batch->blits; blit < batch->blits + batch->count; blit++) {
        if (blit->box.top >= box.bottom || blit->box.bottom <= box.top)
            continue;
        parts[count++] = (Part){blit, box_lowered(box_intersection(blit->box, box), -box.top)};
        has_depth |= blit->writes_depth;
        before_depth += !has_depth;
    }
    trim_hidden(&pass, parts, before_depth);
    for (int i = 0; i < count; i++)
        if (!box_is_empty(parts[i].box))
            draw_part(&pass, &parts[i]);
}
