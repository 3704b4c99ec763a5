#include "game/save_keeper.h"

#include "base/numbers.h"
#include "machine/saves.h"

#include <string.h>
#include <unistd.h>

// Some games write all the time. A run keeps the version that it found, and then one so often.
static const double seconds_between_versions = 300;

static const char *const sections[] = {"disks", "files"};

// Whoever writes it has read it as saves first, or has kept it as a version.
const OutputKind saves_kind = {.is_vouched_for = true};

bool saves_write(const char *path, const json_t *saves, bool keeps_version, Error *error) {
    char *text = json_dumps(saves, JSON_INDENT(1) | JSON_SORT_KEYS);
    if (!text)
        return error_no_memory(error);
    Buffer bytes = {(uint8_t *)text, strlen(text)};
    bool done = keeps_version ? versions_replace(path, &saves_kind, &bytes, error)
                              : output_write(path, &saves_kind, text, bytes.size, error);
    free(text);
    return done;
}

static bool is_same(const json_t *a, const json_t *b) {
    return a == b || json_equal(a, b);
}

// The saves' entry for a disk or a file; NULL if there is none.
static json_t *entry_of(const json_t *saves, int section, const char *key) {
    return json_object_get(json_object_get(saves, sections[section]), key);
}

// Lists the entries that differ, by section, as the keys of an object.
static void list_changes(const json_t *before, const json_t *now, json_t *changes[]) {
    for (int section = 0; section < COUNT_OF(sections); section++) {
        changes[section] = json_object();
        for (int side = 0; side < 2; side++) {
            const char *key;
            const json_t *value;
            json_object_foreach(json_object_get(side ? now : before, sections[section]), key,
                                value) {
                if (!is_same(value, entry_of(side ? before : now, section, key)))
                    json_object_set_new(changes[section], key, json_null());
            }
        }
    }
}

static bool would_lose_anothers(const SaveKeeper *keeper, const json_t *kept, const json_t *now,
                                json_t *changes[]) {
    for (int section = 0; section < COUNT_OF(sections); section++) {
        const char *key;
        const json_t *unused;
        json_object_foreach(changes[section], key, unused) {
            const json_t *entry = entry_of(kept, section, key);
            if (entry && !is_same(entry, entry_of(keeper->seen, section, key)) &&
                !is_same(entry, entry_of(now, section, key)))
                return true;
        }
    }
    return false;
}

static bool apply_changes(json_t *saves, const json_t *now, json_t *changes[], Error *error) {
    for (int section = 0; section < COUNT_OF(sections); section++) {
        json_t *entries = json_object_get(saves, sections[section]);
        const char *key;
        const json_t *unused;
        json_object_foreach(changes[section], key, unused) {
            json_object_del(entries, key);
            json_t *entry = entry_of(now, section, key);
            if (entry && json_object_set(entries, key, entry) != 0)
                return error_no_memory(error);
        }
    }
    return true;
}

// Changes only those disks and files that this run has changed.
static bool keep_in_file(SaveKeeper *keeper, const json_t *now, double time, Error *error) {
    json_t *kept = saves_read(keeper->path, error), *changes[COUNT_OF(sections)];
    if (!kept)
        return false;
    list_changes(keeper->last, now, changes);
    keeper->is_apart = would_lose_anothers(keeper, kept, now, changes);
    bool keeps_version =
        !keeper->has_kept_a_version || time - keeper->version_time >= seconds_between_versions;
    bool done = keeper->is_apart || (apply_changes(kept, now, changes, error) &&
                                     saves_write(keeper->path, kept, keeps_version, error) &&
                                     apply_changes(keeper->seen, now, changes, error));
    if (done && keeps_version) {
        keeper->has_kept_a_version = true;
        keeper->version_time = time;
    }
    for (int section = 0; section < COUNT_OF(sections); section++)
        json_decref(changes[section]);
    json_decref(kept);
    return done;
}

static bool keep_apart(SaveKeeper *keeper, const json_t *now, Error *error) {
    char place[PATH_MAX];
    Version version = {keeper->apart.number, VERSION_APART};
    bool done = (version.number ? version_path(place, keeper->path, version, error)
                                : versions_add(keeper->path, &version, place, error)) &&
                saves_write(place, now, false, error);
    if (done)
        keeper->apart = version;
    return done;
}

bool keeper_begin(SaveKeeper *keeper, json_t *now, bool own, Error *error) {
    json_decref(keeper->seen);
    json_decref(keeper->last);
    keeper->last = now;
    keeper->seen = now ? saves_read(keeper->path, error) : NULL;
    keeper->is_apart = !own && !saves_are_empty(keeper->seen) && !saves_are_same(keeper->seen, now);
    return keeper->seen != NULL;
}

bool keeper_keep(SaveKeeper *keeper, json_t *now, double time, Error *error) {
    if (!now || json_equal(keeper->last, now)) {
        json_decref(now);
        return now != NULL;
    }
    int lock = versions_lock(keeper->path, error);
    bool done = lock >= 0 && (keeper->is_apart || keep_in_file(keeper, now, time, error)) &&
                (!keeper->is_apart || keep_apart(keeper, now, error));
    if (lock >= 0)
        close(lock);
    json_decref(done ? keeper->last : now);
    keeper->last = done ? now : keeper->last;
    return done;
}

void keeper_free(SaveKeeper *keeper) {
    json_decref(keeper->seen);
    json_decref(keeper->last);
    *keeper = (SaveKeeper){0};
}
