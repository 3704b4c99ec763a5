// Collects blits into batches, and draws each batch band by band, on one thread or several.
#include "render/backend.h"

#include "base/numbers.h"
#include "render/cpu_band.h"
#include "render/crew.h"

#include <stdlib.h>

typedef struct {
    Renderer base;
    Batch batch;
    Art arts[BATCH_BLITS]; // of the batch's blits
    Band bands[IMAGE_MAX_SIDE / BAND_ROWS];
    Digests digests;
    Crew *crew; // NULL for one thread
    int hands;
    Bitmap scratch;  // BAND_SCRATCH_ROWS for each hand
    Bitmap screened; // the canvas under a screen, which the bands must find as they left it
    bool out_of_memory;
} CpuRenderer;

// The canvas, as a blit on a window.
typedef struct {
    const CpuRenderer *cpu;
    const Bitmap *target;
    Blit blit;
} Fitting;

static int count_bands(const Bitmap *bitmap) {
    return (bitmap->height + BAND_ROWS - 1) / BAND_ROWS;
}

static Bitmap scratch_of(const CpuRenderer *cpu, int hand) {
    return (Bitmap){bitmap_row(&cpu->scratch, hand * BAND_SCRATCH_ROWS), cpu->scratch.width,
                    BAND_SCRATCH_ROWS, cpu->scratch.stride};
}

static bool widen_scratch(CpuRenderer *cpu, int width, Error *error) {
    return bitmap_resize(&cpu->scratch, max_int(width, cpu->scratch.width),
                         cpu->hands * BAND_SCRATCH_ROWS, error);
}

static bool resize_canvas(CpuRenderer *cpu, int width, int height, Error *error) {
    Batch *batch = &cpu->batch;
    if (!bitmap_resize(&batch->canvas, width, height, error))
        return false;
    free(batch->hidden);
    batch->hidden = NULL;
    for (int i = 0; i < count_bands(&batch->canvas); i++)
        cpu->bands[i] = band_of(&batch->canvas, i);
    return true;
}

static bool begin(Renderer *renderer, int width, int height, Error *error) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    const Bitmap *canvas = &cpu->batch.canvas;
    if (cpu->hands != renderer->threads) {
        crew_destroy(cpu->crew);
        cpu->hands = renderer->threads;
        cpu->crew = cpu->hands > 1 ? crew_create(cpu->hands) : NULL;
    }
    if ((width != canvas->width || height != canvas->height) &&
        !resize_canvas(cpu, width, height, error))
        return false;
    for (int i = 0; i < count_bands(canvas); i++)
        cpu->bands[i].hidden_box = (Box){0};
    cpu->batch.count = 0;
    cpu->digests.picture++;
    cpu->out_of_memory = false;
    return widen_scratch(cpu, width, error);
}

static void draw_band(void *context, int index, int hand) {
    CpuRenderer *cpu = context;
    Bitmap scratch = scratch_of(cpu, hand);
    band_draw(&cpu->bands[index], &cpu->batch, &scratch);
}

static void flush(CpuRenderer *cpu) {
    crew_run(cpu->crew, draw_band, cpu, count_bands(&cpu->batch.canvas));
    cpu->batch.count = 0;
}

static void add_blit(void *context, const Blit *blit) {
    CpuRenderer *cpu = context;
    Batch *batch = &cpu->batch;
    if (blit->writes_depth && !batch->hidden)
        batch->hidden = malloc((size_t)batch->canvas.width * batch->canvas.height);
    if (blit->writes_depth && !batch->hidden) {
        cpu->out_of_memory = true;
        return;
    }
    if (batch->count == BATCH_BLITS)
        flush(cpu);
    int index = batch->count++;
    batch->blits[index] = *blit;
    batch->digests[index] = digests_find(&cpu->digests, blit);
    if (blit->art) {
        cpu->arts[index] = *blit->art;
        batch->blits[index].art = &cpu->arts[index];
    }
}

static void screen_band(void *context, int index, int hand) {
    (void)hand;
    const CpuRenderer *cpu = context;
    Box band = band_of(&cpu->screened, index).box;
    for (int y = band.top; y < band.bottom; y++)
        screen_table_apply(&cpu->base.screen, bitmap_row(&cpu->batch.canvas, y),
                           bitmap_row(&cpu->screened, y), cpu->screened.width, y);
}

static bool end(Renderer *renderer, Error *error) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    const Bitmap *canvas = &cpu->batch.canvas;
    flush(cpu);
    if (renderer->screen.look.kind) {
        if (!bitmap_resize(&cpu->screened, canvas->width, canvas->height, error))
            return false;
        crew_run(cpu->crew, screen_band, cpu, count_bands(canvas));
    }
    return !cpu->out_of_memory || error_no_memory(error);
}

static const Bitmap *read_canvas(Renderer *renderer, Error *error) {
    (void)error;
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    return renderer->screen.look.kind ? &cpu->screened : &cpu->batch.canvas;
}

static void fit_band(void *context, int index, int hand) {
    const Fitting *fitting = context;
    const Colour black = fitting->cpu->base.is_see_through ? 0 : 0xff000000;
    const Bitmap *target = fitting->target;
    Box band = band_of(target, index).box, place = fitting->blit.box;
    const Box borders[] = {{0, 0, target->width, place.top},
                           {0, place.bottom, target->width, target->height},
                           {0, place.top, place.left, place.bottom},
                           {place.right, place.top, target->width, place.bottom}};
    for (int i = 0; i < COUNT_OF(borders); i++)
        fill_box(target, box_intersection(borders[i], band), black);
    Box shown = box_intersection(place, band);
    if (box_is_empty(shown))
        return;
    Blit part = blit_part(&fitting->blit, shown);
    Bitmap scratch = scratch_of(fitting->cpu, hand);
    blit_copy(&part, target, &scratch);
}

static bool present(Renderer *renderer, const Bitmap *target, Box place, Error *error) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    Art art = {.bitmap = *read_canvas(renderer, error)};
    int width = place.right - place.left, height = place.bottom - place.top;
    Blit blit = {.box = place, .art = &art, .x = {0, 1, 1}, .y = {0, 1, 1}, .colour = ~0u};
    if (width != art.bitmap.width || height != art.bitmap.height) {
        blit.filtered = true;
        blit.x = blit_filtered_axis(0, art.bitmap.width, width);
        blit.y = blit_filtered_axis(0, art.bitmap.height, height);
    }
    if (!widen_scratch(cpu, width, error))
        return false;
    crew_run(cpu->crew, fit_band, &(Fitting){cpu, target, blit}, count_bands(target));
    return true;
}

static void destroy(Renderer *renderer) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    crew_destroy(cpu->crew);
    bitmap_free(&cpu->batch.canvas);
    bitmap_free(&cpu->scratch);
    bitmap_free(&cpu->screened);
    digests_free(&cpu->digests);
    free(cpu->batch.hidden);
    free(cpu);
}

Renderer *cpu_renderer_create(Error *error) {
    static const Backend backend = {begin, add_blit, end, read_canvas, present, destroy};
    CpuRenderer *cpu = allocate(sizeof *cpu, error);
    if (!cpu)
        return NULL;
    cpu->base.backend = &backend;
    return &cpu->base;
}
