// How far the game has come with its drawing: what is pending, what waits, and what is shown.
#pragma once

#include "capture/pending.h"
#include "capture/sheet.h"
#include "stream/screen.h"

enum { MOST_WAITING = 3 }; // enough for triple buffering

// Zeroed to begin with.
typedef struct {
    Pending pending;
    bool lands_at_once;           // a sheet shows in the VBL in which it is finished
    Sheet *waiting[MOST_WAITING]; // finished but not yet shown, oldest first
    int waiting_count;
    Sheet *newest, *shown;
    uint64_t description;    // a hash of the commands of `shown`, if they came with their picture
    uint64_t picture, under; // hashes of the last screen's picture, and of its lower residual
    uint32_t step;
    bool is_ahead; // of the real game
} Progress;

void progress_free(Progress *progress);
// Makes `ahead` go on from where `real` is. False when memory runs out.
bool progress_fork(Progress *ahead, const Progress *real);

// The pending commands become a sheet, which waits for its buffer to be shown.
bool progress_finish_sheet(Progress *progress, uint32_t buffer, ImagePool *pool, Error *error);
// Returns whether the screen shows another sheet than before, or none where it showed one.
bool progress_turn_to(Progress *progress, uint32_t buffer);
// For a screen that comes with its description. `*turned` is as above.
bool progress_take_description(Progress *progress, const Screen *screen, ImagePool *pool,
                               bool *turned, Error *error);
// What the hooks drew of this screen, borrowed.
Frame progress_draft_frame(const Progress *progress, const Screen *screen);
