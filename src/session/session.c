#include "session/session.h"

#include "capture/capture.h"
#include "stream/command.h"

#include <stdlib.h>
#include <xxhash.h>

enum { LOOKAHEAD_SNAPSHOT = 0 };

typedef struct {
    Source source;
    SessionOptions options;
    SessionCounts counts;
    Capture *capture;
    uint32_t vbl, step;
    uint64_t sound_hash;
    Buffer sound;
    const Frame *frame, *next;
    bool awaiting_next;  // a run ahead found the next game frame, which has not landed
    Input assumed_input; // what that run held
} Session;

static StepResult run_to_next_frame(Session *session, const Input *input, Error *error) {
    Host *host = session->options.host;
    for (int i = 0; i < LOOKAHEAD_VBLS && !session->next; i++) {
        HostOutput output;
        StepResult result = host->step(host, input, true, &output, error);
        if (result != STEP_DONE)
            return result;
        if (!capture_take_ahead(session->capture, &output.screen, &session->next, error))
            return STEP_FAILED;
    }
    return STEP_DONE;
}

static bool run_ahead(Session *session, Tick *tick, Error *error) {
    Host *host = session->options.host;
    if (!host->save(host, LOOKAHEAD_SNAPSHOT, error) ||
        !capture_begin_ahead(session->capture, error))
        return false;
    StepResult result = run_to_next_frame(session, &tick->input, error);
    if (result == STEP_FAILED || !host->restore(host, LOOKAHEAD_SNAPSHOT, error))
        return false;
    session->counts.runs_ahead++;
    session->counts.runs_blocked += result == STEP_BLOCKED;
    session->awaiting_next = session->next != NULL;
    session->assumed_input = tick->input;
    tick->foresees = result == STEP_DONE;
    tick->next = session->next;
    return true;
}

static void pass_on_notes(const Session *session, const Screen *screen) {
    size_t offset = 0;
    for (const Command *command;
         (command = command_next(screen->commands, screen->commands_size, &offset));)
        if (command->kind == COMMAND_NOTE && session->options.on_note)
            session->options.on_note((const char *)command_payload(command));
}

static bool run_vbl(Session *session, Tick *tick, Error *error) {
    Host *host = session->options.host;
    HostOutput output;
    if (host->step(host, &tick->input, false, &output, error) != STEP_DONE ||
        !capture_take(session->capture, &output.screen, &session->frame, error))
        return false;
    pass_on_notes(session, &output.screen);
    // Copied, since a run ahead overwrites the host's.
    session->sound.size = 0;
    if (!buffer_append(&session->sound, output.sound, sizeof(int16_t[2]) * output.sound_pairs))
        return error_no_memory(error);
    session->sound_hash =
        XXH3_64bits_withSeed(session->sound.bytes, session->sound.size, session->sound_hash);
    session->counts.game_found |= output.game_found;
    session->vbl = tick->vbl = output.screen.vbl;
    tick->time = output.screen.time;
    tick->frame = session->frame;
    tick->sound = BUFFER_ITEMS(session->sound, int16_t);
    tick->sound_pairs = output.sound_pairs;
    return true;
}

static void release_frames(Session *session) {
    frame_release(session->frame);
    frame_release(session->next);
    session->frame = session->next = NULL;
}

static SourceResult next_tick(Source *source, const Input *input, bool look_ahead, Tick *tick,
                              Error *error) {
    Session *session = (Session *)source;
    release_frames(session);
    if (session->options.vbls && session->vbl >= session->options.vbls)
        return SOURCE_ENDED;
    *tick = (Tick){.input = *input};
    if (session->options.script) {
        Input scripted = input_script_at(session->options.script, session->vbl);
        input_merge(&tick->input, &scripted);
    }
    if (!run_vbl(session, tick, error))
        return SOURCE_FAILED;

    bool landed = tick->frame && tick->frame->step != session->step;
    if (landed) {
        session->step = tick->frame->step;
        session->awaiting_next = false;
    }
    bool outdated = session->awaiting_next && !input_equal(&tick->input, &session->assumed_input);
    if (look_ahead && (landed || outdated) && capture_is_hooked(session->capture) &&
        !run_ahead(session, tick, error))
        return SOURCE_FAILED;
    return SOURCE_TICK;
}

static void close_session(Source *source) {
    Session *session = (Session *)source;
    session->options.host->close(session->options.host);
    release_frames(session);
    capture_destroy(session->capture);
    buffer_free(&session->sound);
    free(session);
}

Source *session_open(const SessionOptions *options, Error *error) {
    Session *session = malloc(sizeof *session);
    if (!session) {
        options->host->close(options->host);
        error_no_memory(error);
        return NULL;
    }
    *session = (Session){.source = {next_tick, close_session},
                         .options = *options,
                         .capture = capture_create(error)};
    if (session->capture)
        return &session->source;
    close_session(&session->source);
    return NULL;
}

SessionCounts session_counts(const Source *source) {
    return ((const Session *)source)->counts;
}

bool session_state_hash(Source *source, uint64_t *hash, Error *error) {
    Session *session = (Session *)source;
    size_t size;
    const uint8_t *ram = session->options.host->memory(session->options.host, &size, error);
    if (ram)
        *hash = XXH3_64bits_withSeed(ram, size, session->sound_hash);
    return ram != NULL;
}
