#include "tools/packtool/authorship.h"

#include "base/report.h"
#include "pack/atlases.h"
#include "pack/originals.h"
#include "tools/packtool/page_paint.h"

#include <inttypes.h>
#include <string.h>

static void note_maker(const Workshop *workshop, json_t *entry) {
    uint64_t hash;
    FileState state = ledger_examine(&workshop->ledger, json_text_at(entry, "file"), &hash);
    if (state == FILE_EDITED || state == FILE_ABSENT)
        return;
    json_object_set_new(entry, "made", json_sprintf("%016" PRIx64, hash));
    if (state == FILE_OURS)
        json_object_del(entry, "imported");
    else
        json_object_set_new(entry, "imported", json_true());
}

// A file that the artist has put to another use is theirs.
static void note_image(const Workshop *workshop, const Piece *piece, const Image *context) {
    json_t *entry = manifest_entry(&workshop->manifest, piece, context);
    if (entry && manifest_is_rewired(&workshop->manifest, piece, context))
        json_object_del(entry, "made");
    else if (entry)
        note_maker(workshop, entry);
}

static bool note_place(Workshop *workshop, const Page *page, const char *folder, Error *error) {
    char name[2 * NAME_SIZE];
    page_file(name, page, folder);
    if (ledger_state(&workshop->ledger, name) == FILE_ABSENT)
        return true;
    json_t *entry = manifest_put_place(&workshop->manifest, page, name);
    if (entry)
        note_maker(workshop, entry);
    return entry || error_no_memory(error);
}

static bool lay_out_atlas(const Page *page, int number, Buffer *layout, Error *error) {
    Bitmap picture = {0};
    bool done = page_paint(page, &picture, error);
    EACH(Slot, slot, page->slots) {
        const Image *image = slot->piece->image, *context = slot->view->context;
        if (!done)
            break;
        Bitmap pixels = bitmap_part(&picture, slot_box(slot));
        atlas_cell_put(layout, &(AtlasCell){image->key,
                                            context ? context->key : 0,
                                            atlas_cell_hash(&pixels),
                                            number,
                                            {slot->x, slot->y},
                                            !image->opaque});
    }
    bitmap_free(&picture);
    return done;
}

static bool write_bytes(Workshop *workshop, const char *name, Buffer *file, Error *error) {
    bool done = file->failed
                    ? error_no_memory(error)
                    : ledger_write(&workshop->ledger, name,
                                   file->bytes ? file->bytes : (uint8_t *)"", file->size, error);
    buffer_free(file);
    return done;
}

static bool note_atlases(Workshop *workshop, Error *error) {
    json_t *list = json_array();
    Buffer layout = {0};
    bool done = true;
    EACH(Page, page, workshop->catalogue.pages) {
        char name[2 * NAME_SIZE];
        if (page->mosaic || !done)
            continue;
        page_file(name, page, SHEETS);
        done = lay_out_atlas(page, (int)json_array_size(list), &layout, error);
        json_t *entry =
            json_pack("{ss si si}", "file", name, "width", page->width, "height", page->height);
        if (entry)
            note_maker(workshop, entry);
        json_list_add(&list, entry);
    }
    layout.failed |= json_object_set_new(workshop->manifest.json, "atlases", list) != 0;
    done = done && write_bytes(workshop, ATLAS_LAYOUT_FILE, &layout, error);
    buffer_free(&layout);
    return done;
}

bool authorship_note(Workshop *workshop, Error *error) {
    const Catalogue *catalogue = &workshop->catalogue;
    if (!catalogue->pieces.size)
        return true;
    EACH(View *, view, catalogue->views) {
        if (*view == (*view)->piece->views)
            note_image(workshop, (*view)->piece, NULL);
        if ((*view)->context)
            note_image(workshop, (*view)->piece, (*view)->context);
    }
    EACH(Page, page, catalogue->pages) {
        if (page->picture && !(note_place(workshop, page, SHEETS, error) &&
                               note_place(workshop, page, PLACES, error)))
            return false;
    }
    Buffer file = {0};
    json_t *json = workshop->manifest.json;
    authorship_originals(catalogue, NULL, &file);
    file.failed |= json_object_set_new(json, "format", json_integer(PACK_FORMAT)) != 0 ||
                   json_object_set_new(json, "originals", json_string(ORIGINALS_FILE)) != 0;
    return write_bytes(workshop, ORIGINALS_FILE, &file, error) && note_atlases(workshop, error);
}

void authorship_originals(const Catalogue *catalogue, const KeyMap *keys, Buffer *file) {
    EACH(Page, page, catalogue->pages) {
        if (page->picture && (!keys || key_map_get(keys, page->picture->key)))
            originals_add(file, page->picture);
    }
    EACH(Piece *, piece, catalogue->pieces) {
        if (!(*piece)->finished && (!keys || key_map_get(keys, (*piece)->image->key)))
            originals_add(file, (*piece)->image);
    }
}
