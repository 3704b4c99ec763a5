// A reel is about a second of ticks, with every image that they use, so that it can be read alone.
#pragma once

#include "base/key_map.h"
#include "record/bytes.h"
#include "stream/image_pool.h"
#include "stream/source.h"

enum { ENTRY_IMAGE = 1, ENTRY_FRAME, ENTRY_TICK };
enum { STORED_INDEXED, STORED_DIRECT, STORED_TABLED };
enum { TABLE_MOST_COLOURS = 256 };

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
// The tick's frame is a new reference, and its sound lies in `sound`. False if the reel is not
// sound or memory runs out.
bool reel_read_tick(ReelReader *reader, Tick *tick, Buffer *sound);
void reel_reader_free(ReelReader *reader);
