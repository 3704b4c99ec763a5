// SPDX-License-Identifier: GPL-2.0-or-later
// What the plug-in's files share. Hatari's state is global, and so is the plug-in's.
// docs/hatari.md tells how the parts work together.
#pragma once

#include "machine/st/profile/profile.h"
#include "machine/st/protocol.h"

#include <SDL.h>
#include <stdio.h>
#include <ucontext.h>

#define OVERRIDE __attribute__((visibility("default")))
// In an override: the libraries and the plug-in itself call these functions too.
#define IS_CALLED_BY_HATARI() executable_has_code(__builtin_return_address(0))
// Declares `real`, the function that an override stands in for.
#define FIND_REAL(name)                                                                            \
    static __typeof__(name) *real;                                                                 \
    if (!real)                                                                                     \
    *(void **)&real = dlsym(RTLD_NEXT, #name)

enum { FIXED_TIME = 631152000 }; // the start of 1990
enum { DRIVES = 2, TOP_BORDER_LINES = 29 };

typedef struct {
    uint8_t *bytes;
    size_t size;
} Region;

static inline bool region_has(Region region, const void *address) {
    return (uintptr_t)address - (uintptr_t)region.bytes < region.size;
}

// What the plug-in adds to the machine's state.
typedef struct {
    Carried carried;
    uint32_t shown_buffer, screens[KNOWN_SCREENS], screen_vbls[KNOWN_SCREENS];
    bool is_opened[BORDERS]; // in the VBL that is running
    int window_width, window_height;
    SDL_Surface *surface;
    struct {
        int disk; // from 1; 0 for none
        uint8_t *bytes;
    } drives[DRIVES];
} Added;

// start.c
extern Mailbox *mailbox;
extern Added added;

// executable.c

// False, with an error, unless this process is a Hatari that is new enough.
bool executable_open(Error *error);
bool executable_has_code(const void *address);
// Its variables, in whole pages.
Region executable_data(void);

// heap.c: all that Hatari allocates.

bool heap_open(void);
Region heap_whole(void);
Region heap_used(void);
void *heap_allocate(size_t size);

// pages.c: Hatari's variables and heap, of which only the pages that it has written are copied.

// From now on. No snapshot from before may be restored.
bool pages_watch(void);
// The kernel fails where a program would fault, so call this before it writes here.
void pages_touch(void *bytes, size_t size);
// These two are false when memory runs out. `copies` is empty, or from an earlier save.
bool pages_save(Buffer *copies);
bool pages_restore(const Buffer *copies);
void pages_free(Buffer *copies);
// The first byte from `from` on that is no longer as in the copies, or NULL. Gives the old one.
uint8_t *pages_find_change(const Buffer *copies, const uint8_t *from, const uint8_t **old);

// stack.c: the plug-in has a stack of its own, and takes turns with Hatari.

typedef enum {
    STOP_READY,        // it is about to switch the ST on
    STOP_CONSOLE,      // it looks for a command, or has done one
    STOP_CLOCK,        // a VBL has ended, somewhere within an instruction
    STOP_STATE_OPENED, // it is between two instructions, and about to save its state
    STOP_STATE_CLOSED,
    STOP_FILE, // a tentative step is about to use a file
} Stop;

// Where Hatari has stopped: its registers and its stack.
typedef struct {
    ucontext_t context;
    Buffer stack;
} Place;

// `begin` is called at the first stop, and never returns. `top` is above Hatari's main().
bool stack_open(void (*begin)(void), void *top);
// On our stack. Hatari goes on from its place.
Stop stack_run_hatari(void);
// On Hatari's.
void stack_stop_hatari(Stop stop);
void place_save(Place *place);
void place_restore(const Place *place);

// snapshot.c

typedef struct {
    Place place;
    Buffer pages;
    Added added;
} Snapshot;

// For a step that is taken back at once.
extern Snapshot scratch;

// These end the plug-in if memory runs out.
void snapshot_save(Snapshot *snapshot);
void snapshot_restore(const Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);

// console.c: Hatari's remote control and its window's events, at any stop.

bool console_open(void);
// Runs the ST until Hatari first looks for a command.
void console_find(void);
// Returns what Hatari prints, which lasts until the next call.
__attribute__((format(printf, 1, 2))) const char *console_command(const char *format, ...);
void console_send(const SDL_Event *event);
// Whether Hatari is at work on one of those, and not on the ST.
bool console_is_busy(void);

// input.c

// Leaves the machine to be restored.
bool input_find_buttons(Error *error);
void input_set(const Input *input);

// keyboard.c: the ST's scancode for a key, or 0.
int st_scancode(int key);

// window.c
bool window_open(void);

// picture.c: fills in the mailbox's screen. `next_buffer` is the address of the one that begins.
bool picture_report(uint32_t next_buffer, Error *error);

// borders.c

// For Hatari's trace, which tells of borders that are opened.
FILE *borders_open_trace(void);
// The part of Hatari's picture that is shown for the VBL that has just ended. `usual` is the part
// within the borders.
Box borders_choose(const SDL_Surface *surface, Box usual);

// sound.c

// Leaves the machine to be restored.
void sound_find_rates(void);
// For this many VBLs a second.
void sound_tune(int rate);
void sound_report(void);

// floppies.c

// NULL unless the path is that of a disk, or of what was written to one.
FILE *floppies_open_file(const char *path, const char *mode);
bool floppies_has_file(const char *path);
// Hatari is about to read a stream into these bytes.
void floppies_note_read(FILE *stream, void *bytes);
// A state has these bytes under this name. Gives them the disk's contents, if it is one.
void floppies_note_state(const char *name, Region bytes);
bool floppies_has_bytes(const void *bytes);
// Into drive A, unless `disk` is 0. One that is in drive B changes places with the one in A.
void floppies_insert(int disk);
// Whether a snapshot could take that back.
bool floppies_can_try(int disk);
// Returns whether a disk of sectors was written since they were last kept.
bool floppies_settle(bool keep);
// The same for a Pasti disk, whose changes Hatari gives only as it ejects it. They are kept.
bool floppies_flush(void);

// saved_state.c

// At STOP_STATE_OPENED: Hatari goes on without saving.
void state_decline(void);
// At STOP_STATE_OPENED: into the mailbox. These leave the machine to be restored.
bool state_export(Error *error);
uint8_t *state_find_ram(void);
// At STOP_READY: from the mailbox.
bool state_import(Error *error);

// discovery.c

typedef uint32_t (*Instruction)(uint32_t opcode);
typedef void (*Writer)(uint32_t address, uint32_t value);

enum { OPCODES = 65536 };

// The leading members of Hatari's own.
typedef struct {
    uint32_t data_and_address[16], pc;
    uint8_t *fetch, *fetch_start;
    uint16_t opcode;
    uint32_t instruction_pc;
} Registers;

// What hooks need of Hatari's insides.
typedef struct {
    Instruction *table;
    const Registers *cpu;
    Writer *writers[2];            // of bytes and words; a 68000 writes a long as two words
    const uint8_t *io;             // from $ff0000
    const uint16_t *line_palettes; // from the top border on; NULL on a monochrome monitor
} Insides;

// Zeroed unless all were found.
extern Insides insides;

// At STOP_READY. Leaves the machine to be restored.
void discover_insides(void);

// cpu.c

// All but its RAM is for hooks.
extern Guest guest;

// At the end of each VBL, and only with the insides.
void cpu_end_vbl(void);
// serve_hook is called at the addresses of this map.
void cpu_watch(const uint8_t *hook_map);
// While `on`, the tracer hears of every instruction.
void cpu_trace(bool on);

// vbl.c

// To the first instruction after the next VBL, or to another stop than those on the way there.
Stop vbl_run(void);
// Fills in the picture, sound and time of the VBL that has just ended.
bool vbl_report(Error *error);
// Call when Hatari has read a state.
void vbl_resume(void);

// serve.c

bool serve_load_profile(Error *error);
// After the first VBL.
_Noreturn void serve(void);
_Noreturn void serve_fail(const Error *error);
void serve_hook(uint32_t address);
// Before Hatari does what no snapshot can take back. A tentative step ends here.
void serve_use_file(void);
void serve_file_written(void);
void serve_file_missed(void);

typedef enum {
    PHASE_SETTING_UP, // Hatari is, before its first stop
    PHASE_REHEARSING, // in runs that are thrown away
    PHASE_STARTING,   // the first VBL, and before it the reading of a state
    PHASE_SERVING,
} Phase;

// start.c
extern Phase phase;

// tracer.c: fills in a Trace.
void tracer_begin_vbl(Trace *into, TraceLevel wanted);
void tracer_end_vbl(uint32_t shown);
// Around each instruction. `pc` is that of the next.
void tracer_before(void);
void tracer_after(uint32_t opcode, uint32_t stack_before, uint32_t pc);
// Before the byte is written.
void tracer_write(uint32_t address, uint8_t value);
void tracer_flip(uint32_t pc);
void tracer_hook_drew(uint32_t hook);
