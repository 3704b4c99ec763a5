#include "game/session.h"

#include "base/bytes.h"
#include "base/clock.h"
#include "base/hash.h"
#include "capture/capture.h"
#include "game/history.h"
#include "game/lookahead.h"
#include "game/watched_bytes.h"
#include "stream/command.h"

#include <stdlib.h>

typedef struct {
    Source source;
    SessionOptions options;
    SessionCounts counts;
    Capture *capture;
    SessionWatcher *watcher;
    void *watcher_context;
    bool has_told_of_fault, is_kept;
    uint32_t vbl, step;
    uint64_t sound_hash;
    Buffer sound, readings, commands;
    History history;
    const Frame *frame;
    Lookahead lookahead;
    WatchedBytes watched;
} Session;

static bool pass_on_notes_and_readings(Session *session, const Screen *screen, Error *error) {
    size_t offset = 0;
    session->readings.size = 0;
    for (const Command *command;
         (command = command_next(screen->commands, screen->commands_size, &offset));) {
        // A hook that is at fault usually is so in every frame.
        bool is_news = command->kind == COMMAND_FAULT && !session->has_told_of_fault;
        session->has_told_of_fault |= is_news;
        if ((command->kind == COMMAND_NOTE || is_news) && session->options.listener)
            tell_note(session->options.listener, "profile: %s",
                      (const char *)command_payload(command));
        if (command->kind == COMMAND_READING &&
            !buffer_append(&session->readings, command_payload(command), command->width))
            return error_no_memory(error);
    }
    return true;
}

// A limit that capture met is then told of like the profile's own faults.
static bool add_capture_fault(Session *session, Screen *screen, Error *error) {
    CaptureFault fault = capture_fault(session->capture);
    if (!fault.message)
        return true;
    size_t length = strlen(fault.message) + 1, room = 2 * sizeof(Command) + length;
    Buffer *copy = &session->commands;
    copy->size = 0;
    if (!buffer_append(copy, screen->commands, screen->commands_size) || !buffer_extend(copy, room))
        return error_no_memory(error);
    CommandList list = {copy->bytes, screen->commands_size, copy->size};
    Command *command = command_add(&list, COMMAND_FAULT, length);
    command->hook = fault.hook;
    memcpy(command_payload(command), fault.message, length);
    screen->commands = list.bytes;
    screen->commands_size = list.size;
    return true;
}

// All that must be kept of a step, whether or not it is captured.
static bool step_machine(Session *session, const Input *input, MachineOutput *output,
                         Error *error) {
    Machine *machine = session->options.machine;
    history_add(&session->history, session->vbl, input);
    if (machine->step(machine, input, false, output, error) != STEP_DONE)
        return false;
    session->sound_hash = XXH3_64bits_withSeed(
        output->sound, sizeof(int16_t[2]) * output->sound_pairs, session->sound_hash);
    session->counts.ram_hash = output->ram_hash;
    session->vbl = output->screen.vbl;
    return true;
}

static bool run_vbl(Session *session, Tick *tick, Error *error) {
    MachineOutput output;
    double begun = clock_now();
    if (!step_machine(session, &tick->input, &output, error))
        return false;
    double stepped = clock_now();
    if (!capture_take(session->capture, &output.screen, &tick->frame, error) ||
        !add_capture_fault(session, &output.screen, error))
        return false;
    if (session->options.is_timed) {
        tick->emulation_time = (float)(stepped - begun - output.profile_time);
        tick->capture_time = (float)(clock_now() - stepped + output.profile_time);
    }
    tick->ram_hash = output.ram_hash;
    if (!pass_on_notes_and_readings(session, &output.screen, error))
        return false;
    tick->readings = readings_in(&session->readings);
    // Copied, since a run ahead overwrites the machine's.
    session->sound.size = 0;
    if (!buffer_append(&session->sound, output.sound, sizeof(int16_t[2]) * output.sound_pairs))
        return error_no_memory(error);

    if (lookahead_has_tried(&session->lookahead, session->vbl, &tick->input)) {
        session->counts.foreseen++;
        session->counts.foreseen_rightly += lookahead_was_right(
            &session->lookahead, session->vbl, capture_picture_key(session->capture));
    }
    session->counts.game_found |= output.game_found;
    session->counts.has_missed_file |= output.has_missed_file;
    session->counts.written_vbl =
        output.has_written ? output.screen.vbl : session->counts.written_vbl;
    tick->vbl = output.screen.vbl;
    tick->time = output.screen.time;
    tick->sound = BUFFER_ITEMS(session->sound, int16_t);
    tick->sound_pairs = output.sound_pairs;
    if (session->watcher)
        session->watcher(session->watcher_context, &output.screen, session->capture, tick);
    return watched_bytes_read(&session->watched, session->options.machine, error);
}

