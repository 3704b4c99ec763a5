#include "machine/st/storage.h"

#include "base/bytes.h"
#include "base/file.h"
#include "machine/st/drive.h"
#include "machine/st/media.h"

#include <dirent.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_file(const char *folder, const char *name, const Buffer *contents, Error *error) {
    char path[PATH_MAX];
    return path_join(path, folder, name, error) && folder_make_for(path, error) &&
           output_write(path, &drive_file_kind, contents->bytes, contents->size, error);
}

// The folder that stands for the program's disk; for one from a ZIP or a checkpoint alone, a
// stand-in.
static bool find_root(char root[PATH_MAX], const GameFile *game, const char *home, Error *error) {
    char whole[PATH_MAX];
    if (game->folder[0]) {
        memcpy(root, game->folder, PATH_MAX);
        return true;
    }
    bool done = path_join(whole, home, "original", error) &&
                ((mkdir(whole, 0700) == 0 && realpath(whole, root)) ||
                 error_set(error, ERROR_FILE, "cannot make %s: %m", whole));
    const GamePart *parts = BUFFER_ITEMS(game->data, GamePart);
    for (int i = 0; done && i < BUFFER_COUNT(game->data, GamePart); i++)
        done = write_file(root, parts[i].name, &parts[i].contents, error);
    return done;
}

// The ST would not tell a namesake in another letter case from it.
static bool place_program(const char *folder, const char *name, const Buffer *contents,
                          Error *error) {
    DIR *entries = opendir(folder);
    for (struct dirent *entry; entries && (entry = readdir(entries));)
        if (strcasecmp(entry->d_name, name) == 0)
            unlinkat(dirfd(entries), entry->d_name, 0);
    if (entries)
        closedir(entries);
    return write_file(folder, name, contents, error);
}

