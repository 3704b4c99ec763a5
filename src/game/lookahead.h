// Runs a machine ahead in snapshots, and keeps the game frames that it finds there. While the input
// stays the same it goes on from where it last stopped, so each VBL is foreseen only once.
#pragma once

#include "capture/capture.h"
#include "machine/machine.h"
#include "stream/source.h"

// The machine's snapshots: the present while it is away from that, and where it last stopped. Those
// from FREE_SNAPSHOT on are for others.
enum { PRESENT_SNAPSHOT, AHEAD_SNAPSHOT, FREE_SNAPSHOT };

// Restores a snapshot for the last time.
bool machine_return(Machine *machine, int slot, Error *error);

// Zeroed, it has seen nothing.
typedef struct {
    Outlook outlook;                     // its frames are retained
    uint32_t vbl;                        // up to which that holds
    Input input;                         // which was taken to be held
    bool can_go_on;                      // from a snapshot at `vbl`
    bool stands_still;                   // no game frame was found after the last that landed
    double capture_time;                 // seconds of the last call that went on capture
    uint64_t hashes[LOOKAHEAD_VBLS + 1]; // of the pictures up to `vbl`, in a ring
} Lookahead;

// Call after each real step, and say whether a game frame has landed with it. Fills in the tick's
// outlook, which lasts until the next call. The machine is left as it was.
bool lookahead_follow(Lookahead *lookahead, Machine *machine, Capture *capture, bool has_landed,
                      int foresight, Tick *tick, Error *error);
// Before that call: whether the step was run ahead with this very input, and then whether it gave
// the same picture.
bool lookahead_has_tried(const Lookahead *lookahead, uint32_t vbl, const Input *input);
bool lookahead_was_right(const Lookahead *lookahead, uint32_t vbl, uint64_t picture_key);
void lookahead_forget(Lookahead *lookahead);
