#include "record/recorder.h"

#include "record/chunk.h"
#include "record/reel.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <zstd.h>

enum { ZSTD_LEVEL = 5, FULL_REEL = CHUNK_MAX_SIZE / 4 };

static const double reel_seconds = 0.999;

struct Recorder {
    FILE *file;
    char path[PATH_MAX];
    ZSTD_CCtx *packer;
    ReelWriter reel;
    Buffer entries, packed;
    size_t unpacked_size; // of the reel so far
    double reel_start;
    uint32_t vbls, frames;
};

static bool check_writes(const Recorder *recorder, Error *error) {
    return !ferror(recorder->file) ||
           error_set(error, ERROR_FILE, "cannot write %s: %m", recorder->path);
}

static bool write_json(Recorder *recorder, const char *tag, const json_t *value, Error *error) {
    char *text = json_dumps(value, JSON_COMPACT);
    if (!text)
        return error_no_memory(error);
    chunk_write(recorder->file, tag, text, strlen(text));
    free(text);
    return check_writes(recorder, error);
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
    chunk_write(recorder->file, "REEL", recorder->packed.bytes, recorder->packed.size);
    recorder->packed.size = recorder->unpacked_size = 0;
    reel_writer_restart(&recorder->reel);
    return check_writes(recorder, error);
}

Recorder *recorder_open(const char *path, const json_t *about, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size &&
        !file_is_recording(path)) {
        error_set(error, ERROR_FILE, "%s exists and is not a recording, so it is left alone", path);
        return NULL;
    }
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder || !(recorder->packer = ZSTD_createCCtx())) {
        error_no_memory(error);
    } else if (!(recorder->file = fopen(path, "wbe"))) {
        error_set(error, ERROR_FILE, "cannot write %s: %m", path);
    } else {
        snprintf(recorder->path, sizeof recorder->path, "%s", path);
        ZSTD_CCtx_setParameter(recorder->packer, ZSTD_c_compressionLevel, ZSTD_LEVEL);
        chunk_write_signature(recorder->file);
        if (write_json(recorder, "HEAD", about, error))
            return recorder;
    }
    recorder_close(recorder);
    return NULL;
}

bool recorder_add(Recorder *recorder, const Tick *tick, Error *error) {
    reel_write_tick(&recorder->reel, tick, &recorder->entries);
    if (recorder->entries.failed)
        return error_no_memory(error);
    if (!pack(recorder, ZSTD_e_continue, error))
        return false;
    recorder->vbls = tick->vbl;
    if (tick->frame)
        recorder->frames = tick->frame->step;
    if (tick->time - recorder->reel_start < reel_seconds && recorder->unpacked_size < FULL_REEL)
        return true;
    recorder->reel_start = tick->time;
    return end_reel(recorder, error);
}

bool recorder_finish(Recorder *recorder, uint64_t state_hash, Error *error) {
    json_t *summary = json_pack("{sI sI so}", "vbls", (json_int_t)recorder->vbls, "frames",
                                (json_int_t)recorder->frames, "state_hash",
                                json_sprintf("%016" PRIx64, state_hash));
    bool done = end_reel(recorder, error) && write_json(recorder, "DONE", summary, error);
    json_decref(summary);
    return done;
}

void recorder_close(Recorder *recorder) {
    if (!recorder)
        return;
    if (recorder->file) {
        // Whoever closes without finishing already has an error to report.
        if (!ferror(recorder->file) && !recorder->entries.failed)
            end_reel(recorder, &(Error){0});
        fclose(recorder->file);
    }
    ZSTD_freeCCtx(recorder->packer);
    reel_writer_free(&recorder->reel);
    buffer_free(&recorder->entries);
    buffer_free(&recorder->packed);
    free(recorder);
}
