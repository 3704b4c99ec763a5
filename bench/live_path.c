// All that play does but for the window, as fast as it goes and on the same two threads: capture,
// lookahead and upscaling on one, and CPU drawing at 4x on the other.
#include "bench.h"

#include "annotate/painter.h"
#include "base/clock.h"
#include "game/rewinder.h"

#include <pthread.h>
#include <semaphore.h>

enum { QUEUED_TICKS = 4, VBLS_BETWEEN_WEIGHINGS = 300 };

typedef struct {
    double game_time, whole, stepping, rewinder, drawing; // seconds
    double megabytes;
} Costs;

typedef struct {
    Painter painter;
    Bitmap window;
    int rate, pictures;
    double drawing;
    Error error;
    Tick queue[QUEUED_TICKS]; // one at VBL 0 ends it
    unsigned sent;
    sem_t free, full;
} Display;

static bool show(Display *display, const Tick *tick, Error *error) {
    for (double time; (time = (double)display->pictures / display->rate) < tick->time;
         display->pictures++) {
        const Scene *scene = presenter_sample(&display->painter.presenter, time);
        if (scene && (!painter_draw(&display->painter, scene, NULL, 0, error) ||
                      !renderer_present(display->painter.renderer, &display->window, error)))
            return false;
    }
    return presenter_take(&display->painter.presenter, tick, error);
}

static void *show_all(void *context) {
    Display *display = context;
    for (unsigned next = 0; sem_wait(&display->full) == 0; sem_post(&display->free)) {
        const Tick *tick = &display->queue[next++ % QUEUED_TICKS];
        if (!tick->vbl)
            break;
        double begun = clock_now();
        if (!display->error.code)
            show(display, tick, &display->error);
        frame_release(tick->frame);
        outlook_release(&tick->outlook);
        display->drawing += clock_now() - begun;
    }
    return NULL;
}

static void send_tick(Display *display, const Tick *tick) {
    frame_retain(tick->frame);
    outlook_retain(&tick->outlook);
    sem_wait(&display->free);
    display->queue[display->sent++ % QUEUED_TICKS] = *tick;
    sem_post(&display->full);
}

// Without a display, it only steps.
static bool run(const GameConfig *config, Display *display, Costs *costs, Error *error) {
    Game game;
    Rewinder rewinder = {0};
    SourceResult result = game_open(&game, config, error) ? SOURCE_TICK : SOURCE_FAILED;
    double first = clock_now();
    while (result == SOURCE_TICK) {
        Tick tick;
        double begun = clock_now();
        result = game.session->next(game.session, &(Input){0}, display ? FORESIGHT_VBLS : 0, &tick,
                                    error);
        if (result != SOURCE_TICK)
            break;
        double stepped = clock_now();
        if (display && !rewinder_follow(&rewinder, &game, &tick, error))
            result = SOURCE_FAILED;
        costs->rewinder += clock_now() - stepped;
        if (display && !presenter_prepare(&display->painter.presenter, &tick, error))
            result = SOURCE_FAILED;
        costs->stepping += clock_now() - begun;
        costs->game_time = tick.time;
        if (display)
            send_tick(display, &tick);
        if (display && tick.vbl % VBLS_BETWEEN_WEIGHINGS == 0)
            costs->megabytes = fmax(costs->megabytes, bench_megabytes());
    }
    costs->whole = clock_now() - first;
    rewinder_free(&rewinder);
    game_close(&game);
    return result == SOURCE_ENDED;
}

static bool run_with_display(const GameConfig *config, Display *display, Costs *costs,
                             Error *error) {
    pthread_t thread;
    sem_init(&display->free, 0, QUEUED_TICKS);
    sem_init(&display->full, 0, 0);
    if (pthread_create(&thread, NULL, show_all, display) != 0)
        return error_no_memory(error);
    bool done = run(config, display, costs, error);
    send_tick(display, &(Tick){0});
    pthread_join(thread, NULL);
    costs->drawing = display->drawing;
    if (display->error.code)
        *error = display->error;
    return done && !display->error.code;
}

// The peer is the emulator alone, which took `peer_seconds` for the same run.
static bool compare(const Subject *subject, int width, int height, int rate, const char *peer,
                    double peer_seconds, Error *error) {
    Costs costs = {0};
    Display display = {.rate = rate};
    bool done = painter_open(&display.painter, &(PictureConfig){{MOTION_LOOKAHEAD, LOOK_HD, 4}},
                             NULL, error) &&
                bitmap_resize(&display.window, width, height, error) &&
                run_with_display(&subject->config, &display, &costs, error);
    if (done) {
        printf("  capture, lookahead and drawing  %5.1f x real time, at %dx%d and %d Hz\n",
               costs.game_time / costs.whole, width, height, rate);
        printf("  peer: %-25s %5.1f x real time (we take %.1f times as long)\n", peer,
               costs.game_time / peer_seconds, costs.whole / peer_seconds);
        printf("  the game's thread               %5.1f%% of real time\n",
               100 * costs.stepping / costs.game_time);
        printf("  the drawing thread              %5.1f%%, or %.2f ms a picture\n",
               100 * costs.drawing / costs.game_time, 1000 * costs.drawing / display.pictures);
        printf("  keeping what rewind needs       %5.1f%% of both threads' time\n",
               100 * costs.rewinder / (costs.stepping + costs.drawing));
        printf("  memory, with the emulator's     %5.0f MB\n", costs.megabytes);
    }
    bitmap_free(&display.window);
    painter_close(&display.painter);
    return done;
}

bool bench_live_path(const Subject *subject, Error *error) {
    GameConfig bare = subject->config;
    bare.profile = "none";
    bare.capture = CAPTURE_NONE;
    Costs plain = {0};
    return run(&bare, NULL, &plain, error) &&
           compare(subject, 1280, 800, 60, "Hatari, with no capture", plain.stepping, error);
}

bool bench_game_boy(const Subject *subject, Error *error) {
    double plain;
    return bench_plain_mgba(&subject->config, &plain, error) &&
           compare(subject, 640, 576, 144, "mGBA alone", plain, error);
}

bool bench_core(const Subject *subject, Error *error) {
    PlainRun plain;
    return bench_plain_core(&subject->config, &plain, error) &&
           compare(subject, 4 * plain.width, 4 * plain.height, 144, "the core alone", plain.seconds,
                   error);
}
