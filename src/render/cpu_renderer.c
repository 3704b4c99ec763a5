// Collects blits into batches, and draws each batch band by band, on one thread or several. A
// picture of one batch may wait, and then goes to the window strip by strip, with no canvas.
#include "render/backend.h"

#include "base/numbers.h"
#include "render/cpu_fit.h"
#include "render/crew.h"

#include <stdlib.h>

typedef struct {
    Renderer base;
    Batch batch;
    Art arts[BATCH_BLITS]; // of the batch's blits
    Point size;            // of this picture
    bool is_waiting;       // the batch is all of it, and none is drawn
    Bitmap canvas;
    Band bands[IMAGE_MAX_SIDE / BAND_ROWS];
    uint8_t *hidden; // for the bands, or for the strips
    Digests digests;
    Crew *crew; // NULL for one thread
    int hands;
    Bitmap scratch;  // BAND_SCRATCH_ROWS for each hand
    Bitmap strips;   // BAND_ROWS for each
    Bitmap screened; // the canvas under a screen, which the bands must find as they left it
    bool out_of_memory;
    Fitting fitting;
} CpuRenderer;

static int count_bands(const CpuRenderer *cpu) {
    return round_up(cpu->size.y, BAND_ROWS) / BAND_ROWS;
}

// Fewer at the bitmap's end.
static Bitmap rows_of(const Bitmap *bitmap, int top, int count) {
    return (Bitmap){bitmap_row(bitmap, top), bitmap->width, min_int(count, bitmap->height - top),
                    bitmap->stride};
}

static Bitmap scratch_of(const CpuRenderer *cpu, int hand) {
    return rows_of(&cpu->scratch, hand * BAND_SCRATCH_ROWS, BAND_SCRATCH_ROWS);
}

static uint8_t *hidden_of(const CpuRenderer *cpu, int band) {
    return cpu->hidden ? cpu->hidden + (size_t)band * BAND_ROWS * cpu->size.x : NULL;
}

static bool widen_scratch(CpuRenderer *cpu, int width, Error *error) {
    return bitmap_resize(&cpu->scratch, max_int(width, cpu->scratch.width),
                         cpu->hands * BAND_SCRATCH_ROWS, error);
}

static bool begin(Renderer *renderer, int width, int height, Error *error) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    if (cpu->hands != renderer->threads) {
        crew_destroy(cpu->crew);
        cpu->hands = renderer->threads;
        cpu->crew = cpu->hands > 1 ? crew_create(cpu->hands) : NULL;
    }
    if (width != cpu->size.x || height != cpu->size.y) {
        bitmap_free(&cpu->canvas);
        free(cpu->hidden);
        cpu->hidden = NULL;
        cpu->size = (Point){width, height};
    }
    cpu->batch.count = 0;
    cpu->digests.picture++;
    cpu->is_waiting = true;
    cpu->out_of_memory = false;
    return widen_scratch(cpu, width, error);
}

static bool ready_canvas(CpuRenderer *cpu) {
    bool is_new = !cpu->canvas.pixels;
    if (is_new && !bitmap_resize(&cpu->canvas, cpu->size.x, cpu->size.y, &(Error){0}))
        return false;
    for (int i = 0; i < count_bands(cpu); i++) {
        if (is_new)
            cpu->bands[i] = band_of(rows_of(&cpu->canvas, i * BAND_ROWS, BAND_ROWS), i * BAND_ROWS);
        cpu->bands[i].hidden_box = (Box){0};
    }
    return true;
}

static void draw_band(void *context, int index, int hand) {
    CpuRenderer *cpu = context;
    Bitmap scratch = scratch_of(cpu, hand);
    cpu->bands[index].hidden = hidden_of(cpu, index);
    band_draw(&cpu->bands[index], &cpu->batch, &scratch);
}

static void flush(CpuRenderer *cpu) {
    cpu->out_of_memory |= cpu->is_waiting && !ready_canvas(cpu);
    if (!cpu->out_of_memory)
        crew_run(cpu->crew, draw_band, cpu, count_bands(cpu));
    cpu->batch.count = 0;
    cpu->is_waiting = false;
}

