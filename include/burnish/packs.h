// Hand-made art for a stage. Record the game once:
//
//     burnish_start_recording(stage, "run.rec");
//
// `burnish pack dump run.rec -o art` then writes each image that it showed as a PNG, to be
// repainted at a larger size (docs/packs.md). To play with the result:
//
//     const char *paths[] = {"art"};
//     burnish_pack_options options = burnish_default_pack_options();
//     options.paths = paths;
//     options.count = 1;
//     burnish_set_packs(stage, &options);
#ifndef BURNISH_PACKS_H
#define BURNISH_PACKS_H

#include "burnish.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    size_t size;
    const char *const *paths; // folders or ZIP files; the last lies on top
    int count;                // up to 8, or 0 for the built-in upscaler alone
    // 1: a thread reads ahead and follows edits, and the upscaler stands in for art that has not
    // arrived. With 0, burnish_end_frame reads what it needs, so that every run is the same.
    int live;
    // NULL, or told of each image that is skipped and why; on that thread too. It must not use the
    // stage. Both are kept until the packs are replaced or the stage is destroyed.
    void (*complain)(void *context, const char *message);
    void *context;
} burnish_pack_options;

BURNISH_API void burnish_init_pack_options(burnish_pack_options *options, size_t size);
static inline burnish_pack_options burnish_default_pack_options(void) {
    burnish_pack_options options;
    burnish_init_pack_options(&options, sizeof options);
    return options;
}

// Replaces the stage's packs; if it fails, the old ones stay. They are shown with HD art. A pack
// that names a game must name the stage's.
BURNISH_API burnish_result burnish_set_packs(burnish_stage *stage,
                                             const burnish_pack_options *options);

// Publishes a fact that a pack's art may depend on, such as "level" and "2", from the next frame or
// picture on. A `value` of NULL withdraws it. Both have only letters, digits, '_', '-' and '.', and
// all together at most 500 bytes.
BURNISH_API burnish_result burnish_set_condition(burnish_stage *stage, const char *name,
                                                 const char *value);

// From now on burnish_end_frame writes each frame to this file, without sound, and with pauses cut
// to half a second. If a write fails, it still shows the frame, but ends the recording and returns
// the failure. An older recording at `path` is replaced when this one is stopped; any other file is
// refused. Shown pictures are written too.
BURNISH_API burnish_result burnish_start_recording(burnish_stage *stage, const char *path);
// Completes the recording, if there is one. burnish_stage_destroy does so too.
BURNISH_API burnish_result burnish_stop_recording(burnish_stage *stage);

#ifdef __cplusplus
}
#endif

#endif
