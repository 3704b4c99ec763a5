// Between Burnish and its plug-in in Hatari. They share one Mailbox, and take turns at it by
// passing a byte over a socket. The plug-in speaks first, after the first VBL.
#pragma once

#include "machine/machine.h"
#include "machine/st/trace.h"

#include <limits.h>
#include <stdatomic.h>

enum {
    // The file descriptors that Hatari inherits.
    CHILD_SOCKET = 3,
    CHILD_MAILBOX = 4,
    CHILD_PLUGIN = 5,
    CHILD_HOME = 6,

    ST_RAM_SIZE = 1 << 20,
    ST_COLOURS = 16,
    ST_LINES = 200,
    ST_SECTOR = 512,
    ST_LARGEST_DISK = 2 * 86 * 36 * ST_SECTOR,
    ST_MOST_PIXELS = 640 * 400,
    ST_MOST_SOUND_PAIRS = 16384,
    MAILBOX_COMMANDS = 32 << 20, // memory is only spent on the part that is used
};

// Hatari's saved states name its files, so these must be the same in every process.
#define CHILD_HOME_PATH "/proc/self/fd/6"
#define STATE_FILE "state.sav"
#define TOS_FILE "tos.img"
#define DRIVE_FOLDER "drive"

// As the steps that were not tentative have left them.
typedef struct {
    int count, sizes[MOST_DISKS];
    bool one_drive;
    uint8_t sectors[MOST_DISKS][ST_LARGEST_DISK];
} Disks;

// What Hatari's saved state lacks.
typedef struct {
    uint64_t ticks, random;
    uint32_t vbl;
    Input held;
} Carried;

typedef enum {
    REQUEST_STEP,
    REQUEST_SAVE,
    REQUEST_RESTORE,
    REQUEST_MEMORY,
    REQUEST_EXPORT,
    REQUEST_RELOAD,
} RequestKind;

typedef struct {
    RequestKind kind;
    Input input;
    bool tentative;
    int slot;
} Request;

typedef struct {
    char profile[PATH_MAX], modules[PATH_MAX]; // set before the start
    bool resumes, forgives_profile;
    TraceLevel trace_level;
    Carried carried; // to resume with, or from an export
    Request request;

    atomic_bool plugin_started, in_profile; // to tell where a hang is
    StepResult result;
    Error error;

    MachineOutput output; // without its pointers, which would be to the arrays below
    Colour palette[ST_LINES * ST_COLOURS];
    uint8_t line_palettes[ST_LINES];
    Colour picture[ST_MOST_PIXELS];
    uint8_t indices[ST_MOST_PIXELS];
    int16_t sound[ST_MOST_SOUND_PAIRS * 2];
    uint8_t ram[ST_RAM_SIZE];
    Disks disks;
    Trace trace;
    _Alignas(16) uint8_t commands[MAILBOX_COMMANDS];
} Mailbox;
