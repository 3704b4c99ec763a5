#include "record/replay.h"

#include "record/chunk.h"
#include "record/reel.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <zstd.h>

// The tick that was last given out, and those that a look ahead needs.
enum { QUEUE = LOOKAHEAD_VBLS + 1 };

// Seconds. No machine has a longer VBL, and believing one could mean rendering without end.
static const double longest_tick = 1;

typedef struct {
    Tick tick;
    Buffer sound;
} Slot;

typedef struct {
    Source source;
    FILE *file;
    char path[PATH_MAX];
    json_t *about;
    Chunk chunk;
    ZSTD_DCtx *unpacker;
    Buffer entries;
    ReelReader reel;
    bool ended, complete;
    Slot queue[QUEUE];
    uint64_t read, given; // ticks
    uint32_t step, last_vbl;
    double last_time;
} Replay;

static bool damaged(const Replay *replay, Error *error) {
    return error_set(error, ERROR_FORMAT, "%s is damaged: the reel after VBL %u makes no sense",
                     replay->path, replay->last_vbl);
}

static bool unpack_reel(Replay *replay, Error *error) {
    ZSTD_inBuffer in = {replay->chunk.payload.bytes, replay->chunk.payload.size, 0};
    replay->entries.size = 0;
    for (size_t unfinished = 1; unfinished;) {
        size_t room = ZSTD_DStreamOutSize();
        ZSTD_outBuffer out = {buffer_extend(&replay->entries, room), room, 0};
        if (!out.dst)
            return error_no_memory(error);
        unfinished = ZSTD_decompressStream(replay->unpacker, &out, &in);
        replay->entries.size -= room - out.pos;
        bool starved = unfinished && in.pos == in.size && out.pos < room;
        if (ZSTD_isError(unfinished) || starved || replay->entries.size > CHUNK_MAX_SIZE)
            return damaged(replay, error);
    }
    reel_reader_start(&replay->reel, replay->entries.bytes, replay->entries.size);
    return true;
}

static bool read_chunk(Replay *replay, Error *error) {
    ChunkResult result = chunk_read(replay->file, replay->path, &replay->chunk, error);
    const char *tag = replay->chunk.tag;
    if (result == CHUNK_FAILED)
        return false;
    replay->complete = result == CHUNK_READ && strcmp(tag, "DONE") == 0;
    replay->ended = replay->complete || result == CHUNK_END;
    // A chunk whose tag starts with a small letter may be skipped by a reader that does not know
    // it.
    if (replay->ended || islower((unsigned char)tag[0]))
        return true;
    if (strcmp(tag, "HEAD") == 0 && !replay->about) {
        replay->about = json_loadb((const char *)replay->chunk.payload.bytes,
                                   replay->chunk.payload.size, 0, NULL);
        return replay->about || damaged(replay, error);
    }
    if (strcmp(tag, "REEL") == 0)
        return unpack_reel(replay, error);
    return error_set(error, ERROR_FORMAT, "%s has a kind of chunk that needs a newer Burnish",
                     replay->path);
}

static bool read_tick(Replay *replay, Error *error) {
    Slot *slot = &replay->queue[replay->read % QUEUE];
    const Tick *tick = &slot->tick;
    frame_release(tick->frame);
    if (!reel_read_tick(&replay->reel, &slot->tick, &slot->sound) ||
        tick->vbl != replay->last_vbl + 1 || tick->time <= replay->last_time ||
        tick->time > replay->last_time + longest_tick || (!replay->read && !tick->frame))
        return damaged(replay, error);
    replay->last_vbl = tick->vbl;
    replay->last_time = tick->time;
    replay->read++;
    return true;
}

static const Frame *find_next_step(const Replay *replay) {
    for (uint64_t i = replay->given; i < replay->read; i++) {
        const Frame *frame = replay->queue[i % QUEUE].tick.frame;
        if (frame && frame->step != replay->step)
            return frame;
    }
    return NULL;
}

static SourceResult next_tick(Source *source, const Input *input, bool look_ahead, Tick *tick,
                              Error *error) {
    (void)input;
    Replay *replay = (Replay *)source;
    while (!replay->ended && replay->read < replay->given + QUEUE)
        if (!(replay->reel.entries.left ? read_tick(replay, error) : read_chunk(replay, error)))
            return SOURCE_FAILED;
    if (replay->given == replay->read)
        return SOURCE_ENDED;
    *tick = replay->queue[replay->given++ % QUEUE].tick;
    if (tick->frame && tick->frame->step != replay->step) {
        replay->step = tick->frame->step;
        tick->foresees = look_ahead;
        tick->next = look_ahead ? find_next_step(replay) : NULL;
    }
    return SOURCE_TICK;
}

static void close_replay(Source *source) {
    Replay *replay = (Replay *)source;
    for (int i = 0; i < QUEUE; i++) {
        frame_release(replay->queue[i].tick.frame);
        buffer_free(&replay->queue[i].sound);
    }
    if (replay->file)
        fclose(replay->file);
    json_decref(replay->about);
    ZSTD_freeDCtx(replay->unpacker);
    reel_reader_free(&replay->reel);
    buffer_free(&replay->entries);
    buffer_free(&replay->chunk.payload);
    free(replay);
}

Source *replay_open(const char *path, Error *error) {
    Replay *replay = calloc(1, sizeof *replay);
    if (!replay) {
        error_no_memory(error);
        return NULL;
    }
    replay->source = (Source){next_tick, close_replay};
    snprintf(replay->path, sizeof replay->path, "%s", path);
    if (!(replay->unpacker = ZSTD_createDCtx()))
        error_no_memory(error);
    else if (!(replay->file = fopen(path, "rbe")))
        error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    else if (chunk_read_signature(replay->file, path, error) && read_chunk(replay, error))
        return &replay->source;
    close_replay(&replay->source);
    return NULL;
}

const json_t *replay_about(const Source *source) {
    return ((const Replay *)source)->about;
}

bool replay_was_cut_short(const Source *source) {
    const Replay *replay = (const Replay *)source;
    return replay->ended && !replay->complete;
}
