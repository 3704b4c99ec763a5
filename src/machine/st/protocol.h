// Between Burnish and its plug-in in Hatari. They share one Mailbox, and take turns at it by
// passing a byte over a socket. The plug-in speaks first, after the first VBL.
#pragma once

#include "machine/machine.h"
#include "machine/st/model.h"
#include "machine/st/trace.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    // The file descriptors that Hatari inherits.
    CHILD_SOCKET = 3,
    CHILD_MAILBOX = 4,
    CHILD_PLUGIN = 5,
    CHILD_HOME = 6,

    ST_COLOURS = 16,
    ST_MOST_LINES = 276, // with both borders
    ST_MOST_PALETTES = 256,
    ST_SECTOR = 512,
    ST_LARGEST_DISK = 2 * 86 * 36 * ST_SECTOR,
    ST_MOST_PIXELS = 640 * 2 * ST_MOST_LINES,
    ST_SOUND_RATE = 44147, // at 50 Hz
    ST_MOST_SOUND_PAIRS = 16384,
    // Memory is only spent on the part that is used.
    MAILBOX_COMMANDS = 32 << 20,
    MAILBOX_STATE = 16 << 20,
};

// Hatari's saved states name its files, so these must be the same in every process.
#define CHILD_HOME_PATH "/proc/self/fd/6"
#define TOS_FILE "tos.img"
#define DRIVE_FOLDER "drive"
#define TOS_PATH CHILD_HOME_PATH "/" TOS_FILE
#define DRIVE_PATH CHILD_HOME_PATH "/" DRIVE_FOLDER
#define COMMANDS_PATH CHILD_HOME_PATH "/commands"
// These are no real files: the plug-in stands in for them.
#define STATE_PATH CHILD_HOME_PATH "/state.sav"
#define TRACE_PATH CHILD_HOME_PATH "/trace"
#define DISK_PATH_START CHILD_HOME_PATH "/disk-"

enum { DISK_PATH_SIZE = 48 };

// It names the drive, from 0, as well, or Hatari would not let two disks change places.
static inline void disk_path(char path[DISK_PATH_SIZE], int drive, int disk, bool is_pasti) {
    snprintf(path, DISK_PATH_SIZE, DISK_PATH_START "%c%d.%s", 'A' + drive, disk,
             is_pasti ? "stx" : "st");
}

// As the steps that were not tentative have left it. A disk of sectors changes in place. A Pasti
// image never does, and has what was written beside it, in Hatari's own format.
typedef struct {
    bool is_pasti;
    size_t size, changes_size;
    uint8_t bytes[ST_LARGEST_DISK], changes[ST_LARGEST_DISK];
} Disk;

typedef struct {
    int count;
    Disk items[MOST_DISKS];
} Disks;

typedef enum { BORDER_TOP, BORDER_BOTTOM, BORDER_SIDES, BORDERS } Border;

// What Hatari's saved state lacks.
typedef struct {
    uint64_t ticks, random;
    uint32_t vbl;
    Input held;
    bool is_booting;               // TOS has yet to open the game's program
    bool was_opened[BORDERS];      // in the last VBL
    uint32_t border_ends[BORDERS]; // the VBL until which each is shown
} Carried;

typedef enum {
    REQUEST_STEP,
    REQUEST_SAVE,
    REQUEST_RESTORE,
    REQUEST_MEMORY,
    REQUEST_EXPORT,
    REQUEST_RELOAD,
    REQUEST_FLUSH, // brings the changes to Pasti disks up to date
} RequestKind;

typedef struct {
    RequestKind kind;
    Input input;
    bool tentative;
    int slot;
} Request;

typedef struct {
    // Set before the start.
    char hatari[PATH_MAX], profile[PATH_MAX], modules[PATH_MAX];
    StModel model;
    bool forgives_profile, fails_discovery;
    TraceLevel trace_level;

    // To start with, or from an export.
    Carried carried;
    size_t state_size; // 0 for power-on
    uint8_t state[MAILBOX_STATE];

    Request request;

    atomic_bool plugin_started, in_profile; // to tell where a hang is
    char version[16];                       // Hatari's
    bool has_hooks;
    StepResult result;
    Error error;

    MachineOutput output; // without its pointers, which would be to the arrays below
    Colour palette[ST_MOST_PALETTES * ST_COLOURS];
    uint8_t line_palettes[ST_MOST_LINES];
    Colour picture[ST_MOST_PIXELS];
    uint8_t indices[ST_MOST_PIXELS];
    int16_t sound[ST_MOST_SOUND_PAIRS * 2];
    uint8_t ram[ST_MOST_RAM];
    Disks disks;
    Trace trace;
    _Alignas(16) uint8_t commands[MAILBOX_COMMANDS];
} Mailbox;
