#include "machine/saves.h"

#include "base/file.h"
#include "base/hex.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SAVES_VERSION = 1, LARGEST_FILE = 128 << 20 };

void foreign_save_free(ForeignSave *save) {
    json_decref(save->saves);
    save->saves = NULL;
}

json_t *saves_create(void) {
    return json_pack("{si s{} s{}}", "burnish_saves", SAVES_VERSION, "disks", "files");
}

static bool is_bytes(const json_t *text) {
    size_t length = json_string_length(text);
    return json_is_string(text) && length % 2 == 0 && hex_span(json_string_value(text)) == length;
}

bool saves_check(const json_t *saves, const char *name, Error *error) {
    json_int_t version = json_integer_value(json_object_get(saves, "burnish_saves"));
    if (version > SAVES_VERSION)
        return error_set(error, ERROR_FORMAT, "%s has saves of version %lld, from a newer Burnish",
                         name, version);
    json_t *disks = json_object_get(saves, "disks"), *files = json_object_get(saves, "files"),
           *value;
    bool valid = version == SAVES_VERSION && json_is_object(disks) && json_is_object(files);
    const char *key;
    char file[PATH_MAX];
    json_object_foreach(disks, key, value) valid &= is_bytes(value);
    json_object_foreach(files, key, value) valid &=
        saves_name_of(file, key) && (is_bytes(value) || json_is_boolean(value));
    return valid || error_set(error, ERROR_FORMAT, "the saves in %s are damaged", name);
}

json_t *saves_read(const char *path, Error *error) {
    json_t *saves = NULL;
    Buffer text = {0};
    if (access(path, F_OK) != 0 && errno == ENOENT)
        saves = saves_create();
    else if (file_read(path, LARGEST_FILE, &text, error))
        saves = json_loadb((const char *)text.bytes, text.size, 0, NULL);
    else
        return NULL;
    buffer_free(&text);
    if (saves_check(saves, path, error))
        return saves;
    json_decref(saves);
    return NULL;
}

bool saves_are_empty(const json_t *saves) {
    return !json_object_size(json_object_get(saves, "disks")) &&
           !json_object_size(json_object_get(saves, "files"));
}

bool saves_are_same(const json_t *a, const json_t *b) {
    return json_equal(json_object_get(a, "disks"), json_object_get(b, "disks")) &&
           json_equal(json_object_get(a, "files"), json_object_get(b, "files"));
}

const json_t *saves_file(const json_t *saves, const char *key) {
    return json_object_get(json_object_get(saves, "files"), key);
}

bool saves_put_file(json_t *saves, const char *key, const Buffer *bytes) {
    return json_object_set_new(json_object_get(saves, "files"), key, saves_pack(bytes)) == 0;
}

void saves_put(Buffer *state, const json_t *saves) {
    size_t size = json_dumpb(saves, NULL, 0, JSON_COMPACT);
    put_number(state, size, 4);
    char *text = buffer_extend(state, size);
    if (text)
        json_dumpb(saves, text, size, JSON_COMPACT);
}

json_t *saves_get(Span *state) {
    size_t size = get_number(state, 4);
    const char *text = (const char *)get_bytes(state, size);
    return text ? json_loadb(text, size, 0, NULL) : NULL;
}

json_t *saves_pack(const Buffer *bytes) {
    char *text = calloc(bytes->size * 2 + 1, 1);
    if (text)
        hex_print(text, bytes->bytes, bytes->size);
    json_t *packed = json_string(text);
    free(text);
    return packed;
}

bool saves_unpack(const json_t *text, Buffer *bytes) {
    size_t size = json_string_length(text) / 2;
    uint8_t *next = is_bytes(text) ? buffer_extend(bytes, size) : NULL;
    if (next)
        hex_parse(next, json_string_value(text), size);
    return next != NULL;
}

bool saves_key_of(char key[PATH_MAX], const char *name) {
    if (strlen(name) >= PATH_MAX / 3)
        return false;
    for (; *name; name++) {
        bool plain = *name >= ' ' && *name <= '~' && *name != '%';
        *key++ = (char)(plain ? *name : '%');
        if (!plain)
            hex_print(key, name, 1);
        key += plain ? 0 : 2;
    }
    *key = 0;
    return true;
}

bool saves_name_of(char name[PATH_MAX], const char *key) {
    int length = 0;
    for (; *key && length < PATH_MAX - 1; key++) {
        bool escaped = *key == '%' && hex_span(key + 1) >= 2;
        name[length++] = *key;
        if (escaped)
            hex_parse(&name[length - 1], key + 1, 1);
        key += escaped ? 2 : 0;
    }
    name[length] = 0;
    return !*key && path_stays_within(name);
}
