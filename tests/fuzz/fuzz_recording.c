// What begins with 'B' is a whole recording or checkpoint. Anything else is taken for the inside of
// a reel and wrapped in valid chunks, since checksums would keep the fuzzer from ever getting
// there. What is read is then moved and drawn, which must be safe too.
#include "fuzz.h"

#include "game/checkpoint.h"
#include "motion/timeline.h"
#include "record/chunk.h"
#include "record/reel.h"
#include "record/replay.h"
#include "record/summary.h"
#include "render/renderer.h"

#include <sys/mman.h>
#include <zstd.h>

enum { MOST_TICKS = 8, LARGEST_DRAWN = 64 };

static void wrap_reel(FILE *file, const uint8_t *data, size_t size) {
    Buffer payload = {0};
    put_label(&payload, (ReelLabel){1, MOST_TICKS, 1, MOST_TICKS});
    size_t room = ZSTD_compressBound(size);
    void *packed = buffer_extend(&payload, room);
    payload.size = REEL_LABEL_SIZE + ZSTD_compress(packed, room, data, size, -5);
    chunk_write_signature(file, &recording_kind);
    chunk_write(file, "HEAD", "{}", 2);
    chunk_write(file, "REEL", payload.bytes, payload.size);
    buffer_free(&payload);
}

static void show(Source *source, MotionMode mode) {
    Error error;
    Timeline *timeline = timeline_create(mode, &error);
    ArtCache *cache = art_cache_create(ART_DEFAULT_BUDGET, &error);
    Renderer *renderer = cpu_renderer_create(&error);
    timeline_show_channels(timeline, true);
    Tick tick;
    for (int i = 0;
         i < MOST_TICKS && source->next(source, NULL, FORESIGHT_VBLS, &tick, &error) == SOURCE_TICK;
         i++) {
        timeline_take(timeline, &tick, &error);
        const Scene *scene = timeline_sample(timeline, tick.time + 0.01);
        if (scene->width <= LARGEST_DRAWN && scene->height <= LARGEST_DRAWN &&
            art_cache_prepare(cache, scene, &error))
            renderer_draw(renderer, scene, cache, &(DrawOptions){.scale = 2, .art = i % 2}, &error);
    }
    renderer_destroy(renderer);
    art_cache_destroy(cache);
    timeline_destroy(timeline);
}

static void read_every_way(const char *path, MotionMode mode) {
    Error error;
    Summary summary;
    summary_read(&summary, path, false, &error);
    summary_free(&summary);
    Checkpoint checkpoint = {0};
    checkpoint_read(&checkpoint, path, &error);
    checkpoint_free(&checkpoint);
    Cover cover;
    if (checkpoint_read_cover(path, &cover))
        image_release(cover.picture);
    Source *source = replay_open(path, &error);
    if (!source)
        return;
    show(source, mode);
    if (replay_seek_step(source, 2, &error))
        show(source, mode);
    source_close(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *file = fdopen(memfd_create("fuzz", 0), "wb");
    if (size && data[0] == 'B')
        fwrite(data, 1, size, file);
    else
        wrap_reel(file, data, size);
    fflush(file);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));
    read_every_way(path, size ? data[size - 1] % MOTION_MODE_COUNT : 0);
    fclose(file);
    return 0;
}
