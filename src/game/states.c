#include "game/states.h"

#include "base/folders.h"
#include "base/phrase.h"
#include "game/versions.h"
#include "record/chunk.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_STATE = 512 << 20 };

const char *const slot_names[SLOT_UNDO + 1] = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "left"};

bool first_slot_path(char path[PATH_MAX], const char *key, Error *error) {
    return user_path(path, phrase_of("states/%s.ckp", key).text, error);
}

bool slot_path(char path[PATH_MAX], const char *first, int slot, Error *error) {
    return snprintf(path, PATH_MAX, "%.*s%s%s.ckp", (int)(path_ending(first) - first), first,
                    slot ? "." : "",
                    !slot               ? ""
                    : slot == SLOT_UNDO ? "undo"
                                        : slot_names[slot]) < PATH_MAX ||
           error_set(error, ERROR_FILE, "the path of %s is too long", first);
}

bool find_left_state(char path[PATH_MAX], const char *key) {
    char first[PATH_MAX];
    return first_slot_path(first, key, &(Error){0}) &&
           slot_path(path, first, SLOT_LEFT, &(Error){0}) && access(path, F_OK) == 0;
}

bool state_write(const Checkpoint *checkpoint, const char *path, bool keeps_old, Error *error) {
    const OutputKind *kind = &checkpoint_kind.output;
    Buffer bytes = {0};
    int lock = checkpoint_pack(checkpoint, &bytes, error) ? versions_lock(path, error) : -1;
    bool done = lock >= 0 && (keeps_old ? versions_replace(path, kind, &bytes, error)
                                        : output_write(path, kind, bytes.bytes, bytes.size, error));
    if (lock >= 0)
        close(lock);
    buffer_free(&bytes);
    return done;
}

// A copy that the user has named themselves stays where it is.
static bool was_named_after(const char *file, const json_t *about) {
    const char *game = json_string_value(json_object_get(about, "game"));
    // A name that is not UTF-8 was left out.
    if (!game) {
        json_t *text = json_string(file);
        json_decref(text);
        return !text;
    }
    for (; *game && (*game == '/' ? '-' : *game) == *file; game++)
        file++;
    return !*game && strcmp(file, ".ckp") == 0;
}

static bool is_old_state(const char *path, const char *fingerprint) {
    json_t *about = checkpoint_read_about(path);
    const char *own = json_string_value(json_object_get(about, "fingerprint"));
    bool is_one = own && strcmp(own, fingerprint) == 0 && was_named_after(basename(path), about);
    json_decref(about);
    return is_one;
}

// The later of the two becomes the current one.
static bool move_over(const char *old, const char *path, Error *error) {
    struct stat theirs, ours;
    if (stat(path, &ours) != 0 || stat(old, &theirs) != 0)
        return output_copy(old, path, error);
    char place[PATH_MAX];
    if (theirs.st_mtime <= ours.st_mtime)
        return versions_add(path, &(Version){.kind = VERSION_EARLIER}, place, error) &&
               output_copy(old, place, error);
    Buffer bytes = {0};
    bool done = file_read(old, LARGEST_STATE, &bytes, error) &&
                versions_replace(path, &checkpoint_kind.output, &bytes, error);
    buffer_free(&bytes);
    return done;
}

bool states_move_over(const char *path, const char *fingerprint, Error *error) {
    char folder[PATH_MAX], old[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(basename(path) - path), path);
    DIR *entries = opendir(folder);
    if (!entries)
        return true;
    int lock = versions_lock(path, error);
    bool done = lock >= 0;
    for (const struct dirent *entry; done && (entry = readdir(entries));)
        if (path_ends_with(entry->d_name, ".ckp") && strcmp(entry->d_name, basename(path)) != 0 &&
            path_join(old, folder, entry->d_name, error) && is_old_state(old, fingerprint))
            done = move_over(old, path, error) && output_remove(old, error);
    if (lock >= 0)
        close(lock);
    closedir(entries);
    return done;
}
