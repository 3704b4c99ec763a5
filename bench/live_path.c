// All that play does but for the window, as fast as it goes: capture, lookahead, upscaling, and CPU
// drawing at 4x. It runs in turn what play runs on two threads.
#include "bench.h"

#include "app/game/game.h"
#include "app/painter.h"
#include "app/runtime.h"

#include <sys/resource.h>
#include <time.h>

typedef struct {
    double game_time, stepping, drawing, processor;
    int pictures;
} Times;

typedef struct {
    Painter painter;
    Timeline *timeline;
    Bitmap window;
    int rate;
} Display;

static bool show(Display *display, const Tick *tick, Times *times, Error *error) {
    for (double time; (time = (double)times->pictures / display->rate) < tick->time;
         times->pictures++) {
        const Scene *scene = timeline_sample(display->timeline, time);
        if (scene && (!painter_draw(&display->painter, timeline_frame(display->timeline), scene,
                                    LOOK_HD, NULL, 0, error) ||
                      !renderer_present(display->painter.renderer, &display->window, error)))
            return false;
    }
    return timeline_take(display->timeline, tick, error) &&
           art_cache_prepare(display->painter.art, &timeline_frame(display->timeline)->scene,
                             error);
}

// Without a display, it only steps.
static bool run(const Options *options, Display *display, Times *times, Error *error) {
    Game game;
    SourceResult result = game_open(&game, options, 0, error) ? SOURCE_TICK : SOURCE_FAILED;
    clock_t first = clock();
    while (result == SOURCE_TICK) {
        Tick tick;
        double begun = runtime_now();
        result = game.session->next(game.session, &(Input){0}, display != NULL, &tick, error);
        if (result != SOURCE_TICK)
            break;
        double stepped = runtime_now();
        if (display && !show(display, &tick, times, error))
            result = SOURCE_FAILED;
        times->stepping += stepped - begun;
        times->drawing += runtime_now() - stepped;
        times->game_time = tick.time;
    }
    times->processor = (double)(clock() - first) / CLOCKS_PER_SEC;
    game_close(&game);
    return result == SOURCE_ENDED;
}

static double peak_megabytes(int who) {
    struct rusage usage;
    getrusage(who, &usage);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

// The peer is the emulator alone, which took `peer_seconds` for the same run.
static bool compare(const Subject *subject, int width, int height, int rate, const char *peer,
                    double peer_seconds, Error *error) {
    Times full = {0};
    Display display = {.timeline = timeline_create(MOTION_LOOKAHEAD, error), .rate = rate};
    if (display.timeline)
        timeline_show_channels(display.timeline, true);
    bool done = display.timeline && painter_open(&display.painter, false, 4, error) &&
                bitmap_resize(&display.window, width, height, error) &&
                run(&subject->options, &display, &full, error);
    if (done) {
        double total = full.stepping + full.drawing;
        printf("  capture, lookahead and drawing  %5.1f x real time, at %dx%d and %d Hz\n",
               full.game_time / total, width, height, rate);
        printf("  peer: %-25s %5.1f x real time (we take %.1f times as long)\n", peer,
               full.game_time / peer_seconds, total / peer_seconds);
        printf("  of which stepping               %5.1f%%\n", 100 * full.stepping / total);
        printf("  art and drawing                 %5.2f ms a picture\n",
               1000 * full.drawing / full.pictures);
        printf("  load of this process            %5.1f%% of one core\n",
               100 * full.processor / full.game_time);
        printf("  peak memory                     %5.0f MB\n", peak_megabytes(RUSAGE_SELF));
    }
    bitmap_free(&display.window);
    painter_close(&display.painter);
    timeline_destroy(display.timeline);
    return done;
}

bool bench_live_path(const Subject *subject, Error *error) {
    Options bare = subject->options;
    bare.profile = "none";
    Times plain = {0};
    if (!run(&bare, NULL, &plain, error) ||
        !compare(subject, 1280, 800, 60, "Hatari, with no profile", plain.stepping, error))
        return false;
    printf("  Hatari's peak memory            %5.0f MB\n", peak_megabytes(RUSAGE_CHILDREN));
    return true;
}

bool bench_game_boy(const Subject *subject, Error *error) {
    double plain;
    return bench_plain_mgba(&subject->options, &plain, error) &&
           compare(subject, 640, 576, 144, "mGBA alone", plain, error);
}
