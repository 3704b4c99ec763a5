#include "packtool/workshop.h"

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
    return (workshop->pack = pack_open(folder, listener->note, listener->context, error)) &&
           manifest_open(&workshop->manifest, workshop->pack->manifest, error) &&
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

static bool is_artists(const Workshop *workshop, const Piece *piece, const Image *context,
                       bool force) {
    char name[NAME_SIZE];
    piece_file(name, piece, context);
    return manifest_is_rewired(&workshop->manifest, piece, context) ||
           (!force && ledger_state(&workshop->ledger, name) == FILE_EDITED);
}

static bool write_art(Workshop *workshop, const View *view, const Image *context, Error *error) {
    char name[NAME_SIZE];
    piece_file(name, view->piece, context);
    workshop->tally.written++;
    return ledger_write_png(&workshop->ledger, name, &view->art, error) &&
           manifest_put(&workshop->manifest, context ? view : view->piece->views, context, error);
}

static bool remove_variant(Workshop *workshop, const View *view, Error *error) {
    Name name;
    piece_file(name.text, view->piece, view->context);
    return manifest_drop(&workshop->manifest,
                         manifest_entry(&workshop->manifest, view->piece, view->context), error) &&
           (buffer_append(&workshop->doomed, &name, sizeof name) || error_no_memory(error));
}

static bool retire_variants(Workshop *workshop, const Piece *piece, Error *error) {
    for (const View *view = piece->views; view; view = view->next) {
        if (!view->context || is_artists(workshop, piece, view->context, false))
            continue;
        workshop->tally.retired += !!manifest_entry(&workshop->manifest, piece, view->context);
        if (!remove_variant(workshop, view, error))
            return false;
    }
    return true;
}

static bool same_art(const Bitmap *a, const Bitmap *b) {
    return b->pixels && a->width == b->width && a->height == b->height &&
           memcmp(a->pixels, b->pixels, sizeof(Colour) * a->width * a->height) == 0;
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
        else if (!(same_art(&view->art, &usual->art)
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
    char *text = manifest_print(manifest, &workshop->catalogue);
    if (!text)
        return error_no_memory(error);
    size_t length = strlen(text);
    text[length] = '\n';
    bool done = ledger_write(&workshop->ledger, PACK_MANIFEST, text, length + 1, error);
    free(text);
    // Opened like this, a link in the folder's place leads nowhere.
    int variants = openat(workshop->lock, VARIANTS, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    EACH(Name, name, workshop->doomed) {
        if (done && variants >= 0)
            unlinkat(variants, name->text + sizeof VARIANTS, 0);
    }
    if (variants >= 0)
        close(variants);
    workshop->tally.images = BUFFER_COUNT(workshop->catalogue.pieces, Piece *);
    workshop->tally.sheets = BUFFER_COUNT(workshop->catalogue.pages, Page);
    return done;
}
