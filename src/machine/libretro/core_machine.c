// A core as a Machine. Its own saved states cannot be trusted, so a snapshot is a process. That is
// copied only when a step would change what another snapshot still refers to.
#include "machine/libretro/libretro.h"
#include "machine/libretro/loading.h"
#include "machine/libretro/systems.h"
#include "stream/scene.h"

#include <stdlib.h>

enum { VBLS_BETWEEN_LOOKS = 10 }; // at the core's files

typedef struct {
    Machine machine;
    LoadedCore core; // its worker is the machine as it stands
    Worker *snapshots[MACHINE_SNAPSHOTS];
    Phrase obstacle; // why it lacks foresight
    Phrase message;  // the core's last
    bool has_told_of_obstacle, has_told_of_writes, is_off;
} CoreMachine;

static void replace(Worker **place, Worker *worker) {
    worker_release(*place);
    *place = worker;
}

static void forget(Machine *machine, int slot) {
    replace(&((CoreMachine *)machine)->snapshots[slot], NULL);
}

static void lose_foresight(CoreMachine *self, const Error *reason) {
    self->machine.lacks_foresight = true;
    self->obstacle = phrase_of("%s", reason->message);
}

// NULL if there can be none.
static Worker *copy_present(CoreMachine *self) {
    Error reason;
    Worker *copy = self->machine.lacks_foresight
                       ? NULL
                       : worker_copy(&self->core.host, self->core.worker, &reason);
    if (!copy && !self->machine.lacks_foresight)
        lose_foresight(self, &reason);
    return copy;
}

// The process that the player hears goes on, and its snapshots get the copy, or are lost.
static void part_from_snapshots(CoreMachine *self) {
    Worker *copy = self->core.worker->references > 1 ? copy_present(self) : NULL;
    for (int slot = 0; slot < MACHINE_SNAPSHOTS; slot++)
        if (self->snapshots[slot] == self->core.worker)
            replace(&self->snapshots[slot], worker_retain(copy));
    worker_release(copy);
}

// Goes on in a copy, if a snapshot refers to the present. False if there can be none.
static bool leave_snapshots(CoreMachine *self) {
    Worker *copy = self->core.worker->references > 1 ? copy_present(self) : NULL;
    if (copy)
        replace(&self->core.worker, copy);
    return !self->machine.lacks_foresight;
}

static StepResult step_ahead(CoreMachine *self, Error *error) {
    Host *host = &self->core.host;
    Answer answer = self->core.worker == host->early || leave_snapshots(self)
                        ? worker_ask(host, self->core.worker, REQUEST_TENTATIVE_STEP, error)
                        : ANSWER_REFUSED;
    if (answer == ANSWER_DONE || (answer == ANSWER_LOST && error->code == ERROR_INTERRUPTED))
        return answer == ANSWER_DONE ? STEP_DONE : STEP_FAILED;
    if (answer == ANSWER_LOST)
        lose_foresight(self, error);
    if (answer == ANSWER_WRITES && !self->has_told_of_writes)
        tell_note(
            host->listener,
            "%s writes a file, which a run ahead may not, so motion is predicted at such moments",
            host->name.text);
    if (self->machine.lacks_foresight && !self->has_told_of_obstacle)
        tell_alert(host->listener,
                   "motion is predicted from now on, since the core cannot be run ahead: %s",
                   self->obstacle.text);
    self->has_told_of_writes |= answer == ANSWER_WRITES;
    self->has_told_of_obstacle = self->machine.lacks_foresight;
    return STEP_BLOCKED;
}

static void pass_on_message(CoreMachine *self) {
    const Host *host = &self->core.host;
    Phrase message = MAILBOX_TEXT(worker_turn(host, self->core.worker)->message);
    message.text[strcspn(message.text, "\r\n")] = 0;
    if (message.text[0] && strcmp(message.text, self->message.text) != 0) {
        tell_note(host->listener, "%s: %s", host->name.text, message.text);
        self->message = message;
    }
}

