#include "collection/store.h"

#include "base/folders.h"
#include "base/phrase.h"
#include "game/versions.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

enum { LARGEST_STORE = 16 << 20 };

static Phrase version_member(const Store *store) {
    return phrase_of("burnish_%s", store->name);
}

// ERROR_FORMAT means damage. The store is left as it was unless there is a file to read.
static bool read_file(Store *store, Error *error) {
    Buffer text = {0};
    if (access(store->path, F_OK) != 0 && errno == ENOENT)
        return true;
    if (!file_read(store->path, LARGEST_STORE, &text, error))
        return false;
    size_t mark = byte_order_mark_size((const char *)text.bytes);
    json_t *root = json_loadb((const char *)text.bytes + mark, text.size - mark, 0, NULL);
    json_int_t version = json_integer_value(json_object_get(root, version_member(store).text));
    buffer_free(&text);
    if (version == STORE_VERSION) {
        json_decref(store->root);
        store->root = root;
        return true;
    }
    json_decref(root);
    return version > STORE_VERSION
               ? error_set(error, ERROR_FILE, "%s is from a later Burnish, so it is left alone",
                           store->path)
               : error_set(error, ERROR_FORMAT, "%s is damaged", store->path);
}

bool store_open(Store *store, const char *name, bool is_kept, Error *error) {
    *store = (Store){name};
    store->root = json_pack("{si}", version_member(store).text, STORE_VERSION);
    if (!is_kept || !user_path(store->path, phrase_of("%s.json", name).text, &(Error){0})) {
        store->path[0] = 0;
        return true;
    }
    if (read_file(store, error))
        return true;
    if (error->code == ERROR_FORMAT && versions_retire(store->path, &(Error){0}))
        return error_set(
            error, ERROR_FORMAT,
            "%s, so it is begun anew; the old file is in the folder .earlier beside it",
            error->message);
    store->path[0] = 0;
    return false;
}

void store_close(Store *store) {
    json_decref(store->root);
    *store = (Store){0};
}

json_t *store_section(const Store *store, const char *section) {
    json_t *found = json_object_get(store->root, section);
    return json_is_object(found) ? found : NULL;
}

static void change(Store *store, const char *section, const char *name, json_t *value) {
    if (!store_section(store, section))
        json_object_set_new(store->root, section, json_object());
    json_t *values = store_section(store, section);
    json_object_del(values, name);
    json_object_set_new(values, name, value);
    if (!json_object_size(values))
        json_object_del(store->root, section);
}

static bool write_file(const Store *store, Error *error) {
    char *text = json_dumps(store->root, JSON_INDENT(2));
    bool done = text ? output_write(store->path, &vouched_file, text, strlen(text), error)
                     : error_no_memory(error);
    free(text);
    return done;
}

bool store_set(Store *store, const char *section, const char *name, json_t *value, Error *error) {
    // The name may be one of the store's own, which reading replaces.
    g_autofree char *own_name = g_strdup(name);
    int lock = store->path[0] ? versions_lock(store->path, error) : -1;
    bool is_ours = lock >= 0 && read_file(store, error);
    change(store, section, own_name, value);
    bool done = !store->path[0] || (is_ours && write_file(store, error));
    if (lock >= 0)
        close(lock);
    return done;
}

char *path_to_stored(const char *path) {
    char whole[PATH_MAX];
    if (!path || !*path)
        return NULL;
    g_autofree char *plain = g_canonicalize_filename(path_whole(whole, path) ? whole : path, NULL);
    return g_filename_to_uri(plain, NULL, NULL);
}

char *path_from_stored(const char *stored) {
    return stored ? g_filename_from_uri(stored, NULL, NULL) : NULL;
}
