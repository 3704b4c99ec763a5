// A stage has no VBLs, so each of its frames becomes one tick, on a clock that starts with the
// file.
#include "api/stage.h"

#include "base/numbers.h"
#include "record/recorder.h"

#include <burnish/packs.h>
#include <math.h>
#include <stdlib.h>

// Seconds. A recording's ticks must come in order, and less than a second apart.
static const double shortest_tick = 1.0 / SOUND_RATE, longest_tick = 0.5, first_tick = 0.02;

struct StageRecording {
    Recorder *recorder;
    uint32_t frames;
    KeyMap named;                   // the images that have been
    Buffer names;                   // of those, the ones that are still to be written
    double stage_time, time;        // of the last frame: as it was given, and as it was written
    int16_t silence[SOUND_RATE][2]; // players keep time by a recording's sound
};

static void close_recording(burnish_stage *stage) {
    recorder_close(stage->recording->recorder);
    key_map_free(&stage->recording->named);
    buffer_free(&stage->recording->names);
    free(stage->recording);
    stage->recording = NULL;
}

// One that finds no room in this tick comes with a later one.
static bool name_image(burnish_stage *stage, const Image *image, const char *name) {
    StageRecording *recording = stage->recording;
    if (key_map_get(&recording->named, image->key) || recording->names.size > READINGS_MAX_SIZE / 2)
        return true;
    put_number(&recording->names, image->key, 8);
    return buffer_append(&recording->names, name, strlen(name) + 1) &&
           key_map_put(&recording->named, image->key, recording);
}

static burnish_result record(burnish_stage *stage, const Frame *frame) {
    StageRecording *recording = stage->recording;
    double before = recording->time;
    recording->time += recording->frames
                           ? clamp(frame->time - recording->stage_time, shortest_tick, longest_tick)
                           : first_tick;
    recording->stage_time = frame->time;
    Frame draft = *frame;
    draft.time = recording->time;
    draft.vbl = draft.step = ++recording->frames;
    Buffer readings = {0};
    if (recording->names.size)
        readings_add(&readings, READING_OF_NAMES, recording->names.bytes, recording->names.size);
    recording->names.size = 0;
    Tick tick = {.time = draft.time,
                 .readings = readings_in(&readings),
                 .vbl = draft.vbl,
                 .frame = frame_create(&draft),
                 .sound = recording->silence[0],
                 .sound_pairs =
                     (int)(llround(draft.time * SOUND_RATE) - llround(before * SOUND_RATE))};
    bool done = tick.frame && !readings.failed
                    ? recorder_add(recording->recorder, &tick, &stage->error)
                    : error_no_memory(&stage->error);
    frame_release(tick.frame);
    buffer_free(&readings);
    if (!done)
        close_recording(stage);
    return done ? BURNISH_OK : stage_failure(stage);
}

burnish_result burnish_start_recording(burnish_stage *stage, const char *path) {
    if (stage->recording || !path)
        return stage_refuse(stage, path ? "the stage is being recorded already"
                                        : "a recording needs a path");
    json_t *about = json_pack("{so ss*}", "made_by",
                              json_sprintf("libburnish %d.%d.%d", BURNISH_VERSION_MAJOR,
                                           BURNISH_VERSION_MINOR, BURNISH_VERSION_PATCH),
                              "game", stage->options.game);
    if (!about || (stage->options.game && !json_object_get(about, "game"))) {
        json_decref(about);
        return stage_refuse(stage, "the game's name must be UTF-8");
    }
    StageRecording *recording = calloc(1, sizeof *recording);
    if (recording)
        recording->recorder = recorder_open(path, about, &stage->error);
    json_decref(about);
    if (!recording)
        return stage_out_of_memory(stage);
    if (!recording->recorder) {
        free(recording);
        return stage_failure(stage);
    }
    stage->recording = recording;
    stage->record = record;
    stage->name_image = name_image;
    stage->stop_recording = burnish_stop_recording;
    return BURNISH_OK;
}

burnish_result burnish_stop_recording(burnish_stage *stage) {
    burnish_result settled = stage->recording ? stage_settle(stage) : BURNISH_OK;
    if (!stage->recording)
        return settled;
    bool done = recorder_finish(stage->recording->recorder, 0, &stage->error);
    close_recording(stage);
    return done ? BURNISH_OK : stage_failure(stage);
}
