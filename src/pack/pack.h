// An art pack's manifest and images; docs/packs.md describes the format. One thread uses a pack at
// a time.
#pragma once

#include "art/bitmap.h"
#include "base/key_map.h"
#include "pack/archive.h"
#include "pack/layout.h"
#include "pack/when.h"

#include <jansson.h>

enum { PACK_FORMAT = 2, PACK_MAX_IMAGES = 65536, PACK_MAX_SCALE = 16 };

#define PACK_MAX_BYTES (UINT64_C(2) << 30) // of decoded art

typedef struct {
    uint64_t key;      // of the game's image
    uint64_t context;  // the key of the one neighbourhood that this art is for, or 0 for any
    int width, height; // of the game's image
    const char *file;
    When *when;      // or NULL
    When *seen_when; // those under which it was first seen, or NULL; only orders the read-ahead
    // The colours that the image's indices had when the art was made, so that it can follow fades.
    // Without them it keeps its colours.
    const Colour *palette;
    int colour_count;
    uint64_t made; // the hash of its file as the tools wrote it, or 0
    bool imported; // they cut that from a sheet of the artist's
    Layout layout;
    Bitmap cut; // its art, if that was painted on an atlas, which is then its file
    int map; // the number of the map that a place is a sheet of, or a layer belongs to; otherwise 0
    Point corner; // where it lies on that map
    bool is_layer, in_front, repeats_across, repeats_down;
    Point parallax; // per cent of the map's speed
    json_t *json;   // its object in the manifest
} PackEntry;

typedef struct {
    Archive *archive;
    json_t *manifest;
    // False in a fresh dump, which is the game's own picture: the profile's glows and fades are
    // left out.
    bool additions;
    const char *originals; // the name of their file, or NULL
    // The valid ones: images in the order that they will be needed, then places, and then layers.
    PackEntry *entries;
    int entry_count, layer_count;
    Colour (*palettes)[IMAGE_CLEAR];
    KeyMap named_maps; // those that a layer or a condition refers to
} Pack;

// Told of each entry that is skipped, by name and with the reason.
typedef void PackComplaint(void *context, const char *message);

Pack *pack_open(const char *path, PackComplaint *complain, void *context, Error *error);
// Reads only its manifest, and leaves it without entries.
Pack *pack_peek(const char *path, Error *error);
void pack_close(Pack *pack);

// A pack fits a game by its fingerprint, or by a title that its profile gives it, which outlives a
// rebuild. The name of a file counts only where there are no fingerprints to compare. A pack that
// names no game fits all. `game` and `fingerprint` may be NULL.
bool pack_check_game(const Pack *pack, const char *game, const char *fingerprint, Error *error);
// Paint outranks what the tools made of the game's own pixels, in this order.
typedef enum { MADE_BY_TOOLS, MADE_BY_IMPORT, MADE_BY_ARTIST } Authorship;

uint64_t pack_file_hash(const void *bytes, size_t size);
// It reads the file.
Authorship pack_authorship(const Pack *pack, const PackEntry *entry);
// Into a zeroed bitmap. Its size must be that of the entry's frames, side by side, times one whole
// number, its scale.
bool pack_decode(const Pack *pack, const PackEntry *entry, Bitmap *bitmap, Error *error);
// The same, and if it succeeds, who made the very bytes that it read.
bool pack_load(const Pack *pack, const PackEntry *entry, Bitmap *bitmap, Authorship *authorship,
               Error *error);
// The size of its file at a scale of 1.
Point pack_file_size(const PackEntry *entry);
// Whether the player must be followed on this place's map, even while that is not painted.
bool pack_refers_to(const Pack *pack, const PackEntry *place);
// Adds the bytes of RAM that its conditions look at. Returns the first entry for which there is no
// room, or NULL.
const PackEntry *pack_list_bytes(const Pack *pack, WatchList *list);
// Changes when the pack has to be opened again.
uint64_t pack_stamp(const Pack *pack);
