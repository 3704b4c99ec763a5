#include "core/page.h"
#include "core/show.h"
#include "record/replay.h"
#include "record/summary.h"

#include <math.h>

// A glimpse has enough of a run-up for motion and tweens, and art for the last of it only.
enum { GLIMPSE_VBLS = 50, GLIMPSE_ART_VBLS = 8 };

typedef struct {
    Show show;
    Presenter presenter;
    Source *source;
    Tick coming; // read, and not yet shown, unless the show has ended
    bool complete;
} RecordingShow;

static bool read_tick(RecordingShow *recording, Error *error) {
    Source *source = recording->source;
    SourceResult result = source->next(source, NULL, FORESIGHT_VBLS, &recording->coming, error);
    recording->show.ended = result != SOURCE_TICK;
    return result != SOURCE_FAILED;
}

static bool show_tick(RecordingShow *recording, bool prepares, Error *error) {
    Show *show = &recording->show;
    double time = recording->coming.time;
    if (!(prepares ? presenter_add : presenter_take)(show->presenter, &recording->coming, error))
        return false;
    show->vbl = recording->coming.vbl;
    show->time = time;
    return read_tick(recording, error);
}

static bool run_until(Show *show, double time, uint32_t buttons, Error *error) {
    (void)buttons;
    RecordingShow *recording = (RecordingShow *)show;
    const Tick *coming = &recording->coming;
    while (!show->ended && coming->time <= time + TICK_SAME_TIME) {
        if (!show_tick(recording, true, error))
            return false;
        // A tick's sound leads up to its picture.
        if (!show->ended)
            page_play_sound(coming->sound, coming->sound_pairs, SOUND_RATE);
    }
    if (!show->ended)
        show->time = fmax(time, show->time);
    return true;
}

// If it fails, the picture stays as it was, or as far as it got.
static bool seek(Show *show, uint32_t vbl, bool glimpse, Error *error) {
    RecordingShow *recording = (RecordingShow *)show;
    uint32_t run_up = glimpse ? GLIMPSE_VBLS : REPLAY_RUN_UP_VBLS;
    show->ended = true;
    if (!replay_seek(recording->source, vbl > run_up ? vbl - run_up : 0, error) ||
        !read_tick(recording, error))
        return false;
    if (show->ended)
        return error_set(error, ERROR_FORMAT, "the recording holds no picture");
    if (!presenter_restart(show->presenter, glimpse, error))
        return false;
    do {
        if (!show_tick(recording, !glimpse || recording->coming.vbl + GLIMPSE_ART_VBLS > vbl,
                       error))
            return false;
    } while (!show->ended && recording->coming.vbl <= vbl);
    return true;
}

static void describe(const Show *show, char *text, size_t room) {
    snprintf(text, room, "%s%s", show->game ? show->game : "An unnamed game",
             ((const RecordingShow *)show)->complete ? "" : ", cut short");
}

static void close_show(Show *show) {
    Source *source = ((RecordingShow *)show)->source;
    source_close(source);
    presenter_close(show->presenter);
    free(show);
}

// If the end is damaged, it goes by the length of a tick at the start.
static bool measure(RecordingShow *recording, Error *error) {
    Show *show = &recording->show;
    Error ignored;
    bool has_end = replay_seek(recording->source, show->last_vbl, &ignored) &&
                   read_tick(recording, &ignored) && !show->ended;
    show->last_time = recording->coming.time;
    if (!seek(show, 0, false, error))
        return false;
    show->first_vbl = show->vbl;
    show->first_time = show->time;
    if (!has_end)
        show->last_time =
            show->time + (recording->coming.time - show->time) * (show->last_vbl - show->vbl);
    return true;
}

static bool start(RecordingShow *recording, const char *path, MotionMode motion, Error *error) {
    Show *show = &recording->show;
    Summary summary;
    bool summed_up = summary_read(&summary, path, false, error);
    summary_free(&summary);
    if (!summed_up || !(recording->source = replay_open(path, error)))
        return false;
    if (!summary.last_vbl)
        return error_set(error, ERROR_FORMAT, "%s ends before its first picture", path);
    const json_t *about = show->about = replay_about(recording->source);
    show->game = json_string_value(json_object_get(about, "game"));
    show->fingerprint = json_string_value(json_object_get(about, "fingerprint"));
    show->last_vbl = summary.last_vbl;
    recording->complete = summary.complete;
    return presenter_open(show->presenter, (ViewOptions){motion}, error) &&
           measure(recording, error);
}

Show *recording_show_open(const char *path, MotionMode motion, Error *error) {
    RecordingShow *recording = malloc(sizeof *recording);
    if (!recording) {
        error_no_memory(error);
        return NULL;
    }
    *recording =
        (RecordingShow){.show = {&recording->presenter, .seek = seek, .run_until = run_until,
                                 .describe = describe, .close = close_show}};
    if (start(recording, path, motion, error))
        return &recording->show;
    close_show(&recording->show);
    return NULL;
}
