#include "tools/packtool/packtool.h"

#include "base/report.h"
#include "tools/packtool/authorship.h"
#include "tools/packtool/carried_profile.h"
#include "tools/packtool/check.h"
#include "tools/packtool/contact_sheet.h"
#include "tools/packtool/remake.h"
#include "tools/packtool/zip_output.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_FILE = 256 << 20 };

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

static bool add_file(ZipOutput *zip, const Pack *pack, const char *name, Error *error) {
    if (zip_name_locate(zip->zip, name, 0) >= 0)
        return true;
    Buffer file = {0};
    if (!archive_read(pack->archive, name, LARGEST_FILE, &file, error))
        return false;
    void *fitted = realloc(file.bytes, file.size + 1); // all files are held until the ZIP closes
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): libzip frees them
    return zip_output_add(zip, name, fitted ? fitted : file.bytes, file.size, error);
}

// Whether the player's Burnish would make as much of the game's own pixels.
static bool is_needless(Pack *pack, const PackEntry *entry, const Catalogue *catalogue,
                        Remaker *remaker, bool *needless, Error *error) {
    const Piece *piece = key_map_get(&catalogue->piece_by_key, entry->key);
    View *view = entry->context ? catalogue_find_view(catalogue, entry->key, entry->context)
                 : piece        ? piece_default(piece)
                                : NULL;
    *needless = pack_authorship(pack, entry) == MADE_BY_TOOLS &&
                (entry->map ? !pack_refers_to(pack, entry) : view != NULL);
    if (!*needless || entry->map)
        return true;
    Bitmap art = {0};
    bool done = pack_decode(pack, entry, &art, error) &&
                remake_equals(remaker, view, &art, needless, error);
    // A later dump may have found that another neighbourhood is the commonest.
    for (view = entry->context ? NULL : piece->views; done && view && !*needless; view = view->next)
        done = remake_equals(remaker, view, &art, needless, error);
    bitmap_free(&art);
    return done;
}

// A variant that is left out must not fall back on other art than its own.
static bool find_needless(Pack *pack, const Catalogue *catalogue, bool *needless,
                          const Listener *listener, Error *error) {
    Remaker remaker = {0};
    KeyMap kept = {0};
    bool done = true;
    for (int i = 0; done && i < pack->entry_count; i++) {
        const PackEntry *entry = &pack->entries[i];
        done = is_needless(pack, entry, catalogue, &remaker, &needless[i], error) &&
               (needless[i] || entry->context || entry->map ||
                key_map_put(&kept, entry->key, pack) || error_no_memory(error)) &&
               tell_progress(listener, "packing image", i + 1, pack->entry_count, error);
    }
    for (int i = 0; i < pack->entry_count; i++)
        needless[i] &= !pack->entries[i].context || !key_map_get(&kept, pack->entries[i].key);
    key_map_free(&kept);
    remaker_free(&remaker);
    return done;
}

// Paint from an atlas gets a file and an entry of its own.
static bool add_cut(ZipOutput *zip, const PackEntry *entry, json_t *list, Error *error) {
    char name[NAME_SIZE], *bytes;
    size_t size;
    snprintf(name, sizeof name, SHEETS "/%016" PRIx64 "-%016" PRIx64 ".png", entry->key,
             entry->context);
    if (zip_name_locate(zip->zip, name, 0) >= 0)
        return true;
    if (!png_in_memory(&entry->cut, name, &bytes, &size, error))
        return false;
    json_t *json = json_pack(
        "{sO so* ss si si sO* so sb}", "key", json_object_get(entry->json, "key"), "context",
        entry->context ? json_of_hash(entry->context) : NULL, "file", name, "width", entry->width,
        "height", entry->height, "palette", json_object_get(entry->json, "palette"), "made",
        json_of_hash(pack_file_hash(bytes, size)), "imported", true);
    bool is_listed = json_array_append_new(list, json) == 0;
    return zip_output_add(zip, name, bytes, size, error) && (is_listed || error_no_memory(error));
}

// Without a list, the entry stays in its own.
static bool add_entry(ZipOutput *zip, const Pack *pack, const PackEntry *entry, json_t *list,
                      Error *error) {
    if (entry->cut.pixels)
        return add_cut(zip, entry, list, error);
    char name[PATH_MAX];
    path_tidy(name, entry->file);
    return ((json_object_set_new(entry->json, "file", json_string(name)) == 0 &&
             (!list || json_array_append(list, entry->json) == 0)) ||
            error_no_memory(error)) &&
           add_file(zip, pack, name, error);
}

