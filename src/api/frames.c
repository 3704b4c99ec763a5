#include "api/stage.h"

#include "base/numbers.h"
#include "stream/surround.h"

#include <burnish/packs.h>
#include <math.h>
#include <string.h>

_Static_assert((int)BURNISH_CLASS_HUD == (int)CLASS_HUD, "the same classes");
_Static_assert((int)BURNISH_ADDITION == (int)QUAD_ADDITION &&
                   (int)BURNISH_ADDITIVE == (int)QUAD_ADDITIVE,
               "the same flags");

enum { PUBLIC_FLAGS = (BURNISH_ADDITION * 2 - 1) | BURNISH_ADDITIVE, LONGEST_NAME = 255 };

void burnish_init_quad(burnish_quad *quad, size_t size) {
    Quad plain = quad_at(NULL, 0, 0);
    burnish_quad defaults = {.size = size,
                             .clip_left = plain.clip.left,
                             .clip_top = plain.clip.top,
                             .clip_right = plain.clip.right,
                             .clip_bottom = plain.clip.bottom,
                             .tint = plain.tint,
                             .alpha = plain.alpha};
    write_sized(quad, size, &defaults, sizeof defaults);
}

burnish_result burnish_set_palette(burnish_stage *stage, const uint32_t *colours, int count) {
    if (!colours || count < 1 || count > STAGE_MAX_COLOURS)
        return stage_refuse(stage, "a palette has 1 to 4096 colours");
    for (int i = 0; i < count; i++)
        stage->palette[i] = colours[i] | 0xff000000;
    stage->colour_count = count;
    return BURNISH_OK;
}

burnish_result burnish_set_condition(burnish_stage *stage, const char *name, const char *value) {
    return name && conditions_set(stage->conditions, name, value)
               ? BURNISH_OK
               : stage_refuse(stage,
                              "a condition's name and value have only letters, digits, '_', '-' "
                              "and '.', and all of them together at most 500 bytes");
}

// A part is an image of its own, so that nothing bleeds in from its neighbours on the atlas, and a
// pack knows it wherever it lies. NULL when memory runs out.
static const Image *part_of(burnish_stage *stage, const burnish_quad *given) {
    const Image *atlas = (const Image *)given->image;
    size_t depth = image_pixel_size(atlas->format);
    stage->pixels.size = 0;
    stage->pixels.failed = false;
    for (int y = given->part_y; y < given->part_y + given->part_height; y++)
        buffer_append(&stage->pixels,
                      atlas->pixels + ((size_t)y * atlas->width + given->part_x) * depth,
                      given->part_width * depth);
    return stage->pixels.failed ? NULL
                                : image_pool_get(&stage->images, atlas->format, given->part_width,
                                                 given->part_height, stage->pixels.bytes);
}

static Quad quad_of(const burnish_stage *stage, const burnish_quad *given, const Image *image) {
    Quad quad = quad_at(image, given->x, given->y);
    quad.angle = given->angle;
    quad.id = given->id;
    quad.motion = given->motion_class;
    quad.origin = (Vec2){given->origin_x, given->origin_y};
    quad.size = (Vec2){given->width ? given->width : quad.size.x,
                       given->height ? given->height : quad.size.y};
    quad.clip = (Box){given->clip_left, given->clip_top, given->clip_right, given->clip_bottom};
    quad.source = (Vec2){given->source_x, given->source_y};
    quad.wrap = (Vec2){given->wrap_x, given->wrap_y};
    quad.phase = (Vec2){given->phase_x, given->phase_y};
    quad.parallax = (Vec2){given->parallax_x, given->parallax_y};
    quad.camera = given->camera;
    quad.flags = given->flags;
    if (!given->id && quad.motion != CLASS_TERRAIN && quad.motion != CLASS_HUD)
        quad.flags |= QUAD_GUESSED_ID;
    quad.tint = given->tint & 0xffffff;
    quad.palette = given->palette;
    quad.ink = given->ink;
    quad.alpha = given->alpha;
    quad.alpha_test = given->alpha_test;
    if (given->channel)
        quad.channel = stage_channel(stage, given->channel);
    return quad;
}

