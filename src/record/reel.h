// A reel is about a second of ticks, with every image that they use, so that it can be read alone.
#pragma once

#include "base/bytes.h"
#include "base/key_map.h"
#include "stream/image_pool.h"
#include "stream/source.h"

enum { REEL_LEAST_CAMERAS = 4 }; // a frame stores so many, present or not

enum {
    ENTRY_IMAGE = 1,
    ENTRY_FRAME,
    ENTRY_TICK,
    ENTRY_READINGS,
    ENTRY_DEVICES,
    ENTRY_SHAPE,
    ENTRY_PADS
};
enum { STORED_INDEXED, STORED_DIRECT, STORED_TABLED };
enum { TABLE_MOST_COLOURS = 256 };

// Stands before a reel's packed entries, so that seeking need unpack nothing.
typedef struct {
    uint32_t first_vbl, last_vbl, first_step, last_step;
} ReelLabel;

enum { REEL_LABEL_SIZE = 16 };

static inline ReelLabel get_label(Span *span) {
    uint32_t words[4];
    for (int i = 0; i < 4; i++)
        words[i] = (uint32_t)get_number(span, 4);
    return (ReelLabel){words[0], words[1], words[2], words[3]};
}

static inline void put_label(Buffer *out, ReelLabel label) {
    uint32_t words[4] = {label.first_vbl, label.last_vbl, label.first_step, label.last_step};
    for (int i = 0; i < 4; i++)
        put_number(out, words[i], 4);
}

// Zeroed, it is ready.
typedef struct {
    KeyMap numbers; // of the images written so far, by key
    KeyMap colours;
} ReelWriter;

// Appends the tick's entries. Failure shows in `out->failed`.
void reel_write_tick(ReelWriter *writer, const Tick *tick, Buffer *out);
// Forgets the images, to begin another reel.
void reel_writer_restart(ReelWriter *writer);
void reel_writer_free(ReelWriter *writer);

// Zeroed, it is ready and at the end of a reel.
typedef struct {
    Span entries;
    Buffer images; // retained, by number
    ImagePool pool;
    Buffer scratch, palette, quads;
} ReelReader;

// The entries must stay until the reel has been read.
void reel_reader_start(ReelReader *reader, const uint8_t *entries, size_t size);
// The tick's frame is a new reference, and its sound and readings lie in `store`. False if the reel
// is not valid or memory runs out.
bool reel_read_tick(ReelReader *reader, Tick *tick, Buffer *store);
void reel_reader_free(ReelReader *reader);