static StepResult step_really(CoreMachine *self, bool *has_written, Error *error) {
    Host *host = &self->core.host;
    part_from_snapshots(self);
    host->has_written = false;
    if (worker_ask(host, self->core.worker, REQUEST_STEP, error) != ANSWER_DONE)
        return STEP_FAILED;
    const Turn *turn = worker_turn(host, self->core.worker);
    pass_on_message(self);
    for (int slot = 0; host->has_written && slot < MACHINE_SNAPSHOTS; slot++)
        forget(&self->machine, slot);
    *has_written = turn->has_changed_battery;
    if (*has_written && !core_storage_take_batteries(&self->core.storage, host->mailbox)) {
        error_no_memory(error);
        return STEP_FAILED;
    }
    if (host->has_written || turn->vbl % VBLS_BETWEEN_LOOKS == 0) {
        *has_written |= core_storage_has_changed(&self->core.storage);
        host_trim_log(host);
    }
    return STEP_DONE;
}

static bool is_within(int value, int least, int most) {
    return value >= least && value <= most;
}

static StepResult report(const Host *host, const Turn *turn, bool has_written,
                         MachineOutput *output, Error *error) {
    static const Colour backdrop = 0xff000000;
    *output = (MachineOutput){.screen = {.time = turn->time,
                                         .vbl = turn->vbl,
                                         .width = turn->width,
                                         .height = turn->height,
                                         .picture = turn->picture,
                                         .palette = &backdrop,
                                         .colour_count = 1,
                                         .pixel_shape = turn->pixel_shape},
                              .sound = turn->sound,
                              .sound_pairs = turn->sound_pairs,
                              .ram_hash = turn->ram_hash,
                              .game_found = true,
                              .has_written = has_written};
    if (is_within(output->screen.width, 1, LARGEST_PICTURE) &&
        is_within(output->screen.height, 1, LARGEST_PICTURE) &&
        is_within(output->sound_pairs, 0, MOST_SOUND_PAIRS) &&
        is_pixel_shape(output->screen.pixel_shape))
        return STEP_DONE;
    error_set(error, ERROR_EMULATOR, "%s has written over memory that is not its own",
              host->name.text);
    return STEP_FAILED;
}

static StepResult step(Machine *machine, const Input *input, bool tentative, MachineOutput *output,
                       Error *error) {
    CoreMachine *self = (CoreMachine *)machine;
    Mailbox *mailbox = self->core.host.mailbox;
    if (input->disk > mailbox->file_count) {
        error_set(error, ERROR_USAGE,
                  "the inputs ask for disk %d, but the game has %d; --disk adds one", input->disk,
                  mailbox->file_count);
        return STEP_FAILED;
    }
    mailbox->turns[TURN_AWAITED].input = *input;
    bool has_written = false;
    StepResult result =
        tentative ? step_ahead(self, error) : step_really(self, &has_written, error);

    return result == STEP_DONE
               ? report(&self->core.host, worker_turn(&self->core.host, self->core.worker),
                        has_written, output, error)
               : result;
}

static bool save(Machine *machine, int slot, Error *error) {
    CoreMachine *self = (CoreMachine *)machine;
    if (!is_within(slot, 0, MACHINE_SNAPSHOTS - 1))
        return error_set(error, ERROR_LIMIT, "there are only %d snapshots", MACHINE_SNAPSHOTS);
    replace(&self->snapshots[slot], worker_retain(self->core.worker));
    return true;
}

static bool restore(Machine *machine, int slot, Error *error) {
    CoreMachine *self = (CoreMachine *)machine;
    if (!is_within(slot, 0, MACHINE_SNAPSHOTS - 1) || !self->snapshots[slot])
        return error_set(
            error, ERROR_EMULATOR, "%s cannot be taken back: %s", self->core.host.name.text,
            machine->lacks_foresight ? self->obstacle.text : "it has written a file since");
    replace(&self->core.worker, worker_retain(self->snapshots[slot]));
    return true;
}

