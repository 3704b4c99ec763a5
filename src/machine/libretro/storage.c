#include "machine/libretro/storage.h"

#include "base/hash.h"
#include "base/output.h"
#include "base/phrase.h"
#include "machine/libretro/systems.h"

#include <fcntl.h>
#include <fts.h>
#include <sys/stat.h>

// A core's files have keys that begin with the first. The second stands for the game's name, which
// a core names them after, and which the user may change.
#define FILES_PREFIX "core/"
#define STEM_MARK "*"

enum { PRISTINE_DATE = 1 }; // the game's own files have this until they are written

static const char *const battery_names[BATTERIES] = {BATTERY_SAVE_NAME, CLOCK_SAVE_NAME};

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool lay_out(char path[PATH_MAX], const CoreStorage *storage, const char *name,
                    const Buffer *bytes, Error *error) {
    static const OutputKind kind = {.is_vouched_for = true, .is_one_of_many = true};
    return path_join(path, storage->folder, name, error) && folder_make_for(path, error) &&
           output_write(path, &kind, bytes->bytes, bytes->size, error);
}

// Some cores know an ending only in lower case.
static bool lay_out_original(const CoreStorage *storage, const char *folder, const char *name,
                             const Buffer *bytes, Mailbox *mailbox, Error *error) {
    char *path = mailbox->files[mailbox->file_count++];
    const char *ending = path_ending(name);
    Phrase own = phrase_of("%s/%.*s%s", folder, (int)(ending - basename(name)), basename(name),
                           phrase_in_lower_case(ending).text);
    const struct timespec dates[] = {{PRISTINE_DATE}, {PRISTINE_DATE}};
    return lay_out(path, storage, own.text + (*folder ? 0 : 1), bytes, error) &&
           (utimensat(AT_FDCWD, path, dates, 0) == 0 ||
            error_set(error, ERROR_FILE, "cannot write %s: %m", path));
}

// Each other disk has a folder of its own, so that changes to it are never laid over a namesake.
static bool lay_out_game(const CoreStorage *storage, const GameFile *game, Mailbox *mailbox,
                         Error *error) {
    size_t header = copier_header_size(game->name, game->contents.size);
    const Buffer bare = {.bytes = game->contents.bytes + header,
                         .size = game->contents.size - header};
    bool done = lay_out_original(storage, "", game->name, &bare, mailbox, error);
    for (int i = 1; done && i < game_file_disk_count(game); i++) {
        const GamePart *disk = &BUFFER_ITEMS(game->disks, GamePart)[i];
        done = lay_out_original(storage, disk->fingerprint,
                                phrase_of("disk%d%s", i + 1, path_ending(disk->name)).text,
                                &disk->contents, mailbox, error);
    }
    return done;
}

static bool lay_out_saved(const CoreStorage *storage, const char *key, const json_t *value,
                          Error *error) {
    char stored[PATH_MAX], path[PATH_MAX];
    Buffer bytes = {0};
    bool is_sound =
        saves_name_of(stored, key + strlen(FILES_PREFIX)) && saves_unpack(value, &bytes);
    bool is_named = begins_with(stored, STEM_MARK);
    Phrase name = phrase_of("%s%s", is_named ? storage->stem : "", stored + is_named);
    bool done = is_sound && path_stays_within(name.text)
                    ? lay_out(path, storage, name.text, &bytes, error)
                    : error_set(error, ERROR_FORMAT, "the saved file %s is damaged", key);
    buffer_free(&bytes);
    return done;
}

static bool lay_out_saves(CoreStorage *storage, const json_t *saves, Mailbox *mailbox,
                          Error *error) {
    const char *key;
    json_t *value;
    json_object_update(json_object_get(storage->others, "disks"), json_object_get(saves, "disks"));
    json_object_foreach(json_object_get(saves, "files"), key, value) {
        if (!begins_with(key, FILES_PREFIX))
            json_object_set(json_object_get(storage->others, "files"), key, value);
        else if (!lay_out_saved(storage, key, value, error))
            return false;
    }
    for (int i = 0; i < BATTERIES; i++) {
        const json_t *saved = saves_file(saves, battery_names[i]);
        Buffer *own = &storage->batteries[i];
        if (saved && (!saves_unpack(saved, own) || own->size > LARGEST_BATTERY))
            return error_set(error, ERROR_FORMAT, "the saved battery is damaged");
        if ((mailbox->batteries[i].size = own->size))
            memcpy(mailbox->batteries[i].bytes, own->bytes, own->size);
    }
    return true;
}