static bool add_originals(ZipOutput *zip, const Pack *pack, const Catalogue *catalogue,
                          const KeyMap *painted, Error *error) {
    // An unpacked ZIP has no catalogue.
    if (!catalogue->pieces.size)
        return !pack->originals || add_file(zip, pack, pack->originals, error);
    Buffer file = {0};
    authorship_originals(catalogue, painted, &file);
    if (!file.size || file.failed || !pack->originals) {
        bool failed = file.failed;
        buffer_free(&file);
        json_object_del(pack->manifest, "originals");
        return !failed || error_no_memory(error);
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): libzip frees them
    return zip_output_add(zip, pack->originals, file.bytes, file.size, error);
}

static bool add_art(ZipOutput *zip, Pack *pack, const Workshop *workshop, const Listener *listener,
                    Tally *tally, Error *error) {
    json_t *images = json_array(), *places = json_array();
    KeyMap painted = {0};
    bool *needless = allocate(pack->entry_count + 1, error);
    bool done = needless && find_needless(pack, &workshop->catalogue, needless, listener, error);
    for (const PackEntry *entry = pack->entries; done && entry < pack->entries + pack->entry_count;
         entry++) {
        if (needless[entry - pack->entries])
            continue;
        tally->written++;
        done = (entry->is_layer || (!entry->map && pack_authorship(pack, entry) == MADE_BY_TOOLS) ||
                key_map_put(&painted, entry->key, pack) || error_no_memory(error)) &&
               add_entry(zip, pack, entry,
                         entry->is_layer ? NULL
                         : entry->map    ? places
                                         : images,
                         error);
    }
    done = done && add_originals(zip, pack, &workshop->catalogue, &painted, error);
    free(needless);
    key_map_free(&painted);
    json_object_set_new(pack->manifest, "images", images);
    json_object_del(pack->manifest, "atlases");
    if (json_array_size(places) || json_is_array(json_object_get(pack->manifest, "places")))
        json_object_set(pack->manifest, "places", places);
    json_decref(places);
    char *text = done ? json_dumps(pack->manifest, JSON_INDENT(1)) : NULL;
    return done && (text ? zip_output_add(zip, PACK_MANIFEST, text, strlen(text), error)
                         : error_no_memory(error));
}

static int is_notice(const struct dirent *entry) {
    return entry->d_type != DT_DIR && (strncasecmp(entry->d_name, "readme", 6) == 0 ||
                                       strncasecmp(entry->d_name, "licen", 5) == 0);
}

static bool add_notices(ZipOutput *zip, const Pack *pack, const char *folder, Error *error) {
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

static bool write_zip(const Workshop *workshop, const char *target, const char *profile,
                      const Listener *listener, Tally *tally, Error *error) {
    const char *folder = workshop->ledger.folder;
    Pack *pack = pack_open(folder, listener->note, listener->context, error);
    if (!pack)
        return false;
    tally->written = 0;
    ZipOutput output;
    bool done = zip_output_open(&output, target, error) &&
                carry_profile(&output, pack, profile, listener, error) &&
                add_art(&output, pack, workshop, listener, tally, error) &&
                add_notices(&output, pack, folder, error) && zip_output_commit(&output, error);
    zip_output_discard(&output);
    pack_close(pack);
    return done;
}

bool pack_build(const char *folder, const char *target, const char *profile,
                const Listener *listener, Tally *tally, Error *error) {
    Workshop workshop;
    // Entries that the reader skips are named by the refusal.
    Listener silent = *listener;
    silent.note = listener_ignore_note;
    bool done =
        workshop_open(&workshop, folder, &silent, error) &&
        output_may_replace(target, &zip_kind, error) && workshop_uncover_edits(&workshop, error) &&
        (!(workshop.tally.retired ||
           (workshop.catalogue.pieces.size && access(folder, W_OK) == 0)) ||
         (ledger_begin(&workshop.ledger, error) && workshop_save_manifest(&workshop, error) &&
          contact_sheet_write(&workshop, error)));
    *tally = workshop.tally;
    done = done && refuse_faults(folder, listener, error) &&
           write_zip(&workshop, target, profile, listener, tally, error);
    workshop_close(&workshop);
    return done;
}
