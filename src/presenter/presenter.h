// Ticks in, pictures out: the timeline, the art and the packs, for every front end and tool.
//
//     presenter_add(&presenter, &tick, &error);
//     presenter_draw(&presenter, renderer, presenter_sample(&presenter, time), options, &error);
//
// One thread uses it, but for presenter_prepare, which may have another to itself.
#pragma once

#include "motion/meter.h"
#include "pack/pack_set.h"
#include "presenter/blender.h"
#include "presenter/style.h"

typedef enum { LOOK_EMULATOR, LOOK_ORIGINAL, LOOK_HD, LOOK_COUNT } Look;

extern const char *const look_names[LOOK_COUNT + 1]; // ends with NULL

typedef struct {
    MotionMode motion;
    Look look;
    int scale;
    bool no_channels; // leaves out the fades and glows that are added to the game
    Style style;
} ViewOptions;

typedef struct {
    ViewOptions
        view;     // may be changed between pictures; its motion and style through their functions
    Meter *meter; // the caller's, which then measures the motion; or NULL
    Timeline *timeline;
    ArtCache *art;
    PackSet *packs;        // NULL without any
    const Frame *prepared; // presenter_prepare's
    uint64_t decoded;      // of the packs, at the last refresh
    Quad picture;
    // Flicker is found twice, so that presenter_prepare can have the art for it ready.
    atomic_bool blends;
    Blender blender, prepared_blender;
    Buffer quads;
    Scene styled;
    double time; // of the last sample
} Presenter;

// Close the presenter even if this fails.
bool presenter_open(Presenter *presenter, ViewOptions view, Error *error);
void presenter_close(Presenter *presenter);
// For ticks that do not follow on from the last. Art may be let go only if no other thread
// prepares it. If this fails, nothing has changed.
bool presenter_restart(Presenter *presenter, bool keeps_art, Error *error);
void presenter_set_motion(Presenter *presenter, MotionMode motion);
void presenter_set_style(Presenter *presenter, Style style);
// At the view's scale, and before another thread prepares. If this fails, the old ones stay.
bool presenter_set_packs(Presenter *presenter, PackSetOptions packs, Error *error);

// Makes a tick's art ready. Call it for every tick, since the cache waits for a fade to end before
// it traces an image for the last time.
bool presenter_prepare(Presenter *presenter, const Tick *tick, Error *error);
// In the place of that while no ticks come. It takes in the art that packs have read since.
bool presenter_refresh(Presenter *presenter, Error *error);
// Call when the tick's time has come.
bool presenter_take(Presenter *presenter, const Tick *tick, Error *error);
// Does both, where one thread does all.
bool presenter_add(Presenter *presenter, const Tick *tick, Error *error);

// Valid until the next tick or sample; NULL before the first frame.
const Scene *presenter_sample(Presenter *presenter, double time);
// `scene`, but with the emulator's picture for its quads if that is the look and there is one.
Scene presenter_in_look(Presenter *presenter, const Scene *scene);
// The view gives the options their art, and their scale if they have none.
bool presenter_draw(Presenter *presenter, Renderer *renderer, const Scene *scene,
                    DrawOptions options, Error *error);

// The newest; NULL before the first.
static inline const Frame *presenter_frame(const Presenter *presenter) {
    return timeline_frame(presenter->timeline);
}
