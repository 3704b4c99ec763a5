// What the files behind the public API share.
#pragma once

#include "presenter/presenter.h"
#include "stream/conditions.h"
#include "stream/image_pool.h"
#include "stream/matcher.h"

#include <burnish/burnish.h>

typedef struct StageRecording StageRecording;
typedef struct StagePictures StagePictures;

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
    bool (*name_image)(burnish_stage *stage, const Image *image, const char *name);
    // Likewise for one that takes no pictures. They are NULL while it is given frames.
    StagePictures *pictures;
    burnish_result (*settle_pictures)(burnish_stage *stage);
    void (*close_pictures)(burnish_stage *stage);

    bool is_see_through;
    float pixel_shape;
    char conditions[CONDITIONS_SIZE];

    Frame draft;  // its cameras and `cut`
    Buffer quads; // of the draft; their images are retained
    Colour palette[STAGE_MAX_COLOURS];
    int colour_count;
    Trail trail, trails_ahead[LOOKAHEAD_VBLS];
    Outlook outlook;    // its frames are retained
    double foreseen_at; // NAN if nothing has been since the last frame
    ImagePool images;   // contexts, and parts of atlases
    Buffer pixels;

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

// Brings the presenter up to date with the pictures that it was given, if any.
burnish_result stage_settle(burnish_stage *stage);
// Draws the picture for `time`, to be presented. A failure is left in the stage's error.
bool stage_draw(burnish_stage *stage, Renderer *renderer, double time, bool has_true_shape);
void stage_clear_draft(burnish_stage *stage);
void stage_forget_frames(burnish_stage *stage);
// As it was last started.
Channel stage_channel(const burnish_stage *stage, uint32_t handle);
void stage_free_channels(burnish_stage *stage);
