// Changes to a pack's manifest that leave the artist's own entries and members as they are.
#pragma once

#include "tools/packtool/catalogue.h"

#include <jansson.h>

typedef struct {
    json_t *json;
    KeyMap plain;    // entries without conditions, by image and context
    KeyMap by_file;  // all entries
    KeyMap palettes; // their numbers as JSON, by their text
    KeyMap dropped;  // by address
    json_t *numbers; // owns the values of `palettes`
} Manifest;

// Borrows the JSON. Close the manifest even if this fails.
bool manifest_open(Manifest *manifest, json_t *json, Error *error);
void manifest_close(Manifest *manifest);

// The entry without conditions for a piece, or with a `context`, for one variant of it.
json_t *manifest_entry(const Manifest *manifest, const Piece *piece, const Image *context);
// Whether the artist gave that entry another file, or the tools' file another entry.
bool manifest_is_rewired(const Manifest *manifest, const Piece *piece, const Image *context);
// Enters the file that piece_file names, as first used when `view` was.
bool manifest_put(Manifest *manifest, const View *view, const Image *context, Error *error);
// Finds or adds the entry of a file that shows a map's sheet. NULL when memory runs out.
json_t *manifest_put_place(Manifest *manifest, const Page *page, const char *file);
bool manifest_drop(Manifest *manifest, json_t *entry, Error *error);

// Puts the entries in the order of first use. The caller frees the text; NULL when memory runs out.
char *manifest_print(const Manifest *manifest, const Catalogue *catalogue);
