#include "base/report.h"
#include "tools/packtool/edges.h"
#include "tools/packtool/inspection.h"
#include "tools/packtool/page_paint.h"
#include "tools/packtool/survey.h"
#include "tools/packtool/workshop.h"

#include <string.h>

static void on_skipped_entry(void *context, const char *message) {
    inspection_fault(context, FAULT_ENTRY, NULL, "%s", message);
}

static FaultKind kind_of(const Error *failure) {
    if (failure->code == ERROR_FILE)
        return FAULT_MISSING;
    if (failure->code == ERROR_LIMIT || failure->code == ERROR_SIZE)
        return FAULT_SIZE;
    return FAULT_UNREADABLE;
}

// Leaves the entry out, with a fault, unless its art loads.
static bool load_entry(Inspection *inspection, int number, Error *error) {
    const PackEntry *entry = &inspection->pack->entries[number];
    Verdict *verdict = inspection->verdict;
    Bitmap art = {0};
    Error failure;
    // A map is no art until it is painted.
    if (entry->map && pack_authorship(inspection->pack, entry) == MADE_BY_TOOLS)
        return true;
    verdict->entries++;
    if (!pack_decode(inspection->pack, entry, &art, &failure)) {
        inspection_fault(inspection, kind_of(&failure), entry->file, "%s", failure.message);
        return failure.code != ERROR_MEMORY || error_no_memory(error);
    }
    verdict->bytes += sizeof(Colour) * art.width * art.height;
    verdict->at_1x += art.width == pack_file_size(entry).x;
    bitmap_free(&art);
    inspection->entries[number].entry = entry;
    return inspection_admit(inspection, &inspection->entries[number]) || error_no_memory(error);
}

static bool load_entries(Inspection *inspection, const Listener *listener, Error *error) {
    const Pack *pack = inspection->pack;
    inspection->entries = calloc(pack->entry_count + 1, sizeof *inspection->entries);
    if (!inspection->entries)
        return error_no_memory(error);
    for (int i = 0; i < pack->entry_count; i++) {
        if (!load_entry(inspection, i, error) ||
            !tell_progress(listener, "loading image", i + 1, pack->entry_count, error))
            return false;
        if (inspection->verdict->bytes > PACK_MAX_BYTES) {
            inspection_fault(inspection, FAULT_LIMIT, pack->entries[i].file,
                             "with %s, the art passes the limit of 2 GiB, decoded",
                             pack->entries[i].file);
            break;
        }
    }
    return true;
}

static bool judge_edges(Inspection *inspection, const ValidEntry *valid, const View *view,
                        Error *error) {
    const PackEntry *entry = valid->entry;
    Colours colours = *piece_colours(view->piece);
    if (entry->palette)
        memcpy(colours.of, entry->palette, entry->colour_count * sizeof(Colour));
    Bitmap padded = {0};
    if (!view_paint_padded(view, &colours, &padded, error))
        return false;
    EdgeFaults faults =
        edges_judge(&valid->art, &padded, !view->context && !view->piece->image->opaque);
    bitmap_free(&padded);
    if (faults.rim != SIDE_NONE)
        inspection_fault(inspection, FAULT_RIM, entry->file,
                         "%s has a dark or half-transparent rim at its %s", entry->file,
                         side_name(faults.rim));
    if (faults.bleed != SIDE_NONE)
        inspection_fault(inspection, FAULT_BLEED, entry->file,
                         "%s has colour from elsewhere along its %s", entry->file,
                         side_name(faults.bleed));
    return true;
}

