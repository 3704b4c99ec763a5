// SPDX-License-Identifier: GPL-2.0-or-later
// Answers Burnish's requests.
#include "machine/st/plugin/plugin.h"

#include "base/clock.h"
#include "base/hash.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { FLUSH_VBLS = 50 };

typedef struct {
    bool is_saved;
    Snapshot machine;
    Buffer profile;
    uint64_t file_uses;
} Slot;

static Profile *profile;
static CommandList commands;
static Slot slots[MACHINE_SNAPSHOTS];
static uint64_t file_uses;
static bool is_stepping, tentative, tracing, is_blocked;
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

static bool runs_profile(void) {
    return profile && mailbox->has_hooks;
}

static bool follows_cpu(void) {
    return mailbox->has_hooks && (profile || mailbox->trace_level);
}

static bool save(Slot *slot, Error *error) {
    snapshot_save(&slot->machine);
    slot->file_uses = file_uses;
    size_t size = slot->profile.size = 0;
    const void *bytes = profile ? profile_state(profile, &size) : NULL;
    slot->is_saved = !bytes || buffer_append(&slot->profile, bytes, size);
    return slot->is_saved || error_no_memory(error);
}

static bool restore(const Slot *slot, Error *error) {
    if (!slot->is_saved)
        return error_set(error, ERROR_USAGE, "that snapshot was never saved");
    if (slot->file_uses != file_uses)
        return error_set(error, ERROR_USAGE, "the game has used a file since that snapshot");
    snapshot_restore(&slot->machine);
    if (profile)
        memcpy(profile_state(profile, &(size_t){0}), slot->profile.bytes, slot->profile.size);
    is_blocked = false;
    return true;
}

static bool export(const Input *input, Error *error) {
    snapshot_save(&scratch);
    input_set(input);
    bool done = state_export(error);
    snapshot_restore(&scratch);
    return done;
}

bool serve_load_profile(Error *error) {
    mailbox->in_profile = true;
    Profile *loaded = profile_load(mailbox->profile, mailbox->modules, error);
    mailbox->in_profile = false;
    bool attaches = phase == PHASE_SERVING && mailbox->has_hooks;
    if (!loaded || (attaches && !profile_attach_late(loaded, &guest, &commands, error))) {
        profile_destroy(loaded);
        return false;
    }
    if (attaches)
        cpu_watch(profile_hook_map(loaded));
    profile_destroy(profile);
    profile = loaded;
    // They hold the old one's memory.
    for (int i = 0; i < MACHINE_SNAPSHOTS; i++)
        slots[i].is_saved = false;
    return true;
}

static StepResult end_vbl(void) {
    Error error;
    if (floppies_settle(!tentative)) {
        if (tentative)
            return STEP_BLOCKED;
        serve_file_written();
    }
    if (!tentative && added.carried.vbl % FLUSH_VBLS == 0 && floppies_flush())
        serve_file_written();
    mailbox->in_profile = true;
    if (runs_profile() && !profile_end_vbl(profile, &error))
        serve_fail(&error);
    mailbox->in_profile = false;
    if (!vbl_report(&error))
        serve_fail(&error);
    if (tracing)
        tracer_end_vbl(mailbox->output.screen.buffer);
    mailbox->output.screen.commands_size = commands.size;
    mailbox->output.ram_hash = XXH3_64bits(guest.ram, guest.ram_size);
    mailbox->output.game_found = runs_profile() && profile_is_located(profile);
    return STEP_DONE;
}

static StepResult step(const Request *request) {
    mailbox->output.profile_time = 0;
    mailbox->output.has_written = false;
    mailbox->output.has_missed_file = lacks_open_file;
    commands.size = 0;
    tentative = request->tentative;
    if (tentative && !floppies_can_try(request->input.disk))
        return STEP_BLOCKED;
    tracing = mailbox->has_hooks && mailbox->trace_level && !tentative;
    if (follows_cpu())
        cpu_trace(tracing);
    if (tracing)
        tracer_begin_vbl(&mailbox->trace, mailbox->trace_level);
    // Whoever traces from a checkpoint was not there when the hooks were set.
    if (tracing && profile)
        profile_place_hooks(profile);
    input_set(&request->input);
    is_stepping = true;
    Stop stop = vbl_run();
    is_stepping = false;
    if (stop == STOP_FILE)
        return STEP_BLOCKED;
    if (follows_cpu())
        cpu_end_vbl();
    return end_vbl();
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

static StepResult obey(const Request *request, Error *error) {
    bool done = true;
    if (is_blocked && request->kind != REQUEST_RESTORE) {
        done = error_set(error, ERROR_USAGE, "a blocked step needs a restore first");
    } else if (request->kind == REQUEST_STEP) {
        is_blocked = step(request) == STEP_BLOCKED;
        return is_blocked ? STEP_BLOCKED : STEP_DONE;
    } else if (request->kind == REQUEST_SAVE) {
        done = save(&slots[request->slot], error);
    } else if (request->kind == REQUEST_RESTORE) {
        done = restore(&slots[request->slot], error);
    } else if (request->kind == REQUEST_MEMORY) {
        memcpy(mailbox->ram, guest.ram, guest.ram_size);
    } else if (request->kind == REQUEST_EXPORT) {
        done = export(&request->input, error);
    } else if (request->kind == REQUEST_RELOAD) {
        done = serve_load_profile(error);
    } else {
        floppies_flush();
    }
    return done ? STEP_DONE : STEP_FAILED;
}

void serve(void) {
    Error error;
    commands = (CommandList){mailbox->commands, 0, sizeof mailbox->commands};
    if (follows_cpu())
        cpu_end_vbl();
    if (runs_profile()) {
        if (!(mailbox->forgives_profile ? profile_attach_late : profile_attach)(profile, &guest,
                                                                                &commands, &error))
            serve_fail(&error);
        cpu_watch(profile_hook_map(profile));
    }
    // What Hatari wrote as it started, it seldom writes again.
    if (!pages_watch() && !error_no_memory(&error))
        serve_fail(&error);
    phase = PHASE_SERVING;
    for (StepResult result = end_vbl();;) {
        answer(result);
        Request request = next_request();
        result = obey(&request, &mailbox->error);
    }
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

void serve_use_file(void) {
    if (!is_stepping || console_is_busy())
        return;
    if (tentative)
        stack_stop_hatari(STOP_FILE);
    file_uses++;
}

void serve_file_written(void) {
    file_uses++;
    mailbox->output.has_written = true;
}

void serve_file_missed(void) {
    mailbox->output.has_missed_file = phase != PHASE_REHEARSING;
    lacks_open_file |= phase == PHASE_STARTING && mailbox->state_size;
}
