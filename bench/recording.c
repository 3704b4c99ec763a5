// The size of a recording, memory against its length, and seeking in an hour of it.
#include "bench.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "record/recorder.h"
#include "record/replay.h"
#include "record/summary.h"

#include <stdlib.h>

enum { MINUTE = 3000, HOUR = 60 * MINUTE, SEEKS = 50 };

static bool report_size(const Subject *subject, Error *error) {
    Summary summary;
    bool done = summary_read(&summary, subject->recording, false, error);
    if (done) {
        double per_minute = (double)summary.bytes * MINUTE / summary.last_vbl,
               raw_sound = 60.0 * SOUND_RATE * 4;
        printf("  a minute takes          %5.1f MB (peer: its sound alone as a WAV, %.1f MB)\n",
               per_minute / 1e6, raw_sound / 1e6);
    }
    summary_free(&summary);
    return done;
}

// A long recording is the run over and over, with its clock and counts carried on.
static bool add_lap(const Subject *subject, uint32_t vbls, Recorder *recorder, Tick *last,
                    uint32_t *step, Error *error) {
    Source *source = replay_open(subject->recording, error);
    Tick start = *last, tick;
    uint32_t first_step = *step;
    bool done = source != NULL;
    while (done && last->vbl < vbls && source->next(source, NULL, 0, &tick, error) == SOURCE_TICK) {
        tick.time += start.time;
        tick.vbl += start.vbl;
        Frame draft = tick.frame ? *tick.frame : (Frame){0};
        draft.time = tick.time;
        draft.vbl = tick.vbl;
        draft.step += first_step;
        *step = tick.frame ? draft.step : *step;
        tick.frame = tick.frame ? frame_create(&draft) : NULL;
        done = recorder_add(recorder, &tick, error);
        frame_release(tick.frame);
        *last = tick;
    }
    source_close(source);
    return done;
}

static bool write_laps(const Subject *subject, uint32_t vbls, const char *path, Error *error) {
    json_t *about = json_object();
    Recorder *recorder = recorder_open(path, about, error);
    bool done = recorder != NULL;
    uint32_t step = 0;
    for (Tick last = {0}; done && last.vbl < vbls;)
        done = add_lap(subject, vbls, recorder, &last, &step, error);
    done = done && recorder_finish(recorder, 0, error);
    recorder_close(recorder);
    json_decref(about);
    return done;
}

static bool report_seeks(const char *path, Error *error) {
    bench_make_cold(path);
    Source *source = replay_open(path, error);
    bool done = source != NULL;
    double worst = 0, sum = 0;
    Tick tick;
    for (int i = 1; done && i <= SEEKS; i++) {
        double begun = clock_now();
        // Out of order, and at all places within a reel.
        done = replay_seek(source, (uint32_t)(i * 111247 % HOUR), error) &&
               source->next(source, NULL, FORESIGHT_VBLS, &tick, error) == SOURCE_TICK;
        sum += clock_now() - begun;
        worst = fmax(worst, clock_now() - begun);
    }
    done = done && replay_seek(source, 1, error);
    double begun = clock_now();
    for (int i = 0; done && i < MINUTE; i++)
        done = source->next(source, NULL, 0, &tick, error) == SOURCE_TICK;
    if (done)
        printf("  a seek in an hour takes %5.1f ms, at worst %.1f (peer: reading through one "
               "minute, %.0f ms)\n",
               sum / SEEKS * 1000, worst * 1000, (clock_now() - begun) * 1000);
    source_close(source);
    return done;
}

static bool report_memory(const Subject *subject, Error *error) {
    char path[PATH_MAX], pictures[PATH_MAX];
    bool done = path_join(path, subject->folder, "long.rec", error) &&
                path_join(pictures, subject->folder, "pictures", error);
    static const char *const lengths[] = {"5000", "50000"};
    for (int i = 0; done && i < COUNT_OF(lengths); i++) {
        struct rusage recording, rendering;
        done = bench_spawn_measured((const char *[]){BURNISH, "record", "-o", path, "--inputs",
                                                     subject->config.inputs, "--vbls", lengths[i],
                                                     NULL},
                                    &recording, error) &&
               // The same art ten times over, since new art fills the cache however short the run.
               write_laps(subject, strtoul(lengths[i], NULL, 10), path, error) &&
               bench_spawn_measured((const char *[]){BURNISH, "render", path, "-o", pictures,
                                                     "--renderer", "cpu", "--every", "60", NULL},
                                    &rendering, error);
        if (done)
            printf("  %5s VBLs need          %5.0f MB to record, and %.0f MB to render\n",
                   lengths[i], (double)recording.ru_maxrss * 1024 / 1e6,
                   (double)rendering.ru_maxrss * 1024 / 1e6);
    }
    return done;
}

bool bench_recording(const Subject *subject, Error *error) {
    char hour[PATH_MAX];
    return report_size(subject, error) && report_memory(subject, error) &&
           path_join(hour, subject->folder, "hour.rec", error) &&
           write_laps(subject, HOUR, hour, error) && report_seeks(hour, error);
}