static void add_blit(void *context, const Blit *blit) {
    CpuRenderer *cpu = context;
    Batch *batch = &cpu->batch;
    if (blit->writes_depth && !cpu->hidden) {
        cpu->hidden =
            calloc(max_int(count_bands(cpu), RENDER_MAX_THREADS), (size_t)BAND_ROWS * cpu->size.x);
        cpu->out_of_memory |= !cpu->hidden;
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

static void lay_screen(const CpuRenderer *cpu, const Band *band, const Bitmap *to) {
    for (int y = 0; y < to->height; y++)
        screen_table_apply(&cpu->base.screen, bitmap_row(&band->pixels, y), bitmap_row(to, y),
                           to->width, band->top + y);
}

static void screen_band(void *context, int index, int hand) {
    (void)hand;
    const CpuRenderer *cpu = context;
    Bitmap screened = rows_of(&cpu->screened, index * BAND_ROWS, BAND_ROWS);
    lay_screen(cpu, &cpu->bands[index], &screened);
}

static bool finish_canvas(CpuRenderer *cpu, Error *error) {
    flush(cpu);
    if (cpu->out_of_memory)
        return error_no_memory(error);
    if (!cpu->base.screen.look.kind)
        return true;
    cpu->out_of_memory = !bitmap_resize(&cpu->screened, cpu->size.x, cpu->size.y, error);
    if (!cpu->out_of_memory)
        crew_run(cpu->crew, screen_band, cpu, count_bands(cpu));
    return !cpu->out_of_memory;
}

static bool end(Renderer *renderer, Error *error) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    return (renderer->may_wait && cpu->is_waiting && !cpu->out_of_memory) ||
           finish_canvas(cpu, error);
}

static const Bitmap *finished_canvas(const CpuRenderer *cpu) {
    return cpu->base.screen.look.kind ? &cpu->screened : &cpu->canvas;
}

static const Bitmap *read_canvas(Renderer *renderer, Error *error) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    bool done =
        cpu->is_waiting ? finish_canvas(cpu, error) : !cpu->out_of_memory || error_no_memory(error);
    return done ? finished_canvas(cpu) : NULL;
}

static void fit_from_canvas(void *context, int index, int hand) {
    const CpuRenderer *cpu = context;
    Bitmap scratch = scratch_of(cpu, hand),
           strip = rows_of(finished_canvas(cpu), index * STRIP_PITCH, BAND_ROWS);
    fit_strip(&cpu->fitting, index, &strip, &scratch);
}

static void draw_and_fit(void *context, int index, int hand) {
    const CpuRenderer *cpu = context;
    Bitmap scratch = scratch_of(cpu, hand);
    int top = index * STRIP_PITCH;
    Band band = band_of(
        rows_of(&cpu->strips, hand * BAND_ROWS, min_int(BAND_ROWS, cpu->size.y - top)), top);
    band.hidden = hidden_of(cpu, hand);
    band_draw(&band, &cpu->batch, &scratch);
    if (cpu->base.screen.look.kind)
        lay_screen(cpu, &band, &band.pixels);
    fit_strip(&cpu->fitting, index, &band.pixels, &scratch);
}

static bool present(Renderer *renderer, const Bitmap *target, Box place, Error *error) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    if (!widen_scratch(cpu, place.right - place.left, error) ||
        !(cpu->is_waiting ? bitmap_resize(&cpu->strips, cpu->size.x, cpu->hands * BAND_ROWS, error)
                          : read_canvas(renderer, error) != NULL))
        return false;
    cpu->fitting = fitting_of(cpu->size, target, place, renderer->is_see_through ? 0 : 0xff000000);
    crew_run(cpu->crew, cpu->is_waiting ? draw_and_fit : fit_from_canvas, cpu, cpu->fitting.strips);
    return true;
}

static void destroy(Renderer *renderer) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    crew_destroy(cpu->crew);
    bitmap_free(&cpu->canvas);
    bitmap_free(&cpu->strips);
    bitmap_free(&cpu->scratch);
    bitmap_free(&cpu->screened);
    digests_free(&cpu->digests);
    free(cpu->hidden);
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
