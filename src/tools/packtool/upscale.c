#include "tools/packtool/packtool.h"

#include "art/art_cache.h"
#include "art/painting.h"
#include "base/numbers.h"
#include "tools/packtool/import.h"

// The same choices as the art cache makes in play.
static bool upscale_view(View *view, const CutMasks *masks, Error *error) {
    const Piece *piece = view->piece;
    const Image *image = piece->image;
    const Image *context = view->context ? image_retain(view->context)
                                         : context_create(image, margin_for(image, piece->motion));
    if (!context)
        return error_no_memory(error);
    const Outline *outline =
        (view->context ? outline_trace : outline_trace_whole)(context, piece_colours(piece));
    image_release(context);
    if (!outline)
        return error_no_memory(error);
    bool done =
        bitmap_resize(&view->art, image->width * masks->scale, image->height * masks->scale, error);
    if (done)
        outline_paint(outline, piece_colours(piece), masks, DITHER_TONE, &view->art);
    outline_release(outline);
    return done;
}

static bool upscale_piece(const Workshop *workshop, Piece *piece, const CutMasks *masks,
                          Error *error) {
    if (piece->finished)
        return true;
    if (max_int(piece->image->width, piece->image->height) * masks->scale > IMAGE_MAX_SIDE) {
        char name[NAME_SIZE];
        Error remark;
        piece_file(name, piece, NULL);
        error_set(&remark, ERROR_LIMIT, "%s is left as it is: it would pass %d pixels a side", name,
                  IMAGE_MAX_SIDE);
        workshop->listener->note(workshop->listener->context, remark.message);
        return true;
    }
    for (View *view = piece->views; view; view = view->next)
        if (!upscale_view(view, masks, error))
            return false;
    return true;
}

// Into the view's art. `masks` has those that have been needed so far, by their scale.
static bool remake_view(View *view, int scale, CutMasks *masks[ART_MAX_SCALE + 1], Error *error) {
    const Image *image = view->piece->image;
    if (scale > 1) {
        masks[scale] = masks[scale] ? masks[scale] : cut_masks_create(scale);
        return masks[scale] ? upscale_view(view, masks[scale], error) : error_no_memory(error);
    }
    if (!bitmap_resize(&view->art, image->width, image->height, error))
        return false;
    paint_image(image, piece_colours(view->piece), &view->art);
    return true;
}

// A file that the ledger cannot place is ours only if we can make the very same again.
static bool sort_file(Workshop *workshop, View *view, const Image *context,
                      CutMasks *masks[ART_MAX_SCALE + 1], Error *error) {
    char name[NAME_SIZE], path[PATH_MAX];
    piece_file(name, view->piece, context);
    if (ledger_state(&workshop->ledger, name) != FILE_UNSORTED)
        return true;
    Bitmap stored = {0};
    bool done = path_join(path, workshop->ledger.folder, name, error) &&
                bitmap_read_png(&stored, path, error);
    int scale = stored.width / view->piece->image->width;
    if (done && scale >= 1 && scale <= ART_MAX_SCALE)
        done = remake_view(view, scale, masks, error);
    if (done)
        ledger_sort(&workshop->ledger, name,
                    bitmap_equal(&stored, &view->art) ? FILE_OURS : FILE_IMPORTED);
    bitmap_free(&stored);
    bitmap_free(&view->art);
    return done;
}

static bool sort_files(Workshop *workshop, Error *error) {
    CutMasks *masks[ART_MAX_SCALE + 1] = {0};
    bool done = true;
    EACH(View *, view, workshop->catalogue.views) {
        done = done &&
               (*view != piece_default((*view)->piece) ||
                sort_file(workshop, *view, NULL, masks, error)) &&
               (!(*view)->context || sort_file(workshop, *view, (*view)->context, masks, error));
    }
    for (int scale = 0; scale <= ART_MAX_SCALE; scale++)
        free(masks[scale]);
    return done;
}

// Without masks, the views hold their art already.
static bool install_all(Workshop *workshop, const CutMasks *masks, Error *error) {
    int count = BUFFER_COUNT(workshop->catalogue.pieces, Piece *);
    for (int i = 0; i < count; i++) {
        Piece *piece = BUFFER_ITEMS(workshop->catalogue.pieces, Piece *)[i];
        if ((masks && !upscale_piece(workshop, piece, masks, error)) ||
            !workshop_install(workshop, piece, error) ||
            !tell_progress(workshop->listener, masks ? "upscaling image" : "writing image", i + 1,
                           count, error))
            return false;
    }
    return true;
}

static bool upscale_built_in(Workshop *workshop, int scale, Error *error) {
    if (!scale_fits_a_pack(&workshop->catalogue, scale, error))
        return false;
    CutMasks *masks = cut_masks_create(scale);
    bool done = masks ? install_all(workshop, masks, error) : error_no_memory(error);
    free(masks);
    return done;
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
               install_all(workshop, NULL, error);
    if (options->import)
        return import_sheets(workshop, options->import, error) &&
               install_all(workshop, NULL, error);
    return upscale_built_in(workshop, options->scale, error);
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
    done = done && upscale_all(&workshop, options, error) &&
           (json_object_set_new(workshop.manifest.json, "additions", json_true()) == 0 ||
            error_no_memory(error)) &&
           workshop_save_manifest(&workshop, error);
    *tally = workshop.tally;
    workshop_close(&workshop);
    return done;
}
