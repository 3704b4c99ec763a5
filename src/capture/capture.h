// Turns what a machine reports, one vertical blank at a time, into frames.
//
// Hooks see a game frame being drawn some time before the emulator shows it. It becomes a frame
// only then, and the residual (residual.h) makes it equal to the emulator's picture.
#pragma once

#include "base/error.h"
#include "stream/command.h"
#include "stream/screen.h"

typedef struct Capture Capture;

// `step` game frames have gone before.
Capture *capture_create(uint32_t step, Error *error);
void capture_destroy(Capture *capture);

// `*frame` is a new reference, or NULL if nothing has changed.
bool capture_take(Capture *capture, const Screen *screen, const Frame **frame, Error *error);
// From now on too many quads are no error: they are left to the residual, as a fault.
void capture_forgive(Capture *capture);

typedef struct {
    Hook hook;
    const char *message; // NULL if there is none
} CaptureFault;

// A limit that was passed in the last capture_take.
CaptureFault capture_fault(const Capture *capture);
// Whether the screen shows a game frame that hooks saw drawn.
bool capture_is_hooked(const Capture *capture);

typedef struct {
    uint32_t hook; // its address
    bool dropped;  // the picture shows that the game did not draw it so
    bool shown;    // neither hidden nor off the screen
} QuadFate;

// Just after capture_take has given a frame: what became of each quad that the hooks drew for it.
// False past the last.
bool capture_fate(const Capture *capture, int quad, QuadFate *fate);

// A run ahead, which leaves no trace in what capture_take returns. After capture_begin_ahead, give
// it screens until `*frame` is not NULL: a new reference to the next game frame, with identities
// as they will be, but without residual or picture.
bool capture_begin_ahead(Capture *capture, Error *error);
bool capture_take_ahead(Capture *capture, const Screen *screen, const Frame **frame, Error *error);
