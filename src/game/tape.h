// The frames and sound of the last while, packed in memory as a recording's are, to be read in any
// order.
#pragma once

#include "record/reel.h"

enum { TAPE_REEL_TICKS = 30, TAPE_MOST_BYTES = 90 << 20 };

// What was on show after a tick.
typedef struct {
    double time;
    const Frame *frame;
} TapeMoment;

typedef struct {
    uint32_t first_vbl; // 0 if it holds none
    int count;
    TapeMoment moments[TAPE_REEL_TICKS];
} UnpackedReel;

// Zeroed, it is empty.
typedef struct {
    Buffer reels; // the oldest first
    size_t bytes;
    bool is_open; // the last reel takes more ticks
    ReelWriter writer;
    struct ZSTD_CCtx_s *packer;
    Buffer entries, packed;
    const Frame *frame; // the newest
    UnpackedReel unpacked[2];
} Tape;

// Ticks must follow one another. The oldest go once it has TAPE_MOST_BYTES.
bool tape_add(Tape *tape, const Tick *tick, Error *error);
// 0 if it is empty.
uint32_t tape_first_vbl(const Tape *tape);
// Of a VBL that it holds. The frame lasts until the next call.
bool tape_read(Tape *tape, uint32_t vbl, TapeMoment *moment, Error *error);
// The next tick follows this VBL, and has a frame.
void tape_cut_after(Tape *tape, uint32_t vbl);
void tape_forget_before(Tape *tape, uint32_t vbl);
void tape_free(Tape *tape);

// Gives a zeroed tape the reels that hold this VBL and all after it, only to be played.
bool tape_copy(const Tape *tape, uint32_t vbl, Tape *copy, Error *error);
// Gives the sink each tick from this VBL on. The first has a frame.
bool tape_play(const Tape *tape, uint32_t vbl, TickSink *sink, void *context, Error *error);
