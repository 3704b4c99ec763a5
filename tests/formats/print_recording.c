#include "print.h"

#include "record/replay.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

static void print_frame(const Frame *frame) {
    const Scene *scene = &frame->scene;
    printf("  frame %u at %.6f, VBL %u:%s %dx%d backdrop=%08x conditions='%s'", frame->step,
           frame->time, frame->vbl, frame->cut ? " cut" : "", scene->width, scene->height,
           scene->backdrop, scene->conditions);
    if (scene->pixel_shape)
        printf(" pixel_shape=%.9g", scene->pixel_shape);
    print_image("picture", frame->picture);
    for (int i = 0; i < FRAME_MAX_CAMERAS; i++)
        if (frame->cameras[i].present)
            printf(" camera%d=%.9g,%.9g", i + 1, frame->cameras[i].position.x,
                   frame->cameras[i].position.y);
    printf("\n    palette");
    for (int i = 0; i < scene->colour_count; i++)
        printf(" %08x", scene->palette[i]);
    for (int i = 0; i < scene->quad_count; i++) {
        printf("\n   ");
        print_quad(&scene->quads[i]);
    }
    putchar('\n');
}

static void print_readings(Readings readings) {
    for (size_t at = 0; at < readings.size;) {
        const char *name = (const char *)readings.bytes + at;
        Span found = readings_find(readings, name);
        printf("  reading %s=", name);
        print_bytes(found.next, found.left);
        putchar('\n');
        at += reading_size(name, found.left);
    }
}

static void print_tick(const Tick *tick) {
    printf("VBL %u at %.6f: ram=%016" PRIx64 " took=%.6f,%.6f sound=%d:%08x", tick->vbl, tick->time,
           tick->ram_hash, tick->emulation_time, tick->capture_time, tick->sound_pairs,
           XXH32(tick->sound, sizeof(int16_t[2]) * tick->sound_pairs, 0));
    print_input(&tick->input);
    putchar('\n');
    if (tick->frame)
        print_frame(tick->frame);
    print_readings(tick->readings);
}

bool print_recording(const char *path, Error *error) {
    Source *source = replay_open(path, error);
    if (!source)
        return false;
    json_dumpf(replay_about(source), stdout, JSON_SORT_KEYS);
    putchar('\n');
    SourceResult result;
    for (Tick tick; (result = source->next(source, NULL, 0, &tick, error)) == SOURCE_TICK;)
        print_tick(&tick);
    puts(replay_was_cut_short(source) ? "cut short" : "complete");
    source_close(source);
    return result == SOURCE_ENDED;
}
