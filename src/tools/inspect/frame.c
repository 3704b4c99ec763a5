// One game frame taken apart: its quads, what differs in another, and who drew a pixel.
#include "tools/inspect/inspect.h"

#include "annotate/painter.h"
#include "base/hash.h"
#include "base/key_map.h"
#include "record/replay.h"

#include <inttypes.h>
#include <string.h>

// As it was when it landed. A new reference.
static const Frame *read_frame(const InspectConfig *config, uint32_t step, Error *error) {
    Source *source = replay_open(config->recording, error);
    if (!source)
        return NULL;
    Tick tick;
    SourceResult result = replay_seek_step(source, step, error)
                              ? source->next(source, NULL, 0, &tick, error)
                              : SOURCE_FAILED;
    const Frame *frame = result == SOURCE_TICK && (tick.frame->step == step || !step)
                             ? frame_retain(tick.frame)
                             : NULL;
    if (!frame && result != SOURCE_FAILED)
        error_set(error, ERROR_FORMAT, "%s has no game frame %u", config->recording, step);
    source_close(source);
    return frame;
}

static json_t *quad_to_json(const Frame *frame, int index) {
    const Quad *quad = &frame->scene.quads[index];
    return json_pack(
        "{si ss so so sf sf sf sf sf sf s[iiii] s[ff] s[ff] si sb sb sb sb si si si sI}", "index",
        index, "class", motion_class_name(quad->motion), "id",
        quad->id ? json_of_hash(quad->id) : json_null(), "art",
        quad->image ? json_of_hash(quad->image->key) : json_null(), "x", quad->anchor.x, "y",
        quad->anchor.y, "origin_x", quad->origin.x, "origin_y", quad->origin.y, "width",
        quad->size.x, "height", quad->size.y, "clip", quad->clip.left, quad->clip.top,
        quad->clip.right, quad->clip.bottom, "source", quad->source.x, quad->source.y, "phase",
        quad->phase.x, quad->phase.y, "camera", quad->camera, "flip_x", quad->flags & QUAD_FLIP_X,
        "flip_y", quad->flags & QUAD_FLIP_Y, "silhouette", quad->flags & QUAD_SILHOUETTE,
        "addition", quad->flags & QUAD_ADDITION, "ink", quad->ink, "alpha", quad->alpha, "tint",
        quad->tint, "channel", (json_int_t)quad->channel.handle);
}

static void print_quad(Report *report, const char *note, const Frame *frame, int index) {
    const Quad *quad = &frame->scene.quads[index];
    fprintf(report->text,
            "%-8s %5d  %-10s  id %016" PRIx64 "  art %016" PRIx64 "  at %4g, %-4g  %g x %g%s\n",
            note, index, motion_class_name(quad->motion), quad->id,
            quad->image ? quad->image->key : 0, quad->anchor.x, quad->anchor.y, quad->size.x,
            quad->size.y, quad->flags & QUAD_ADDITION ? "  addition" : "");
}

// A quad with no identity is known by its art and its place, in the world if it has a camera.
static uint64_t key_of(const Frame *frame, const Quad *quad) {
    Vec2 camera = quad->camera && quad->motion == CLASS_TERRAIN
                      ? frame->cameras[quad->camera - 1].position
                      : (Vec2){0};
    int64_t facts[] = {quad->image ? (int64_t)quad->image->key : 0,
                       quad_snap(quad->anchor.x + camera.x, 1),
                       quad_snap(quad->anchor.y + camera.y, 1), quad->motion};
    return quad->id ? quad->id : XXH3_64bits(facts, sizeof facts) | 1;
}

// NULL if it is the same, or has only gone along with its camera.
static const char *change_between(const Quad *before, const Quad *after) {
    bool moved =
        before->id && (before->anchor.x != after->anchor.x || before->anchor.y != after->anchor.y ||
                       before->source.x != after->source.x || before->source.y != after->source.y);
    bool redrawn =
        (before->image ? before->image->key : 0) != (after->image ? after->image->key : 0) ||
        before->flags != after->flags || before->size.x != after->size.x ||
        before->size.y != after->size.y;
    return moved ? "moved" : redrawn ? "redrawn" : NULL;
}

static bool list_changes(Report *report, const Frame *before, const Frame *after, json_t *changes) {
    KeyMap unmatched = {0};
    bool done = true;
    for (int i = 0; done && i < before->scene.quad_count; i++)
        done = key_map_put(&unmatched, key_of(before, &before->scene.quads[i]),
                           (void *)&before->scene.quads[i]);
    for (int i = 0; done && i < after->scene.quad_count; i++) {
        uint64_t key = key_of(after, &after->scene.quads[i]);
        const Quad *old = key_map_get(&unmatched, key);
        const char *change = old ? change_between(old, &after->scene.quads[i]) : "added";
        key_map_remove(&unmatched, key);
        if (!change)
            continue;
        json_array_append_new(
            changes, json_pack("{ss so* so}", "change", change, "before",
                               old ? quad_to_json(before, (int)(old - before->scene.quads)) : NULL,
                               "after", quad_to_json(after, i)));
        print_quad(report, change, after, i);
    }
    for (int i = 0; done && i < before->scene.quad_count; i++) {
        if (!key_map_get(&unmatched, key_of(before, &before->scene.quads[i])))
            continue;
        json_array_append_new(
            changes, json_pack("{ss so}", "change", "removed", "before", quad_to_json(before, i)));
        print_quad(report, "removed", before, i);
    }
    key_map_free(&unmatched);
    return done;
}

