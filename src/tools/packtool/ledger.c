#include "tools/packtool/ledger.h"

#include "art/shelf.h"
#include "base/hash.h"
#include "base/hex.h"
#include "base/temp_folder.h"
#include "pack/pack.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define JOURNAL ORIGINALS "/written.txt"

enum { LARGEST_FILE = 1 << 30 };

// Hashes of a file's name and of its bytes. While it is being replaced, it may have either of two.
typedef struct {
    uint64_t name, before, after;
    FileState state;
} Record;

// What follows the hashes on a line of the journal.
static const char *const state_words[FILE_EDITED] = {
    [FILE_OURS] = " made", [FILE_IMPORTED] = " imported", [FILE_UNSORTED] = ""};

static const OutputKind pack_file_kind = {.is_vouched_for = true, .is_one_of_many = true};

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
    uint64_t hash = pack_file_hash(bytes.bytes, bytes.size);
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
    ledger->has_unsorted |= record.state == FILE_UNSORTED;
    return true;
}

static void print_record(FILE *stream, const Record *record) {
    fprintf(stream, "%016" PRIx64 " %016" PRIx64 " %016" PRIx64 "%s\n", record->name,
            record->before, record->after, state_words[record->state]);
}

// False for a line that a kill has cut short.
static bool parse_record(char *line, Record *record) {
    char *rest = line;
    record->name = strtoull(rest, &rest, 16);
    record->before = strtoull(rest, &rest, 16);
    record->after = strtoull(rest, &rest, 16);
    char *end = strpbrk(rest, "\r\n");
    if (!end || !record->name || !record->after)
        return false;
    *end = 0;
    for (record->state = FILE_OURS; record->state <= FILE_UNSORTED; record->state++)
        if (strcmp(rest, state_words[record->state]) == 0)
            return true;
    return false;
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
    for (char line[80]; done && fgets(line, sizeof line, stream);) {
        Record record;
        if (parse_record(line, &record))
            done = remember(ledger, record, error);
        // A kill cuts no line but the last, so a whole first one must make sense.
        else if (!ledger->records.count && (strchr(line, '\n') || line[hex_span(line)] > ' '))
            ledger->journal_is_foreign = true;
    }
    ledger->journal_is_foreign &= !ledger->records.count;
    fclose(stream);
    return done;
}

// The path of a file that is about to be changed. No link is followed, since it could lead out of
// the pack.
static bool clear_the_way(const Ledger *ledger, const char *name, char path[PATH_MAX],
                          Error *error) {
    struct stat status;
    if (!path_join(path, ledger->folder, name, error))
        return false;
    char *slash = strchr(path + strlen(ledger->folder) + 1, '/');
    if (slash) {
        *slash = 0;
        if (lstat(path, &status) == 0 && !S_ISDIR(status.st_mode))
            return error_set(error, ERROR_FILE, "%s must be a folder, not a file or a link", path);
        *slash = '/';
    }
    if (lstat(path, &status) != 0)
        return folder_make_for(path, error);
    return S_ISREG(status.st_mode) || output_remove(path, error);
}

// Starts the journal afresh, with one line a file, and leaves it open.
static bool restart_journal(Ledger *ledger, Error *error) {
    char path[PATH_MAX];
    Output output;
    if (!clear_the_way(ledger, JOURNAL, path, error) ||
        !output_open(&output, path, &vouched_file, error))
        return false;
    for (size_t i = 0; i < ledger->records.capacity; i++)
        if (ledger->records.slots[i].key)
            print_record(output.stream, ledger->records.slots[i].value);
    if (ledger->journal)
        fclose(ledger->journal);
    ledger->journal = fdopen(fcntl(output.file, F_DUPFD_CLOEXEC, 0), "a");
    return output_commit(&output, error) &&
           (ledger->journal || error_set(error, ERROR_FILE, "cannot write %s", path));
}

