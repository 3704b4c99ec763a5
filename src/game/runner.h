// Keeps a game running in real time, apart from whoever draws it.
//
// Three layers, three rates: the game steps on the runner's thread, the sound device takes what
// that thread queues, and the drawing thread collects finished, immutable frames. None waits for
// another, so slow drawing only skips pictures, and pictures keep coming through a slow step.
// The drawing thread sends commands through one queue and collects events from another.
#pragma once

#include "game/tape.h"

#include <jansson.h>

typedef struct {
    enum {
        GAME_HOLD,         // `input`. A press lasts one VBL at least, however soon it is released
        GAME_PRESS,        // `input`, for the next step alone: a motion of the mouse, a disk
        GAME_PAUSE,        // `on`. A first tick comes even in a pause, to have something to show
        GAME_LOOK_AHEAD,   // `on`
        GAME_FAST_FORWARD, // `on`
        GAME_NEXT_FRAME,   // in a pause
                           // The rest go to the hook `obey`.
        GAME_SAVE_STATE,   // in the slot `number`
        GAME_LOAD_STATE,   // likewise
        GAME_RESTART,      // `options`, by name, are those that are to change
        GAME_UNDO,
        GAME_FOLLOW_PACKS,
        GAME_INSERT_DISK, // `number`, from 1, or with 0 the next
        GAME_COPY_CLIP,
        GAME_REWIND, // `on`
        GAME_SEEK,   // in a recording: to `step`, or with 0 for that to `vbl`
    } kind;
    Input input;
    bool on;
    uint32_t vbl, step;
    int number;
    json_t *options; // the runner takes it over
} GameCommand;

// What GAME_UNDO would take back. Done twice, it leaves all as it was.
typedef struct {
    enum { UNDO_NOTHING, UNDO_SAVE, UNDO_LOAD, UNDO_RESTART } kind;
    int slot;
    bool is_undone;
} Undo;

typedef enum {
    // These three come when the game's time has reached them.
    EVENT_BEGUN, // the ticks that follow do not go on from the last
    EVENT_TICK,  // without its sound
    EVENT_ENDED, // after a failure, with its ErrorCode and message
    // The rest come at once.
    EVENT_OVERTAXED, // for the first time, it does not look ahead at all for a while
    EVENT_ALERT,     // the listener has heard it too
    EVENT_MACHINE,   // one has been switched on: `facts` has `about`, `disks`, `disk` and `options`
    EVENT_DISK,      // the number of the one that is now in the drive, and its name if it has one
    EVENT_STATE_SAVED, // these four have an `undo`, and the first two the slot for their number
    EVENT_STATE_LOADED,
    EVENT_RESTARTED,
    EVENT_UNDONE,
    EVENT_NO_STATE,
    EVENT_CLIP, // `tape`, whose contents may be taken over, and its first VBL
    EVENT_NO_WAY_BACK,
    EVENT_PROFILE_RELOADED, // its file
    EVENT_PROFILE_REFUSED,  // why
    EVENT_PROFILE_FAULT,    // the first since it was loaded
    EVENT_PROFILE_NOTE,
} EventKind;

typedef struct {
    EventKind kind;
    int number;
    char *text;
    Tick tick;
    Undo undo;
    json_t *facts;
    Tape *tape;
} GameEvent;

// A sound device. Only the game's thread calls it.
typedef struct Speaker Speaker;

struct Speaker {
    double (*queued)(Speaker *speaker);                              // seconds
    void (*play)(Speaker *speaker, const int16_t *sound, int pairs); // NULL is silence
    void (*pause)(Speaker *speaker, bool paused);
    void (*clear)(Speaker *speaker);
};

// All but `now` are called on the game's thread alone.
typedef struct {
    void *context;
    double (*now)(void); // seconds; clock_now, if runner_start is used
    // As a source's. It has each tick before the drawing thread: the place to prepare art.
    SourceResult (*next)(void *context, const Input *input, int foresight, Tick *tick,
                         Error *error);
    // These two may be NULL. A failure ends the game.
    bool (*obey)(void *context, const GameCommand *command, const Input *held, Error *error);
    // Is called between any two steps, and ten times a second in a pause.
    void (*look_around)(void *context);
} RunnerHooks;

typedef struct Runner Runner;

Runner *runner_create(const RunnerHooks *hooks, Error *error);
// Stops the thread, once it has carried out all commands. It may be started again.
void runner_stop(Runner *runner);
void runner_destroy(Runner *runner);

// Either start the thread, or call runner_step after each command and whenever runner_due has come.
bool runner_start(Runner *runner, Error *error);
double runner_due(const Runner *runner); // INFINITY in a pause and at the end
void runner_step(Runner *runner);

// For the game's thread, or before that starts.

// The next tick will not go on from the last. Those that wait are dropped. `speaker` may be NULL.
void runner_begin(Runner *runner, Speaker *speaker);
// `text` is copied, and may be NULL.
void runner_post(Runner *runner, EventKind kind, int number, const char *text);

// Takes over what the event points to.
void runner_post_event(Runner *runner, GameEvent event);

// For the drawing thread.

void runner_send(Runner *runner, GameCommand command);
// Gives `take` each event whose time has come at wall time `now`, and is false if `take` fails.
// `time` becomes the game's, for a picture; it runs backwards only with EVENT_BEGUN.
bool runner_collect(Runner *runner, double now, double *time,
                    bool (*take)(void *context, const GameEvent *event, Error *error),
                    void *context, Error *error);