static int count_differing_pixels(const Image *a, const Image *b) {
    if (!a || !b || a->width != b->width || a->height != b->height || a->format != IMAGE_DIRECT ||
        b->format != IMAGE_DIRECT)
        return -1;
    int count = 0;
    for (int i = 0; i < a->width * a->height; i++)
        count += image_colours(a)[i] != image_colours(b)[i];
    return count;
}

static bool add_difference(const InspectConfig *config, const Frame *frame, Report *report,
                           Error *error) {
    const Frame *other = read_frame(config, config->diff, error);
    if (!other)
        return false;
    const Scene *a = &frame->scene, *b = &other->scene;
    bool palette = a->colour_count != b->colour_count ||
                   memcmp(a->palette, b->palette, sizeof(Colour) * a->colour_count) != 0;
    Vec2 scroll = {other->cameras[0].position.x - frame->cameras[0].position.x,
                   other->cameras[0].position.y - frame->cameras[0].position.y};
    int pixels = count_differing_pixels(frame->picture, other->picture);
    fprintf(report->text,
            "In frame %u, %d pixels differ, the camera has moved by %g, %g, and the palette is "
            "%s\n",
            other->step, pixels, scroll.x, scroll.y, palette ? "another" : "the same");
    json_t *changes = json_array();
    bool done = list_changes(report, frame, other, changes) || error_no_memory(error);
    json_object_set_new(report->json, "diff",
                        json_pack("{sI si s[ff] sb so}", "frame", (json_int_t)other->step, "pixels",
                                  pixels, "camera", scroll.x, scroll.y, "palette", palette,
                                  "changes", changes));
    frame_release(other);
    return done;
}

// Each quad is drawn alone on nothing, so this is what the renderer does and no second opinion.
static bool add_pixel(const InspectConfig *config, const Frame *frame, Report *report,
                      Error *error) {
    int x = (int)config->pixel[0], y = (int)config->pixel[1], top = -1;
    if (x >= frame->scene.width || y >= frame->scene.height)
        return error_set(error, ERROR_USAGE, "the picture is %d by %d pixels", frame->scene.width,
                         frame->scene.height);
    Painter painter = {0};
    json_t *drawers = json_array();
    bool done =
        painter_open(&painter, &(PictureConfig){{MOTION_HOLD, LOOK_ORIGINAL, 1}}, NULL, error);
    for (int i = frame->scene.quad_count - 1; done && i >= 0; i--) {
        Scene alone = frame->scene;
        alone.quads += i;
        alone.quad_count = 1;
        alone.backdrop = 0;
        if (box_is_empty(box_intersection(quad_box(alone.quads, 1), (Box){x, y, x + 1, y + 1})))
            continue;
        const Bitmap *drawn = painter_read(&painter, &alone, error);
        done = drawn != NULL;
        if (!done || !bitmap_row(drawn, y)[x])
            continue;
        json_t *quad = quad_to_json(frame, i);
        json_object_set_new(quad, "colour",
                            json_sprintf("#%06x", bitmap_row(drawn, y)[x] & 0xffffff));
        json_array_append_new(drawers, quad);
        print_quad(report, top < 0 ? "drew it" : "beneath", frame, i);
        top = top < 0 ? i : top;
    }
    if (done && top < 0)
        fputs("No quad drew it: it is the backdrop\n", report->text);
    json_object_set_new(report->json, "pixel",
                        json_pack("{si si so so}", "x", x, "y", y, "quad",
                                  top < 0 ? json_null() : json_integer(top), "quads", drawers));
    painter_close(&painter);
    return done;
}

bool inspect_frame(const InspectConfig *config, Report *report, Error *error) {
    const Frame *frame = read_frame(config, config->frame, error);
    if (!frame)
        return false;
    fprintf(report->text, "Game frame %u lands at VBL %u, with %d quads%s%s\n", frame->step,
            frame->vbl, frame->scene.quad_count, *frame->scene.conditions ? " and " : "",
            frame->scene.conditions);
    json_t *quads = json_array();
    for (int i = 0; i < frame->scene.quad_count; i++) {
        json_array_append_new(quads, quad_to_json(frame, i));
        if (!config->has_diff && !config->has_pixel)
            print_quad(report, "", frame, i);
    }
    json_object_update_new(report->json,
                           json_pack("{sI sI sf so so}", "frame", (json_int_t)frame->step, "vbl",
                                     (json_int_t)frame->vbl, "time", frame->time, "conditions",
                                     json_of_text(frame->scene.conditions), "quads", quads));
    bool done = (!config->has_diff || add_difference(config, frame, report, error)) &&
                (!config->has_pixel || add_pixel(config, frame, report, error));
    frame_release(frame);
    return done;
}
