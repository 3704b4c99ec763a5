// All that play does but for the window, as fast as it goes: capture, lookahead, upscaling, and CPU
// drawing at 4x. It runs in turn what play runs on two threads.
#include "bench.h"

#include "annotate/painter.h"
#include "base/clock.h"
#include "game/game.h"

#include <sys/resource.h>
#include <time.h>

typedef struct {
    double game_time, stepping, drawing, processor;
    int pictures;
} Times;

typedef struct {
    Painter painter;
    Bitmap window;
    int rate;
} Display;

static bool show(Display *display, const Tick *tick, Times *times, Error *error) {
    for (double time; (time = (double)times->pictures / display->rate) < tick->time;
         times->pictures++) {
        const Scene *scene = presenter_sample(&display->painter.presenter, time);
        if (scene && (!painter_draw(&display->painter, scene, NULL, 0, error) ||
                      !renderer_present(display->painter.renderer, &display->window, error)))
            return false;
    }
    return presenter_add(&display->painter.presenter, tick, error);
}

// Without a display, it only steps.
static bool run(const GameConfig *config, Display *display, Times *times, Error *error) {
    Game game;
    SourceResult result = game_open(&game, config, error) ? SOURCE_TICK : SOURCE_FAILED;
    clock_t first = clock();
    while (result == SOURCE_TICK) {
        Tick tick;
        double begun = clock_now();
        result = game.session->next(game.session, &(Input){0}, display ? FORESIGHT_VBLS : 0, &tick,
                                    error);
        if (result != SOURCE_TICK)
            break;
        double stepped = clock_now();
        if (display && !show(display, &tick, times, error))
            result = SOURCE_FAILED;
        times->stepping += stepped - begun;
        times->drawing += clock_now() - stepped;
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
    Display display = {.rate = rate};
    bool done = painter_open(&display.painter, &(PictureConfig){{MOTION_LOOKAHEAD, LOOK_HD, 4}},
                             NULL, error) &&
                bitmap_resize(&display.window, width, height, error) &&
                run(&subject->config, &display, &full, error);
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
    return done;
}

bool bench_live_path(const Subject *subject, Error *error) {
    GameConfig bare = subject->config;
    bare.profile = "none";
    bare.capture = CAPTURE_NONE;
    Times plain = {0};
    if (!run(&bare, NULL, &plain, error) ||
        !compare(subject, 1280, 800, 60, "Hatari, with no capture", plain.stepping, error))
        return false;
    printf("  Hatari's peak memory            %5.0f MB\n", peak_megabytes(RUSAGE_CHILDREN));
    return true;
}

bool bench_game_boy(const Subject *subject, Error *error) {
    double plain;
    return bench_plain_mgba(&subject->config, &plain, error) &&
           compare(subject, 640, 576, 144, "mGBA alone", plain, error);
}
