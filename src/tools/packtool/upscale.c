#include "tools/packtool/packtool.h"

#include "base/numbers.h"
#include "tools/packtool/contact_sheet.h"
#include "tools/packtool/import.h"
#include "tools/packtool/page_paint.h"
#include "tools/packtool/remake.h"

static bool upscale_piece(const Workshop *workshop, Piece *piece, Remaker *remaker, int scale,
                          Error *error) {
    if (piece->finished)
        return true;
    if (max_int(piece->image->width, piece->image->height) * scale > IMAGE_MAX_SIDE) {
        char name[NAME_SIZE];
        Error remark;
        piece_file(name, piece, NULL);
        error_set(&remark, ERROR_LIMIT, "%s is left as it is: it would pass %d pixels a side", name,
                  IMAGE_MAX_SIDE);
        workshop->listener->note(workshop->listener->context, remark.message);
        return true;
    }
    for (View *view = piece->views; view; view = view->next)
        if (!remake_view(remaker, view, scale, error))
            return false;
    return true;
}

// A file that the ledger cannot place is ours only if we can make the very same again.
static bool sort_file(Workshop *workshop, View *view, const Image *context, Remaker *remaker,
                      Error *error) {
    char name[NAME_SIZE], path[PATH_MAX];
    piece_file(name, view->piece, context);
    if (ledger_state(&workshop->ledger, name) != FILE_UNSORTED)
        return true;
    Bitmap stored = {0};
    bool is_ours, done = path_join(path, workshop->ledger.folder, name, error) &&
                         bitmap_read_png(&stored, path, error) &&
                         remake_equals(remaker, view, &stored, &is_ours, error);
    if (done)
        ledger_sort(&workshop->ledger, name, is_ours ? FILE_OURS : FILE_IMPORTED);
    bitmap_free(&stored);
    return done;
}

static bool sort_files(Workshop *workshop, Error *error) {
    Remaker remaker = {0};
    bool done = true;
    EACH(View *, view, workshop->catalogue.views) {
        done = done &&
               (*view != piece_default((*view)->piece) ||
                sort_file(workshop, *view, NULL, &remaker, error)) &&
               (!(*view)->context || sort_file(workshop, *view, (*view)->context, &remaker, error));
    }
    remaker_free(&remaker);
    return done;
}

// With a scale of 0, the views hold their art already.
static bool install_all(Workshop *workshop, int scale, Error *error) {
    Remaker remaker = {0};
    bool done = true;
    for (int i = 0, count = BUFFER_COUNT(workshop->catalogue.pieces, Piece *); done && i < count;
         i++) {
        Piece *piece = BUFFER_ITEMS(workshop->catalogue.pieces, Piece *)[i];
        done = (!scale || upscale_piece(workshop, piece, &remaker, scale, error)) &&
               workshop_install(workshop, piece, error) &&
               tell_progress(workshop->listener, scale ? "upscaling image" : "writing image", i + 1,
                             count, error);
    }
    remaker_free(&remaker);
    return done;
}

// An imported map is kept whole too, to be shown by its place. With `force`, all else makes way.
static bool install_places(Workshop *workshop, Error *error) {
    EACH(Page, page, workshop->catalogue.pages) {
        char name[2 * NAME_SIZE];
        page_file(name, page, PLACES);
        FileState state = page->picture ? ledger_state(&workshop->ledger, name) : FILE_ABSENT;
        bool replaces = workshop->imports ? page->art.pixels != NULL : state != FILE_ABSENT;
        if (!page->picture || !replaces)
            continue;
        if (!workshop->force && (state == FILE_EDITED || !workshop->imports)) {
            workshop->tally.kept++;
            continue;
        }
        workshop->tally.written++;
        if ((!page->art.pixels && !page_paint(page, &page->art, error)) ||
            !ledger_write_png(&workshop->ledger, name, &page->art,
                              workshop->imports ? FILE_IMPORTED : FILE_OURS, error))
            return false;
    }
    return true;
}

static bool upscale_all(Workshop *workshop, const UpscaleOptions *options, Error *error) {
    if (!workshop->catalogue.pieces.size)
        return error_set(error, ERROR_MISSING,
                         "%s has no originals to upscale: 'pack dump' puts them there",
                         workshop->ledger.folder);
    if ((workshop->ledger.has_unsorted && !sort_files(workshop, error)) ||
        !ledger_begin(&workshop->ledger, error))
        return false;
    if (options->command)
        return external_upscale(workshop, options->command, error) &&
               install_all(workshop, 0, error);
    if (options->import)
        return import_sheets(workshop, options->import, error) && install_all(workshop, 0, error);
    return scale_fits_a_pack(&workshop->catalogue, options->scale, error) &&
           install_all(workshop, options->scale, error);
}

bool pack_upscale(const char *folder, const UpscaleOptions *options, const Listener *listener,
                  Tally *tally, Error *error) {
    bool built_in = !options->command && !options->import;
    if (built_in && (options->scale < ART_MIN_SCALE || options->scale > ART_MAX_SCALE))
        return error_set(error, ERROR_USAGE, "the built-in upscaler's scale is %d to %d, not %d",
                         ART_MIN_SCALE, ART_MAX_SCALE, options->scale);
    Workshop workshop;
    bool done = workshop_open(&workshop, folder, listener, error);
    workshop.force = options->force;
    workshop.imports = options->import != NULL;
    done = done && upscale_all(&workshop, options, error) && install_places(&workshop, error) &&
           (json_object_set_new(workshop.manifest.json, "additions", json_true()) == 0 ||
            error_no_memory(error)) &&
           workshop_save_manifest(&workshop, error) && contact_sheet_write(&workshop, error);
    *tally = workshop.tally;
    workshop_close(&workshop);
    return done;
}