bool ledger_begin(Ledger *ledger, Error *error) {
    char originals[PATH_MAX];
    if (ledger->journal_is_foreign)
        return error_set(error, ERROR_FILE, "%s/" JOURNAL " is not Burnish's, and is in the way",
                         ledger->folder);
    if (!path_join(originals, ledger->folder, ORIGINALS, error) || !restart_journal(ledger, error))
        return false;
    temp_folder_sweep(originals);
    return true;
}

void ledger_close(Ledger *ledger) {
    if (ledger->journal)
        restart_journal(ledger, &(Error){0}); // if it fails, the longer one serves as well
    if (ledger->journal)
        fclose(ledger->journal);
    for (size_t i = 0; i < ledger->records.capacity; i++)
        if (ledger->records.slots[i].key)
            free(ledger->records.slots[i].value);
    key_map_free(&ledger->records);
}

FileState ledger_examine(const Ledger *ledger, const char *name, uint64_t *hash) {
    char path[PATH_MAX];
    struct stat status;
    if (!path_join(path, ledger->folder, name, &(Error){0}) || lstat(path, &status) != 0)
        return FILE_ABSENT;
    const Record *record = key_map_get(&ledger->records, name_key(name));
    *hash = record && status.st_mode & S_IWUSR ? hash_file(path) : 0;
    return *hash && (*hash == record->before || *hash == record->after) ? record->state
                                                                        : FILE_EDITED;
}

FileState ledger_state(const Ledger *ledger, const char *name) {
    return ledger_examine(ledger, name, &(uint64_t){0});
}

void ledger_sort(Ledger *ledger, const char *name, FileState state) {
    Record *record = key_map_get(&ledger->records, name_key(name));
    record->state = state;
}

static bool write_file(Ledger *ledger, const char *name, const void *bytes, size_t size,
                       FileState state, Error *error) {
    char path[PATH_MAX];
    if (!clear_the_way(ledger, name, path, error))
        return false;
    Record record = {name_key(name), hash_file(path), pack_file_hash(bytes, size), state};
    // A file that would not change is left alone, so that a running game does not load it again.
    bool changes = record.before != record.after;
    const Record *old = key_map_get(&ledger->records, record.name);
    if (!old || (record.before != old->before && record.before != old->after))
        record.before = record.after;
    print_record(ledger->journal, &record);
    if (fflush(ledger->journal) != 0)
        return error_set(error, ERROR_FILE, "cannot write %s: %m", path);
    const OutputKind *kind = path_ends_with(name, ".png") ? &pack_file_kind : &vouched_file;
    if (changes && !output_write(path, kind, bytes, size, error))
        return false;
    record.before = record.after;
    return remember(ledger, record, error);
}

bool png_in_memory(const Bitmap *bitmap, const char *name, char **bytes, size_t *size,
                   Error *error) {
    FILE *stream = open_memstream(bytes, size);
    if (!stream)
        return error_no_memory(error);
    bool done = bitmap_print_png(bitmap, stream, name, error);
    if (fclose(stream) != 0)
        done = error_no_memory(error);
    if (!done)
        free(*bytes);
    return done;
}

bool ledger_write_png(Ledger *ledger, const char *name, const Bitmap *bitmap, FileState state,
                      Error *error) {
    char *bytes;
    size_t size;
    if (!png_in_memory(bitmap, name, &bytes, &size, error))
        return false;
    bool done = write_file(ledger, name, bytes, size, state, error);
    free(bytes);
    return done;
}

bool ledger_write(Ledger *ledger, const char *name, const void *bytes, size_t size, Error *error) {
    return write_file(ledger, name, bytes, size, FILE_OURS, error);
}

bool ledger_remove(const Ledger *ledger, const char *name, Error *error) {
    char path[PATH_MAX];
    return ledger_state(ledger, name) != FILE_OURS ||
           (clear_the_way(ledger, name, path, error) && output_remove(path, error));
}