static bool has_sound_part(const burnish_quad *given) {
    const Image *atlas = (const Image *)given->image;
    if (!given->part_width)
        return !given->part_height && !given->part_x && !given->part_y;
    return atlas && min_int(given->part_x, given->part_y) >= 0 &&
           min_int(given->part_width, given->part_height) > 0 &&
           given->part_width <= atlas->width - given->part_x &&
           given->part_height <= atlas->height - given->part_y;
}

// NULL if it has none. These fields are narrower in a Quad, so they are checked as given.
static const char *fault_of(const burnish_quad *given) {
    if ((unsigned)given->motion_class > BURNISH_CLASS_HUD)
        return "there is no such motion class";
    if (given->flags & ~PUBLIC_FLAGS)
        return "there is no such flag";
    if (given->id >> 63)
        return "a quad's id must be below 2^63";
    if (given->camera < 0 || given->camera > FRAME_MAX_CAMERAS)
        return "a quad's camera is 1 to 16, or 0 for none";
    if (given->palette < 0 || given->palette >= STAGE_MAX_COLOURS)
        return "a quad's palette is 0 to 4095";
    if (!has_sound_part(given))
        return "a quad's part must have a width and a height, and lie within its image";
    if (given->angle && given->motion_class == BURNISH_CLASS_BACKGROUND)
        return "a background cannot be turned";
    if (given->name && strnlen(given->name, LONGEST_NAME + 1) > LONGEST_NAME)
        return "an image's name has at most 255 bytes";
    return NULL;
}

burnish_result burnish_draw(burnish_stage *stage, const burnish_quad *quad) {
    burnish_quad given = burnish_default_quad();
    const char *fault = read_sized(&given, sizeof given, quad)
                            ? fault_of(&given)
                            : "a quad must come from burnish_default_quad";
    if (fault)
        return stage_refuse(stage, fault);
    const Image *image = given.part_width ? part_of(stage, &given) : (const Image *)given.image;
    if (given.image && (!image || (given.name && stage->recording &&
                                   !stage->name_image(stage, image, given.name))))
        return stage_out_of_memory(stage);
    Quad made = quad_of(stage, &given, image);
    if (!quad_is_valid(&made))
        return stage_refuse(stage, "a quad's numbers must be within 2^20, its size and wrap not "
                                   "negative, and its phase from 0 to 1");
    if (BUFFER_COUNT(stage->quads, Quad) == SCENE_MAX_QUADS) {
        error_set(&stage->error, ERROR_LIMIT, "more than %d quads in a frame", SCENE_MAX_QUADS);
        return stage_failure(stage);
    }
    if (!buffer_append(&stage->quads, &made, sizeof made))
        return stage_out_of_memory(stage);
    image_retain(made.image);
    return BURNISH_OK;
}

burnish_result burnish_set_camera(burnish_stage *stage, int camera, float x, float y) {
    if (camera < 1 || camera > FRAME_MAX_CAMERAS || !(fabsf(x) <= QUAD_MAX_REACH) ||
        !(fabsf(y) <= QUAD_MAX_REACH))
        return stage_refuse(stage, "a camera's number is 1 to 16, and its place within 2^20");
    stage->draft.cameras[camera - 1] = (Camera){true, {x, y}};
    return BURNISH_OK;
}

void burnish_cut(burnish_stage *stage) {
    stage->draft.cut = true;
}

void stage_clear_draft(burnish_stage *stage) {
    for (int i = 0; i < BUFFER_COUNT(stage->quads, Quad); i++)
        image_release(BUFFER_ITEMS(stage->quads, Quad)[i].image);
    stage->quads.size = 0;
    stage->draft = (Frame){0};
}

