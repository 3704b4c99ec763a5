#include "presenter/blender.h"

#include "art/colour.h"
#include "base/numbers.h"

#include <string.h>

enum { MOST_QUADS_SEARCHED = 2048, REACH = 2 };

static bool is_figure(const Quad *quad) {
    return quad->id && quad->image && quad->motion == CLASS_OBJECT && quad->size.x > 0;
}

static const Quad *find_figure(const Frame *frame, uint64_t id) {
    for (const Quad *quad = frame->scene.quads; quad < frame->scene.quads + frame->scene.quad_count;
         quad++)
        if (quad->id == id && is_figure(quad))
            return quad;
    return NULL;
}

static Blinker *find_blinker(const Buffer *blinkers, uint64_t id) {
    EACH(Blinker, blinker, *blinkers) {
        if (blinker->quad.id == id)
            return blinker;
    }
    return NULL;
}

// Those that are in the frame of this age, and in every second one from there.
static void add_blinkers(const Blender *blender, int age, Buffer *blinkers) {
    const Frame *const *shown = blender->shown, *frame = shown[age];
    for (int i = 0; i < frame->scene.quad_count; i++) {
        const Quad *quad = &frame->scene.quads[i], *before;
        if (!is_figure(quad) || find_figure(shown[!age], quad->id) ||
            find_figure(shown[!age + 2], quad->id) ||
            !(before = find_figure(shown[age + 2], quad->id)))
            continue;
        float seconds = (float)(frame->time - shown[age + 2]->time);
        Blinker blinker = {*quad,
                           i,
                           {(quad->anchor.x - before->anchor.x) / seconds,
                            (quad->anchor.y - before->anchor.y) / seconds},
                           frame->time};
        // While it is hidden, it goes on from where it was last drawn.
        const Blinker *old = age ? find_blinker(&blender->blinkers, quad->id) : NULL;
        if (old) {
            blinker.quad.anchor = old->quad.anchor;
            blinker.sampled = old->sampled;
        }
        buffer_append(blinkers, &blinker, sizeof blinker);
    }
}

static bool has_all_pictures(const Blender *blender) {
    for (int i = 0; i < BLENDER_VBLS; i++) {
        const Frame *frame = blender->shown[i];
        if (!frame->picture || frame->picture->format != IMAGE_DIRECT ||
            frame->picture->width != blender->shown[0]->scene.width ||
            frame->picture->height != blender->shown[0]->scene.height)
            return false;
    }
    return true;
}

// Whether what has changed around a pixel is the other picture, moved by so much.
static bool is_moved_by(const Image *now, const Image *before, int x, int y, int shift) {
    const Colour *a = image_colours(now), *b = image_colours(before);
    for (int v = max_int(y - REACH, 1); v <= min_int(y + REACH, now->height - 2); v++) {
        for (int u = max_int(x - REACH, 1); u <= min_int(x + REACH, now->width - 2); u++) {
            int at = v * now->width + u;
            if (a[at] != b[at] && a[at] != b[at + shift] && b[at] != a[at - shift])
                return false;
        }
    }
    return true;
}

// A fine pattern that scrolls takes turns too, and so does the edge of a thing that shakes.
static bool has_only_moved(const Image *now, const Image *before, int x, int y) {
    for (int step = 0; step < 9; step++)
        if (is_moved_by(now, before, x, y, (step / 3 - 1) * now->width + step % 3 - 1))
            return true;
    return false;
}

// Where the picture is on the move, single pixels take turns by chance.
static bool all_around_repeats(const Blender *blender, int x, int y) {
    const Image *now = blender->shown[0]->picture;
    Box box = box_intersection(box_grown((Box){x, y, x + 1, y + 1}, REACH, REACH),
                               (Box){0, 0, now->width, now->height});
    for (int age = 0; age < 2; age++) {
        const Colour *later = image_colours(blender->shown[age]->picture),
                     *earlier = image_colours(blender->shown[age + 2]->picture);
        for (int at = box.top * now->width + box.left; at < box.bottom * now->width;
             at += now->width)
            if (memcmp(later + at, earlier + at, sizeof(Colour) * (box.right - box.left)) != 0)
                return false;
    }
    return true;
}

static bool is_by_a_blinker(const Blender *blender, int x, int y) {
    EACH(Blinker, blinker, blender->blinkers) {
        int reach = 1 + (int)((fabsf(blinker->speed.x) + fabsf(blinker->speed.y)) *
                              (blender->shown[0]->time - blender->shown[BLENDER_VBLS - 1]->time));
        if (boxes_overlap(box_grown(quad_box(&blinker->quad, 1), reach, reach),
                          (Box){x, y, x + 1, y + 1}))
            return true;
    }
    return false;
}

