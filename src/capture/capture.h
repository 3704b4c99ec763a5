// Turns what a machine reports, one vertical blank at a time, into frames.
//
// Hooks see a game frame being drawn some time before the emulator shows it. It becomes a frame
// only then, and the residual (residual.h) makes it equal to the emulator's picture. The finder
// looks for motion in that, with the help of a run ahead:
//
//     capture_take(capture, &screen, &draft, &error);
//     ... capture_begin_ahead and capture_take_ahead, which may fill an outlook ...
//     capture_complete(capture, &frame, &outlook, &error);
#pragma once

#include "base/error.h"
#include "stream/command.h"
#include "stream/screen.h"
#include "stream/source.h"

typedef struct Capture Capture;

// Where quads come from: what hooks or hardware report, what is found in the pictures, or both.
typedef enum {
    CAPTURE_ALL,
    CAPTURE_PICTURES,
    CAPTURE_HOOKS,
    CAPTURE_NONE,
    CAPTURE_MODE_COUNT
} CaptureMode;

extern const char *const capture_mode_names[CAPTURE_MODE_COUNT + 1]; // ends with NULL

// `step` game frames have gone before.
Capture *capture_create(CaptureMode mode, uint32_t step, Error *error);
void capture_destroy(Capture *capture);

// `*draft` is NULL if nothing has changed. It lacks the lower layer of the residual, and lasts
// until capture_complete, which must follow.
bool capture_take(Capture *capture, const Screen *screen, const Frame **draft, Error *error);
// `*frame` is a new reference, or NULL if there was no draft. The outlook may be NULL. Its frames
// are replaced by some that have what was found in them too, and that last until the next call.
bool capture_complete(Capture *capture, const Frame **frame, Outlook *outlook, Error *error);
// From now on too many quads are no error: they are left to the residual, as a fault.
void capture_forgive(Capture *capture);

typedef struct {
    Hook hook;
    const char *message; // NULL if there is none
} CaptureFault;

// A limit that was passed in the last capture_take.
CaptureFault capture_fault(const Capture *capture);
// That of the picture in the last capture_take, and in the last capture_take_ahead.
uint64_t capture_picture_key(const Capture *capture);
uint64_t capture_key_ahead(const Capture *capture);
// Whether the screen shows a game frame that hooks saw drawn.
bool capture_is_hooked(const Capture *capture);
// Whether the frame on show is taken apart better if the pictures after it are foreseen.
bool capture_needs_pictures(const Capture *capture);

typedef struct {
    uint32_t hook; // its address
    bool dropped;  // the picture shows that the game did not draw it so
    bool shown;    // neither hidden nor off the screen
} QuadFate;

// Just after capture_take has given a frame: what became of each quad that the hooks drew for it.
// False past the last.
bool capture_fate(const Capture *capture, int quad, QuadFate *fate);

// A run ahead, which leaves no trace in what capture_take returns. After capture_begin_ahead, give
// it screens until `*frame` is not NULL: a new reference to what hooks drew of the next game
// frame, with identities as they will be.
bool capture_begin_ahead(Capture *capture, Error *error);
bool capture_take_ahead(Capture *capture, const Screen *screen, const Frame **frame, Error *error);
