#include "machine/gameboy/strips.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAP_PIXELS = 256,
    LONGEST_STEP = 32, // further, and the game has turned to another part of its map
    THINNEST = 3,      // lines; thinner strips are ripples, which cannot be followed
    LONGEST_PAUSE = 9, // frames between two steps of one movement
    FEW_SPLITS = 3,
    LONGEST_MERGING_STEP = 4,
};

static bool was_rescrolled_near(const Strips *before, int y) {
    for (int line = max_int(y - 1, 1); line < min_int(y + 2, LCD_HEIGHT); line++)
        if (before->rescrolled[line])
            return true;
    return false;
}

static bool began_at(const Strips *strips, int y) {
    for (int i = 0; i < strips->count; i++)
        if (strips->all[i].layer == LAYER_BACKGROUND && strips->all[i].top == y)
            return true;
    return false;
}

// One at the top of the screen is kept, since a window may slide down from there.
static bool is_hidden(const Strip *strip, const Raster *raster) {
    for (int y = strip->top; y < strip->bottom; y++)
        if (strip->layer == LAYER_WINDOW || !y || raster->lines[y].window_left > 0)
            return false;
    return true;
}

static bool scroll_alike(const LayerLine *a, const LayerLine *b) {
    return b->shown && a->source.map == b->source.map && a->scroll.x == b->scroll.x &&
           a->scroll.y == b->scroll.y;
}

// A status bar stays a strip of its own even while the playfield happens to have its scroll
// position. Otherwise it would set off with the playfield for one frame.
static void find_strips(Strips *now, const Strips *before, const Raster *raster, Layer layer) {
    const Line *lines = raster->lines;
    int splits = 0;
    for (int y = 1; y < raster->line_count; y++)
        splits += lines[y].rescrolled;
    for (int top = 0, y = 1; top < raster->line_count; top = y++) {
        const LayerLine *first = &lines[top].layers[layer];
        if (!first->shown)
            continue;
        while (y < raster->line_count && scroll_alike(first, &lines[y].layers[layer]) &&
               !(layer == LAYER_BACKGROUND && lines[y].rescrolled &&
                 ((splits <= FEW_SPLITS && was_rescrolled_near(before, y)) || began_at(before, y))))
            y++;
        Strip strip = {layer, top, y, first->scroll, .rest = {STRIP_AT_REST, STRIP_AT_REST}};
        if (!is_hidden(&strip, raster))
            now->all[now->count++] = strip;
    }
}

static int shared_lines(const Strip *a, const Strip *b) {
    return a->layer == b->layer ? min_int(a->bottom, b->bottom) - max_int(a->top, b->top) : 0;
}

static const Strip *most_alike(const Strips *strips, const Strip *strip) {
    const Strip *best = NULL;
    for (const Strip *other = strips->all; other < strips->all + strips->count; other++)
        if (shared_lines(strip, other) > (best ? shared_lines(strip, best) : 0))
            best = other;
    return best;
}

static bool has_stopped(const Strip *strip) {
    return strip->rest.x > LONGEST_PAUSE && strip->rest.y > LONGEST_PAUSE;
}

// Where a part of a standing strip stays, that is the heir however small it is. Otherwise it would
// slide with the rest, and jump back.
static const Strip *heir_of(const Strips *strips, const Strip *old) {
    const Strip *heir = most_alike(strips, old);
    if (!heir || !has_stopped(old) || points_equal(heir->scroll, old->scroll))
        return heir;
    for (const Strip *part = strips->all; part < strips->all + strips->count; part++)
        if (shared_lines(old, part) >= THINNEST && points_equal(part->scroll, old->scroll))
            return part;
    return heir;
}

static int way_round(int from, int to) {
    return wrap_int(to - from + MAP_PIXELS / 2, MAP_PIXELS) - MAP_PIXELS / 2;
}

static Point step_between(const Strip *from, const Strip *to) {
    return (Point){way_round(from->scroll.x, to->scroll.x),
                   way_round(from->scroll.y, to->scroll.y)};
}

static void take_over(Strip *strip, const Strip *old) {
    Point step = step_between(old, strip);
    strip->camera = old->camera;
    if (abs(step.x) > LONGEST_STEP || abs(step.y) > LONGEST_STEP)
        return;
    strip->step = step;
    strip->rest = (Point){step.x ? 0 : min_int(old->rest.x + 1, STRIP_AT_REST),
                          step.y ? 0 : min_int(old->rest.y + 1, STRIP_AT_REST)};
    strip->stride = (Point){step.x || strip->rest.x > LONGEST_PAUSE ? step.x : old->stride.x,
                            step.y || strip->rest.y > LONGEST_PAUSE ? step.y : old->stride.y};
}

// What scrolls needs a camera more than what rests, and a tall strip more than a thin one.
static int need_of(const Strip *strip) {
    int height = strip->bottom - strip->top;
    bool rests = strip->rest.x == STRIP_AT_REST && strip->rest.y == STRIP_AT_REST;
    return height < THINNEST ? 0 : rests ? height : LCD_HEIGHT + height;
}

// Starting again from 0 is a cut, but keeps positions exact as floats.
static void move_camera(Strips *strips, int camera, Point step) {
    Point *at = &strips->cameras[camera - 1];
    *at = (Point){(at->x + step.x) % QUAD_MAX_REACH, (at->y + step.y) % QUAD_MAX_REACH};
    strips->is_in_use[camera - 1] = true;
}

// A strip that has become part of another takes its last step with it, so that no seam opens.
static void lead_on(Strips *strips, const Strip *old) {
    const Strip *heir = heir_of(strips, old);
    if (!old->camera || !heir)
        return;
    Point step = step_between(old, heir);
    if (heir->camera == old->camera)
        move_camera(strips, old->camera, heir->step);
    else if (abs(step.x) <= LONGEST_MERGING_STEP && abs(step.y) <= LONGEST_MERGING_STEP)
        move_camera(strips, old->camera, step);
}

static void hand_out_cameras(Strips *strips) {
    for (int camera = 1; camera <= QUAD_MAX_CAMERA; camera++) {
        Strip *holder = NULL, *neediest = NULL;
        for (Strip *strip = strips->all; strip < strips->all + strips->count; strip++) {
            if (strip->camera == camera)
                holder = strip;
            else if (!strip->camera && need_of(strip) > (neediest ? need_of(neediest) : 0))
                neediest = strip;
        }
        if (!neediest ||
            (holder && (need_of(holder) > LCD_HEIGHT || need_of(neediest) <= LCD_HEIGHT)))
            continue;
        if (holder)
            holder->camera = 0;
        neediest->camera = camera;
        strips->is_in_use[camera - 1] = true;
    }
}

bool strips_follow(Strips *strips, const Raster *raster) {
    const Strips before = *strips;
    strips->count = 0;
    find_strips(strips, &before, raster, LAYER_BACKGROUND);
    find_strips(strips, &before, raster, LAYER_WINDOW);
    bool moved = false;
    for (Strip *strip = strips->all; strip < strips->all + strips->count; strip++) {
        const Strip *old = most_alike(&before, strip);
        if (old && heir_of(strips, old) == strip)
            take_over(strip, old);
        moved |= strip->step.x || strip->step.y;
    }
    memset(strips->is_in_use, 0, sizeof strips->is_in_use);
    for (int i = 0; i < before.count; i++)
        lead_on(strips, &before.all[i]);
    hand_out_cameras(strips);
    for (int y = 0; y < raster->line_count; y++)
        strips->rescrolled[y] = raster->lines[y].rescrolled;
    return moved;
}
