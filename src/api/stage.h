// What the files behind the public API share.
#pragma once

#include "presenter/presenter.h"
#include "stream/image_pool.h"
#include "stream/matcher.h"

#include <burnish/burnish.h>

typedef struct StageRecording StageRecording;

enum { STAGE_MAX_COLOURS = 4096 };

struct burnish_stage {
    burnish_stage_options options; // `game` is the stage's own copy
    Error error;
    Presenter presenter;
    Renderer *cpu_renderer, *gl_renderer; // made on first use

    // Reached through pointers, so that a build that does not record needs no library for it.
    StageRecording *recording;
    burnish_result (*record)(burnish_stage *stage, const Frame *frame);
    burnish_result (*stop_recording)(burnish_stage *stage);

    Frame draft;  // its cameras and `cut`
    Buffer quads; // of the draft; their images are retained
    Colour palette[STAGE_MAX_COLOURS];
    int colour_count;
    Trail trail, trails_ahead[LOOKAHEAD_VBLS];
    Outlook outlook;    // its frames are retained
    double foreseen_at; // NAN if nothing has been since the last frame
    ImagePool contexts;

    KeyMap channels;
    uint32_t generation; // one count for all, so that a forgotten handle's next start is new
};

// Reads a caller's structure, of its own size, over the defaults in `known`. False if it has none.
bool read_sized(void *known, size_t known_size, const void *given);
// The reverse: fills a caller's structure of `size` bytes.
void write_sized(void *given, size_t size, const void *known, size_t known_size);

// These give the result that goes with the stage's error, which the last two set.
burnish_result stage_failure(const burnish_stage *stage);
burnish_result stage_refuse(burnish_stage *stage, const char *reason);
burnish_result stage_out_of_memory(burnish_stage *stage);

// Draws the picture for `time` and fits it into `target`. A failure is left in the stage's error.
bool stage_render(burnish_stage *stage, Renderer *renderer, double time, const Bitmap *target);
void stage_clear_draft(burnish_stage *stage);
void stage_forget_frames(burnish_stage *stage);
// As it was last started.
Channel stage_channel(const burnish_stage *stage, uint32_t handle);
void stage_free_channels(burnish_stage *stage);