// Fills `pixels` with the means, and returns the box around them.
static Box find_means(Blender *blender, Colour *pixels) {
    const Image *now = blender->shown[0]->picture, *before = blender->shown[1]->picture;
    const Colour *a = image_colours(now), *b = image_colours(before),
                 *c = image_colours(blender->shown[2]->picture),
                 *d = image_colours(blender->shown[3]->picture);
    Box box = {0};
    for (int at = 0; at < now->width * now->height; at++) {
        pixels[at] = 0;
        if (a[at] == b[at] || a[at] != c[at] || b[at] != d[at])
            continue;
        int x = at % now->width, y = at / now->width;
        if (!all_around_repeats(blender, x, y) || has_only_moved(now, before, x, y) ||
            is_by_a_blinker(blender, x, y))
            continue;
        pixels[at] = colour_mix(a[at], b[at], MIX_WHOLE / 2);
        box = box_around(box, (Box){x, y, x + 1, y + 1});
    }
    return box;
}

static bool make_cover(Blender *blender) {
    const Image *picture = blender->shown[0]->picture;
    blender->pixels.size = 0;
    Colour *pixels = buffer_extend(&blender->pixels, image_byte_size(picture));
    if (!pixels)
        return false;
    Box box = find_means(blender, pixels);
    int width = box.right - box.left;
    if (box_is_empty(box))
        return true;
    for (int y = box.top; y < box.bottom; y++)
        memmove(pixels + (y - box.top) * width, pixels + y * picture->width + box.left,
                sizeof(Colour) * width);
    const Image *image = image_create(IMAGE_DIRECT, width, box.bottom - box.top, pixels);
    blender->cover = quad_at(image, (float)box.left, (float)box.top);
    return image != NULL;
}

bool blender_follow(Blender *blender, const Tick *tick) {
    const Frame **shown = blender->shown;
    frame_release(shown[BLENDER_VBLS - 1]);
    for (int i = BLENDER_VBLS - 1; i > 0; i--)
        shown[i] = shown[i - 1];
    shown[0] = frame_retain(tick->frame ? tick->frame : shown[1]);
    image_release(blender->cover.image);
    blender->cover = (Quad){0};
    bool changes_each_time = shown[BLENDER_VBLS - 1];
    for (int i = 1; changes_each_time && i < BLENDER_VBLS; i++)
        changes_each_time = shown[i] != shown[i - 1] && shown[i]->time < shown[i - 1]->time;
    Buffer blinkers = {0};
    for (int age = 0; changes_each_time && age < 2; age++)
        if (shown[age]->scene.quad_count <= MOST_QUADS_SEARCHED)
            add_blinkers(blender, age, &blinkers);
    buffer_free(&blender->blinkers);
    blender->blinkers = blinkers;
    return !blinkers.failed &&
           (!changes_each_time || !has_all_pictures(blender) || make_cover(blender));
}

static void insert(Buffer *quads, int index, Quad quad) {
    int count = BUFFER_COUNT(*quads, Quad);
    if (count == SCENE_CAPACITY || !buffer_extend(quads, sizeof quad))
        return;
    Quad *place = BUFFER_ITEMS(*quads, Quad) + min_int(index, count);
    memmove(place + 1, place, sizeof quad * (count - min_int(index, count)));
    *place = quad;
}

void blender_apply(Blender *blender, Buffer *quads, double time, bool holds) {
    EACH(Blinker, blinker, blender->blinkers) {
        bool is_there = false;
        EACH(Quad, quad, *quads) {
            if (quad->id != blinker->quad.id || !is_figure(quad))
                continue;
            blinker->quad.anchor = quad->anchor;
            blinker->sampled = holds ? blinker->sampled : time;
            quad->alpha = (quad->alpha + 1) / 2;
            is_there = true;
        }
        if (is_there)
            continue;
        Quad quad = blinker->quad;
        float seconds = (float)((holds ? blender->shown[0]->time : time) - blinker->sampled);
        quad.anchor = (Vec2){quad.anchor.x + blinker->speed.x * seconds,
                             quad.anchor.y + blinker->speed.y * seconds};
        quad.alpha = (quad.alpha + 1) / 2;
        insert(quads, blinker->index, quad);
    }
}

void blender_free(Blender *blender) {
    for (int i = 0; i < BLENDER_VBLS; i++)
        frame_release(blender->shown[i]);
    image_release(blender->cover.image);
    buffer_free(&blender->blinkers);
    buffer_free(&blender->pixels);
    *blender = (Blender){0};
}
