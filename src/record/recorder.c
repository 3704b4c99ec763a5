#include "record/recorder.h"

#include "record/chunk.h"
#include "record/reel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>
#include <zstd.h>

enum { ZSTD_LEVEL = 3, FULL_REEL = CHUNK_MAX_SIZE / 4 };

// From a reel's first tick to its last: 50 VBLs at 50 Hz, and 60 at 60.
static const double reel_seconds = 0.975;

struct Recorder {
    Output output;
    bool has_reel;
    ZSTD_CCtx *packer;
    ReelWriter reel;
    Buffer entries, packed;
    size_t unpacked_size; // of the reel so far
    double reel_start;
    ReelLabel label;
    const Frame *frame;       // the newest
    double time, tick_length; // of the last tick
    bool has_loaded;          // since then
    struct {
        double time;
        uint32_t vbl, step;
    } shift; // from the game's numbers to the recording's
};

static bool check_writes(const Recorder *recorder, Error *error) {
    return !ferror(recorder->output.stream) ||
           error_set(error, ERROR_FILE, "cannot write %s: %m", recorder->output.name);
}

static bool write_json(Recorder *recorder, const char *tag, const json_t *value, Error *error) {
    return chunk_write_json(recorder->output.stream, tag, value) ? check_writes(recorder, error)
                                                                 : error_no_memory(error);
}

// Packing goes on tick by tick, so that no one tick pays for a whole reel.
static bool pack(Recorder *recorder, ZSTD_EndDirective directive, Error *error) {
    ZSTD_inBuffer in = {recorder->entries.bytes, recorder->entries.size, 0};
    size_t unflushed;
    do {
        size_t room = ZSTD_CStreamOutSize();
        ZSTD_outBuffer out = {buffer_extend(&recorder->packed, room), room, 0};
        if (!out.dst)
            return error_no_memory(error);
        unflushed = ZSTD_compressStream2(recorder->packer, &out, &in, directive);
        recorder->packed.size -= room - out.pos;
        if (ZSTD_isError(unflushed))
            return error_no_memory(error);
    } while (in.pos < in.size || (directive == ZSTD_e_end && unflushed));
    recorder->unpacked_size += in.size;
    recorder->entries.size = 0;
    return true;
}

static bool end_reel(Recorder *recorder, Error *error) {
    if (!recorder->unpacked_size)
        return true;
    if (!pack(recorder, ZSTD_e_end, error))
        return false;
    // Room for the label was left at the start.
    put_label(&(Buffer){recorder->packed.bytes, 0, recorder->packed.capacity}, recorder->label);
    chunk_write(recorder->output.stream, "REEL", recorder->packed.bytes, recorder->packed.size);
    recorder->packed.size = recorder->unpacked_size = 0;
    reel_writer_restart(&recorder->reel);
    recorder->has_reel |= !ferror(recorder->output.stream);
    return check_writes(recorder, error);
}

Recorder *recorder_open(const char *path, const json_t *about, Error *error) {
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder || !(recorder->packer = ZSTD_createCCtx())) {
        error_no_memory(error);
    } else if (output_open(&recorder->output, path, &recording_kind.output, error)) {
        ZSTD_CCtx_setParameter(recorder->packer, ZSTD_c_compressionLevel, ZSTD_LEVEL);
        chunk_write_signature(recorder->output.stream, &recording_kind);
        if (write_json(recorder, "HEAD", about, error))
            return recorder;
    }
    recorder_close(recorder);
    return NULL;
}

