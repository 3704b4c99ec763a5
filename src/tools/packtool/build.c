#include "tools/packtool/packtool.h"

#include "tools/packtool/check.h"
#include "tools/packtool/zip_output.h"

#include <dirent.h>
#include <string.h>

enum {
    LARGEST_FILE = 256 << 20,
    // 1 January 2000, as DOS has it. It is fixed, so that the same folder gives the same ZIP.
    FILE_DATE = 20 << 9 | 1 << 5 | 1,
};

static bool refuse_faults(const char *folder, const Listener *listener, Error *error) {
    Verdict verdict;
    bool done =
        pack_check(folder, &(CheckOptions){.loading_only = true}, listener, &verdict, error);
    const Fault *first = BUFFER_ITEMS(verdict.faults, Fault);
    int others = BUFFER_COUNT(verdict.faults, Fault) - 1;
    if (done && first && others)
        done = error_set(error, ERROR_FORMAT, "%s is not built: %s ('pack check' lists %d more)",
                         folder, first->message, others);
    else if (done && first)
        done = error_set(error, ERROR_FORMAT, "%s is not built: %s", folder, first->message);
    verdict_free(&verdict);
    return done;
}

// Takes the bytes over.
static bool add_bytes(zip_t *zip, const char *name, void *bytes, size_t size, Error *error) {
    zip_source_t *source = zip_source_buffer(zip, bytes, size, true);
    zip_int64_t index = source ? zip_file_add(zip, name, source, ZIP_FL_ENC_GUESS) : -1;
    if (index >= 0 && zip_file_set_dostime(zip, index, 0, FILE_DATE, 0) == 0)
        return true;
    if (!source)
        free(bytes);
    else if (index < 0)
        zip_source_free(source);
    return error_set(error, ERROR_FILE, "cannot pack %s: %s", name, zip_strerror(zip));
}

static bool add_file(zip_t *zip, const Pack *pack, const char *name, Error *error) {
    if (zip_name_locate(zip, name, 0) >= 0)
        return true;
    Buffer file = {0};
    if (!archive_read(pack->archive, name, LARGEST_FILE, &file, error))
        return false;
    void *fitted = realloc(file.bytes, file.size + 1); // all files are held until the ZIP closes
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): libzip frees them
    return add_bytes(zip, name, fitted ? fitted : file.bytes, file.size, error);
}

static bool add_art(zip_t *zip, const Pack *pack, const Listener *listener, Error *error) {
    for (int i = 0; i < pack->entry_count; i++) {
        char name[PATH_MAX];
        path_tidy(name, pack->entries[i].file);
        if (json_object_set_new(pack->entries[i].json, "file", json_string(name)) != 0)
            return error_no_memory(error);
        if (!add_file(zip, pack, name, error) ||
            !tell_progress(listener, "packing image", i + 1, pack->entry_count, error))
            return false;
    }
    char *text = json_dumps(pack->manifest, JSON_INDENT(1));
    return text ? add_bytes(zip, PACK_MANIFEST, text, strlen(text), error) : error_no_memory(error);
}

static int is_notice(const struct dirent *entry) {
    return entry->d_type != DT_DIR && (strncasecmp(entry->d_name, "readme", 6) == 0 ||
                                       strncasecmp(entry->d_name, "licen", 5) == 0);
}

static bool add_notices(zip_t *zip, const Pack *pack, const char *folder, Error *error) {
    struct dirent **files = NULL;
    int count = scandir(folder, &files, is_notice, alphasort);
    bool done = count >= 0 || error_set(error, ERROR_FILE, "cannot read %s: %m", folder);
    for (int i = 0; i < count; i++) {
        done = done && add_file(zip, pack, files[i]->d_name, error);
        free(files[i]);
    }
    free(files);
    return done;
}

static bool write_zip(const char *folder, const char *target, const Listener *listener,
                      Tally *tally, Error *error) {
    Pack *pack = pack_open(folder, listener->note, listener->context, error);
    if (!pack)
        return false;
    tally->written = pack->entry_count;
    ZipOutput output;
    bool done = zip_output_open(&output, target, error) &&
                add_art(output.zip, pack, listener, error) &&
                add_notices(output.zip, pack, folder, error) && zip_output_commit(&output, error);
    zip_output_discard(&output);
    pack_close(pack);
    return done;
}

bool pack_build(const char *folder, const char *target, const Listener *listener, Tally *tally,
                Error *error) {
    Workshop workshop;
    // Entries that the reader skips are named by the refusal.
    Listener silent = *listener;
    silent.note = listener_ignore_note;
    bool done =
        workshop_open(&workshop, folder, &silent, error) &&
        output_may_replace(target, &zip_kind, error) && workshop_uncover_edits(&workshop, error) &&
        (!workshop.tally.retired ||
         (ledger_begin(&workshop.ledger, error) && workshop_save_manifest(&workshop, error)));
    *tally = workshop.tally;
    done = done && refuse_faults(folder, listener, error) &&
           write_zip(folder, target, listener, tally, error);
    workshop_close(&workshop);
    return done;
}
