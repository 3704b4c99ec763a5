#include "tools/check/smoothness.h"

#include "art/colour.h"
#include "base/numbers.h"

enum {
    LEAST_HARM = 8,   // pixels, and a tenth of what holding has wrong
    SAME_MOMENT = 30, // VBLs, within which only the worst picture is kept
    GAP = 4,
    ROWS = 4,
};

static const Colour marker = 0xffff20d0, black = 0xff000000, grey = 0xff606060;

static Bitmap picture_of(const Frame *frame) {
    const Image *picture = frame->picture;
    return (Bitmap){(Colour *)image_colours(picture), picture->width, picture->height,
                    picture->width};
}

static bool are_one_size(const Frame *a, const Frame *b) {
    return a->scene.width == b->scene.width && a->scene.height == b->scene.height;
}

// Whether the pixel differs from the one to its right, and from the one below.
static int edges_at(const Bitmap *picture, int x, int y) {
    const Colour *pixel = bitmap_row(picture, y) + x;
    return (x + 1 < picture->width && *pixel != pixel[1]) |
           (y + 1 < picture->height && *pixel != pixel[picture->stride]) << 1;
}

// A thing between two pixels is rounded to either, so a colour is looked for next door too.
static bool is_stray(const Bitmap *picture, const Bitmap *other, int x, int y) {
    Colour colour = bitmap_row(picture, y)[x];
    for (int row = max_int(y - 1, 0); row <= min_int(y + 1, other->height - 1); row++)
        for (int column = max_int(x - 1, 0); column <= min_int(x + 1, other->width - 1); column++)
            if (bitmap_row(other, row)[column] == colour)
                return false;
    return true;
}

static bool differs_at(const Bitmap *a, const Bitmap *b, int x, int y) {
    return bitmap_row(a, y)[x] != bitmap_row(b, y)[x] &&
           (is_stray(a, b, x, y) || is_stray(b, a, x, y));
}

static int distance(const Bitmap *a, const Bitmap *b) {
    int count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            count += differs_at(a, b, x, y);
    return count;
}

static Vec2 round_toward(Vec2 moved, Vec2 still) {
    return (Vec2){still.x + roundf(moved.x - still.x), still.y + roundf(moved.y - still.y)};
}

// The renderer floors, which suits a place that the game has floored; any other goes to the nearest
// pixel.
static bool present(Smoothness *smoothness, Painter *painter, double time, Finding *finding,
                    Error *error) {
    const Frame *frame = presenter_frame(&painter->presenter);
    Scene scene = *presenter_sample(&painter->presenter, time);
    smoothness->quads.size = 0;
    if (!buffer_append(&smoothness->quads, scene.quads, sizeof(Quad) * scene.quad_count))
        return error_no_memory(error);
    Quad *quads = BUFFER_ITEMS(smoothness->quads, Quad);
    for (int i = 0; i < scene.quad_count; i++) {
        const Quad *still = &frame->scene.quads[i];
        if (still->phase.x || still->phase.y || still->motion == CLASS_STAR ||
            still->motion == CLASS_BACKGROUND)
            continue;
        quads[i].anchor = round_toward(quads[i].anchor, still->anchor);
    }
    scene.quads = quads;
    const Bitmap *drawn = painter_read(painter, &scene, error);
    if (!drawn || !bitmap_duplicate(&finding->shown, drawn, error))
        return false;
    frame_release(finding->before);
    finding->before = frame_retain(frame);
    return true;
}

// The two change places, so that no picture is copied.
static void keep(Finding *kept, Finding *found, const Frame *after, int pixels) {
    Finding old = *kept;
    *kept = *found;
    *found = old;
    frame_release(kept->after);
    kept->after = frame_retain(after);
    kept->pixels = pixels;
}

static void judge_harm(Smoothness *smoothness, Finding *look, const Frame *after) {
    if (!are_one_size(look->before, after))
        return;
    Bitmap held = picture_of(look->before), next = picture_of(after);
    smoothness->looks++;
    if (distance(&look->shown, &held) <= LEAST_HARM)
        return;
    int by_holding = distance(&held, &next), excess = distance(&look->shown, &next) - by_holding;
    if (excess <= LEAST_HARM + by_holding / 10)
        return;
    smoothness->harmful++;
    Finding *all = smoothness->most_harmful, *rival = all;
    for (Finding *kept = all; kept < all + WORST_LOOKS; kept++) {
        if (kept->pixels && after->vbl - kept->after->vbl < SAME_MOMENT) {
            rival = kept;
            break;
        }
        rival = kept->pixels < rival->pixels ? kept : rival;
    }
    if (excess > rival->pixels)
        keep(rival, look, after, excess);
    for (; rival > all && rival[-1].pixels < rival->pixels; rival--) {
        Finding lesser = rival[-1];
        rival[-1] = *rival;
        *rival = lesser;
    }
}

static void judge_waiting(Smoothness *smoothness, const Frame *after) {
    for (int i = 0; i < smoothness->waiting_count; i++)
        judge_harm(smoothness, &smoothness->waiting[i], after);
    smoothness->waiting_count = 0;
}

static bool look_between(Smoothness *smoothness, Painter *painter, double time, Error *error) {
    const Frame *frame = presenter_frame(&painter->presenter);
    if (smoothness->waiting_count == LOOKAHEAD_VBLS)
        judge_waiting(smoothness, frame);
    return !frame || present(smoothness, painter, time,
                             &smoothness->waiting[smoothness->waiting_count++], error);
}

