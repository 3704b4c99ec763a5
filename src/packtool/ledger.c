#include "packtool/ledger.h"

#include "art/shelf.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define JOURNAL ORIGINALS "/written.txt"
#define DRAFTS ORIGINALS "/drafts"

enum { LARGEST_FILE = 1 << 30 };

// Hashes of a file's name and of its bytes. While it is being replaced, it may have either of two.
typedef struct {
    uint64_t name, before, after;
} Record;

uint64_t name_key(const char *name) {
    return key_vary(XXH3_64bits(name, strlen(name)), 0);
}

// 0 if it cannot be read.
static uint64_t hash_file(const char *path) {
    Buffer bytes = {0};
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        !file_read(path, LARGEST_FILE, &bytes, &(Error){0}))
        return 0;
    uint64_t hash = key_vary(XXH3_64bits(bytes.bytes, bytes.size), 0);
    buffer_free(&bytes);
    return hash;
}

static bool remember(Ledger *ledger, Record record, Error *error) {
    Record *kept = key_map_get(&ledger->records, record.name);
    if (!kept &&
        (!(kept = malloc(sizeof *kept)) || !key_map_put(&ledger->records, record.name, kept))) {
        free(kept);
        return error_no_memory(error);
    }
    *kept = record;
    return true;
}

static void print_record(FILE *stream, const Record *record) {
    fprintf(stream, "%016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n", record->name, record->before,
            record->after);
}

bool ledger_read(Ledger *ledger, const char *folder, Error *error) {
    *ledger = (Ledger){.folder = folder};
    char path[PATH_MAX];
    if (!path_join(path, folder, JOURNAL, error))
        return false;
    FILE *stream = fopen(path, "re");
    if (!stream)
        return errno == ENOENT || errno == ENOTDIR ||
               error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    bool done = true;
    for (char line[64]; done && fgets(line, sizeof line, stream);) {
        char *rest = line;
        Record record;
        record.name = strtoull(rest, &rest, 16);
        record.before = strtoull(rest, &rest, 16);
        record.after = strtoull(rest, &rest, 16);
        if (record.name && (*rest == '\n' || *rest == '\r')) // or a kill cut the line short
            done = remember(ledger, record, error);
    }
    fclose(stream);
    return done;
}

// A link is refused, since it could lead out of the pack.
static bool make_folder(const Ledger *ledger, const char *name, size_t length, Error *error) {
    char path[PATH_MAX];
    if (!path_join(path, ledger->folder, name, error))
        return false;
    path[strlen(ledger->folder) + 1 + length] = 0;
    struct stat status;
    if (lstat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ||
               error_set(error, ERROR_FILE, "%s must be a folder, not a file or a link", path);
    return mkdir(path, 0777) == 0 ||
           error_set(error, ERROR_FILE, "cannot make the folder %s: %m", path);
}

static void remove_drafts(const Ledger *ledger) {
    char path[PATH_MAX];
    if (path_join(path, ledger->folder, DRAFTS, &(Error){0}))
        folder_remove(path);
}

bool ledger_draft_path(const Ledger *ledger, char path[PATH_MAX], const char *name, Error *error) {
    char drafts[PATH_MAX];
    return path_join(drafts, ledger->folder, DRAFTS, error) && path_join(path, drafts, name, error);
}

// Starts the journal afresh, with one line a file, and leaves it open.
static bool restart_journal(Ledger *ledger, Error *error) {
    char draft[PATH_MAX], path[PATH_MAX];
    if (!ledger_draft_path(ledger, draft, "journal", error) ||
        !path_join(path, ledger->folder, JOURNAL, error))
        return false;
    if (ledger->journal)
        fclose(ledger->journal);
    FILE *stream = ledger->journal = fopen(draft, "we");
    for (size_t i = 0; stream && i < ledger->records.capacity; i++)
        if (ledger->records.slots[i].key)
            print_record(stream, ledger->records.slots[i].value);
    return (stream && fflush(stream) == 0 && !ferror(stream) && rename(draft, path) == 0) ||
           error_set(error, ERROR_FILE, "cannot write %s: %m", path);
}

bool ledger_begin(Ledger *ledger, Error *error) {
    if (!make_folder(ledger, ORIGINALS, strlen(ORIGINALS), error))
        return false;
    remove_drafts(ledger);
    return make_folder(ledger, DRAFTS, strlen(DRAFTS), error) && restart_journal(ledger, error);
}

void ledger_close(Ledger *ledger) {
    if (ledger->journal) {
        restart_journal(ledger, &(Error){0}); // if it fails, the longer one serves as well
        remove_drafts(ledger);
    }
    if (ledger->journal)
        fclose(ledger->journal);
    for (size_t i = 0; i < ledger->records.capacity; i++)
        if (ledger->records.slots[i].key)
            free(ledger->records.slots[i].value);
    key_map_free(&ledger->records);
}

FileState ledger_state(const Ledger *ledger, const char *name) {
    char path[PATH_MAX];
    struct stat status;
    if (!path_join(path, ledger->folder, name, &(Error){0}) || lstat(path, &status) != 0)
        return FILE_ABSENT;
    const Record *record = key_map_get(&ledger->records, name_key(name));
    uint64_t hash = record ? hash_file(path) : 0;
    return hash && (hash == record->before || hash == record->after) ? FILE_OURS : FILE_EDITED;
}

static bool put_in_place(Ledger *ledger, const char *draft, const char *name, Error *error) {
    char path[PATH_MAX];
    const char *slash = strchr(name, '/');
    if (!path_join(path, ledger->folder, name, error) ||
        (slash && !make_folder(ledger, name, slash - name, error)))
        return false;
    Record record = {name_key(name), hash_file(path), hash_file(draft)};
    // A file that would not change is left alone, so that a running game does not load it again.
    bool changes = record.before != record.after;
    const Record *old = key_map_get(&ledger->records, record.name);
    if (!old || (record.before != old->before && record.before != old->after))
        record.before = record.after;
    print_record(ledger->journal, &record);
    if (fflush(ledger->journal) != 0 || (changes && rename(draft, path) != 0))
        return error_set(error, ERROR_FILE, "cannot write %s: %m", path);
    record.before = record.after;
    return remember(ledger, record, error);
}

bool ledger_write_png(Ledger *ledger, const char *name, const Bitmap *bitmap, Error *error) {
    char draft[PATH_MAX];
    return ledger_draft_path(ledger, draft, "file", error) &&
           bitmap_write_png(bitmap, draft, error) && put_in_place(ledger, draft, name, error);
}

bool ledger_write(Ledger *ledger, const char *name, const void *bytes, size_t size, Error *error) {
    char draft[PATH_MAX];
    return ledger_draft_path(ledger, draft, "file", error) &&
           file_write(draft, bytes, size, error) && put_in_place(ledger, draft, name, error);
}
