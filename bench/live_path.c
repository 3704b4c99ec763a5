// All that play does but for the window, as fast as it goes, at 1920x1080 and all on one core. It
// has the same two threads: capture, lookahead and upscaling on one, and CPU drawing on the other.
#include "bench.h"

#include "annotate/painter.h"
#include "base/clock.h"
#include "game/rewinder.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>

enum { WIDTH = 1920, HEIGHT = 1080, FAST_RATE = 240, FINDING_RATE = 144 };
enum { QUEUED_TICKS = 4, VBLS_BETWEEN_WEIGHINGS = 300 };

typedef struct {
    double game_time, whole, rewinder, drawing; // seconds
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

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool show(Display *display, const Tick *tick, Error *error) {
    for (double time; (time = (double)display->pictures / display->rate) < tick->time;
         display->pictures++) {
        const Scene *scene = presenter_sample(&display->painter.presenter, time);
        Renderer *renderer = display->painter.renderer;
        uint64_t before = renderer_counters(renderer).pictures;
        if ((scene && !painter_draw(&display->painter, scene, NULL, 0, error)) ||
            (renderer_counters(renderer).pictures != before &&
             !renderer_present(renderer, &display->window, error)))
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
        double begun = thread_seconds();
        if (!display->error.code)
            show(display, tick, &display->error);
        frame_release(tick->frame);
        outlook_release(&tick->outlook);
        display->drawing += thread_seconds() - begun;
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

static bool run(const GameConfig *config, Display *display, Costs *costs, Error *error) {
    Game game;
    Rewinder rewinder = {0};
    SourceResult result = game_open(&game, config, error) ? SOURCE_TICK : SOURCE_FAILED;
    if (result == SOURCE_TICK)
        presenter_set_style(&display->painter.presenter,
                            style_at_its_best((Style){.display = game.machine->display}, false));
    double first = clock_now();
    while (result == SOURCE_TICK) {
        Tick tick;
        result = game.session->next(game.session, &(Input){0}, FORESIGHT_VBLS, &tick, error);
        if (result != SOURCE_TICK)
            break;
        double stepped = thread_seconds();
        if (!rewinder_follow(&rewinder, &game, &tick, error))
            result = SOURCE_FAILED;
        costs->rewinder += thread_seconds() - stepped;
        if (!presenter_prepare(&display->painter.presenter, &tick, error))
            result = SOURCE_FAILED;
        costs->game_time = tick.time;
        send_tick(display, &tick);
        if (tick.vbl % VBLS_BETWEEN_WEIGHINGS == 0)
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

// With all threads and processes that it starts from now on.
static void keep_to_one_core(void) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

// The peer is the emulator alone, which took `peer_seconds` for the same run.
static bool compare(const Subject *subject, int rate, const char *peer, double peer_seconds,
                    Error *error) {
    Costs costs = {0};
    Display display = {.rate = rate, .painter.options = {.skips_same = true, .is_direct = true}};
    PictureConfig config = {{MOTION_LOOKAHEAD, LOOK_HD, 4}, .renderer = RENDERER_CPU};
    keep_to_one_core();
    bool done = painter_open(&display.painter, &config, NULL, error) &&
                bitmap_resize(&display.window, WIDTH, HEIGHT, error) &&
                run_with_display(&subject->config, &display, &costs, error);
    if (done) {
        printf("  capture, lookahead and drawing  %5.2f x real time, on one core at %d Hz\n",
               costs.game_time / costs.whole, rate);
        printf("  peer: %-25s %5.1f x real time (we take %.1f times as long)\n", peer,
               costs.game_time / peer_seconds, costs.whole / peer_seconds);
        printf("  drawing                         %5.1f%% of our time, or %.2f ms a picture\n",
               100 * costs.drawing / costs.whole, 1000 * costs.drawing / display.pictures);
        printf("  keeping what rewind needs       %5.1f%%\n", 100 * costs.rewinder / costs.whole);
        printf("  memory, with the emulator's     %5.0f MB\n", costs.megabytes);
    }
    bitmap_free(&display.window);
    painter_close(&display.painter);
    return done;
}

bool bench_live_path(const Subject *subject, Error *error) {
    double plain;
    return bench_plain_hatari(subject, &plain, error) &&
           compare(subject, subject->config.profile ? FINDING_RATE : FAST_RATE, "stock Hatari",
                   plain, error);
}

bool bench_game_boy(const Subject *subject, Error *error) {
    double plain;
    return bench_plain_mgba(&subject->config, &plain, error) &&
           compare(subject, FAST_RATE, "mGBA alone", plain, error);
}

bool bench_core(const Subject *subject, Error *error) {
    double plain;
    return bench_plain_core(&subject->config, &plain, error) &&
           compare(subject, FINDING_RATE, "the core alone", plain, error);
}
