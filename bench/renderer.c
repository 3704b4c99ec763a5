// Draws in-between pictures from all over a recording at 1280x800, with each contender in turn.
#include "bench.h"
#include "pixman_peer.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "presenter/presenter.h"
#include "record/replay.h"
#include "render/gl_context.h"
#include "render/renderer.h"

#include <GLES3/gl3.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    SCALE = 4,
    WIDTH = 1280,
    HEIGHT = 800,
    WINDOW_WIDTH = 1920,
    WINDOW_HEIGHT = 1080,
    ROUNDS = 3,   // pictures at each sample; the fastest counts, as other processes only add time
    GL_EVERY = 8, // pictures, because a software driver is slow
    ALIKE = 8,    // levels between our filter and pixman's
};

static const double sample_interval = 0.317; // seconds: in step with no game's rate
static const double round_interval = 1.0 / 240;

typedef struct {
    Presenter presenter;
    const Scene *scene;
    Renderer *one, *two, *direct, *gl;
    Bitmap peer, copy, window, window_copy;
    PixmanPeer pixman;
} Arena;

typedef enum {
    ONE,
    PIXMAN,
    MEMCPY,
    TWO,
    PRESENT,
    PRESENT_TWO,
    PIXMAN_FIT,
    DIRECT,
    WINDOW_MEMCPY,
    GL,
    CONTENDERS
} Contender;

typedef struct {
    double seconds[CONTENDERS], worst[CONTENDERS];
    int pictures[CONTENDERS];
    double unlike; // pixels of the peer's pictures
} Totals;

static bool draw(Arena *arena, Renderer *renderer, int threads, Error *error) {
    return presenter_draw(&arena->presenter, renderer, arena->scene,
                          (DrawOptions){.threads = threads}, error);
}

static bool contend(Arena *arena, Contender contender, Error *error) {
    bool done = true;
    if (contender == ONE || contender == TWO) {
        done =
            draw(arena, contender == ONE ? arena->one : arena->two, 1 + (contender == TWO), error);
    } else if (contender == PRESENT || contender == PRESENT_TWO) {
        done =
            renderer_present(contender == PRESENT ? arena->one : arena->two, &arena->window, error);
    } else if (contender == PIXMAN) {
        pixman_peer_draw(&arena->pixman);
    } else if (contender == PIXMAN_FIT) {
        pixman_peer_fit(&arena->pixman);
    } else if (contender == MEMCPY) {
        memcpy(arena->copy.pixels, arena->peer.pixels, sizeof(Colour) * WIDTH * HEIGHT);
    } else if (contender == DIRECT) {
        done = presenter_draw(&arena->presenter, arena->direct, arena->scene,
                              (DrawOptions){.is_direct = true}, error) &&
               renderer_present(arena->direct, &arena->window, error);
    } else if (contender == WINDOW_MEMCPY) {
        memcpy(arena->window_copy.pixels, arena->window.pixels,
               sizeof(Colour) * WINDOW_WIDTH * WINDOW_HEIGHT);
    } else {
        done = draw(arena, arena->gl, 1, error);
        glFinish();
    }
    return done;
}

// Work on one thread is timed by that thread's CPU time, and work on several by the wall.
static double clock_of(Contender contender) {
    if (contender == TWO || contender == PRESENT_TWO || contender == GL)
        return clock_now();
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Each contender draws the same short run of pictures, so that it finds the processor's caches as
// it would in use. The first is not timed.
static bool race(Arena *arena, Contender contender, double time, Totals *totals, Error *error) {
    double best = INFINITY;
    for (int round = 0; round <= ROUNDS; round++) {
        arena->scene =
            presenter_sample(&arena->presenter, time - (ROUNDS - round) * round_interval);
        if (contender == PIXMAN &&
            !pixman_peer_plan(&arena->pixman, arena->scene, arena->presenter.art, SCALE, error))
            return false;
        double begun = clock_of(contender);
        if (!contend(arena, contender, error))
            return false;
        if (round > 0)
            best = fmin(best, clock_of(contender) - begun);
    }
    totals->seconds[contender] += best;
    totals->worst[contender] = fmax(totals->worst[contender], best);
    totals->pictures[contender]++;
    return true;
}

static int count_unlike(const Bitmap *ours, const Bitmap *peer) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y++) {
        const uint8_t *a = (uint8_t *)bitmap_row(ours, y), *b = (uint8_t *)bitmap_row(peer, y);
        for (int x = 0; x < WIDTH; x++, a += sizeof(Colour), b += sizeof(Colour))
            count +=
                abs(a[0] - b[0]) > ALIKE || abs(a[1] - b[1]) > ALIKE || abs(a[2] - b[2]) > ALIKE;
    }
    return count;
}

