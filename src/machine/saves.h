// What a game has written, as its difference from the game's own files. It is JSON, the same in its
// file, in recordings and in checkpoints; docs/recordings.md describes it.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <jansson.h>
#include <limits.h>
#include <time.h>

enum { SAVES_MOST_BYTES = 16 << 20 };

// A save that another emulator has made.
typedef struct {
    char name[PATH_MAX];
    struct timespec date; // 0 if it is not known
    json_t *saves;        // NULL if it cannot be used
    char digest[41];      // the same for saves with the same progress
    Error remark;         // why not, or what was wrong with a part of it
} ForeignSave;

void foreign_save_free(ForeignSave *save);

// Those that return JSON give a new reference, or NULL on failure.

json_t *saves_create(void);
// `name` is for messages.
bool saves_check(const json_t *saves, const char *name, Error *error);
// Empty if there is no such file.
json_t *saves_read(const char *path, Error *error);
bool saves_are_empty(const json_t *saves);
bool saves_are_same(const json_t *a, const json_t *b);
// What is kept of the file with this key, borrowed; NULL if nothing is, or `saves` is NULL.
const json_t *saves_file(const json_t *saves, const char *key);
// False when memory runs out.
bool saves_put_file(json_t *saves, const char *key, const Buffer *bytes);

// Within an emulator's state, after their size. What is got is still to be checked.
void saves_put(Buffer *state, const json_t *saves);
json_t *saves_get(Span *state);

// Bytes are kept as hexadecimal text.
json_t *saves_pack(const Buffer *bytes);
// Appends them. False if it is not such text, or memory runs out.
bool saves_unpack(const json_t *text, Buffer *bytes);
// A file's name is any bytes, but a key is text. False if it is too long.
bool saves_key_of(char key[PATH_MAX], const char *name);
// False unless the key is that of a name within the drive.
bool saves_name_of(char name[PATH_MAX], const char *key);
