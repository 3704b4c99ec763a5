// The border between the C code and the page, whose side of it is src/services.ts. Only numbers,
// text and opaque pointers cross it.
#pragma once

#include "base/buffer.h"

#include <jansson.h>

#define FOR_PAGE __attribute__((used)) // which makes Emscripten export it

// Appends a Zstandard frame's contents, unless they are more than `limit` bytes.
bool page_unpack(const uint8_t *packed, size_t size, size_t limit, Buffer *contents);
// -1 if the pack has no such file.
int page_size_in_pack(const char *name);
void page_read_from_pack(const char *name, uint8_t *contents);
// Builds the value with core_add_json. Otherwise returns NULL, and writes why.
json_t *page_parse_json(const char *text, size_t size, int *line, char *why, size_t room);
void page_play_sound(const int16_t *sound, int pairs, int rate);
// Something that the user should know, though the show goes on.
void page_note(const char *message);

// Room for the page to write in; NULL when memory runs out.
FOR_PAGE void *core_extend(Buffer *buffer, size_t size);
// `kind` is "object", "array", "string", "number", "true", "false" or "null". `parent` is NULL for
// the root, and `text` is a string itself, or else the value as JSON. NULL when memory runs out.
FOR_PAGE json_t *core_add_json(json_t *parent, const char *key, const char *kind, const char *text);
FOR_PAGE void core_free_json(json_t *root);
