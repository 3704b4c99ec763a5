#include "finder/rig.h"

#include "base/numbers.h"
#include "render/renderer.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { FORESEEN = 2, VBLS_A_FRAME = 2 };

typedef struct {
    const Play *play;
    int width, height;
    uint8_t *indices;
    Colour *picture, palette[WORLD_COLOURS];
    Capture *capture;
    Timeline *timeline;
    Renderer *renderer;
    ArtCache *art;
    KeyMap seen;
    Result result;
    Error error;
} Rig;

static Screen screen_at(Rig *rig, int half_frames, int shown_as) {
    const Play *play = rig->play;
    int frame = shown_as / 2;
    for (int i = 0; i < WORLD_COLOURS; i++)
        rig->palette[i] = 0xff000000 | (i * 0x070503 + (play->fades ? frame * 0x000101 : 0));
    if (play->paint)
        play->paint(play, half_frames, rig->indices);
    else
        world_paint(&play->world, half_frames, rig->indices);
    for (int at = 0; at < rig->width * rig->height; at++)
        rig->picture[at] = play->colour ? play->colour(frame, at) : rig->palette[rig->indices[at]];
    uint32_t vbl = 1 + shown_as * VBLS_A_FRAME / 2;
    return (Screen){vbl / 50.0,   vbl,
                    rig->width,   rig->height,
                    rig->picture, play->has_no_palette ? NULL : rig->indices,
                    rig->palette, play->has_no_palette ? 1 : WORLD_COLOURS};
}

static const Bitmap *draw(Rig *rig, const Scene *scene, int scale) {
    assert_true(renderer_draw(rig->renderer, scene, rig->art,
                              &(DrawOptions){.art = ART_ORIGINAL, .scale = scale}, &rig->error));
    return renderer_read(rig->renderer, &rig->error);
}

static int count_differences(Rig *rig, const Scene *scene, const Colour *wanted) {
    const Bitmap *drawn = draw(rig, scene, 1);
    int count = 0;
    for (int y = 0; y < rig->height; y++)
        for (int x = 0; x < rig->width; x++)
            count += bitmap_row(drawn, y)[x] != wanted[y * rig->width + x];
    return count;
}

static const Frame *capture_frame(Rig *rig, int number) {
    const Play *play = rig->play;
    Screen screen = screen_at(rig, 2 * number, 2 * number);
    Tick tick = {screen.time, .foresees = play->motion == MOTION_HOLD};
    assert_true(capture_take(rig->capture, &screen, &tick.frame, &rig->error));
    assert_true(capture_begin_ahead(rig->capture, &rig->error));
    Outlook ahead = {.vbl_length = 1 / 50.0};
    for (int i = 1; tick.foresees && i <= FORESEEN; i++) {
        int error = play->misleads && number % play->misleads == 0 ? 6 : 0;
        screen = screen_at(rig, 2 * (number + i) + error, 2 * (number + i));
        assert_true(
            capture_take_ahead(rig->capture, &screen, &ahead.frames[ahead.count], &rig->error));
        ahead.count += ahead.frames[ahead.count] != NULL;
        ahead.until = screen.time;
    }
    tick.outlook = ahead;
    assert_true(capture_complete(rig->capture, &tick.frame, tick.foresees ? &tick.outlook : NULL,
                                 &rig->error));
    assert_true(timeline_take(rig->timeline, &tick, &rig->error));
    outlook_release(&ahead);
    return tick.frame;
}

static void count_images(Rig *rig, const Frame *frame, bool is_judged) {
    Result *result = &rig->result;
    key_map_clear(&result->still_cells);
    for (int i = 0; i < frame->scene.quad_count; i++) {
        const Quad *quad = &frame->scene.quads[i];
        assert_true(quad_is_valid(quad));
        if (!quad->image)
            continue;
        bool is_new = is_judged && !key_map_get(&rig->seen, quad->image->key);
        result->figure_images += is_new && quad->motion == CLASS_OBJECT;
        result->scenery_images += is_new && quad->motion == CLASS_TERRAIN;
        result->scenery_quads += is_judged && quad->motion == CLASS_TERRAIN;
        assert_true(key_map_put(&rig->seen, quad->image->key, rig));
        if (quad->motion == CLASS_RESIDUAL)
            assert_true(key_map_put(&result->still_cells, quad->image->key, result));
    }
    result->cameras = 0;
    for (int i = 0; i < FRAME_MAX_CAMERAS; i++)
        result->cameras += frame->cameras[i].present;
    result->steps = frame->step;
}

static int count_disturbed(Rig *rig, const Scene *scene) {
    const Bitmap *drawn = draw(rig, scene, 2);
    int count = 0;
    for (int y = 0; y < drawn->height; y++)
        for (int x = 0; x < drawn->width; x++)
            count += rig->play->stands(x / 2, y / 2) &&
                     bitmap_row(drawn, y)[x] != rig->picture[y / 2 * rig->width + x / 2];
    return count;
}

static void judge_halfway(Rig *rig, int number) {
    const Frame *frame = timeline_frame(rig->timeline);
    const Scene *scene =
        timeline_sample(rig->timeline, screen_at(rig, 2 * number + 1, 2 * number + 1).time);
    int wrong = count_differences(rig, scene, rig->picture);
    rig->result.wrong += wrong;
    rig->result.worst = max_int(rig->result.worst, wrong);
    rig->result.disturbed += rig->play->stands ? count_disturbed(rig, scene) : 0;
    rig->result.moved += count_differences(rig, scene, image_colours(frame->picture));
    rig->result.wrong_if_held += count_differences(rig, &frame->scene, rig->picture);
}

Result play_through(const Play *play) {
    int zoom = max_int(play->world.zoom, 1);
    Rig rig = {play, play->world.width * zoom, play->world.height * zoom};
    rig.indices = calloc(rig.width, rig.height);
    rig.picture = calloc(rig.width, sizeof(Colour) * rig.height);
    rig.capture = capture_create(play->capture, 0, &rig.error);
    rig.timeline =
        timeline_create(play->motion == MOTION_HOLD ? MOTION_LOOKAHEAD : play->motion, &rig.error);
    rig.renderer = cpu_renderer_create(&rig.error);
    rig.art = art_cache_create(ART_DEFAULT_BUDGET, &rig.error);
    for (int number = 0; number < play->frames; number++) {
        const Frame *frame = capture_frame(&rig, number);
        if (frame) {
            screen_at(&rig, 2 * number, 2 * number);
            assert_int_equal(count_differences(&rig, &frame->scene, rig.picture), 0);
            count_images(&rig, frame, number >= play->warm_up);
        }
        frame_release(frame);
        if (number >= play->warm_up)
            judge_halfway(&rig, number);
    }
    art_cache_destroy(rig.art);
    renderer_destroy(rig.renderer);
    timeline_destroy(rig.timeline);
    capture_destroy(rig.capture);
    key_map_free(&rig.seen);
    free(rig.indices);
    free(rig.picture);
    return rig.result;
}
