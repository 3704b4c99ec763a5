#include "tools/packtool/packtool.h"

#include "art/painting.h"
#include "base/report.h"
#include "machine/kinds.h"
#include "pack/pack_profile.h"
#include "tools/packtool/contact_sheet.h"
#include "tools/packtool/page_paint.h"
#include "tools/packtool/survey.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool pack_start(const char *folder, const json_t *about, Error *error) {
    char path[PATH_MAX];
    if (!*folder)
        return error_set(error, ERROR_USAGE, "name the pack's folder");
    if (!path_join(path, folder, PACK_MANIFEST, error) || !folder_make_for(path, error))
        return false;
    if (lstat(path, &(struct stat){0}) == 0 || errno != ENOENT)
        return true;
    const MachineKind *kind = machine_kind_of_recording(about);
    json_t *json = json_pack(
        "{si ss* s[s*] ss* sb s[] s[]}", "format", PACK_FORMAT, "game", json_text_at(about, "game"),
        "fingerprints", json_text_at(about, "fingerprint"), "profile",
        kind && kind->find_profile ? NO_PROFILE : NULL, "additions", false, "palettes", "images");
    char *text = json_dumps(json, JSON_INDENT(1));
    bool done = text ? output_write(path, &vouched_file, text, strlen(text), error)
                     : error_no_memory(error);
    free(text);
    json_decref(json);
    return done;
}

static bool admit_game(const Workshop *workshop, const json_t *about, Error *error) {
    const char *fingerprint = json_text_at(about, "fingerprint");
    if (!pack_check_game(workshop->pack, json_text_at(about, "game"), fingerprint, error))
        return error_set(error, error->code, "the pack %s: %s", workshop->ledger.folder,
                         error->message);
    json_t *known = json_object_get(workshop->pack->manifest, "fingerprints");
    if (fingerprint && !pack_check_game(workshop->pack, NULL, fingerprint, &(Error){0}))
        json_array_append_new(known, json_string(fingerprint));
    return true;
}

// The last counts. Art that was made with none is still found within a profile's images.
static void note_profile(json_t *manifest, const json_t *about) {
    const char *name = json_text_at(about, "profile");
    if (!name)
        return;
    json_object_set_new(manifest, "profile", json_string(basename(name)));
    json_object_del(manifest, "profile_fingerprint");
    json_object_set(manifest, "profile_fingerprint", json_object_get(about, "profile_fingerprint"));
}

static bool save_catalogue(Workshop *workshop, Error *error) {
    char *text = catalogue_print(&workshop->catalogue);
    bool done = text ? ledger_write(&workshop->ledger, CATALOGUE_FILE, text, strlen(text), error)
                     : error_no_memory(error);
    free(text);
    return done;
}

// Art that was upscaled or imported is not taken back to 1x.
static bool write_single(Workshop *workshop, Piece *piece, Error *error) {
    char name[NAME_SIZE];
    piece_file(name, piece, NULL);
    FileState state = ledger_state(&workshop->ledger, name);
    if (state != FILE_ABSENT && state != FILE_EDITED)
        return manifest_is_rewired(&workshop->manifest, piece, NULL)
                   ? workshop_install(workshop, piece, error)
                   : manifest_put(&workshop->manifest, piece->views, NULL, error);
    Bitmap *art = &piece_default(piece)->art;
    if (!bitmap_resize(art, piece->image->width, piece->image->height, error))
        return false;
    paint_image(piece->image, piece_colours(piece), art);
    return workshop_install(workshop, piece, error);
}

static bool write_singles(Workshop *workshop, Error *error) {
    int count = BUFFER_COUNT(workshop->catalogue.pieces, Piece *);
    for (int i = 0; i < count; i++)
        if (!write_single(workshop, BUFFER_ITEMS(workshop->catalogue.pieces, Piece *)[i], error) ||
            !tell_progress(workshop->listener, "writing image", i + 1, count, error))
            return false;
    return true;
}

static bool write_sheets(Workshop *workshop, Error *error) {
    Bitmap picture = {0};
    bool done = true;
    int count = BUFFER_COUNT(workshop->catalogue.pages, Page);
    for (int i = 0; done && i < count; i++) {
        const Page *page = &BUFFER_ITEMS(workshop->catalogue.pages, Page)[i];
        char name[2 * NAME_SIZE];
        page_file(name, page, SHEETS);
        FileState state = ledger_state(&workshop->ledger, name);
        if (state == FILE_ABSENT || (state == FILE_EDITED && workshop->force))
            done = page_paint(page, &picture, error) &&
                   ledger_write_png(&workshop->ledger, name, &picture, FILE_OURS, error);
        done = done && tell_progress(workshop->listener, "writing sheet", i + 1, count, error);
    }
    bitmap_free(&picture);
    return done;
}

bool pack_dump(const char *folder, Source *source, const json_t *about, DumpOptions options,
               const Listener *listener, Tally *tally, Error *error) {
    if (!pack_start(folder, about, error))
        return false;
    Workshop workshop;
    bool done = workshop_open(&workshop, folder, listener, error);
    Catalogue *catalogue = &workshop.catalogue;
    workshop.force = options.force;
    if (!options.continues) {
        catalogue->old_pieces = BUFFER_COUNT(catalogue->pieces, Piece *);
        catalogue->old_pages = BUFFER_COUNT(catalogue->pages, Page);
    }
    if (done)
        note_profile(workshop.pack->manifest, about);
    done = done && admit_game(&workshop, about, error) &&
           survey_source(catalogue, source, NULL, listener, error) &&
           ledger_begin(&workshop.ledger, error) && save_catalogue(&workshop, error) &&
           write_singles(&workshop, error) && write_sheets(&workshop, error) &&
           workshop_save_manifest(&workshop, error) && contact_sheet_write(&workshop, error);
    *tally = workshop.tally;
    workshop_close(&workshop);
    return done;
}
