#include "record/replay.h"

#include "record/chunk.h"
#include "record/reel.h"
#include "record/unpack.h"

#include <limits.h>
#include <stdlib.h>

// The tick that was last given out, and those that a look ahead needs.
enum { QUEUE = LOOKAHEAD_VBLS + 1 };

// Seconds. No machine has a longer VBL, and believing one could mean rendering without end.
static const double longest_tick = 1;

typedef struct {
    Tick tick;
    Buffer store;
} Slot;

typedef struct {
    Source source;
    FILE *file;
    char path[PATH_MAX];
    json_t *about;
    json_t *load; // the last that was read
    uint64_t ticks_before_load;
    Chunk chunk;
    Unpacker *unpacker;
    Buffer entries;
    ReelReader reel;
    bool ended, complete;
    Slot queue[QUEUE];
    uint64_t read, given; // ticks
    off_t first_reel;
    const Frame *shown; // at the tick that was last given out
    bool repeats_frame; // the next tick must have one, new or not
    bool stands_still;  // the last look ahead found no game frame
    uint32_t last_vbl;
    double last_time;
} Replay;

static bool damaged(const Replay *replay, Error *error) {
    return error_set(error, ERROR_FORMAT, "%s is damaged: the reel after VBL %u makes no sense",
                     replay->path, replay->last_vbl);
}

static bool unpack_reel(Replay *replay, Error *error) {
    Span payload = {replay->chunk.payload.bytes, replay->chunk.payload.size};
    get_label(&payload);
    if (payload.failed || !unpack_frame(&replay->unpacker, payload.next, payload.left,
                                        CHUNK_MAX_SIZE, &replay->entries))
        return replay->entries.failed ? error_no_memory(error) : damaged(replay, error);
    reel_reader_start(&replay->reel, replay->entries.bytes, replay->entries.size);
    return true;
}

static bool read_chunk(Replay *replay, Error *error) {
    const Chunk *chunk = &replay->chunk;
    ChunkResult result = chunk_read(replay->file, replay->path, &replay->chunk, error);
    if (result == CHUNK_FAILED)
        return false;
    replay->complete = result == CHUNK_READ && chunk_is(chunk, "DONE");
    replay->ended = replay->complete || result == CHUNK_END;
    if (replay->ended)
        return true;
    if (chunk_is(chunk, "HEAD") && !replay->about) {
        replay->first_reel = ftello(replay->file);
        return (replay->about = chunk_json(chunk)) || damaged(replay, error);
    }
    if (chunk_is(chunk, "load")) {
        json_decref(replay->load);
        replay->ticks_before_load = replay->read;
        return (replay->load = chunk_json(chunk)) || damaged(replay, error);
    }
    return chunk_is(chunk, "REEL") ? unpack_reel(replay, error)
                                   : chunk_skip_unknown(chunk, replay->path, error);
}

static bool follows_on(const Replay *replay, const Tick *tick) {
    if (!replay->read)
        return tick->frame && tick->vbl && tick->time > 0 && tick->time <= tick->vbl * longest_tick;
    return tick->vbl == replay->last_vbl + 1 && tick->time > replay->last_time &&
           tick->time <= replay->last_time + longest_tick;
}

static bool read_tick(Replay *replay, Error *error) {
    Slot *slot = &replay->queue[replay->read % QUEUE];
    Tick *tick = &slot->tick;
    frame_release(tick->frame);
    if (!reel_read_tick(&replay->reel, tick, &slot->store) || !follows_on(replay, tick))
        return damaged(replay, error);
    if (replay->read && tick->frame && tick->frame->vbl != tick->vbl) {
        // It was only repeated for the start of a reel.
        frame_release(tick->frame);
        tick->frame = NULL;
    }
    replay->last_vbl = tick->vbl;
    replay->last_time = tick->time;
    replay->read++;
    return true;
}

