#include "window/clip.h"

#include "base/temp_folder.h"
#include "record/recorder.h"
#include "tools/render/render.h"
#include "window/dated_name.h"

#include <glib.h>
#include <sys/resource.h>

enum { CLIP_FPS = 60, LEAST_PRIORITY = 19 };

struct Clip {
    GThread *thread;
    time_t date;
    Tape tape;
    uint32_t first_vbl;
    json_t *about;
    PictureConfig picture; // its packs are our own copies
    atomic_int percent;
    atomic_bool is_given_up, is_finished;
    Phrase outcome;
};

static bool follow(void *context, const char *stage, int done, int total, Error *error) {
    Clip *clip = context;
    if (stage && total)
        clip->percent = 100 * done / total;
    return !clip->is_given_up || error_set(error, ERROR_INTERRUPTED, "interrupted");
}

static bool record_tick(void *recorder, const Tick *tick, Error *error) {
    return recorder_add(recorder, tick, error);
}

static bool write_recording(const Clip *clip, const char *path, Error *error) {
    Recorder *recorder = recorder_open(path, clip->about, error);
    bool done = recorder && tape_play(&clip->tape, clip->first_vbl, record_tick, recorder, error) &&
                recorder_finish(recorder, 0, error);
    recorder_close(recorder);
    return done;
}

static void *make_video(void *context) {
    Clip *clip = context;
    // On Linux this is the thread's alone, and the encoder inherits it.
    setpriority(PRIO_PROCESS, (id_t)gettid(), LEAST_PRIORITY);
    TempFolder folder = {0};
    char recording[PATH_MAX];
    Error error;
    Phrase name = dated_name(clip->date, ".mp4");
    Report report = {.listener = &(Listener){follow, listener_ignore_note, clip}};
    bool done =
        temp_folder_open(&folder, NULL, &error) &&
        path_join(recording, folder.path, "clip.rec", &error) &&
        write_recording(clip, recording, &error) &&
        render_recording(&(RenderConfig){recording, name.text, clip->picture, CLIP_FPS, .every = 1},
                         &report, &error);
    temp_folder_close(&folder);
    clip->outcome = done ? phrase_of("Saved %s", name.text)
                         : phrase_of("The video is not made: %s", error.message);
    clip->is_finished = true;
    return NULL;
}

bool clips_add(Clips *clips, Tape *tape, uint32_t first_vbl, const json_t *about,
               const PictureConfig *picture, Error *error) {
    time_t now = time(NULL);
    // It would have the same name, and show the same.
    if (clips->count && clips->items[clips->count - 1]->date == now)
        return true;
    if (clips->count == MOST_CLIPS)
        return error_set(error, ERROR_LIMIT, "%d videos are being made already", MOST_CLIPS);
    Clip *clip = clips->items[clips->count++] = g_new(Clip, 1);
    *clip = (Clip){NULL, now, *tape, first_vbl, json_deep_copy(about), *picture};
    *tape = (Tape){0};
    for (int i = 0; i < picture->packs.count; i++)
        clip->picture.packs.items[i] = g_strdup(picture->packs.items[i]);
    // The window has the GPU.
    clip->picture.renderer = RENDERER_CPU;

    clip->thread = g_thread_new("clip", make_video, clip);
    return true;
}

static Phrase end_clip(Clip *clip) {
    g_thread_join(clip->thread);
    Phrase outcome = clip->outcome;
    for (int i = 0; i < clip->picture.packs.count; i++)
        g_free((char *)clip->picture.packs.items[i]);
    tape_free(&clip->tape);
    json_decref(clip->about);
    g_free(clip);
    return outcome;
}

Phrase clips_poll(Clips *clips) {
    if (!clips->count || !clips->items[0]->is_finished)
        return (Phrase){0};
    Phrase outcome = end_clip(clips->items[0]);
    for (int i = 1; i < clips->count; i++)
        clips->items[i - 1] = clips->items[i];
    clips->count--;
    return outcome;
}

int clips_percent_done(const Clips *clips) {
    return clips->count ? clips->items[0]->percent : 100;
}

void clips_close(Clips *clips) {
    for (int i = 0; i < clips->count; i++)
        clips->items[i]->is_given_up = true;
    while (clips->count)
        end_clip(clips->items[--clips->count]);
}