// What is read back has to run on evenly, wherever the game has gone.
static bool shift_tick(Recorder *recorder, Tick *tick, Error *error) {
    bool is_cut = recorder->has_loaded;
    recorder->has_loaded = false;
    if (is_cut) {
        recorder->shift.time = recorder->time + recorder->tick_length - tick->time;
        recorder->shift.vbl = recorder->label.last_vbl + 1 - tick->vbl;
        recorder->shift.step = recorder->label.last_step + 1 - tick->frame->step;
    }
    tick->time += recorder->shift.time;
    tick->vbl += recorder->shift.vbl;
    if (!recorder->frame || tick->vbl == recorder->label.last_vbl + 1)
        recorder->tick_length =
            recorder->frame ? tick->time - recorder->time : tick->time / tick->vbl;
    recorder->time = tick->time;
    if (!tick->frame)
        return true;
    Frame draft = *tick->frame;
    draft.time += recorder->shift.time;
    draft.vbl += recorder->shift.vbl;
    draft.step += recorder->shift.step;
    draft.cut |= is_cut;
    frame_release(recorder->frame);
    tick->frame = recorder->frame =
        is_cut || recorder->shift.vbl || recorder->shift.step || recorder->shift.time
            ? frame_create(&draft)
            : frame_retain(tick->frame);
    return tick->frame || error_no_memory(error);
}

static bool add_tick(Recorder *recorder, const Tick *tick, Error *error) {
    Tick stored = *tick;
    if (!recorder->unpacked_size) {
        // A reel must stand alone, so it repeats the frame that is on screen as it begins.
        stored.frame = recorder->frame;
        recorder->reel_start = tick->time;
        recorder->label = (ReelLabel){.first_vbl = tick->vbl, .first_step = stored.frame->step};
        put_label(&recorder->packed, recorder->label);
    }
    reel_write_tick(&recorder->reel, &stored, &recorder->entries);
    if (recorder->entries.failed || recorder->packed.failed)
        return error_no_memory(error);
    // No reader would take such a reel. What came before it is kept.
    if (ZSTD_compressBound(recorder->unpacked_size + recorder->entries.size) >= CHUNK_MAX_SIZE) {
        recorder->entries.size = 0;
        return error_set(error, ERROR_LIMIT,
                         "cannot record a frame whose images pass a chunk's limit of %d MiB",
                         CHUNK_MAX_SIZE >> 20);
    }
    if (!pack(recorder, ZSTD_e_continue, error))
        return false;
    recorder->label.last_vbl = tick->vbl;
    recorder->label.last_step = recorder->frame->step;
    bool has_room =
        tick->time - recorder->reel_start < reel_seconds && recorder->unpacked_size < FULL_REEL;
    return has_room || end_reel(recorder, error);
}

bool recorder_add(Recorder *recorder, const Tick *tick, Error *error) {
    Tick shifted = *tick;
    return shift_tick(recorder, &shifted, error) && add_tick(recorder, &shifted, error);
}

bool recorder_note_load(Recorder *recorder, const json_t *about, Error *error) {
    recorder->has_loaded = recorder->frame != NULL;
    return end_reel(recorder, error) && write_json(recorder, "load", about, error);
}

bool recorder_mark(Recorder *recorder, off_t *mark, Error *error) {
    bool done = end_reel(recorder, error);
    *mark = ftello(recorder->output.stream);
    return done;
}

bool recorder_cut(Recorder *recorder, off_t mark, Error *error) {
    FILE *stream = recorder->output.stream;
    return end_reel(recorder, error) &&
           ((fseeko(stream, mark, SEEK_SET) == 0 && ftruncate(recorder->output.file, mark) == 0) ||
            error_set(error, ERROR_FILE, "%s cannot be cut back: %m", recorder->output.name));
}

bool recorder_finish(Recorder *recorder, uint64_t state_hash, Error *error) {
    json_t *summary = json_pack("{so}", "state_hash", json_sprintf("%016" PRIx64, state_hash));
    bool done = end_reel(recorder, error) && write_json(recorder, "DONE", summary, error);
    json_decref(summary);
    return done && output_commit(&recorder->output, error);
}

void recorder_close(Recorder *recorder) {
    if (!recorder)
        return;
    // Whoever closes without finishing already has an error to report.
    if (recorder->output.stream && !ferror(recorder->output.stream) && !recorder->entries.failed)
        end_reel(recorder, &(Error){0});
    (recorder->has_reel ? output_leave : output_discard)(&recorder->output);
    frame_release(recorder->frame);
    ZSTD_freeCCtx(recorder->packer);
    reel_writer_free(&recorder->reel);
    buffer_free(&recorder->entries);
    buffer_free(&recorder->packed);
    free(recorder);
}
