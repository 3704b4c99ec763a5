// SPDX-License-Identifier: GPL-2.0-or-later
// Answers Burnish's requests, from inside Hatari's CPU loop.
#include "machine/st/plugin/plugin.h"

#include "base/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#include <xxhash.h>

enum { REGIONS = ST_REGIONS + 2 };

typedef struct {
    uint8_t *bytes; // NULL if never saved
    size_t capacity;
    Region regions[REGIONS];
    uint64_t file_calls;
} Snapshot;

static Mailbox *mailbox;
static Profile *profile;
static CommandList commands;
static Snapshot snapshots[MACHINE_SNAPSHOTS];
static uint64_t file_calls;
static bool started, tentative, tracing;
static bool lacks_open_file; // one that the state that it resumed from had open

static void answer(StepResult result) {
    mailbox->result = result;
    if (send(CHILD_SOCKET, "", 1, MSG_NOSIGNAL) != 1)
        _exit(EXIT_FAILURE);
}

void serve_fail(const Error *error) {
    mailbox->error = *error;
    answer(STEP_FAILED);
    _exit(EXIT_FAILURE);
}

static bool save(Snapshot *snapshot, Error *error) {
    Region regions[REGIONS] = {[ST_REGIONS] = {&random_state, sizeof random_state}};
    st_regions(regions);
    if (profile)
        regions[REGIONS - 1].bytes = profile_state(profile, &regions[REGIONS - 1].size);
    size_t size = 0;
    for (int i = 0; i < REGIONS; i++)
        size += regions[i].size;
    if (size > snapshot->capacity) {
        uint8_t *larger = realloc(snapshot->bytes, size + size / 4);
        if (!larger)
            return error_no_memory(error);
        snapshot->bytes = larger;
        snapshot->capacity = size + size / 4;
    }
    uint8_t *next = snapshot->bytes;
    for (int i = 0; i < REGIONS && regions[i].size; i++)
        next = mempcpy(next, regions[i].bytes, regions[i].size);
    memcpy(snapshot->regions, regions, sizeof regions);
    snapshot->file_calls = file_calls;
    return true;
}

static bool restore(const Snapshot *snapshot, Error *error) {
    if (!snapshot->bytes)
        return error_set(error, ERROR_USAGE, "that snapshot was never saved");
    if (snapshot->file_calls != file_calls)
        return error_set(error, ERROR_USAGE, "the game has used a file since that snapshot");
    const uint8_t *next = snapshot->bytes;
    for (int i = 0; i < REGIONS && snapshot->regions[i].size; i++) {
        memcpy(snapshot->regions[i].bytes, next, snapshot->regions[i].size);
        next += snapshot->regions[i].size;
    }
    st_restored();
    return true;
}

static bool load_profile(Error *error) {
    mailbox->in_profile = true;
    files_confine(false);
    Profile *loaded = profile_load(mailbox->profile, mailbox->modules, error);
    files_confine(started);
    mailbox->in_profile = false;
    if (!loaded || (started && !profile_attach_late(loaded, st_guest(), &commands, error))) {
        profile_destroy(loaded);
        return false;
    }
    if (started)
        st_watch(profile_hook_map(loaded));
    profile_destroy(profile);
    profile = loaded;
    // They hold the old one's memory.
    for (int slot = 0; slot < MACHINE_SNAPSHOTS; slot++) {
        free(snapshots[slot].bytes);
        snapshots[slot] = (Snapshot){0};
    }
    return true;
}

static Request next_request(void) {
    char token;
    ssize_t got;
    while ((got = recv(CHILD_SOCKET, &token, 1, 0)) < 0 && errno == EINTR)
        continue;
    if (got != 1)
        _exit(EXIT_SUCCESS);
    return mailbox->request;
}

