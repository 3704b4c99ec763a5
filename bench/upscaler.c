// The built-in upscaler beside xbrzscale, on the same sheets at 4x. xbrzscale is only a command, so
// both are timed from one PNG file to another. Its cost to start, as taken on four pixels, is shown
// beside. Each side uses its own PNG encoder.
#include "bench.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "game/game.h"
#include "tools/packtool/page_paint.h"
#include "tools/packtool/survey.h"

#include <stdlib.h>
#include <string.h>

enum { SCALE = 4, ROUNDS = 5 };

typedef struct {
    char in[PATH_MAX], out[PATH_MAX], theirs[PATH_MAX], tiny[PATH_MAX];
} Files;

typedef bool Upscaler(Files *files, Error *error);

static bool run_built_in(Files *files, Error *error) {
    Bitmap small = {0}, large = {0};
    if (!bitmap_read_png(&small, files->in, error))
        return false;
    const Image *image = image_create(IMAGE_DIRECT, small.width, small.height, small.pixels);
    const Image *context = image ? context_create(image, MARGIN_REPEATS_EDGE) : NULL;
    const Outline *outline = context ? outline_trace_whole(context, NULL) : NULL;
    CutMasks *masks = cut_masks_create(SCALE);
    bool done = outline && masks
                    ? bitmap_resize(&large, small.width * SCALE, small.height * SCALE, error)
                    : error_no_memory(error);
    if (done)
        outline_paint(outline, NULL, masks, DITHER_TONE, &large);
    done = done && bitmap_write_png(&large, files->out, error);
    free(masks);
    outline_release(outline);
    image_release(context);
    image_release(image);
    bitmap_free(&small);
    bitmap_free(&large);
    return done;
}

static bool run_xbrzscale(Files *files, Error *error) {
    return bench_spawn(
        (const char *[]){"xbrzscale", (char[]){'0' + SCALE, 0}, files->in, files->theirs, NULL},
        error);
}

static bool start_xbrzscale(Files *files, Error *error) {
    Files tiny = *files;
    memcpy(tiny.in, files->tiny, sizeof tiny.in);
    return run_xbrzscale(&tiny, error);
}

// The best of a few rounds, which take turns so that all meet the same noise.
static bool race(const Page *page, const Bitmap *sheet, Files *files, Error *error) {
    static Upscaler *const upscalers[] = {run_built_in, run_xbrzscale, start_xbrzscale};
    double best[] = {INFINITY, INFINITY, INFINITY};
    bool done = bitmap_write_png(sheet, files->in, error);
    for (int turn = 0; done && turn < COUNT_OF(best) * ROUNDS; turn++) {
        double begun = clock_now();
        int who = turn % COUNT_OF(best);
        done = upscalers[who](files, error);
        best[who] = fmin(best[who], (clock_now() - begun) * 1000);
    }
    if (done)
        printf("  %s, %dx%d: built-in %.0f ms; peer: xbrzscale %.0f ms, of which it takes %.0f to "
               "start\n",
               page->name, page->width, page->height, best[0], best[1], best[2]);
    return done;
}

// The first mosaic and the first sheet of sprites.
static bool race_on_sheets(const Catalogue *catalogue, Files *files, Error *error) {
    // xbrzscale builds a large table when it first compares two colours.
    Colour unlike[] = {0xff000000, 0xffff0000, 0xff00ff00, 0xff0000ff};
    bool done = bitmap_write_png(&(Bitmap){unlike, 2, 2, 2}, files->tiny, error),
         raced[2] = {false};
    Bitmap sheet = {0};
    EACH(Page, page, catalogue->pages) {
        if (raced[page->mosaic] || !(page->mosaic || page->motion == CLASS_OBJECT))
            continue;
        raced[page->mosaic] = true;
        done = done && page_paint(page, &sheet, error) && race(page, &sheet, files, error);
    }
    bitmap_free(&sheet);
    return done;
}

static bool go_on(void *context, const char *stage, int done, int total, Error *error) {
    (void)context, (void)stage, (void)done, (void)total, (void)error;
    return true;
}

bool bench_upscaler(const Subject *subject, Error *error) {
    const char *folder = subject->folder;
    Game game;
    Catalogue catalogue = {0};
    Files files = {0};
    bool done = game_open(&game, &subject->config, error) &&
                survey_source(&catalogue, game.session, NULL,
                              &(Listener){go_on, listener_ignore_note}, error);
    game_close(&game);
    done = done && path_join(files.in, folder, "in.png", error) &&
           path_join(files.out, folder, "out.png", error) &&
           path_join(files.theirs, folder, "theirs.png", error) &&
           path_join(files.tiny, folder, "tiny.png", error) &&
           race_on_sheets(&catalogue, &files, error);
    catalogue_free(&catalogue);
    return done;
}
