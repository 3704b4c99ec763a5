// SPDX-License-Identifier: GPL-2.0-or-later
// What the plug-in's files share. Hatari's state is global, and so is the plug-in's.
#pragma once

#include "machine/st/profile/profile.h"
#include "machine/st/protocol.h"

#define OVERRIDE __attribute__((visibility("default")))

enum { FIXED_TIME = 631152000 }; // the start of 1990

// internals.c

typedef struct {
    void *bytes;
    size_t size;
} Region;

enum { ST_REGIONS = 5 };

typedef struct {
    const char *name;
    void *target; // the pointer that gets its address
    size_t size;  // of the variable, where a build could differ in it; otherwise 0
} Symbol;

bool st_look_up(const Symbol *symbols, int count, Error *error);
// Looks up Hatari's symbols.
bool st_bind(Error *error);
void st_set_input(const Input *input);
// The memory that makes up the machine's state; call st_restored after writing it back.
void st_regions(Region regions[ST_REGIONS]);
void st_restored(void);
// Has Hatari save its own state, in STATE_FILE.
void st_export(Carried *carried);
// Call when Hatari has read such a file.
void st_imported(const Carried *carried);

// cpu.c

// Notices a new VBL, and takes hold of the CPU if we do not have it.
void st_poll(void);
const Guest *st_guest(void);
// serve_hook is called at the addresses of this map.
void st_watch(const uint8_t *hook_map);
// While `on`, the tracer hears of every instruction.
void st_trace(bool on);

// report.c

// Fills in the picture and sound of the VBL that has just ended.
bool st_report(Mailbox *mailbox, bool with_pixels, Error *error);

// floppies.c

bool floppies_bind(Disks *given, Error *error);
// At power-on.
void floppies_start(void);
// Hatari's saved states are made without the disks, or reading one would put them in anew, at
// another angle. Show them again after saving or reading one.
void floppies_hide(void);
void floppies_show(void);
// Into drive A, unless `disk` is 0. One that is in drive B changes places with the one in A.
void floppies_insert(int disk);
// Keeps or takes back what was written since the last call. Returns whether anything was.
bool floppies_settle(bool keep);

// files.c: while `on`, Hatari can read nothing but the drive and the TOS.
void files_confine(bool on);

// keyboard.c: the ST's scancode for a key, or 0.
int st_scancode(int key);

// serve.c: called between two instructions. Those that wait for Burnish may come back with the
// machine in another state.
void serve_vbl(void);
void serve_hook(uint32_t address);
// Returns false if the machine was taken back instead, and the call is not to be made.
bool serve_file_call(void);
void serve_file_written(void);
void serve_file_missed(void);
bool serve_has_started(void);
// Whether Hatari has yet to read the state that it starts from, or is reading it.
bool serve_is_resuming(void);
// Hatari has closed a compressed file, which its saved states are.
void serve_file_closed(void);
_Noreturn void serve_fail(const Error *error);

// tracer.c: fills in a Trace.
void tracer_begin_vbl(Trace *into, TraceLevel wanted);
void tracer_end_vbl(uint32_t shown);
// Around each instruction. `pc` is that of the next.
void tracer_before(const Guest *guest);
void tracer_after(const Guest *guest, uint32_t opcode, uint32_t stack_before, uint32_t pc);
// Before the byte is written.
void tracer_write(const Guest *guest, uint32_t address, uint8_t value);
void tracer_flip(uint32_t pc);
void tracer_hook_drew(uint32_t hook);

// overrides.c: the state of rand().
extern uint64_t random_state;
