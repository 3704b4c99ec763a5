#include "game/tape.h"

#include "base/numbers.h"

#include <zstd.h>

enum { ZSTD_LEVEL = 1 };

typedef struct {
    uint32_t first_vbl;
    int count;
    size_t unpacked_size;
    Buffer packed; // each tick by itself, so that none pays for the others
} Reel;

static int count_reels(const Tape *tape) {
    return BUFFER_COUNT(tape->reels, Reel);
}

static Reel *reel_at(const Tape *tape, int number) {
    return BUFFER_ITEMS(tape->reels, Reel) + number;
}

static void remove_reel(Tape *tape, int number) {
    Reel *reel = reel_at(tape, number);
    tape->bytes -= reel->packed.size;
    buffer_free(&reel->packed);
    tape->reels.size -= sizeof *reel;
    memmove(reel, reel + 1, sizeof *reel * (count_reels(tape) - number));
}

static bool pack_entries(Tape *tape, Reel *reel) {
    size_t room = ZSTD_compressBound(tape->entries.size);
    tape->packed.size = 0;
    void *packed = buffer_extend(&tape->packed, room);
    tape->packer = tape->packer ? tape->packer : ZSTD_createCCtx();
    if (!packed || !tape->packer || tape->entries.failed)
        return false;
    size_t size = ZSTD_compressCCtx(tape->packer, packed, room, tape->entries.bytes,
                                    tape->entries.size, ZSTD_LEVEL);
    if (ZSTD_isError(size) || !buffer_append(&reel->packed, packed, size))
        return false;
    reel->unpacked_size += tape->entries.size;
    tape->bytes += size;
    return true;
}

bool tape_add(Tape *tape, const Tick *tick, Error *error) {
    if (tick->frame) {
        frame_release(tape->frame);
        tape->frame = frame_retain(tick->frame);
    }
    bool begins_reel = !tape->is_open;
    if (begins_reel) {
        reel_writer_restart(&tape->writer);
        if (!buffer_append(&tape->reels, &(Reel){tick->vbl}, sizeof(Reel)))
            return error_no_memory(error);
    }
    // Its quads show the emulator's picture too.
    Frame frame = *tape->frame;
    frame.picture = NULL;
    tape->entries.size = 0;
    reel_write_tick(&tape->writer,
                    &(Tick){tick->time, tick->vbl,
                            .frame = tick->frame || begins_reel ? &frame : NULL,
                            .sound = tick->sound, .sound_pairs = tick->sound_pairs},
                    &tape->entries);
    Reel *reel = reel_at(tape, count_reels(tape) - 1);
    if (!pack_entries(tape, reel))
        return error_no_memory(error);
    tape->is_open = ++reel->count < TAPE_REEL_TICKS;
    if (!tape->is_open)
        buffer_set_capacity(&reel->packed, reel->packed.size);
    while (tape->bytes > TAPE_MOST_BYTES && count_reels(tape) > 1)
        remove_reel(tape, 0);
    return true;
}

uint32_t tape_first_vbl(const Tape *tape) {
    return count_reels(tape) ? reel_at(tape, 0)->first_vbl : 0;
}

static void empty(UnpackedReel *unpacked) {
    for (int i = 0; i < unpacked->count; i++)
        frame_release(unpacked->moments[i].frame);
    *unpacked = (UnpackedReel){0};
}

// Each tick has the frame that was on show, new or not.
static bool play_reel(const Reel *reel, int count, TickSink *sink, void *context, Error *error) {
    Buffer entries = {0}, store = {0};
    ReelReader reader = {0};
    void *bytes = buffer_extend(&entries, reel->unpacked_size);
    bool done = (bytes && ZSTD_decompress(bytes, entries.size, reel->packed.bytes,
                                          reel->packed.size) == entries.size) ||
                error_no_memory(error);
    reel_reader_start(&reader, bytes, entries.size);
    const Frame *frame = NULL;
    for (Tick tick; done && count-- &&
                    (done = reel_read_tick(&reader, &tick, &store) || error_no_memory(error));) {
        if (tick.frame) {
            frame_release(frame);
            frame = tick.frame;
        }
        tick.frame = frame;
        done = sink(context, &tick, error);
    }
    frame_release(frame);
    reel_reader_free(&reader);
    buffer_free(&entries);
    buffer_free(&store);
    return done;
}