static void step_early(Machine *machine, int slot, const Input *input) {
    CoreMachine *self = (CoreMachine *)machine;
    Worker *worker = self->snapshots[slot];
    if (worker && worker->references == 1)
        worker_ask_early(&self->core.host, worker, input);
}

static json_t *saves(Machine *machine, Error *error) {
    return core_storage_saves(&((CoreMachine *)machine)->core.storage, error);
}

// In a copy, since some cores run on while they save. If that fails, the inputs alone must do.
static bool export_state(Machine *machine, const Input *input, Buffer *state, Error *error) {
    CoreMachine *self = (CoreMachine *)machine;
    Mailbox *mailbox = self->core.host.mailbox;
    bool is_copy = leave_snapshots(self);
    mailbox->turns[TURN_AWAITED].input = *input;
    if (worker_ask(&self->core.host, self->core.worker,
                   is_copy ? REQUEST_EXPORT : REQUEST_EXPORT_PRESENT, error) != ANSWER_DONE)
        return is_copy && error->code != ERROR_INTERRUPTED;
    if (!mailbox->block_size || mailbox->block_size > LARGEST_BLOCK)
        return true;
    json_t *now = saves(machine, error);
    if (!now)
        return false;
    saves_put(state, now);
    json_decref(now);
    return buffer_append(state, mailbox->block, mailbox->block_size) || error_no_memory(error);
}

static const uint8_t *memory(Machine *machine, size_t *size, Error *error) {
    LoadedCore *core = &((CoreMachine *)machine)->core;
    if (worker_ask(&core->host, core->worker, REQUEST_MEMORY, error) != ANSWER_DONE)
        return NULL;
    *size = core->host.mailbox->block_size < LARGEST_BLOCK ? core->host.mailbox->block_size
                                                           : LARGEST_BLOCK;
    return core->host.mailbox->block;
}

static size_t place_in_memory(const Machine *machine, uint32_t address) {
    const Mailbox *mailbox = ((const CoreMachine *)machine)->core.host.mailbox;
    size_t place = 0;
    for (int i = 0; i < MOST_AREAS; place += mailbox->areas[i++].size)
        if (address - mailbox->areas[i].address < mailbox->areas[i].size)
            return place + address - mailbox->areas[i].address;
    return SIZE_MAX;
}

// Many cores write a disk's changes only as the game is unloaded.
static bool switch_off(Machine *machine) {
    CoreMachine *self = (CoreMachine *)machine;
    // Whoever has interrupted the game still wants its saves.
    self->core.host.listener = NULL;
    if (!self->is_off)
        worker_ask(&self->core.host, self->core.worker, REQUEST_UNLOAD, &(Error){0});
    self->is_off = true;
    return core_storage_has_changed(&self->core.storage);
}

static void close_machine(Machine *machine) {
    CoreMachine *self = (CoreMachine *)machine;
    for (int slot = 0; slot < MACHINE_SNAPSHOTS; slot++)
        forget(machine, slot);
    core_unload(&self->core);
    free(self);
}

Machine *core_machine_open(const Setup *setup, const Buffer *state, Error *error) {
    CoreMachine *self = allocate(sizeof *self, error);
    if (!self)
        return NULL;
    if (!core_load_game(&self->core, setup, state, error)) {
        close_machine(&self->machine);
        return NULL;
    }
    const Host *host = &self->core.host;
    self->machine =
        (Machine){.step = step,
                  .save = save,
                  .restore = restore,
                  .forget = forget,
                  .step_early = step_early,
                  .export_state = export_state,
                  .memory = memory,
                  .place_in_memory = place_in_memory,
                  .close = close_machine,
                  .saves = saves,
                  .switch_off = switch_off,
                  .controls = &libretro_kind.controls[self->core.is_computer ? CONTROLS_OF_COMPUTER
                                                                             : CONTROLS_OF_CONSOLE],
                  .display = display_of_file(setup->file.name),
                  .options = self->core.options};
    snprintf(self->machine.emulator, sizeof self->machine.emulator, "%.48s %.40s", host->name.text,
             host->mailbox->version);
    if (!state)
        pass_on_message(self);
    return &self->machine;
}
