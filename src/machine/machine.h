// An emulated machine, one vertical blank at a time. One thread uses it at a time.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "machine/control_set.h"
#include "stream/display.h"
#include "stream/screen.h"
#include "stream/source.h"

enum { MACHINE_SNAPSHOTS = 64 };

// Valid until the machine's next call.
typedef struct {
    Screen screen;
    const int16_t *sound; // pairs of left and right, at SOUND_RATE
    int sound_pairs;
    uint64_t ram_hash;    // XXH3 of the guest's RAM
    double profile_time;  // seconds of the step that went on hooks
    bool game_found;      // the profile has recognised the game in memory
    bool has_written;     // the game has written a disk or a file in this step
    bool has_missed_file; // it has looked for one beside it that is not there, or listed them
} MachineOutput;

typedef enum {
    STEP_FAILED,
    STEP_DONE,
    // A tentative step came to something that could not be undone, such as a file operation, and
    // stopped short of it. Restore a snapshot before stepping again.
    STEP_BLOCKED,
} StepResult;

// How closely a machine is to follow who draws what, if it can.
typedef enum { TRACE_OFF, TRACE_OWNERS, TRACE_WITH_SAMPLES } TraceLevel;

typedef struct Machine Machine;

struct Machine {
    // A tentative step is one that will be taken back. It touches nothing outside the machine.
    StepResult (*step)(Machine *machine, const Input *input, bool tentative, MachineOutput *output,
                       Error *error);
    // Snapshots hold the machine, its profile and its sound, and last as long as the machine. One
    // cannot be restored after a step that was not tentative has used a file or written a disk.
    bool (*save)(Machine *machine, int slot, Error *error);
    bool (*restore)(Machine *machine, int slot, Error *error);
    // The snapshot will not be restored again. NULL for a machine that gains nothing by knowing.
    void (*forget)(Machine *machine, int slot);
    // Begins in the background the tentative step with this input that is to follow the snapshot,
    // which then serves for nothing else. May be NULL.
    void (*step_early)(Machine *machine, int slot, const Input *input);
    // Appends the state at the start of a step with this input, in a form that another process can
    // start from, though perhaps not another version of the emulator. Restore a snapshot
    // afterwards.
    bool (*export_state)(Machine *machine, const Input *input, Buffer *state, Error *error);
    // The guest's RAM, valid until the next call; NULL on failure.
    const uint8_t *(*memory)(Machine *machine, size_t *size, Error *error);
    // After that: where in the RAM an address of the game's lies, or SIZE_MAX. NULL if the two are
    // the same.
    size_t (*place_in_memory)(const Machine *machine, uint32_t address);
    void (*close)(Machine *machine);
    // Reads the profile again, and forgets all snapshots. If that fails, the old one goes on. NULL
    // for a machine that has no profiles.
    bool (*reload_profile)(Machine *machine, Error *error);
    // A new reference to the game's saves as they are now (saves.h); NULL on failure.
    struct json_t *(*saves)(Machine *machine, Error *error);
    // Lets the emulator write what it has held back, and returns whether it did. Only `saves` and
    // `close` may follow. May be NULL.
    bool (*switch_off)(Machine *machine);
    const ControlSet *controls; // one of its kind's
    DisplayKind display;
    const struct json_t *options; // of a core: `title`, `value` and `values` by each one's name
    // Every tentative step is blocked. A state that it exports is then that of the present, and the
    // first step from that only reports it.
    bool lacks_foresight;
    char emulator[96]; // its name and version
    // NULL, or a sentence that says why it runs no profile and gives no trace after all.
    const char *lack_of_hooks;
};
