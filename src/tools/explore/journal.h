// The tree of legs that a search has played, and where in it each image was seen.
#pragma once

#include "base/buffer.h"
#include "base/key_map.h"
#include "tools/explore/hands.h"

enum { JOURNAL_MAX_KEYS = 65536 }; // of each kind; a pack holds no more

typedef struct {
    int parent; // leg 0 is the start, and takes no time
    int depth;  // legs from the start to its end
    Hands hands;
    int variety;  // keys that it shows, with new ones counted twice
    bool on_path; // it leads to the tip
} Leg;

typedef struct {
    int leg;  // one that shows it, on the path if there is one
    int last; // leg to show it
} Sighting;

typedef struct {
    KeyMap numbers; // for each key, its place in the list, from 1
    Buffer list;
} Sightings;

typedef struct {
    uint32_t first_vbl;
    uint32_t spent; // every VBL that was emulated
    int setbacks;   // how often the search went back
    Buffer legs;
    int tip;
    Sightings images; // of quads
    Sightings cells;  // of the picture, while no quad is drawn
} Journal;

// These three return false when memory runs out.
bool journal_begin(Journal *journal, uint32_t vbl);
// Adds a leg after the tip, which it becomes.
bool journal_add_leg(Journal *journal, Hands hands);
// Notes a key that the tip shows.
bool journal_note(Journal *journal, Sightings *sightings, uint64_t key);
// Moves the tip back along its path.
void journal_go_back(Journal *journal, int depth);
void journal_free(Journal *journal);

static inline Leg *journal_leg(const Journal *journal, int number) {
    return &BUFFER_ITEMS(journal->legs, Leg)[number];
}

static inline Leg *journal_tip(const Journal *journal) {
    return journal_leg(journal, journal->tip);
}

static inline int journal_depth(const Journal *journal) {
    return journal_tip(journal)->depth;
}

static inline int sightings_count(const Sightings *sightings) {
    return BUFFER_COUNT(sightings->list, Sighting);
}
