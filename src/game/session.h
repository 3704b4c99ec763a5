// A running game as a source of ticks: a machine, its capture, and the runs ahead.
#pragma once

#include "base/listener.h"
#include "capture/capture.h"
#include "game/checkpoint.h"
#include "stream/conditions.h"
#include "stream/source.h"

typedef struct {
    Machine *machine;         // the session takes it over, even if it fails to open,
    bool borrows_machine;     // unless this is set
    InputScript script;       // held together with the caller's input; its changes are borrowed
    uint32_t vbls;            // ends after this many; 0 for never
    const Listener *listener; // hears what the profile prints; may be NULL
    CaptureMode capture;
    bool is_timed;    // each tick says what it took
    bool forgives;    // a limit that the profile passes ends no game
    const Past *past; // where the machine has been brought to; NULL at power-on
} SessionOptions;

typedef struct {
    bool game_found;                     // the profile recognised the game at some time
    uint64_t ram_hash;                   // after the last tick
    uint32_t written_vbl;                // the last in which the game wrote a disk or a file, or 0
    bool has_missed_file;                // as a machine says it
    uint32_t foreseen, foreseen_rightly; // VBLs
} SessionCounts;

Source *session_open(const SessionOptions *options, Error *error);

// These take only a source from session_open.
// Is shown what the machine and capture made of each VBL, before any run ahead. The tick's frame
// is only a draft.
typedef void SessionWatcher(void *context, const Screen *screen, const Capture *capture,
                            const Tick *tick);
void session_watch(Source *source, SessionWatcher *watcher, void *context);
// Frames have these bytes of RAM among their conditions from now on.
void session_watch_bytes(Source *source, const WatchList *list);
// Frames that are kept may be replayed in any mode. So the game is then run ahead wherever that
// lets its pictures be taken apart better, even if no outlook is asked for.
void session_set_kept(Source *source, bool is_kept);
// Between two ticks of a game that has a profile. If it fails, the old one goes on.
bool session_reload_profile(Source *source, Error *error);
// A moment between two ticks, to which the session can go back.
typedef struct {
    int slot; // of the machine's snapshot, from FREE_SNAPSHOT on
    uint32_t vbl, step;
    uint64_t sound_hash;
} SessionMark;

bool session_mark(Source *source, int slot, SessionMark *mark, Error *error);
// Goes back to the mark, and from there with the same inputs to `vbl`, at game frame `step`. The
// sink is given each tick that is run again; with none it is quicker.
bool session_go_back(Source *source, const SessionMark *mark, uint32_t vbl, uint32_t step,
                     TickSink *sink, void *context, Error *error);
// After the last tick, for an emulator that writes some saves only then.
void session_switch_off(Source *source);
SessionCounts session_counts(const Source *source);
// A hash of the guest's RAM now, and of all its sound so far.
uint64_t session_state_hash(const Source *source);
// Fills in a zeroed checkpoint's `past` and `machine`, and leaves no trace in the game. It stands
// one VBL on from now, with `input` held.
bool session_checkpoint(Source *source, const Input *input, Checkpoint *checkpoint, Error *error);
