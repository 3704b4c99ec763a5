#include "machine/st/child.h"

#include "machine/st/st.h"
#include "machine/st/state.h"

#include <stdlib.h>

typedef struct {
    Machine machine;
    Launch launch;
    Child child;
    bool first_vbl_waiting; // the plug-in cannot take hold before it has run
    char lack[192];
} HatariMachine;

static StepResult step(Machine *machine, const Input *input, bool tentative, MachineOutput *output,
                       Error *error) {
    HatariMachine *hatari = (HatariMachine *)machine;
    StepResult result = STEP_DONE;
    if (input->disk > hatari->launch.storage.disk_count) {
        error_set(error, ERROR_USAGE,
                  "the inputs ask for disk %d, but the game has %d; --disk adds one", input->disk,
                  hatari->launch.storage.disk_count);
        return STEP_FAILED;
    }
    if (!hatari->first_vbl_waiting)
        result = child_ask(&hatari->child,
                           (Request){.kind = REQUEST_STEP, .input = *input, .tentative = tentative},
                           error);
    hatari->first_vbl_waiting = false;
    if (result != STEP_DONE)
        return result;
    const Mailbox *mailbox = hatari->child.mailbox;
    *output = mailbox->output;
    output->sound = mailbox->sound;
    output->screen.picture = mailbox->picture;
    output->screen.indices = mailbox->indices;
    output->screen.palette = mailbox->palette;
    output->screen.line_palettes =
        output->screen.colour_count > ST_COLOURS ? mailbox->line_palettes : NULL;
    output->screen.commands = mailbox->commands;
    output->screen.trace =
        mailbox->trace_level && mailbox->has_hooks && !tentative ? &mailbox->trace : NULL;
    return STEP_DONE;
}

static bool use_snapshot(Machine *machine, RequestKind kind, int slot, Error *error) {
    HatariMachine *hatari = (HatariMachine *)machine;
    if (slot < 0 || slot >= MACHINE_SNAPSHOTS || hatari->first_vbl_waiting)
        return error_set(error, ERROR_USAGE, "there are %d snapshots, from the first step on",
                         MACHINE_SNAPSHOTS);
    return child_ask(&hatari->child, (Request){.kind = kind, .slot = slot}, error) == STEP_DONE;
}

static bool save(Machine *machine, int slot, Error *error) {
    return use_snapshot(machine, REQUEST_SAVE, slot, error);
}

static bool restore(Machine *machine, int slot, Error *error) {
    return use_snapshot(machine, REQUEST_RESTORE, slot, error);
}

static json_t *saves(Machine *machine, Error *error) {
    HatariMachine *hatari = (HatariMachine *)machine;
    // If Hatari has ended, all but its last second is there.
    if (hatari->launch.storage.has_pasti)
        child_ask(&hatari->child, (Request){.kind = REQUEST_FLUSH}, &(Error){0});
    return storage_saves(&hatari->launch.storage, &hatari->child.mailbox->disks, error);
}

static bool export_state(Machine *machine, const Input *input, Buffer *state, Error *error) {
    HatariMachine *hatari = (HatariMachine *)machine;
    json_t *now = saves(machine, error);
    bool done = now &&
                child_ask(&hatari->child, (Request){.kind = REQUEST_EXPORT, .input = *input},
                          error) == STEP_DONE &&
                state_pack(hatari->child.mailbox, now, state, error);
    json_decref(now);
    return done;
}

static const uint8_t *memory(Machine *machine, size_t *size, Error *error) {
    Child *child = &((HatariMachine *)machine)->child;
    *size = child->mailbox->model.ram_size;
    bool done = child_ask(child, (Request){.kind = REQUEST_MEMORY}, error) == STEP_DONE;
    return done ? child->mailbox->ram : NULL;
}

static bool reload_profile(Machine *machine, Error *error) {
    return child_ask(&((HatariMachine *)machine)->child, (Request){.kind = REQUEST_RELOAD},
                     error) == STEP_DONE;
}

static void close_machine(Machine *machine) {
    HatariMachine *hatari = (HatariMachine *)machine;
    child_stop(&hatari->child);
    launch_clean_up(&hatari->launch);
    free(hatari);
}

Machine *hatari_open(const HatariOptions *options, Error *error) {
    HatariMachine *hatari = allocate(sizeof *hatari, error);
    if (!hatari)
        return NULL;
    *hatari = (HatariMachine){.machine = {.step = step,
                                          .save = save,
                                          .restore = restore,
                                          .export_state = export_state,
                                          .memory = memory,
                                          .close = close_machine,
                                          .reload_profile = reload_profile,
                                          .saves = saves,
                                          .controls = st_kind.controls,
                                          .display = DISPLAY_TELEVISION},
                              .child = CHILD_NONE,
                              .first_vbl_waiting = true};
    if (!child_start(&hatari->child, &hatari->launch, options, error)) {
        close_machine(&hatari->machine);
        return NULL;
    }
    snprintf(hatari->machine.emulator, sizeof hatari->machine.emulator, "Hatari %s",
             hatari->child.mailbox->version);
    if (!hatari->child.mailbox->has_hooks) {
        snprintf(hatari->lack, sizeof hatari->lack,
                 "the CPU was not found in %s, so there are no hooks: no profile, pilot or probe",
                 hatari->machine.emulator);
        hatari->machine.lack_of_hooks = hatari->lack;
    }
    return &hatari->machine;
}
