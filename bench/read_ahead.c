// A cold pack of 200 MB in real time: what the drawing thread spends on art for each picture.
#include "bench.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "game/runner.h"
#include "presenter/presenter.h"
#include "record/replay.h"

enum { SCALE = 4, DISPLAY_RATE = 60, SECONDS = 20, PACK_BYTES = 200000000 };

static const double limit = 0.002;

typedef struct {
    bool reads_ahead;
    Source *source;
    Presenter presenter;
    double worst;
    int pictures, slow;
} Trial;

static size_t decoded_size(const json_t *entry) {
    return sizeof(Colour) * SCALE * SCALE * json_integer_value(json_object_get(entry, "width")) *
           json_integer_value(json_object_get(entry, "height"));
}

// The game's own art is not enough, so its largest image is listed again under other keys, spread
// through the list, where it holds up what the game does need.
static bool fatten(const char *manifest_path, Error *error) {
    json_t *manifest = json_load_file(manifest_path, 0, NULL),
           *images = json_object_get(manifest, "images");
    size_t bytes = 0, index;
    json_t *entry, *largest = NULL;
    json_array_foreach(images, index, entry) {
        bytes += decoded_size(entry);
        largest = decoded_size(entry) > decoded_size(largest) ? entry : largest;
    }
    size_t copies =
        largest && bytes < PACK_BYTES ? (PACK_BYTES - bytes) / decoded_size(largest) + 1 : 0;
    for (size_t i = 0; i < copies; i++) {
        entry = json_deep_copy(largest);
        json_object_set_new(entry, "key", json_sprintf("%016zx", i + 1));
        json_array_insert_new(images, json_array_size(images) * i / copies, entry);
    }
    bool done = largest && json_dump_file(manifest, manifest_path, 0) == 0;
    json_decref(manifest);
    return done || error_set(error, ERROR_FILE, "cannot rewrite %s", manifest_path);
}

static SourceResult next(void *context, const Input *input, int foresight, Tick *tick,
                         Error *error) {
    Trial *trial = context;
    SourceResult result = trial->source->next(trial->source, input, foresight, tick, error);
    bool prepares = result == SOURCE_TICK && trial->reads_ahead;
    return !prepares || presenter_prepare(&trial->presenter, tick, error) ? result : SOURCE_FAILED;
}

static bool take(void *presenter, const GameEvent *event, Error *error) {
    if (event->kind == EVENT_ENDED && event->number)
        return error_set(error, event->number, "%s", event->text);
    return event->kind != EVENT_TICK || presenter_take(presenter, &event->tick, error);
}

// Asks for all the art of a picture, as a renderer does.
static bool fetch_art(Trial *trial, const Scene *scene, Error *error) {
    double begun = clock_now();
    bool done = trial->reads_ahead || art_cache_prepare(trial->presenter.art, scene, error);
    done = done && art_cache_paint_all(trial->presenter.art, scene, SCALE, error);
    double spent = clock_now() - begun;
    if (trial->pictures++) {
        trial->worst = fmax(trial->worst, spent);
        trial->slow += spent > limit;
    }
    return done;
}

static bool play(Trial *trial, Error *error) {
    Runner *runner = runner_create(&(RunnerHooks){trial, clock_now, next}, error);
    bool done = runner && runner_start(runner, error);
    double start = clock_now();
    for (int picture = 0; done && picture < SECONDS * DISPLAY_RATE; picture++) {
        double time;
        clock_sleep_until(start + (double)picture / DISPLAY_RATE);
        done = runner_collect(runner, clock_now(), &time, take, &trial->presenter, error);
        const Scene *scene = done ? presenter_sample(&trial->presenter, time) : NULL;
        done = done && (!scene || fetch_art(trial, scene, error));
    }
    runner_destroy(runner);
    return done;
}

static void complain(void *context, const char *message) {
    (void)context;
    fprintf(stderr, "%s\n", message);
}

static bool run_trial(const Subject *subject, const char *pack, bool reads_ahead, Error *error) {
    bench_make_cold(pack);
    Trial trial = {reads_ahead, replay_open(subject->recording, error)};
    bool done = trial.source &&
                presenter_open(&trial.presenter,
                               (ViewOptions){MOTION_EXTRAPOLATE, LOOK_HD, SCALE, true}, error) &&
                presenter_set_packs(&trial.presenter,
                                    (PackSetOptions){&pack, 1, subject->name, .live = reads_ahead,
                                                     .complain = complain},
                                    error);
    if (done) {
        done = play(&trial, error);
        PackCounters counters = pack_set_counters(trial.presenter.packs);
        printf("  %-24s worst %5.2f ms, %d of %d pictures over 2 ms, %llu quads drawn late, %.0f "
               "MB decoded\n",
               reads_ahead ? "read-ahead" : "peer: decoded on demand", trial.worst * 1000,
               trial.slow, trial.pictures, (unsigned long long)counters.misses,
               (double)counters.bytes / 1e6);
    }
    presenter_close(&trial.presenter);
    source_close(trial.source);
    return done;
}

bool bench_read_ahead(const Subject *subject, Error *error) {
    char pack[PATH_MAX], manifest[PATH_MAX];
    return path_join(pack, subject->folder, "read-ahead", error) &&
           path_join(manifest, pack, PACK_MANIFEST, error) &&
           bench_spawn(
               (const char *[]){BURNISH, "pack", "dump", subject->recording, "-o", pack, NULL},
               error) &&
           bench_spawn((const char *[]){BURNISH, "pack", "upscale", pack, NULL}, error) &&
           fatten(manifest, error) && run_trial(subject, pack, true, error) &&
           run_trial(subject, pack, false, error);
}
