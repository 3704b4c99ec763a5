#include "tools/explore/recordings.h"

#include "base/file.h"
#include "game/lookahead.h"
#include "tools/explore/clips.h"

#include <sys/stat.h>

enum {
    FORK_SNAPSHOT = FREE_SNAPSHOT,
    WARM_UP = 2 * LOOKAHEAD_VBLS, // until a new capture has seen a whole frame drawn and shown
};

typedef struct {
    Run *run;
    uint32_t start; // of the search
    const char *folder;
    int number; // of the last file
    json_t *recordings;
} Writer;

bool run_open(Run *run, const GameConfig *config, Error *error) {
    *run = (Run){.config = *config};
    GameConfig bare = *config;
    bare.inputs = NULL;
    bare.vbls = bare.length = 0;
    bare.spares_saves = true;
    if ((config->inputs && !input_script_load(&run->lead_in, config->inputs, error)) ||
        !game_open(&run->game, &bare, error))
        return false;
    const json_t *resumed = json_object_get(run->game.about, "resumed");
    return !resumed || past_from_json(resumed, &run->past) || error_no_memory(error);
}

void run_close(Run *run) {
    game_close(&run->game);
    input_script_free(&run->lead_in);
    input_script_free(&run->past.inputs);
}

bool run_step(Source *session, Past *past, const Input *input, Tick *tick, Error *error) {
    if (!input_script_add(&past->inputs, past->vbl, input))
        return error_no_memory(error);
    if (session->next(session, input, 0, tick, error) != SOURCE_TICK)
        return false;
    past->vbl = tick->vbl;
    past->ram_hash = tick->ram_hash;
    past->step = tick->frame ? tick->frame->step : past->step;
    return true;
}

static Input input_of(const Writer *writer, const Clip *clip, uint32_t vbl) {
    return input_script_at(vbl < writer->start ? &writer->run->lead_in : &clip->inputs, vbl);
}

static Recorder *open_next_file(Writer *writer, const json_t *about, Error *error) {
    char name[32], path[PATH_MAX];
    do {
        snprintf(name, sizeof name, EXPLORED_PREFIX "%03d.rec", ++writer->number);
        if (!path_join(path, writer->folder, name, error))
            return NULL;
    } while (lstat(path, &(struct stat){0}) == 0);
    json_array_append_new(writer->recordings, json_of_text(path));
    return recorder_open(path, about, error);
}

// It begins in mid-game, as a recording from a checkpoint does.
static bool record_branch(Writer *writer, const Clip *clip, Source *session, Past *past,
                          Error *error) {
    const Frame *shown = NULL;
    Recorder *recorder = NULL;
    json_t *about = json_copy(writer->run->game.about);
    bool done = true;
    while (done && past->vbl < clip->to) {
        bool begins = !recorder && past->vbl >= clip->from;
        if (begins) {
            json_object_set_new(about, "resumed", past_to_json(past));
            done = (recorder = open_next_file(writer, about, error)) != NULL;
        }
        Input input = input_of(writer, clip, past->vbl);
        Tick tick = {0};
        done = done && run_step(session, past, &input, &tick, error);
        if (done && tick.frame) {
            frame_release(shown);
            shown = frame_retain(tick.frame);
        }
        tick.frame = begins ? shown : tick.frame;
        done = done && (!recorder || recorder_add(recorder, &tick, error));
    }
    done = done && recorder_finish(recorder, session_state_hash(session), error);
    recorder_close(recorder);
    json_decref(about);
    frame_release(shown);
    return done;
}

static bool take_branch(Writer *writer, const Clip *clip, Error *error) {
    const Run *run = writer->run;
    Past past = run->past;
    past.inputs = (InputScript){0};
    Source *session = session_open(&(SessionOptions){.machine = run->game.machine,
                                                     .borrows_machine = true,
                                                     .capture = run->config.capture,
                                                     .past = &run->past},
                                   error);
    if (session)
        session_set_kept(session, true);
    bool done = session &&
                (buffer_append(&past.inputs.changes, run->past.inputs.changes.bytes,
                               run->past.inputs.changes.size) ||
                 error_no_memory(error)) &&
                record_branch(writer, clip, session, &past, error);
    source_close(session);
    input_script_free(&past.inputs);
    return done;
}

// `recorder` may be NULL.
static bool play_to(Writer *writer, const Clip *clip, uint32_t vbl, Recorder *recorder,
                    Error *error) {
    Run *run = writer->run;
    bool done = true;
    while (done && run->past.vbl < vbl) {
        Input input = input_of(writer, clip, run->past.vbl);
        Tick tick;
        done = run_step(run->game.session, &run->past, &input, &tick, error) &&
               (!recorder || recorder_add(recorder, &tick, error));
    }
    return done;
}

// Leaves the run as it was.
static bool make_detour(Writer *writer, const Clip *trunk, const Clip *branch, Error *error) {
    Run *run = writer->run;
    Machine *machine = run->game.machine;
    if (!machine->save(machine, FORK_SNAPSHOT, error) || !take_branch(writer, branch, error))
        return false;
    if (machine->restore(machine, FORK_SNAPSHOT, error))
        return true;
    // The branch has used a file.
    uint32_t vbl = run->past.vbl;
    GameConfig config = run->config;
    run_close(run);
    if (!run_open(run, &config, error))
        return false;
    session_set_kept(run->game.session, true);
    return play_to(writer, trunk, vbl, NULL, error);
}

static bool record_clips(Writer *writer, const Clip *clips, int count, Error *error) {
    Run *run = writer->run;
    Recorder *recorder = open_next_file(writer, run->game.about, error);
    session_set_kept(run->game.session, true);
    bool done = recorder && play_to(writer, clips, run->past.vbl + 1, recorder, error);
    for (int next = 1; done && run->past.vbl < clips->to;) {
        if (next < count && run->past.vbl + WARM_UP >= clips[next].fork)
            done = make_detour(writer, clips, &clips[next++], error);
        else
            done = play_to(writer, clips, run->past.vbl + 1, recorder, error);
        tell_progress(run->config.listener, "", (int)run->past.vbl, (int)clips->to, &(Error){0});
    }
    done = done && game_finish(&run->game, error) &&
           recorder_finish(recorder, run->game.state_hash, error);
    recorder_close(recorder);
    return done;
}

bool explore_record(Run *run, const Journal *journal, const char *folder, json_t *recordings,
                    Error *error) {
    Buffer clips = {0};
    Writer writer = {run, journal->first_vbl, folder, 0, recordings};
    bool done = (clips_choose(journal, &clips) || error_no_memory(error)) &&
                record_clips(&writer, BUFFER_ITEMS(clips, Clip), BUFFER_COUNT(clips, Clip), error);
    clips_free(&clips);
    return done;
}