// Takes the draft, whether or not it succeeds. `trail` must be freed.
static burnish_result finish_draft(burnish_stage *stage, double time, const Trail *before,
                                   Trail *trail, const Frame **frame) {
    if (stage->pictures) {
        stage->settle_pictures(stage);
        stage->close_pictures(stage);
        stage->draft.cut = true;
    }
    const Frame *last = presenter_frame(&stage->presenter);
    bool in_order = isfinite(time) && (!last || time > last->time);
    Quad *quads = BUFFER_ITEMS(stage->quads, Quad);
    int count = BUFFER_COUNT(stage->quads, Quad);
    Frame *draft = &stage->draft;
    draft->time = time;
    draft->step = last ? last->step + 1 : 1;
    draft->scene = (Scene){stage->options.width,
                           stage->options.height,
                           stage->palette[0],
                           stage->palette,
                           stage->colour_count,
                           quads,
                           count,
                           stage->conditions,
                           stage->pixel_shape};
    image_pool_sweep(&stage->images);
    *frame = in_order && match_quads(quads, count, before, trail) &&
                     surround_quads(quads, count, &stage->images)
                 ? frame_create(draft)
                 : NULL;
    stage_clear_draft(stage);
    if (!in_order)
        return stage_refuse(stage, "a frame's time must be finite, after the last frame's, and not "
                                   "before the moment at which it is foreseen");
    return *frame ? BURNISH_OK : stage_out_of_memory(stage);
}

// Keeps those from `first` up to before `end`.
static void keep_foreseen(burnish_stage *stage, int first, int end) {
    Outlook *outlook = &stage->outlook;
    int kept = 0;
    for (int i = 0; i < outlook->count; i++) {
        if (i >= first && i < end) {
            outlook->frames[kept] = outlook->frames[i];
            stage->trails_ahead[kept++] = stage->trails_ahead[i];
        } else {
            frame_release(outlook->frames[i]);
            trail_free(&stage->trails_ahead[i]);
        }
    }
    outlook->count = kept;
    outlook->until = kept ? outlook->frames[kept - 1]->time : 0;
}

void stage_forget_frames(burnish_stage *stage) {
    keep_foreseen(stage, 0, 0);
    trail_free(&stage->trail);
}

static int count_foreseen_before(const burnish_stage *stage, double time) {
    int count = 0;
    while (count < stage->outlook.count && stage->outlook.frames[count]->time < time)
        count++;
    return count;
}

burnish_result burnish_end_frame(burnish_stage *stage, double time) {
    Trail trail = {0};
    const Frame *frame;
    burnish_result result = finish_draft(stage, time, &stage->trail, &trail, &frame);
    if (frame) {
        // It takes the place of the first that was foreseen, even if its time is not quite that.
        keep_foreseen(stage, max_int(count_foreseen_before(stage, nextafter(time, INFINITY)), 1),
                      LOOKAHEAD_VBLS);
        stage->foreseen_at = NAN;
        Tick tick = {time, .frame = frame, .foresees = stage->outlook.count,
                     .outlook = stage->outlook};
        if (!presenter_add(&stage->presenter, &tick, &stage->error))
            result = stage_failure(stage);
    }
    trail_free(result == BURNISH_OK ? &stage->trail : &trail);
    if (result == BURNISH_OK)
        stage->trail = trail;
    if (result == BURNISH_OK && stage->recording)
        result = stage->record(stage, frame);
    frame_release(frame);
    return result;
}

burnish_result burnish_foresee_frame(burnish_stage *stage, double time, double now) {
    Outlook *outlook = &stage->outlook;
    bool is_new_run = !isnan(stage->foreseen_at) && now != stage->foreseen_at;
    int place = is_new_run ? 0 : count_foreseen_before(stage, time);
    if (place == LOOKAHEAD_VBLS) {
        stage_clear_draft(stage);
        return stage_refuse(stage, "at most 12 frames can be foreseen");
    }
    Trail trail = {0};
    const Frame *frame;
    burnish_result result =
        finish_draft(stage, isfinite(now) && now <= time ? time : NAN,
                     place ? &stage->trails_ahead[place - 1] : &stage->trail, &trail, &frame);
    if (!frame) {
        trail_free(&trail);
        return result;
    }
    keep_foreseen(stage, 0, place);
    stage->trails_ahead[place] = trail;
    outlook->frames[outlook->count++] = frame;
    outlook->until = time;
    stage->foreseen_at = now;
    return timeline_foresee(stage->presenter.timeline, outlook, now, &stage->error)
               ? BURNISH_OK
               : stage_failure(stage);
}