// Removes the file or makes it as it was saved.
static bool apply_file(const char *drive, const char *key, const json_t *value, bool removing,
                       Error *error) {
    char name[PATH_MAX], path[PATH_MAX], inside[PATH_MAX];
    saves_name_of(name, key);
    if (!drive_claim(drive, name, false, error) || !path_join(path, drive, name, error))
        return false;
    if (removing || json_is_false(value)) {
        remove(path);
        return true;
    }
    if (json_is_true(value))
        return path_join(inside, path, "", error) && folder_make_for(inside, error);
    Buffer contents = {0};
    bool done = (saves_unpack(value, &contents) || error_no_memory(error)) &&
                write_file(drive, name, &contents, error);
    buffer_free(&contents);
    return done;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// A folder goes after what is in it, and is made before.
static bool apply_files(const char *drive, json_t *files, Error *error) {
    size_t count = 0;
    const char **keys = calloc(json_object_size(files) + 1, sizeof *keys), *key;
    const json_t *value;
    if (!keys)
        return error_no_memory(error);
    json_object_foreach(files, key, value) keys[count++] = key;
    qsort(keys, count, sizeof *keys, by_text);
    bool done = true;
    for (size_t i = count; done && i--;)
        done = apply_file(drive, keys[i], NULL, true, error);
    for (size_t i = 0; done && i < count; i++)
        done = apply_file(drive, keys[i], json_object_get(files, keys[i]), false, error);
    free(keys);
    return done;
}

bool storage_lay_out_drive(Storage *storage, const GameFile *game, const char *home,
                           const StModel *model, const json_t *saves, Error *error) {
    char root[PATH_MAX], folder[PATH_MAX];
    // Without a boot to do, the folder that the program lies in is the whole drive.
    bool boots = model_boots_program(model);
    const char *boot_folder = game->subfolder[0] ? game->subfolder : ST_BOOT_FOLDER;
    return find_root(root, game, home, error) &&
           path_join(storage->original, root, boots ? "" : game->subfolder, error) &&
           path_join(storage->drive, home, DRIVE_FOLDER, error) &&
           drive_lay_over(storage->drive, storage->original, error) &&
           path_join(folder, storage->drive, boots ? boot_folder : "", error) &&
           (!boots || drive_open_folder(folder, error)) &&
           place_program(folder, basename(model->program), &game->contents, error) &&
           apply_files(storage->drive, json_object_get(saves, "files"), error);
}

bool storage_read_disks(Storage *storage, const GameFile *game, Error *error) {
    const GamePart *parts = BUFFER_ITEMS(game->disks, GamePart);
    storage->disk_count = game_file_disk_count(game);
    for (int i = 0; i < storage->disk_count; i++) {
        int twins = 1;
        for (int other = 0; other < i; other++)
            twins += strcmp(parts[other].fingerprint, parts[i].fingerprint) == 0;
        StoredDisk *disk = &storage->disks[i];
        snprintf(disk->key, sizeof disk->key, "%s-%d", parts[i].fingerprint, twins);
        storage->has_pasti |= disk->is_pasti = media_is_pasti(&parts[i]);
        if (!media_unpack_disk(&parts[i], &disk->original, error))
            return false;
    }
    return true;
}

static bool apply_sectors(const Buffer *changes, Disk *disk) {
    for (Span span = {changes->bytes, changes->size}; span.left;) {
        size_t at = get_number(&span, 2) * ST_SECTOR;
        const uint8_t *sector = get_bytes(&span, ST_SECTOR);
        if (!sector || at >= disk->size)
            return false;
        memcpy(disk->bytes + at, sector, ST_SECTOR);
    }
    return true;
}

static bool apply_changes(const json_t *saved, Disk *disk) {
    Buffer changes = {0};
    bool valid =
        saves_unpack(saved, &changes) &&
        (disk->is_pasti ? changes.size <= sizeof disk->changes : apply_sectors(&changes, disk));
    if (valid && disk->is_pasti) {
        memcpy(disk->changes, changes.bytes, changes.size);
        disk->changes_size = changes.size;
    }
    buffer_free(&changes);
    return valid;
}

bool storage_fill_disks(const Storage *storage, const json_t *saves, Disks *disks, Error *error) {
    disks->count = storage->disk_count;
    for (int i = 0; i < disks->count; i++) {
        const StoredDisk *stored = &storage->disks[i];
        const json_t *saved = json_object_get(json_object_get(saves, "disks"), stored->key);
        Disk *disk = &disks->items[i];
        disk->is_pasti = stored->is_pasti;
        disk->size = stored->original.size;
        memcpy(disk->bytes, stored->original.bytes, disk->size);
        if (saved && !apply_changes(saved, disk))
            return error_set(error, ERROR_FORMAT, "the saves of disk %d do not fit it", i + 1);
    }
    return true;
}

static bool note_bytes(json_t *section, const char *key, const Buffer *bytes, Error *error) {
    return (!bytes->failed && json_object_set_new(section, key, saves_pack(bytes)) == 0) ||
           error_no_memory(error);
}

static bool note_disk(json_t *section, const StoredDisk *disk, const Disk *now, Error *error) {
    Buffer changes = {0};
    if (now->changes_size)
        buffer_append(&changes, now->changes, now->changes_size);
    for (size_t at = 0; !disk->is_pasti && at < disk->original.size; at += ST_SECTOR) {
        if (memcmp(now->bytes + at, disk->original.bytes + at, ST_SECTOR) == 0)
            continue;
        put_number(&changes, at / ST_SECTOR, 2);
        buffer_append(&changes, now->bytes + at, ST_SECTOR);
    }
    bool done =
        (!changes.size && !changes.failed) || note_bytes(section, disk->key, &changes, error);
    buffer_free(&changes);
    return done;
}

static bool note_file(json_t *section, const Storage *storage, const char *name, const char *key,
                      size_t *total, Error *error) {
    char path[PATH_MAX], original[PATH_MAX];
    if (!path_join(path, storage->drive, name, error) ||
        !path_join(original, storage->original, name, error))
        return false;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists || S_ISDIR(status.st_mode))
        return (!exists && access(original, F_OK) != 0) ||
               json_object_set_new(section, key, json_boolean(exists)) == 0 ||
               error_no_memory(error);
    Buffer contents = {0};
    bool done = file_read(path, SAVES_MOST_BYTES, &contents, error);
    // A file that was opened for writing may never have been written.
    if (done && !file_holds(original, contents.bytes, contents.size))
        done = (*total += contents.size) <= SAVES_MOST_BYTES
                   ? note_bytes(section, key, &contents, error)
                   : error_set(error, ERROR_LIMIT,
                               "the game's files have changed by more than the limit of %d MiB",
                               SAVES_MOST_BYTES >> 20);
    buffer_free(&contents);
    return done;
}

static bool note_files(json_t *section, const Storage *storage, Error *error) {
    Buffer names = {0};
    size_t total = 0;
    json_t *seen = json_object();
    bool done = drive_claims(storage->drive, &names, error);
    for (size_t at = 0; done && at < names.size; at += strlen((char *)names.bytes + at) + 1) {
        const char *name = (const char *)names.bytes + at;
        char key[PATH_MAX];
        if (!saves_key_of(key, name) || json_object_get(seen, key))
            continue;
        json_object_set_new(seen, key, json_true());
        done = note_file(section, storage, name, key, &total, error);
    }
    json_decref(seen);
    buffer_free(&names);
    return done;
}

json_t *storage_saves(const Storage *storage, const Disks *disks, Error *error) {
    json_t *saves = saves_create();
    bool done = saves || error_no_memory(error);
    for (int i = 0; done && i < storage->disk_count; i++)
        done =
            note_disk(json_object_get(saves, "disks"), &storage->disks[i], &disks->items[i], error);
    if (done && (!storage->drive[0] || note_files(json_object_get(saves, "files"), storage, error)))
        return saves;
    json_decref(saves);
    return NULL;
}

void storage_free(Storage *storage) {
    for (int i = 0; i < storage->disk_count; i++)
        buffer_free(&storage->disks[i].original);
}