static bool read_ahead(Replay *replay, int ticks, Error *error) {
    while (!replay->ended && replay->read < replay->given + ticks)
        if (!(replay->reel.entries.left ? read_tick(replay, error) : read_chunk(replay, error)))
            return false;
    return true;
}

static uint32_t shown_step(const Replay *replay) {
    return replay->shown ? replay->shown->step : 0;
}

// As far as a running game would see.
static Outlook look_ahead(const Replay *replay, const Tick *now, int foresight) {
    Outlook outlook = {.until = now->time};
    uint32_t step = shown_step(replay);
    for (uint64_t i = replay->given; i < replay->read; i++) {
        int lead = (int)(i - replay->given);
        if (lead >= (replay->stands_still ? 1 : outlook.count ? foresight : LOOKAHEAD_VBLS))
            break;
        const Tick *tick = &replay->queue[i % QUEUE].tick;
        if (tick->frame && tick->frame->step != step)
            step = (outlook.frames[outlook.count++] = tick->frame)->step;
        outlook.vbl_length = tick->time - outlook.until;
        outlook.until = tick->time;
    }
    return outlook;
}

static const Tick *give_tick(Replay *replay) {
    const Tick *tick = &replay->queue[replay->given++ % QUEUE].tick;
    if (tick->frame) {
        frame_release(replay->shown);
        replay->shown = frame_retain(tick->frame);
    }
    return tick;
}

static SourceResult next_tick(Source *source, const Input *input, int foresight, Tick *tick,
                              Error *error) {
    (void)input;
    Replay *replay = (Replay *)source;
    if (!read_ahead(replay, foresight ? QUEUE : 1, error))
        return SOURCE_FAILED;
    if (replay->given == replay->read)
        return SOURCE_ENDED;
    uint32_t step = shown_step(replay);
    *tick = *give_tick(replay);
    if (replay->repeats_frame)
        tick->frame = replay->shown;
    bool lands = replay->repeats_frame || shown_step(replay) != step;
    replay->stands_still &= !lands;
    tick->foresees = foresight && (lands || replay->stands_still);
    if (tick->foresees) {
        tick->outlook = look_ahead(replay, tick, foresight);
        replay->stands_still = !tick->outlook.count;
    }
    replay->repeats_frame = false;
    return SOURCE_TICK;
}

static bool label_reaches(const Chunk *reel, uint32_t vbl, uint32_t step) {
    ReelLabel label = get_label(&(Span){reel->payload.bytes, reel->payload.size});
    return label.last_vbl >= vbl && label.last_step >= step;
}

// The last whole reel that falls short, or else the first. It halves the file, which needs no index
// and so serves one that was cut short too.
static off_t find_reel_before(Replay *replay, uint32_t vbl, uint32_t step) {
    off_t low = replay->first_reel;
    off_t high = fseeko(replay->file, 0, SEEK_END) == 0 ? ftello(replay->file) : low;
    while (high - low > 1) {
        off_t middle = low + (high - low) / 2,
              place = chunk_find(replay->file, "REEL", middle, high);
        if (place >= 0 &&
            chunk_skim(replay->file, replay->path, REEL_LABEL_SIZE, &replay->chunk, &(Error){0}) ==
                CHUNK_READ &&
            !label_reaches(&replay->chunk, vbl, step))
            low = place;
        else
            high = middle;
    }
    return low;
}

// Leaves the file at the first reel that reaches both, or else at the last whole one.
static bool find_reel(Replay *replay, uint32_t vbl, uint32_t step, Error *error) {
    off_t found = find_reel_before(replay, vbl, step);
    ChunkResult result = fseeko(replay->file, found, SEEK_SET) == 0 ? CHUNK_READ : CHUNK_END;
    for (bool reached = false; result == CHUNK_READ && !reached;) {
        off_t start = ftello(replay->file);
        result = chunk_skim(replay->file, replay->path, REEL_LABEL_SIZE, &replay->chunk, error);
        if (result == CHUNK_READ && chunk_is(&replay->chunk, "REEL")) {
            reached = label_reaches(&replay->chunk, vbl, step);
            found = start;
        }
    }
    return result != CHUNK_FAILED &&
           (fseeko(replay->file, found, SEEK_SET) == 0 ||
            error_set(error, ERROR_FILE, "cannot seek in %s: %m", replay->path));
}

