#include "game/foreign_saves.h"

#include "game/save_keeper.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { IMPORTS = 1 << VERSION_IMPORTED, EXPORTS = 1 << VERSION_EXPORTED };

static bool has_passed(const char *path, const ForeignSave *save, int kinds) {
    Buffer list = {0};
    Error ignored;
    bool passed = false;
    if (*path)
        versions_list(path, &list, &ignored);
    for (int i = BUFFER_COUNT(list, Version); !passed && i--;) {
        Version version = BUFFER_ITEMS(list, Version)[i];
        char file[PATH_MAX];
        if (!(kinds >> version.kind & 1) || !version_path(file, path, version, &ignored))
            continue;
        json_t *saves = saves_read(file, &ignored);
        const char *digest = json_string_value(json_object_get(saves, "foreign"));
        passed = digest && strcmp(digest, save->digest) == 0;
        json_decref(saves);
    }
    buffer_free(&list);
    return passed;
}

// The caller holds the lock.
static bool add_version(const char *path, const ForeignSave *save, Version *version, Error *error) {
    char place[PATH_MAX];
    json_t *marked = json_copy(save->saves);
    bool done = (json_object_set_new(marked, "foreign", json_string(save->digest)) == 0 ||
                 error_no_memory(error)) &&
                versions_add(path, version, place, error) &&
                saves_write(place, marked, false, error);
    json_decref(marked);
    return done;
}

static bool take_in(const char *path, const ForeignSave *save, bool as_current, Version *version,
                    Error *error) {
    int lock = versions_lock(path, error);
    if (lock < 0)
        return false;
    bool done = (!as_current || saves_write(path, save->saves, true, error)) &&
                add_version(path, save, version, error);
    close(lock);
    return done;
}

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec >= b.tv_nsec;
}

// NULL if none is later than our own, or the latest is no news.
static const ForeignSave *choose(const char *path, const json_t *own, const Buffer *found) {
    const ForeignSave *latest = NULL;
    for (int i = 0; i < BUFFER_COUNT(*found, ForeignSave); i++) {
        const ForeignSave *save = &BUFFER_ITEMS(*found, ForeignSave)[i];
        if (save->saves && (!latest || is_later(save->date, latest->date)))
            latest = save;
    }
    struct stat status;
    if (!latest || saves_are_empty(own) || stat(path, &status) != 0)
        return latest;
    bool is_news =
        is_later(latest->date, status.st_mtim) && !has_passed(path, latest, IMPORTS | EXPORTS);
    return is_news ? latest : NULL;
}

json_t *foreign_saves_adopt(const char *path, bool keeps, json_t *own, const Buffer *found,
                            const Listener *listener) {
    const ForeignSave *chosen = choose(path, own, found);
    for (int i = 0; i < BUFFER_COUNT(*found, ForeignSave); i++) {
        const ForeignSave *save = &BUFFER_ITEMS(*found, ForeignSave)[i];
        if (save != chosen && save->saves && has_passed(path, save, IMPORTS | EXPORTS))
            continue;
        if (save->remark.code)
            tell_alert(listener, "%s", save->remark.message);
        if (!save->saves)
            continue;
        if (save != chosen)
            tell_alert(listener,
                       "%s is not used, since %s is newer; 'burnish saves GAME --import FILE' "
                       "takes it all the same",
                       save->name, chosen ? chosen->name : "Burnish's own save");
        else if (saves_are_empty(own))
            tell_alert(listener, "starting from the save in %s", save->name);
        else
            tell_alert(listener,
                       "starting from %s, which is newer than Burnish's own save; 'burnish saves "
                       "GAME' still has that",
                       save->name);
        Error failure;
        if (keeps && *path &&
            !take_in(path, save, save == chosen, &(Version){.kind = VERSION_IMPORTED}, &failure))
            tell_alert(listener, "%s", failure.message);
    }
    return json_incref(chosen ? chosen->saves : own);
}

bool foreign_save_import(const char *path, const ForeignSave *save, Error *error) {
    return take_in(path, save, true, &(Version){.kind = VERSION_IMPORTED}, error);
}

bool foreign_save_export(const char *path, const Buffer *bytes, const ForeignSave *save,
                         const ForeignSave *present, Error *error) {
    OutputKind kind = {"not a save that Burnish exported, or has been played on",
                       .is_vouched_for = present && has_passed(path, present, EXPORTS)};
    if (!output_write(save->name, &kind, bytes->bytes, bytes->size, error))
        return false;
    // A full disk is a good reason to export, and must not stand in the way.
    if (!has_passed(path, save, EXPORTS))
        take_in(path, save, false, &(Version){.kind = VERSION_EXPORTED}, &(Error){0});
    return true;
}