static bool look_at_landing(Smoothness *smoothness, Painter *painter, const Frame *frame,
                            Error *error) {
    const Frame *last = presenter_frame(&painter->presenter);
    judge_waiting(smoothness, frame);
    if (!last || !are_one_size(last, frame))
        return true;
    Finding *look = smoothness->waiting;
    if (!present(smoothness, painter, frame->time, look, error))
        return false;
    Bitmap held = picture_of(last), next = picture_of(frame);
    int changed = 0, missed = 0;
    for (int y = 0; y < next.height; y++) {
        for (int x = 0; x < next.width; x++) {
            int edges = edges_at(&next, x, y);
            bool changes = edges != edges_at(&held, x, y);
            changed += changes;
            missed += changes && edges != edges_at(&look->shown, x, y);
        }
    }
    smoothness->changed += changed;
    smoothness->arrived += changed - missed;
    if (missed > smoothness->least_arrived.pixels)
        keep(&smoothness->least_arrived, look, frame, missed);
    return true;
}

bool smoothness_take(Smoothness *smoothness, Painter *painter, const Tick *tick, Error *error) {
    const Frame *last = presenter_frame(&painter->presenter);
    bool lands = tick->frame && (!last || tick->frame->step != last->step);
    double middle = (smoothness->time + tick->time) / 2;
    smoothness->time = tick->time;
    return look_between(smoothness, painter, middle, error) &&
           (!lands || look_at_landing(smoothness, painter, tick->frame, error)) &&
           presenter_take(&painter->presenter, tick, error);
}

static void free_findings(Finding *findings, int count) {
    for (int i = 0; i < count; i++) {
        frame_release(findings[i].before);
        frame_release(findings[i].after);
        bitmap_free(&findings[i].shown);
    }
}

void smoothness_free(Smoothness *smoothness) {
    free_findings(smoothness->waiting, LOOKAHEAD_VBLS);
    free_findings(smoothness->most_harmful, WORST_LOOKS);
    free_findings(&smoothness->least_arrived, 1);
    buffer_free(&smoothness->quads);
}

double smoothness_arrived(const Smoothness *smoothness) {
    return smoothness->changed ? (double)smoothness->arrived / (double)smoothness->changed : 0;
}

double smoothness_harm(const Smoothness *smoothness) {
    return smoothness->looks ? (double)smoothness->harmful / (double)smoothness->looks : 0;
}

static json_t *json_of_finding(const Finding *finding) {
    return finding->pixels
               ? json_pack("{sI sI si}", "frame", (json_int_t)finding->after->step, "vbl",
                           (json_int_t)finding->after->vbl, "pixels", finding->pixels)
               : json_null();
}

json_t *smoothness_worst_to_json(const Smoothness *smoothness) {
    json_t *harm = json_array();
    for (int i = 0; i < WORST_LOOKS && smoothness->most_harmful[i].pixels; i++)
        json_array_append_new(harm, json_of_finding(&smoothness->most_harmful[i]));
    return json_pack("{so so}", "arrived", json_of_finding(&smoothness->least_arrived), "harm",
                     harm);
}

static bool is_at_fault(const Bitmap pictures[3], bool is_of_arrival, int x, int y) {
    if (!is_of_arrival)
        return differs_at(&pictures[1], &pictures[0], x, y) &&
               differs_at(&pictures[1], &pictures[2], x, y);
    int edges = edges_at(&pictures[2], x, y);
    return edges != edges_at(&pictures[0], x, y) && edges != edges_at(&pictures[1], x, y);
}

static void draw_column(const Bitmap *sheet, int left, const Finding *finding, bool is_of_arrival) {
    const Bitmap pictures[] = {picture_of(finding->before), finding->shown,
                               picture_of(finding->after)};
    int pitch = (sheet->height + GAP) / ROWS;
    for (int y = 0; y < finding->shown.height; y++) {
        for (int x = 0; x < finding->shown.width; x++) {
            for (int row = 0; row < COUNT_OF(pictures); row++)
                bitmap_row(sheet, row * pitch + y)[left + x] = bitmap_row(&pictures[row], y)[x];
            bitmap_row(sheet, (ROWS - 1) * pitch + y)[left + x] =
                is_at_fault(pictures, is_of_arrival, x, y)
                    ? marker
                    : colour_mix(bitmap_row(&finding->shown, y)[x], black, MIX_WHOLE / 2);
        }
    }
}

bool smoothness_write_picture(const Smoothness *smoothness, const char *path, Error *error) {
    const Finding *columns[1 + WORST_LOOKS] = {&smoothness->least_arrived};
    int count = smoothness->least_arrived.pixels > 0, width = 0, height = 0;
    for (int i = 0; i < WORST_LOOKS && smoothness->most_harmful[i].pixels; i++)
        columns[count++] = &smoothness->most_harmful[i];
    for (int i = 0; i < count; i++) {
        width += columns[i]->shown.width + GAP;
        height = max_int(height, columns[i]->shown.height + GAP);
    }
    Bitmap sheet = {0};
    bool done =
        bitmap_resize(&sheet, max_int(width - GAP, 1), max_int(ROWS * height - GAP, 1), error);
    for (int y = 0; done && y < sheet.height; y++)
        for (int x = 0; x < sheet.width; x++)
            bitmap_row(&sheet, y)[x] = grey;
    for (int i = 0, left = 0; done && i < count; left += columns[i++]->shown.width + GAP)
        draw_column(&sheet, left, columns[i], columns[i] == &smoothness->least_arrived);
    done = done && bitmap_write_png(&sheet, path, error);
    bitmap_free(&sheet);
    return done;
}