static bool seek(Replay *replay, uint32_t vbl, uint32_t step, Error *error) {
    if (!replay->about)
        return true;
    if (!find_reel(replay, vbl, step, error))
        return false;
    replay->read = replay->given = replay->reel.entries.left = 0;
    replay->ended = false;
    replay->repeats_frame = true;
    while (read_ahead(replay, 2, error)) {
        const Tick *next = &replay->queue[replay->given % QUEUE].tick;
        bool is_last = replay->read < replay->given + 2;
        if (is_last ||
            (next->vbl >= vbl && (next->frame ? next->frame->step : shown_step(replay)) >= step))
            return true;
        give_tick(replay);
    }
    return false;
}

bool replay_seek(Source *source, uint32_t vbl, Error *error) {
    return seek((Replay *)source, vbl, 0, error);
}

bool replay_seek_step(Source *source, uint32_t step, Error *error) {
    return seek((Replay *)source, 0, step, error);
}

static void close_replay(Source *source) {
    Replay *replay = (Replay *)source;
    for (int i = 0; i < QUEUE; i++) {
        frame_release(replay->queue[i].tick.frame);
        buffer_free(&replay->queue[i].store);
    }
    if (replay->file)
        fclose(replay->file);
    frame_release(replay->shown);
    json_decref(replay->about);
    json_decref(replay->load);
    reel_reader_free(&replay->reel);
    unpacker_free(replay->unpacker);
    buffer_free(&replay->entries);
    buffer_free(&replay->chunk.payload);
    free(replay);
}

Source *replay_open(const char *path, Error *error) {
    Replay *replay = allocate(sizeof *replay, error);
    if (!replay)
        return NULL;
    replay->source = (Source){next_tick, close_replay};
    snprintf(replay->path, sizeof replay->path, "%s", path);
    if (!(replay->file = fopen(path, "rbe")))
        error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    else if (chunk_read_signature(replay->file, &recording_kind, path, error) &&
             read_chunk(replay, error))
        return &replay->source;
    close_replay(&replay->source);
    return NULL;
}

const json_t *replay_about(const Source *source) {
    return ((const Replay *)source)->about;
}

const json_t *replay_load(const Source *source) {
    const Replay *replay = (const Replay *)source;
    return replay->given == replay->ticks_before_load + 1 ? replay->load : NULL;
}

bool replay_was_cut_short(const Source *source) {
    const Replay *replay = (const Replay *)source;
    return replay->ended && !replay->complete;
}

// Past its end, a recording has VBL 0.
static bool read_tick_at(Source *source, uint32_t vbl, Tick *tick, Error *error) {
    SourceResult result = replay_seek(source, vbl, error)
                              ? source->next(source, NULL, 0, tick, error)
                              : SOURCE_FAILED;
    if (result != SOURCE_TICK || tick->vbl < vbl)
        *tick = (Tick){0};
    return result != SOURCE_FAILED;
}

// By halving, since a machine may change its rate.
bool replay_find_time(const char *path, double seconds, uint32_t *vbl, Error *error) {
    Source *source = replay_open(path, error);
    Tick tick = {0};
    bool done = source && read_tick_at(source, 0, &tick, error);
    double wanted = tick.time + seconds - TICK_SAME_TIME;
    *vbl = tick.vbl;
    for (uint32_t end = INT32_MAX; done && *vbl < end;) {
        uint32_t middle = *vbl + (end - *vbl) / 2;
        done = read_tick_at(source, middle, &tick, error);
        if (tick.vbl && tick.time < wanted)
            *vbl = middle + 1;
        else
            end = middle;
    }
    source_close(source);
    return done;
}
