// What Burnish and the host, the program that runs a core, say to each other. They share a mailbox
// and take turns at it: a byte on a socket hands it over.
#pragma once

#include "base/error.h"
#include "stream/image.h"
#include "stream/input.h"

#include <limits.h>
#include <sys/types.h>

// The host's descriptors.
enum { MOST_AREAS = 16 };
enum { HOST_SOCKET = 3, HOST_MAILBOX, HOST_LIFELINE };

enum {
    LARGEST_PICTURE = 2048, // pixels along a side
    MOST_SOUND_PAIRS = 8192,
    LARGEST_BATTERY = 8 << 20,
    LARGEST_BLOCK = 64 << 20, // of RAM, or of a state
    LARGEST_OPTIONS = 1 << 20,
};

// Each needs the one before it in this list to have been done, up to REQUEST_LOAD.
typedef enum {
    REQUEST_OPEN,
    REQUEST_LOAD, // the answer brings the descriptor on which a core's writes are announced
    REQUEST_STEP,
    REQUEST_TENTATIVE_STEP,
    REQUEST_COPY, // brings a socket. The answer comes on that, from a copy of the process
    REQUEST_MEMORY,
    REQUEST_EXPORT,
    REQUEST_EXPORT_PRESENT,
    REQUEST_IMPORT,
    REQUEST_UNLOAD,
} Request;

enum { BATTERY_RAM, BATTERY_CLOCK, BATTERIES };

typedef struct {
    size_t size;
    uint8_t bytes[LARGEST_BATTERY];
} Battery;

// One request, and its answer.
typedef struct {
    Request request;
    Input input;
    Error error; // its code is 0 after a request that was done
    int signal;  // that has ended a process
    pid_t copy;
    char message[256]; // the core's last for the player

    uint32_t vbl;
    double time;
    uint64_t ram_hash;
    int width, height, sound_pairs;
    float pixel_shape;
    bool has_changed_battery;
    int16_t sound[2 * MOST_SOUND_PAIRS];
    Colour picture[LARGEST_PICTURE * LARGEST_PICTURE];
} Turn;

// The second is for a step that runs while Burnish does other things.
enum { TURN_AWAITED, TURN_EARLY, TURNS };

// Only the pages that are used take memory.
typedef struct {
    char core[PATH_MAX], home[PATH_MAX], system[PATH_MAX], saves[PATH_MAX];
    char files[MOST_DISKS][PATH_MAX]; // the game, and its other disks
    int file_count;
    int64_t date; // at power-on
    // JSON. Before the game is loaded, the values that are wanted; afterwards, as a Machine has
    // them.
    char options[LARGEST_OPTIONS];

    char name[48], version[40], endings[512];
    bool has_keyboard, wants_gpu;

    Turn turns[TURNS];
    Battery batteries[BATTERIES];
    // With the RAM in the block: where the game sees each part of it, if the core says so.
    struct {
        size_t address, size;
    } areas[MOST_AREAS];
    size_t block_size;
    uint8_t block[LARGEST_BLOCK];
} Mailbox;

// line.c. The byte is the number of a turn. A descriptor may go with it; -1 is none.
bool line_send(int socket, int turn, int file);
// Returns the turn, or -1 once the other end has gone.
int line_receive(int socket, int *file);
