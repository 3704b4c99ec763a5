// Puts the lower layer of the residual into frames: as the finder takes it apart, or as still
// cells.
#pragma once

#include "base/error.h"
#include "finder/finder.h"

// A frame that lacks that layer, and what is needed to add it once the machine has gone on.
typedef struct {
    const Frame *frame;
    Picture *under; // NULL if it is empty
    int place;      // among the frame's quads
    bool lands;
    Buffer line_palettes;
    int palette_size;
} Draft;

// Zeroed, it is ready, and has no finder.
typedef struct {
    Finder *finder;
    Draft draft;
    uint64_t shown_key;                // of the finder's picture
    Picture *foreseen[LOOKAHEAD_VBLS]; // the lower layers of game frames to come, in order
    int foreseen_count;
    Outlook outlook; // its frames are retained
    Buffer found, quads;
} Completion;

void completion_free(Completion *completion);

// Takes over the frame, and keeps its lower layer, for completion_finish. False when memory runs
// out.
bool completion_begin(Completion *completion, const Frame *frame, Picture *under, int place,
                      bool lands, const Screen *screen);
void completion_foresee(Completion *completion, Picture *under);
void completion_forget_foreseen(Completion *completion);
// Those, and all that the finder has seen.
void completion_forget(Completion *completion);
// As capture_complete.
bool completion_finish(Completion *completion, const Tones *tones, ImagePool *pool,
                       const Frame **frame, Outlook *outlook, Error *error);
