#include "tools/check/coverage.h"

#include "art/colour.h"
#include "base/numbers.h"

#include <inttypes.h>
#include <string.h>

enum { BAND = 20, PICTURE_SCALE = 2, GAP = 8 };

static const Colour marker = 0xffff20d0, black = 0xff000000;

// Leaves the hooks' quads in `coverage->quads`.
static const Bitmap *draw_hooked(Coverage *coverage, Painter *painter, const Frame *frame,
                                 Error *error) {
    Scene hooked = frame->scene;
    coverage->quads.size = 0;
    for (int i = 0; i < hooked.quad_count; i++)
        if (hooked.quads[i].motion != CLASS_RESIDUAL && !(hooked.quads[i].flags & QUAD_FOUND))
            buffer_append(&coverage->quads, &hooked.quads[i], sizeof(Quad));
    hooked.quads = BUFFER_ITEMS(coverage->quads, Quad);
    hooked.quad_count = BUFFER_COUNT(coverage->quads, Quad);
    bool is_whole = !coverage->quads.failed || error_no_memory(error);
    return is_whole ? painter_read(painter, &hooked, error) : NULL;
}

static Colour wanted_at(const Frame *frame, int x, int y) {
    return image_colours(frame->picture)[y * frame->scene.width + x];
}

static bool is_missed(const Frame *frame, const Bitmap *drawn, int x, int y) {
    Colour wanted = wanted_at(frame, x, y);
    return wanted != frame->scene.backdrop && bitmap_row(drawn, y)[x] != wanted;
}

const Bitmap *coverage_add(Coverage *coverage, Painter *painter, const Frame *frame, Error *error) {
    int width = frame->scene.width, height = frame->scene.height;
    if (!coverage->width) {
        if (!buffer_extend(&coverage->misses, sizeof(uint32_t) * width * height)) {
            error_no_memory(error);
            return NULL;
        }
        memset(coverage->misses.bytes, 0, coverage->misses.size);
        coverage->width = width;
        coverage->height = height;
    }
    const Bitmap *drawn = draw_hooked(coverage, painter, frame, error);
    if (!drawn)
        return NULL;
    bool hooked = coverage->quads.size && width == coverage->width && height == coverage->height;
    uint32_t missed = 0;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            bool miss = is_missed(frame, drawn, x, y);
            coverage->lit += wanted_at(frame, x, y) != frame->scene.backdrop;
            missed += miss;
            if (miss && hooked)
                BUFFER_ITEMS(coverage->misses, uint32_t)[y * width + x]++;
        }
    }
    coverage->unexplained += missed;
    coverage->hooked_frames += hooked;
    coverage->unhooked_frames += !hooked;
    // A frame with no hooks at all stands in only until there is one with some.
    if (hooked ? coverage->hooked_frames == 1 || missed > coverage->worst_pixels
               : !coverage->hooked_frames && width == coverage->width &&
                     missed >= coverage->worst_pixels) {
        frame_release(coverage->worst);
        coverage->worst = frame_retain(frame);
        coverage->worst_pixels = missed;
    }
    return drawn;
}

void coverage_free(Coverage *coverage) {
    frame_release(coverage->worst);
    buffer_free(&coverage->quads);
    buffer_free(&coverage->misses);
}

double coverage_share(const Coverage *coverage) {
    return coverage->lit ? 1 - (double)coverage->unexplained / (double)coverage->lit : 1;
}

// The misses within a band of lines, and the box around them.
static uint64_t survey_band(const Coverage *coverage, int top, Box *box) {
    uint64_t sum = 0;
    *box = (Box){coverage->width, coverage->height, 0, 0};
    for (int y = top; y < min_int(top + BAND, coverage->height); y++) {
        for (int x = 0; x < coverage->width; x++) {
            uint32_t misses = BUFFER_ITEMS(coverage->misses, uint32_t)[y * coverage->width + x];
            sum += misses;
            if (misses)
                *box = (Box){min_int(box->left, x), min_int(box->top, y),
                             max_int(box->right, x + 1), y + 1};
        }
    }
    return sum;
}

json_t *coverage_to_json(const Coverage *coverage) {
    json_t *places = json_array();
    for (int top = 0; top < coverage->height; top += BAND) {
        Box box;
        uint64_t pixels = survey_band(coverage, top, &box);
        if (pixels)
            json_array_append_new(places,
                                  json_pack("{s[iiii] sI}", "box", box.left, box.top, box.right,
                                            box.bottom, "pixels", (json_int_t)pixels));
    }
    const Frame *worst = coverage->worst;
    return json_pack("{sI sI so so}", "pixels", (json_int_t)coverage->unexplained,
                     "frames_without_hooks", (json_int_t)coverage->unhooked_frames, "worst",
                     worst && coverage->worst_pixels
                         ? json_pack("{sI sI sI}", "frame", (json_int_t)worst->step, "vbl",
                                     (json_int_t)worst->vbl, "pixels",
                                     (json_int_t)coverage->worst_pixels)
                         : json_null(),
                     "places", places);
}

void coverage_print(const Coverage *coverage, bool has_hooks, Report *report) {
    if (!coverage->unexplained || !coverage->worst)
        return;
    fprintf(report->text, "  missed     %" PRIu64 " pixels; ", coverage->unexplained);
    if (coverage->unhooked_frames)
        fprintf(report->text, "%u frames had no %s; ", coverage->unhooked_frames,
                has_hooks ? "hooks" : "tiles or sprites");
    fprintf(report->text, "the worst %s is %u, at VBL %u, with %u\n",
            coverage->unhooked_frames && coverage->hooked_frames ? "other" : "frame",
            coverage->worst->step, coverage->worst->vbl, coverage->worst_pixels);
}

static Colour heat_colour(const Coverage *coverage, int x, int y) {
    uint32_t misses = BUFFER_ITEMS(coverage->misses, uint32_t)[y * coverage->width + x];
    // The root lets a pixel that was missed once be seen beside one that always is.
    double heat = misses ? 0.25 + 0.75 * sqrt((double)misses / coverage->hooked_frames) : 0;
    return colour_mix(black, marker, (uint32_t)(heat * MIX_WHOLE));
}

bool coverage_write_picture(Coverage *coverage, Painter *painter, const char *path, Error *error) {
    const Frame *frame = coverage->worst;
    if (!frame)
        return error_set(error, ERROR_USAGE, "there was no frame to make %s of", path);
    const Bitmap *drawn = draw_hooked(coverage, painter, frame, error);
    int side = coverage->width * PICTURE_SCALE;
    Bitmap picture = {0};
    bool done =
        drawn && bitmap_resize(&picture, 2 * side + GAP, coverage->height * PICTURE_SCALE, error);
    for (int row = 0; done && row < picture.height; row++) {
        Colour *pixels = bitmap_row(&picture, row);
        for (int column = 0, y = row / PICTURE_SCALE; column < side; column++) {
            int x = column / PICTURE_SCALE;
            pixels[column] = is_missed(frame, drawn, x, y)
                                 ? marker
                                 : colour_mix(wanted_at(frame, x, y), black, MIX_WHOLE / 2);
            pixels[side + GAP + column] = heat_colour(coverage, x, y);
        }
        for (int column = side; column < side + GAP; column++)
            pixels[column] = 0xff606060;
    }
    done = done && bitmap_write_png(&picture, path, error);
    bitmap_free(&picture);
    return done;
}