static Input with_script(const Session *session, const Input *input) {
    Input held = input_script_at(&session->options.script, session->vbl);
    input_merge(&held, input);
    return held;
}

static bool make_tick(Session *session, Input input, int foresight, Tick *tick, Error *error) {
    frame_release(session->frame);
    session->frame = NULL;
    *tick = (Tick){.input = input};
    if (!run_vbl(session, tick, error))
        return false;

    bool landed = tick->frame && tick->frame->step != session->step;
    session->step = landed ? tick->frame->step : session->step;
    if (!foresight && session->is_kept && capture_needs_pictures(session->capture))
        foresight = FORESIGHT_VBLS;
    if (!lookahead_follow(&session->lookahead, session->options.machine, session->capture, landed,
                          foresight, tick, error))
        return false;
    double begun = clock_now();
    if (!capture_complete(session->capture, &session->frame, tick->foresees ? &tick->outlook : NULL,
                          error) ||
        !watched_bytes_add(&session->watched, tick, &session->frame, error))
        return false;
    tick->frame = session->frame;
    tick->capture_time += session->options.is_timed
                              ? (float)(clock_now() - begun + session->lookahead.capture_time)
                              : 0;
    return true;
}

static SourceResult next_tick(Source *source, const Input *input, int foresight, Tick *tick,
                              Error *error) {
    Session *session = (Session *)source;
    if (session->options.vbls && session->vbl >= session->options.vbls)
        return SOURCE_ENDED;
    return make_tick(session, with_script(session, input), foresight, tick, error) ? SOURCE_TICK
                                                                                   : SOURCE_FAILED;
}

static bool begin_capture(Session *session, uint32_t step, Error *error) {
    lookahead_forget(&session->lookahead);
    session->lookahead = (Lookahead){0};
    capture_destroy(session->capture);
    session->capture = capture_create(session->options.capture, session->step = step, error);
    if (session->capture && session->options.forgives)
        capture_forgive(session->capture);
    return session->capture != NULL;
}

static void close_session(Source *source) {
    Session *session = (Session *)source;
    if (!session->options.borrows_machine)
        session->options.machine->close(session->options.machine);
    frame_release(session->frame);
    lookahead_forget(&session->lookahead);
    capture_destroy(session->capture);
    buffer_free(&session->sound);
    buffer_free(&session->readings);
    buffer_free(&session->commands);
    history_close(&session->history);
    watched_bytes_free(&session->watched);
    free(session);
}

Source *session_open(const SessionOptions *options, Error *error) {
    Session *session = allocate(sizeof *session, error);
    if (!session) {
        if (!options->borrows_machine)
            options->machine->close(options->machine);
        return NULL;
    }
    const Past *past = options->past ? options->past : &(Past){0};
    *session = (Session){.source = {next_tick, close_session},
                         .options = *options,
                         .counts.ram_hash = past->ram_hash,
                         .history = history_open(&past->inputs),
                         .vbl = past->vbl};
    if (begin_capture(session, past->step, error))
        return &session->source;
    close_session(&session->source);
    return NULL;
}

void session_watch(Source *source, SessionWatcher *watcher, void *context) {
    ((Session *)source)->watcher = watcher;
    ((Session *)source)->watcher_context = context;
}