// Gives `result`, and returns when the next step is asked for.
static void answer_and_wait(StepResult result) {
    bool mid_vbl = result == STEP_BLOCKED;
    for (;;) {
        answer(result);
        Request request = next_request();
        bool done = true;
        if (mid_vbl && request.kind != REQUEST_RESTORE) {
            done = error_set(&mailbox->error, ERROR_USAGE, "a blocked step needs a restore first");
        } else if (request.kind == REQUEST_SAVE) {
            done = save(&snapshots[request.slot], &mailbox->error);
        } else if (request.kind == REQUEST_RESTORE) {
            done = restore(&snapshots[request.slot], &mailbox->error);
            mid_vbl &= !done;
        } else if (request.kind == REQUEST_MEMORY) {
            memcpy(mailbox->ram, st_guest()->ram, st_guest()->ram_size);
        } else if (request.kind == REQUEST_EXPORT) {
            st_set_input(&request.input);
            st_export(&mailbox->carried);
        } else if (request.kind == REQUEST_RELOAD) {
            done = load_profile(&mailbox->error);
        } else {
            mailbox->output.profile_time = 0;
            mailbox->output.has_written = false;
            mailbox->output.has_missed_file = lacks_open_file;
            tentative = request.tentative;
            tracing = mailbox->trace_level && !tentative;
            st_trace(tracing);
            if (tracing)
                tracer_begin_vbl(&mailbox->trace, mailbox->trace_level);
            commands.size = 0;
            // Whoever traces from a checkpoint was not there when the hooks were set.
            if (tracing && profile)
                profile_place_hooks(profile);
            st_set_input(&request.input);
            return;
        }
        result = done ? STEP_DONE : STEP_FAILED;
    }
}

void serve_vbl(void) {
    Error error;
    if (!started && profile) {
        if (!(mailbox->forgives_profile ? profile_attach_late : profile_attach)(profile, st_guest(),
                                                                                &commands, &error))
            serve_fail(&error);
        st_watch(profile_hook_map(profile));
    }
    if (!started && !mailbox->resumes)
        floppies_start();
    started = true;
    files_confine(true);
    if (floppies_settle(!tentative)) {
        if (tentative) {
            answer_and_wait(STEP_BLOCKED);
            return;
        }
        file_calls++;
        serve_file_written();
    }
    mailbox->in_profile = true;
    if (profile && !profile_end_vbl(profile, &error))
        serve_fail(&error);
    mailbox->in_profile = false;
    if (!st_report(mailbox, !tentative, &error))
        serve_fail(&error);
    if (tracing)
        tracer_end_vbl(mailbox->output.screen.buffer);
    mailbox->output.screen.commands_size = commands.size;
    mailbox->output.ram_hash = XXH3_64bits(st_guest()->ram, st_guest()->ram_size);
    mailbox->output.game_found = profile && profile_is_located(profile);
    answer_and_wait(STEP_DONE);
}

static void trace_hook(uint32_t address, size_t offset) {
    for (const Command *command; (command = command_next(commands.bytes, commands.size, &offset));)
        if (command->kind == COMMAND_QUAD)
            tracer_hook_drew(address);
    Command *ran = command_add(&commands, COMMAND_HOOK_RAN, 0);
    if (ran)
        ran->hook.address = address;
}

void serve_hook(uint32_t address) {
    Error error;
    size_t first_command = commands.size;
    double begun = clock_now();
    mailbox->in_profile = true;
    if (!profile_run_hook(profile, address, &error))
        serve_fail(&error);
    mailbox->in_profile = false;
    if (tracing)
        trace_hook(address, first_command);
    mailbox->output.profile_time += clock_now() - begun;
}

// A disk image may have been closed before; the state is the last file before the first VBL.
void serve_file_closed(void) {
    if (serve_is_resuming())
        st_imported(&mailbox->carried);
}

void serve_file_written(void) {
    mailbox->output.has_written = true;
}

void serve_file_missed(void) {
    mailbox->output.has_missed_file = true;
    lacks_open_file |= serve_is_resuming();
}

bool serve_has_started(void) {
    return started;
}

bool serve_is_resuming(void) {
    return mailbox && mailbox->resumes && !started;
}

bool serve_file_call(void) {
    if (!tentative) {
        file_calls++;
        return true;
    }
    floppies_settle(false);
    answer_and_wait(STEP_BLOCKED);
    return false;
}

static __attribute__((constructor)) void start(void) {
    mailbox = mmap(NULL, sizeof *mailbox, PROT_READ | PROT_WRITE, MAP_SHARED, CHILD_MAILBOX, 0);
    if (mailbox == MAP_FAILED)
        _exit(EXIT_FAILURE);
    mailbox->plugin_started = true;
    commands = (CommandList){mailbox->commands, 0, sizeof mailbox->commands};
    Error error;
    if (!st_bind(&error) || !floppies_bind(&mailbox->disks, &error) ||
        (mailbox->profile[0] && !load_profile(&error)))
        serve_fail(&error);
}
