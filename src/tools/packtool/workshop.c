#include "tools/packtool/workshop.h"

#include "tools/packtool/authorship.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { LARGEST_CATALOGUE = 1 << 30 };

typedef struct {
    char text[NAME_SIZE];
} Name;

bool pack_read_catalogue(const Pack *pack, const char *path, Catalogue *catalogue, Error *error) {
    char file[PATH_MAX];
    if (!path_join(file, path, CATALOGUE_FILE, error))
        return false;
    if (access(file, F_OK) != 0)
        return true;
    Buffer text = {0};
    bool done = archive_read(pack->archive, CATALOGUE_FILE, LARGEST_CATALOGUE, &text, error) &&
                catalogue_parse(catalogue, &text, error);
    buffer_free(&text);
    return done;
}

bool workshop_open(Workshop *workshop, const char *folder, const Listener *listener, Error *error) {
    *workshop =
        (Workshop){.listener = listener, .lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (workshop->lock < 0)
        return error_set(error, ERROR_FILE, "cannot open %s as a pack's folder: %m", folder);
    if (flock(workshop->lock, LOCK_EX | LOCK_NB) != 0)
        return error_set(error, ERROR_FILE, "another tool is at work in %s", folder);
    workshop->pack = pack_open(folder, listener->note, listener->context, error);
    if (!workshop->pack)
        return false;
    workshop->manifest_stamp = archive_stamp(workshop->pack->archive, PACK_MANIFEST);
    return manifest_open(&workshop->manifest, workshop->pack->manifest, error) &&
           pack_read_catalogue(workshop->pack, folder, &workshop->catalogue, error) &&
           ledger_read(&workshop->ledger, folder, error);
}

void workshop_close(Workshop *workshop) {
    ledger_close(&workshop->ledger);
    manifest_close(&workshop->manifest);
    catalogue_free(&workshop->catalogue);
    pack_close(workshop->pack);
    buffer_free(&workshop->doomed);
    if (workshop->lock >= 0)
        close(workshop->lock);
}

// A file that the artist has given another place in the manifest counts as edited.
static FileState state_of(const Workshop *workshop, const Piece *piece, const Image *context) {
    char name[NAME_SIZE];
    piece_file(name, piece, context);
    return manifest_is_rewired(&workshop->manifest, piece, context)
               ? FILE_EDITED
               : ledger_state(&workshop->ledger, name);
}

// One import may take the place of another.
static bool is_artists(const Workshop *workshop, const Piece *piece, const Image *context,
                       bool force) {
    if (force)
        return manifest_is_rewired(&workshop->manifest, piece, context);
    FileState state = state_of(workshop, piece, context);
    return state == FILE_EDITED || (state == FILE_IMPORTED && !workshop->imports);
}

static bool write_art(Workshop *workshop, const View *view, const Image *context, Error *error) {
    char name[NAME_SIZE];
    piece_file(name, view->piece, context);
    workshop->tally.written++;
    return ledger_write_png(&workshop->ledger, name, &view->art,
                            workshop->imports ? FILE_IMPORTED : FILE_OURS, error) &&
           manifest_put(&workshop->manifest, context ? view : view->piece->views, context, error);
}

static bool remove_variant(Workshop *workshop, const View *view, Error *error) {
    Name name;
    piece_file(name.text, view->piece, view->context);
    return manifest_drop(&workshop->manifest,
                         manifest_entry(&workshop->manifest, view->piece, view->context), error) &&
           (buffer_append(&workshop->doomed, &name, sizeof name) || error_no_memory(error));
}

// An imported variant goes with an imported default, but would hide an edited one.
static bool retire_variants(Workshop *workshop, const Piece *piece, Error *error) {
    bool is_edited = state_of(workshop, piece, NULL) == FILE_EDITED;
    for (const View *view = piece->views; view; view = view->next) {
        FileState state = view->context ? state_of(workshop, piece, view->context) : FILE_EDITED;
        if (state == FILE_EDITED || (state == FILE_IMPORTED && !is_edited))
            continue;
        workshop->tally.retired += !!manifest_entry(&workshop->manifest, piece, view->context);
        if (!remove_variant(workshop, view, error))
            return false;
    }
    return true;
}

static bool write_views(Workshop *workshop, const Piece *piece, Error *error) {
    const View *usual = piece_default(piece);
    if (usual->art.pixels && !write_art(workshop, usual, NULL, error))
        return false;
    for (const View *view = piece->views; view; view = view->next) {
        if (!view->context || !view->art.pixels)
            continue;
        if (is_artists(workshop, piece, view->context, workshop->force))
            workshop->tally.kept++;
        else if (!(bitmap_equal(&view->art, &usual->art)
                       ? remove_variant(workshop, view, error)
                       : write_art(workshop, view, view->context, error)))
            return false;
    }
    return true;
}

bool workshop_install(Workshop *workshop, Piece *piece, Error *error) {
    bool replaces = piece_default(piece)->art.pixels, done;
    if (is_artists(workshop, piece, NULL, workshop->force && replaces)) {
        workshop->tally.kept += replaces;
        done = retire_variants(workshop, piece, error) &&
               (manifest_is_rewired(&workshop->manifest, piece, NULL) ||
                manifest_put(&workshop->manifest, piece->views, NULL, error));
    } else {
        done = write_views(workshop, piece, error);
    }
    for (View *view = piece->views; view; view = view->next)
        bitmap_free(&view->art);
    return done;
}

bool workshop_uncover_edits(Workshop *workshop, Error *error) {
    EACH(Piece *, piece, workshop->catalogue.pieces) {
        if ((*piece)->views->next && is_artists(workshop, *piece, NULL, false) &&
            !retire_variants(workshop, *piece, error))
            return false;
    }
    return true;
}

bool workshop_save_manifest(Workshop *workshop, Error *error) {
    const Manifest *manifest = &workshop->manifest;
    if (json_array_size(json_object_get(manifest->json, "images")) - manifest->dropped.count >
        PACK_MAX_IMAGES)
        return error_set(error, ERROR_LIMIT, "a pack has at most %d images", PACK_MAX_IMAGES);
    if (archive_stamp(workshop->pack->archive, PACK_MANIFEST) != workshop->manifest_stamp)
        return error_set(error, ERROR_FILE,
                         "%s/" PACK_MANIFEST " was changed meanwhile, so it is left alone; run "
                         "the command again",
                         workshop->ledger.folder);
    if (!authorship_note(workshop, error))
        return false;
    char *text = manifest_print(manifest, &workshop->catalogue);
    if (!text)
        return error_no_memory(error);
    size_t length = strlen(text);
    text[length] = '\n';
    bool done = ledger_write(&workshop->ledger, PACK_MANIFEST, text, length + 1, error);
    free(text);
    EACH(Name, name, workshop->doomed) {
        done = done && ledger_remove(&workshop->ledger, name->text, error);
    }
    workshop->tally.images = BUFFER_COUNT(workshop->catalogue.pieces, Piece *);
    workshop->tally.sheets = BUFFER_COUNT(workshop->catalogue.pages, Page);
    return done;
}