static bool examine_entry(Inspection *inspection, ValidEntry *valid, Error *error) {
    const PackEntry *entry = valid->entry;
    const Piece *piece = key_map_get(&inspection->catalogue.piece_by_key, entry->key);
    const View *view = NULL;
    if (piece)
        view = entry->context
                   ? catalogue_find_view(&inspection->catalogue, entry->key, entry->context)
                   : piece_default(piece);
    if (!view || !layout_is_plain(&entry->layout) || !piece_fits_a_sheet(piece)) {
        inspection->verdict->unexamined++;
        return true;
    }
    if (entry->width != piece->image->width || entry->height != piece->image->height) {
        inspection_fault(inspection, FAULT_SIZE, entry->file,
                         "%s is entered as %d by %d, but the game's image is %d by %d", entry->file,
                         entry->width, entry->height, piece->image->width, piece->image->height);
        return true;
    }
    bool done = pack_decode(inspection->pack, entry, &valid->art, error) &&
                judge_edges(inspection, valid, view, error);
    if (piece->motion != CLASS_TERRAIN)
        bitmap_free(&valid->art);
    return done;
}

static bool examine_entries(Inspection *inspection, const Listener *listener, Error *error) {
    int count = inspection->pack->entry_count;
    for (int i = 0; i < count; i++) {
        ValidEntry *valid = &inspection->entries[i];
        if ((valid->entry && !valid->entry->map && !examine_entry(inspection, valid, error)) ||
            !tell_progress(listener, "examining image", i + 1, count, error))
            return false;
    }
    return true;
}

// Format 1 does not say which files the tools made, so there a variant always wins.
static void find_hidden_edit(Inspection *inspection, const Ledger *ledger, const Piece *piece) {
    const ValidEntry *usual = inspection_find(inspection, piece->image->key, 0, NULL);
    if (!usual || !piece->views->next || ledger_state(ledger, usual->entry->file) != FILE_EDITED)
        return;
    for (const View *view = piece->views; view; view = view->next) {
        const ValidEntry *shown = inspection_find(inspection, piece->image->key,
                                                  view->context ? view->context->key : 0, NULL);
        if (shown != usual && !shown->entry->made &&
            ledger_state(ledger, shown->entry->file) != FILE_EDITED) {
            inspection_fault(inspection, FAULT_HIDDEN, usual->entry->file,
                             "%s is edited, but older variants hide it: 'pack build' removes them",
                             usual->entry->file);
            return;
        }
    }
}

static bool find_hidden_edits(Inspection *inspection, const char *path, Error *error) {
    Ledger ledger;
    bool done = ledger_read(&ledger, path, error);
    EACH(Piece *, piece, inspection->catalogue.pieces) {
        find_hidden_edit(inspection, &ledger, *piece);
    }
    ledger_close(&ledger);
    return done;
}

static bool inspect(Inspection *inspection, const char *path, const CheckOptions *options,
                    const Listener *listener, Error *error) {
    if (options->recording &&
        !pack_check_game(inspection->pack, json_text_at(options->about, "game"),
                         json_text_at(options->about, "fingerprint"), error))
        return error_set(error, error->code, "the pack %s: %s", path, error->message);
    if (!load_entries(inspection, listener, error))
        return false;
    if (options->loading_only)
        return true;
    FrameWatcher watcher = {inspect_coverage, inspection};
    return pack_read_catalogue(inspection->pack, path, &inspection->catalogue, error) &&
           find_hidden_edits(inspection, path, error) &&
           (!options->recording || (viewer_open(&inspection->viewer, path, options->about, error) &&
                                    survey_source(&inspection->catalogue, options->recording,
                                                  &watcher, listener, error))) &&
           examine_entries(inspection, listener, error) && inspect_seams(inspection, error);
}

bool pack_check(const char *path, const CheckOptions *options, const Listener *listener,
                Verdict *verdict, Error *error) {
    *verdict = (Verdict){0};
    Inspection inspection = {.verdict = verdict};
    Pack *pack = inspection.pack = pack_open(path, on_skipped_entry, &inspection, error);
    bool done = pack && inspect(&inspection, path, options, listener, error) &&
                (!verdict->faults.failed || error_no_memory(error));
    for (int i = 0; pack && inspection.entries && i < pack->entry_count; i++)
        bitmap_free(&inspection.entries[i].art);
    free(inspection.entries);
    key_map_free(&inspection.valid);
    key_map_free(&inspection.drawn);
    viewer_close(&inspection.viewer);
    catalogue_free(&inspection.catalogue);
    pack_close(pack);
    return done;
}
