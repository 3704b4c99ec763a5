// An emulator's pictures go through the same capture as those of Burnish's own machines. A picture
// is taken apart best with those that come after it, so that waits until something needs the frame.
#include "api/stage.h"

#include "capture/capture.h"
#include "motion/cadence.h"

#include <limits.h>
#include <string.h>

enum { MOST_FORESEEN = 32 };

typedef struct {
    const Image *image;
    double time;
} Foreseen;

struct StagePictures {
    Capture *capture;
    uint32_t count; // of those shown, which stands for the VBL
    double time;    // of the last
    bool awaits_tick, has_news;
    char conditions[CONDITIONS_SIZE]; // as they were when it was shown
    Foreseen foreseen[MOST_FORESEEN];
    int foreseen_count;
    // What the presenter was last told: 0 for nothing, or a hash of the next frame.
    uint64_t told;
};

// Keeps those from `first` up to before `end`.
static void keep_foreseen(StagePictures *pictures, int first, int end) {
    int kept = 0;
    for (int i = 0; i < pictures->foreseen_count; i++) {
        if (i >= first && i < end)
            pictures->foreseen[kept++] = pictures->foreseen[i];
        else
            image_release(pictures->foreseen[i].image);
    }
    pictures->foreseen_count = kept;
}

static int count_before(const StagePictures *pictures, double time) {
    int count = 0;
    while (count < pictures->foreseen_count && pictures->foreseen[count].time < time)
        count++;
    return count;
}

static Screen screen_of(const burnish_stage *stage, const Image *image, double time,
                        uint32_t number) {
    static const Colour black = 0xff000000;
    return (Screen){time,
                    number,
                    image->width,
                    image->height,
                    image_colours(image),
                    .palette = &black,
                    .colour_count = 1,
                    .pixel_shape = stage->pixel_shape};
}

// Returns a hash of its first frame, as `told` has it, or 1 if it has none. 0 if it fails.
static uint64_t look_ahead(burnish_stage *stage, Outlook *outlook) {
    StagePictures *pictures = stage->pictures;
    uint64_t first = 1;
    if (!capture_begin_ahead(pictures->capture, &stage->error))
        return 0;
    outlook->until = pictures->time;
    for (int i = 0; i < pictures->foreseen_count && outlook->count < LOOKAHEAD_VBLS; i++) {
        const Foreseen *next = &pictures->foreseen[i];
        Screen screen = screen_of(stage, next->image, next->time, pictures->count + 1 + i);
        const Frame *frame;
        if (!capture_take_ahead(pictures->capture, &screen, &frame, &stage->error))
            return 0;
        if (frame && !outlook->count)
            first = (next->image->key + screen.vbl) | 2;
        if (frame)
            outlook->frames[outlook->count++] = frame;
        outlook->vbl_length = next->time - outlook->until;
        outlook->until = next->time;
    }
    return first;
}

// A few pictures that are all alike do not show that a slow game has stopped.
static bool sees_enough(const burnish_stage *stage, const Outlook *outlook) {
    const Frame *shown = presenter_frame(&stage->presenter);
    return outlook->count || (shown && outlook->until - shown->time > CADENCE_LONGEST);
}

static const Frame *with_conditions(const Frame *frame, const char *conditions) {
    Frame draft = *frame;
    draft.scene.conditions = conditions;
    return frame_create(&draft);
}

static burnish_result present(burnish_stage *stage, Tick *tick, const Frame *frame) {
    StagePictures *pictures = stage->pictures;
    if (frame && !(tick->frame = with_conditions(frame, pictures->conditions)))
        return stage_out_of_memory(stage);
    bool done = pictures->awaits_tick
                    ? presenter_add(&stage->presenter, tick, &stage->error)
                    : !tick->foresees || timeline_foresee(stage->presenter.timeline, &tick->outlook,
                                                          tick->time, &stage->error);
    burnish_result result = !done                             ? stage_failure(stage)
                            : tick->frame && stage->recording ? stage->record(stage, tick->frame)
                                                              : BURNISH_OK;
    frame_release(tick->frame);
    return result;
}

static burnish_result settle(burnish_stage *stage) {
    StagePictures *pictures = stage->pictures;
    if (!pictures->has_news)
        return BURNISH_OK;
    Outlook ahead = {0};
    const Frame *frame = NULL;
    uint64_t first = pictures->foreseen_count ? look_ahead(stage, &ahead) : 1;
    Tick tick = {pictures->time, pictures->count, .outlook = ahead};
    tick.foresees =
        pictures->foreseen_count && first != pictures->told && sees_enough(stage, &ahead);
    if (tick.foresees)
        pictures->told = ahead.count ? first : 0;
    if (!ahead.count)
        tick.outlook.until = tick.time + ahead.vbl_length;
    bool done = first && capture_complete(pictures->capture, &frame,
                                          tick.foresees ? &tick.outlook : NULL, &stage->error);
    burnish_result result = done ? present(stage, &tick, frame) : stage_failure(stage);
    pictures->has_news = pictures->awaits_tick = false;
    frame_release(frame);
    outlook_release(&ahead);
    return result;
}