bool core_storage_open(CoreStorage *storage, const GameFile *game, const json_t *saves,
                       Mailbox *mailbox, Error *error) {
    const char *name = basename(game->name);
    snprintf(storage->stem, sizeof storage->stem, "%.*s", (int)(path_ending(name) - name), name);
    if (!(storage->others = saves_create()))
        return error_no_memory(error);
    if (!temp_folder_open(&storage->home, NULL, error) ||
        !path_join(storage->folder, storage->home.path, "game", error) ||
        !lay_out_game(storage, game, mailbox, error) ||
        !lay_out_saves(storage, saves, mailbox, error))
        return false;
    memcpy(mailbox->home, storage->home.path, PATH_MAX);
    memcpy(mailbox->saves, storage->folder, PATH_MAX);
    core_storage_has_changed(storage);
    return true;
}

void core_storage_close(CoreStorage *storage) {
    temp_folder_close(&storage->home);
    json_decref(storage->others);
    for (int i = 0; i < BATTERIES; i++)
        buffer_free(&storage->batteries[i]);
    *storage = (CoreStorage){0};
}

// What a save has beyond this core's battery is kept, for the emulator that made it.
bool core_storage_take_batteries(CoreStorage *storage, const Mailbox *mailbox) {
    for (int i = 0; i < BATTERIES; i++) {
        const Battery *battery = &mailbox->batteries[i];
        Buffer *own = &storage->batteries[i];
        size_t size = battery->size < LARGEST_BATTERY ? battery->size : LARGEST_BATTERY;
        if (size > own->size && !buffer_extend(own, size - own->size))
            return false;
        if (size)
            memcpy(own->bytes, battery->bytes, size);
    }
    return true;
}

static FTS *open_walk(const CoreStorage *storage) {
    return fts_open((char *[]){(char *)storage->folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
}

// NULL after the last.
static const FTSENT *next_written(FTS *walk) {
    const FTSENT *entry;
    while ((entry = fts_read(walk)) &&
           (entry->fts_info != FTS_F || entry->fts_statp->st_mtime == PRISTINE_DATE))
        continue;
    return entry;
}

bool core_storage_has_changed(CoreStorage *storage) {
    uint64_t before = storage->signature;
    FTS *walk = open_walk(storage);
    if (!walk)
        return false;
    storage->signature = 0;
    for (const FTSENT *entry; (entry = next_written(walk));) {
        const struct stat *status = entry->fts_statp;
        int64_t facts[] = {status->st_size, status->st_mtim.tv_sec, status->st_mtim.tv_nsec};
        storage->signature += XXH3_64bits_withSeed(entry->fts_path, entry->fts_pathlen,
                                                   XXH3_64bits(facts, sizeof facts));
    }
    fts_close(walk);
    return storage->signature != before;
}

static bool add_file(const CoreStorage *storage, const char *path, json_t *saves, size_t *room,
                     Error *error) {
    const char *name = path + strlen(storage->folder) + 1;
    bool is_named = begins_with(name, storage->stem) && name[strlen(storage->stem)] != '/';
    char key[PATH_MAX];
    saves_key_of(key, phrase_of(FILES_PREFIX "%s%s", is_named ? STEM_MARK : "",
                                name + (is_named ? strlen(storage->stem) : 0))
                          .text);
    Buffer bytes = {0};
    if (!file_read(path, *room, &bytes, error))
        return error->code == ERROR_LIMIT &&
               error_set(error, ERROR_LIMIT,
                         "the files that the core has written pass the limit of %d MiB",
                         SAVES_MOST_BYTES >> 20);
    *room -= bytes.size;
    bool done = saves_put_file(saves, key, &bytes) || error_no_memory(error);
    buffer_free(&bytes);
    return done;
}

json_t *core_storage_saves(const CoreStorage *storage, Error *error) {
    json_t *saves = json_deep_copy(storage->others);
    FTS *walk = open_walk(storage);
    bool done = saves && walk;
    for (int i = 0; done && i < BATTERIES; i++)
        done = !storage->batteries[i].size ||
               saves_put_file(saves, battery_names[i], &storage->batteries[i]);
    if (!done)
        error_no_memory(error);
    size_t room = SAVES_MOST_BYTES;
    for (const FTSENT *entry; done && (entry = next_written(walk));)
        done = add_file(storage, entry->fts_path, saves, &room, error);
    if (walk)
        fts_close(walk);
    if (done)
        return saves;
    json_decref(saves);
    return NULL;
}