void session_watch_bytes(Source *source, const WatchList *list) {
    ((Session *)source)->watched.list = *list;
}

void session_set_kept(Source *source, bool is_kept) {
    ((Session *)source)->is_kept = is_kept;
}

bool session_reload_profile(Source *source, Error *error) {
    Session *session = (Session *)source;
    Machine *machine = session->options.machine;
    session->has_told_of_fault = false;
    lookahead_forget(&session->lookahead);
    return machine->reload_profile(machine, error);
}

bool session_mark(Source *source, int slot, SessionMark *mark, Error *error) {
    Session *session = (Session *)source;
    *mark = (SessionMark){slot, session->vbl, session->step, session->sound_hash};
    return session->options.machine->save(session->options.machine, slot, error);
}

bool session_go_back(Source *source, const SessionMark *mark, uint32_t vbl, uint32_t step,
                     TickSink *sink, void *context, Error *error) {
    Session *session = (Session *)source;
    Machine *machine = session->options.machine;
    InputScript inputs = {0};
    bool done = history_read(&session->history, &inputs, error) &&
                machine->restore(machine, mark->slot, error) &&
                begin_capture(session, sink ? mark->step : step, error);
    if (done)
        history_cut(&session->history, &inputs, mark->vbl);
    session->vbl = mark->vbl;
    session->sound_hash = mark->sound_hash;
    for (Tick tick; done && session->vbl < vbl;) {
        Input input = input_script_at(&inputs, session->vbl);
        done = sink ? make_tick(session, input, FORESIGHT_VBLS, &tick, error) &&
                          sink(context, &tick, error)
                    : step_machine(session, &input, &(MachineOutput){0}, error);
    }
    // The next tick is to have a frame, even if nothing changes.
    done = done && (!sink || begin_capture(session, session->step, error));
    session->counts.written_vbl = 0;
    input_script_free(&inputs);
    return done;
}

void session_switch_off(Source *source) {
    Session *session = (Session *)source;
    Machine *machine = session->options.machine;
    if (machine->switch_off && machine->switch_off(machine))
        session->counts.written_vbl = session->vbl + 1;
}

SessionCounts session_counts(const Source *source) {
    return ((const Session *)source)->counts;
}

uint64_t session_state_hash(const Source *source) {
    const Session *session = (const Session *)source;
    uint8_t bytes[16];
    Buffer both = {bytes, 0, sizeof bytes};
    put_number(&both, session->counts.ram_hash, 8);
    put_number(&both, session->sound_hash, 8);
    return XXH3_64bits(bytes, sizeof bytes);
}

// The VBL that is run here, and taken back, lets whoever resumes see that the state has loaded
// well.
bool session_checkpoint(Source *source, const Input *input, Checkpoint *checkpoint, Error *error) {
    Session *session = (Session *)source;
    Machine *machine = session->options.machine;
    Input held = with_script(session, input);
    Past *past = &checkpoint->past;
    MachineOutput output;
    if (!machine->save(machine, PRESENT_SNAPSHOT, error) ||
        !machine->export_state(machine, &held, &checkpoint->state, error) ||
        !machine->restore(machine, PRESENT_SNAPSHOT, error))
        return false;
    StepResult result = machine->step(machine, &held, true, &output, error);
    if (result == STEP_FAILED || !machine_return(machine, PRESENT_SNAPSHOT, error))
        return false;
    *past =
        (Past){.vbl = session->vbl, .step = session->step, .ram_hash = session->counts.ram_hash};
    // With a file operation in the way, the inputs alone must do.
    if (result == STEP_BLOCKED && !machine->lacks_foresight)
        buffer_free(&checkpoint->state);
    if (result == STEP_DONE)
        *past = (Past){.vbl = session->vbl + 1, .step = session->step, .ram_hash = output.ram_hash};
    return history_read(&session->history, &past->inputs, error) &&
           (result == STEP_BLOCKED || input_script_add(&past->inputs, session->vbl, &held) ||
            error_no_memory(error));
}