static void close_pictures(burnish_stage *stage) {
    keep_foreseen(stage->pictures, 0, 0);
    capture_destroy(stage->pictures->capture);
    free(stage->pictures);
    stage->pictures = NULL;
}

// A step is left out, so that nothing moves from the last frame into the first picture.
static bool open_pictures(burnish_stage *stage) {
    const Frame *last = presenter_frame(&stage->presenter);
    StagePictures *pictures = allocate(sizeof *pictures, &stage->error);
    if (!pictures || !(pictures->capture = capture_create(
                           CAPTURE_PICTURES, last ? last->step + 1 : 0, &stage->error))) {
        free(pictures);
        return false;
    }
    stage_forget_frames(stage);
    stage->trail = (Trail){0};
    stage->pictures = pictures;
    stage->settle_pictures = settle;
    stage->close_pictures = close_pictures;
    return true;
}

// NULL if it fails.
static const Image *copy_picture(burnish_stage *stage, const uint32_t *xrgb, size_t pitch) {
    int width = stage->options.width, height = stage->options.height;
    if (!xrgb || pitch > INT_MAX || pitch % sizeof *xrgb || pitch / sizeof *xrgb < (size_t)width) {
        stage_refuse(stage, "a picture needs pixels, and a pitch in bytes that is a multiple of 4 "
                            "and holds a whole row");
        return NULL;
    }
    stage->pixels.size = 0;
    stage->pixels.failed = false;
    Colour *pixels = buffer_extend(&stage->pixels, sizeof *pixels * width * height);
    for (int y = 0; pixels && y < height; y++)
        for (int x = 0; x < width; x++)
            pixels[(size_t)y * width + x] = xrgb[y * (pitch / sizeof *xrgb) + x] | 0xff000000;
    const Image *image = pixels ? image_create(IMAGE_DIRECT, width, height, pixels) : NULL;
    if (!image)
        stage_out_of_memory(stage);
    return image;
}

static bool is_later(const burnish_stage *stage, double time) {
    const Frame *last = presenter_frame(&stage->presenter);
    return isfinite(time) &&
           (stage->pictures ? time > stage->pictures->time : !last || time > last->time);
}

// It takes the place of the first that was foreseen, even if its time is not quite that.
static void hold_against_foreseen(StagePictures *pictures, const Image *image, double time) {
    int due = count_before(pictures, time + TICK_SAME_TIME);
    due += !due && pictures->foreseen_count;
    bool came_true = due && pictures->foreseen[due - 1].image->key == image->key;
    keep_foreseen(pictures, due, came_true ? MOST_FORESEEN : 0);
}

static bool take(burnish_stage *stage, const Image *image, double time) {
    if (stage->pictures && stage->draft.cut)
        close_pictures(stage);
    stage->draft.cut = false;
    if (!stage->pictures && !open_pictures(stage))
        return false;
    StagePictures *pictures = stage->pictures;
    Screen screen = screen_of(stage, image, pictures->time = time, ++pictures->count);
    const Frame *draft;
    hold_against_foreseen(pictures, image, time);
    if (!capture_take(pictures->capture, &screen, &draft, &stage->error))
        return false;
    memcpy(pictures->conditions, stage->conditions, sizeof pictures->conditions);
    pictures->told = draft ? 0 : pictures->told;
    pictures->has_news = pictures->awaits_tick = true;
    return true;
}

burnish_result burnish_show_picture(burnish_stage *stage, const uint32_t *xrgb, size_t pitch,
                                    double time) {
    if (!is_later(stage, time))
        return stage_refuse(stage, "a picture's time must be finite, and after the last one's");
    const Image *image = copy_picture(stage, xrgb, pitch);
    if (!image)
        return stage_failure(stage);
    burnish_result result = stage_settle(stage);
    if (!take(stage, image, time))
        result = stage_failure(stage);
    image_release(image);
    return result;
}

burnish_result burnish_foresee_picture(burnish_stage *stage, const uint32_t *xrgb, size_t pitch,
                                       double time) {
    StagePictures *pictures = stage->pictures;
    if (!pictures || !is_later(stage, time))
        return stage_refuse(
            stage, "a foreseen picture must follow a shown one, at a later time that is finite");
    int place = count_before(pictures, time - TICK_SAME_TIME);
    if (place == MOST_FORESEEN)
        return stage_refuse(stage, "at most 32 pictures can be foreseen");
    const Image *image = copy_picture(stage, xrgb, pitch);
    if (!image)
        return stage_failure(stage);
    keep_foreseen(pictures, 0, place);
    pictures->foreseen[pictures->foreseen_count++] = (Foreseen){image, time};
    pictures->has_news = true;
    return BURNISH_OK;
}