static bool measure(Arena *arena, double time, Totals *totals, Error *error) {
    const Scene *scene = presenter_sample(&arena->presenter, time);
    if (!scene || scene->width * SCALE != WIDTH || scene->height * SCALE != HEIGHT)
        return true;
    Contender end = arena->gl && totals->pictures[ONE] % GL_EVERY == 0 ? CONTENDERS : GL;
    // Whoever goes first brings the art into the caches for the others, so the two take turns.
    bool peer_first = totals->pictures[ONE] % 2;
    if (!race(arena, peer_first ? PIXMAN : ONE, time, totals, error) ||
        !race(arena, peer_first ? ONE : PIXMAN, time, totals, error))
        return false;
    for (Contender contender = MEMCPY; contender < end; contender++)
        if (!race(arena, contender, time, totals, error))
            return false;
    totals->unlike += count_unlike(renderer_read(arena->one, error), &arena->peer);
    return true;
}

static bool replay(const char *path, Arena *arena, Totals *totals, Error *error) {
    Source *source = replay_open(path, error);
    if (!source)
        return false;
    Tick tick;
    SourceResult result;
    int sample = 1;
    while ((result = source->next(source, &(Input){0}, FORESIGHT_VBLS, &tick, error)) ==
           SOURCE_TICK) {
        if (sample * sample_interval < tick.time &&
            !measure(arena, sample++ * sample_interval, totals, error))
            break;
        if (!presenter_add(&arena->presenter, &tick, error))
            break;
    }
    source_close(source);
    return result == SOURCE_ENDED;
}

static void report(const Arena *arena, const Totals *totals) {
    static const char *const names[CONTENDERS] = {[ONE] = "CPU renderer, one thread",
                                                  [TWO] = "CPU renderer, two threads",
                                                  [PIXMAN] = "peer: a loop of pixman OVER",
                                                  [MEMCPY] = "peer: memcpy of one picture",
                                                  [PRESENT] = "fitting to 1920x1080",
                                                  [PRESENT_TWO] = "the same on two threads",
                                                  [PIXMAN_FIT] = "peer: pixman's bilinear filter",
                                                  [DIRECT] = "straight to 1920x1080",
                                                  [WINDOW_MEMCPY] = "peer: memcpy of 1920x1080",
                                                  [GL] = "GL renderer"};
    int pictures = totals->pictures[ONE];
    printf("  %d pictures of %d blits on average; %.3f%% of pixman's pixels are unlike ours\n",
           pictures, (int)(renderer_counters(arena->one).blits / (ROUNDS + 1) / pictures),
           100 * totals->unlike / pictures / (WIDTH * HEIGHT));
    for (int i = 0; i < CONTENDERS; i++)
        if (totals->pictures[i])
            printf("  %-30s  %6.3f ms a picture, %6.3f at worst\n", names[i],
                   1000 * totals->seconds[i] / totals->pictures[i], 1000 * totals->worst[i]);
    if (arena->gl)
        printf("  GL runs on %s, with %.2f draw calls a picture\n", glGetString(GL_RENDERER),
               (double)renderer_counters(arena->gl).draw_calls / (ROUNDS + 1) /
                   totals->pictures[GL]);
    printf("  on one thread we are %.2f times as fast as pixman, and take %.2f times memcpy\n",
           totals->seconds[PIXMAN] / totals->seconds[ONE],
           totals->seconds[ONE] / totals->seconds[MEMCPY]);
}

static bool open_arena(Arena *arena, Error *error) {
    arena->one = cpu_renderer_create(error);
    arena->two = cpu_renderer_create(error);
    arena->direct = cpu_renderer_create(error);
    if (!presenter_open(&arena->presenter, (ViewOptions){MOTION_LOOKAHEAD, LOOK_HD, SCALE},
                        error) ||
        !arena->one || !arena->two || !arena->direct ||
        !bitmap_resize(&arena->window_copy, WINDOW_WIDTH, WINDOW_HEIGHT, error) ||
        !bitmap_resize(&arena->peer, WIDTH, HEIGHT, error) ||
        !bitmap_resize(&arena->copy, WIDTH, HEIGHT, error) ||
        !bitmap_resize(&arena->window, WINDOW_WIDTH, WINDOW_HEIGHT, error))
        return false;
    return pixman_peer_open(&arena->pixman, &arena->peer, &arena->window, error);
}

static void close_arena(Arena *arena) {
    pixman_peer_close(&arena->pixman);
    bitmap_free(&arena->peer);
    bitmap_free(&arena->copy);
    bitmap_free(&arena->window);
    bitmap_free(&arena->window_copy);
    renderer_destroy(arena->one);
    renderer_destroy(arena->two);
    renderer_destroy(arena->direct);
    renderer_destroy(arena->gl);
    presenter_close(&arena->presenter);
}

bool bench_renderer(const Subject *subject, Error *error) {
    GlContext *context = gl_context_create(error);
    Arena arena = {.gl = context ? gl_renderer_create(error) : NULL};
    if (!arena.gl)
        printf("  GL is left out: %s\n", error->message);
    Totals totals = {0};
    bool done = open_arena(&arena, error) && replay(subject->recording, &arena, &totals, error);
    if (done && !totals.pictures[ONE])
        done = error_set(error, ERROR_USAGE, "the recording has no picture of 320 by 200");
    else if (done)
        report(&arena, &totals);
    close_arena(&arena);
    if (context)
        gl_context_destroy(context);
    return done;
}
