// Where frames come from, one vertical blank at a time: a running game or a recording.
#pragma once

#include "base/error.h"
#include "stream/frame.h"
#include "stream/input.h"
#include "stream/readings.h"

enum {
    SOUND_RATE = 44100,
    LOOKAHEAD_VBLS = 12, // a game that shows no new frame for this long is standing still
    FORESIGHT_VBLS = 8,  // enough to see the next step of a thing that is slow
};

// Seconds. A picture at a tick's very time shows that tick, whichever way the two were rounded.
#define TICK_SAME_TIME 1e-7

// The game frames to come.
typedef struct {
    const Frame *frames[LOOKAHEAD_VBLS]; // in order
    int count;
    double until;      // no other lands up to this time
    double vbl_length; // seconds; 0 where there are no VBLs
} Outlook;

static inline void outlook_retain(const Outlook *outlook) {
    for (int i = 0; i < outlook->count; i++)
        frame_retain(outlook->frames[i]);
}

static inline void outlook_release(const Outlook *outlook) {
    for (int i = 0; i < outlook->count; i++)
        frame_release(outlook->frames[i]);
}

// A tick borrows from its source until the source's next call.
typedef struct {
    double time;        // seconds from power-on
    uint32_t vbl;       // vertical blanks from power-on
    Input input;        // held during this VBL
    const Frame *frame; // NULL if nothing has changed; the first tick has one
    bool foresees;      // there is news of what is to come, in `outlook`
    Outlook outlook;
    const int16_t *sound; // pairs of left and right
    int sound_pairs;
    Readings readings;
    uint64_t ram_hash;                  // of the guest at its end
    float emulation_time, capture_time; // seconds that they took; 0 if not measured
} Tick;

typedef bool TickSink(void *context, const Tick *tick, Error *error);

typedef enum { SOURCE_FAILED, SOURCE_TICK, SOURCE_ENDED } SourceResult;

typedef struct Source Source;

struct Source {
    // A recording ignores `input`. An outlook reaches `foresight` VBLs ahead, and to the
    // next game frame if that comes within LOOKAHEAD_VBLS. With 0, there is none.
    SourceResult (*next)(Source *source, const Input *input, int foresight, Tick *tick,
                         Error *error);
    void (*close)(Source *source);
};

static inline void source_close(Source *source) {
    if (source)
        source->close(source);
}