static bool keep_moment(void *context, const Tick *tick, Error *error) {
    (void)error;
    UnpackedReel *unpacked = context;
    unpacked->moments[unpacked->count++] = (TapeMoment){tick->time, frame_retain(tick->frame)};
    return true;
}

static int find_reel(const Tape *tape, uint32_t vbl) {
    int number = count_reels(tape) - 1;
    while (number > 0 && reel_at(tape, number)->first_vbl > vbl)
        number--;
    return max_int(number, 0);
}

bool tape_read(Tape *tape, uint32_t vbl, TapeMoment *moment, Error *error) {
    int number = find_reel(tape, vbl);
    const Reel *reel = reel_at(tape, number);
    UnpackedReel *unpacked = &tape->unpacked[number % COUNT_OF(tape->unpacked)];
    if (unpacked->first_vbl != reel->first_vbl) {
        empty(unpacked);
        if (!play_reel(reel, reel->count, keep_moment, unpacked, error))
            return false;
        unpacked->first_vbl = reel->first_vbl;
    }
    *moment = unpacked->moments[vbl - reel->first_vbl];
    return true;
}

void tape_cut_after(Tape *tape, uint32_t vbl) {
    while (count_reels(tape) && reel_at(tape, count_reels(tape) - 1)->first_vbl > vbl)
        remove_reel(tape, count_reels(tape) - 1);
    Reel *last = count_reels(tape) ? reel_at(tape, count_reels(tape) - 1) : NULL;
    if (last)
        last->count = min_int(last->count, (int)(vbl + 1 - last->first_vbl));
    tape->is_open = false;
    for (int i = 0; i < COUNT_OF(tape->unpacked); i++)
        empty(&tape->unpacked[i]);
}

void tape_forget_before(Tape *tape, uint32_t vbl) {
    while (count_reels(tape) > 1 && reel_at(tape, 1)->first_vbl <= vbl)
        remove_reel(tape, 0);
}

void tape_free(Tape *tape) {
    tape_cut_after(tape, 0);
    frame_release(tape->frame);
    reel_writer_free(&tape->writer);
    ZSTD_freeCCtx(tape->packer);
    buffer_free(&tape->reels);
    buffer_free(&tape->entries);
    buffer_free(&tape->packed);
    *tape = (Tape){0};
}

bool tape_copy(const Tape *tape, uint32_t vbl, Tape *copy, Error *error) {
    for (int number = find_reel(tape, vbl); number < count_reels(tape); number++) {
        const Reel *reel = reel_at(tape, number);
        Reel *twin = buffer_extend(&copy->reels, sizeof *twin);
        if (!twin)
            return error_no_memory(error);
        *twin = (Reel){reel->first_vbl, reel->count, reel->unpacked_size};
        if (!buffer_append(&twin->packed, reel->packed.bytes, reel->packed.size))
            return error_no_memory(error);
    }
    return true;
}

typedef struct {
    uint32_t first_vbl;
    bool has_begun;
    TickSink *sink;
    void *context;
} Playback;

static bool pass_on(void *context, const Tick *tick, Error *error) {
    Playback *playback = context;
    Tick plain = *tick;
    if (tick->vbl < playback->first_vbl || !tick->frame)
        return true;
    plain.frame = !playback->has_begun || tick->frame->vbl == tick->vbl ? tick->frame : NULL;
    playback->has_begun = true;
    return playback->sink(playback->context, &plain, error);
}

bool tape_play(const Tape *tape, uint32_t vbl, TickSink *sink, void *context, Error *error) {
    Playback playback = {vbl, false, sink, context};
    bool done = true;
    for (int number = find_reel(tape, vbl); done && number < count_reels(tape); number++)
        done = play_reel(reel_at(tape, number), reel_at(tape, number)->count, pass_on, &playback,
                         error);
    return done;
}
