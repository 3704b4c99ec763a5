#include "pack/atlases.h"

#include "art/colour.h"
#include "art/shelf.h"
#include "base/bytes.h"
#include "pack/entries.h"

enum { CELL_BYTES = 32, MOST_ATLASES = 4096 };

typedef struct {
    const Pack *pack;
    Buffer *cuts;
    Buffer layout;
    KeyMap plain;   // the entry without conditions for each image
    KeyMap is_cut;  // by image
    uint64_t bytes; // of the cuts
} Cutter;

void atlas_cell_put(Buffer *file, const AtlasCell *cell) {
    put_number(file, cell->key, 8);
    put_number(file, cell->context, 8);
    put_number(file, cell->hash, 8);
    put_number(file, cell->atlas, 2);
    put_number(file, cell->corner.x, 2);
    put_number(file, cell->corner.y, 2);
    put_number(file, cell->has_gaps, 2);
}

static AtlasCell get_cell(Span *span) {
    AtlasCell cell;
    cell.key = get_number(span, 8);
    cell.context = get_number(span, 8);
    cell.hash = get_number(span, 8);
    cell.atlas = (int)get_number(span, 2);
    cell.corner.x = (int)get_number(span, 2);
    cell.corner.y = (int)get_number(span, 2);
    cell.has_gaps = get_number(span, 2);
    return cell;
}

// 0 unless each block of `scale` pixels is plain.
static uint64_t hash_enlarged(const Bitmap *art, int scale) {
    uint64_t hash = 1;
    for (int y = 0; y < art->height; y++) {
        const Colour *row = bitmap_row(art, y), *first = bitmap_row(art, y - y % scale);
        for (int x = 0; x < art->width; x++) {
            if (row[x] != first[x - x % scale])
                return 0;
            hash = y % scale || x % scale ? hash : key_vary(hash, row[x]);
        }
    }
    return hash;
}

uint64_t atlas_cell_hash(const Bitmap *pixels) {
    return hash_enlarged(pixels, 1);
}

static bool is_opaque(const Bitmap *art) {
    for (int i = 0; i < art->width * art->height; i++)
        if (!colour_is_opaque(art->pixels[i]))
            return false;
    return true;
}

static bool add_cut(Cutter *cutter, PackEntry cut, const Bitmap *art, Error *error) {
    if ((cutter->bytes += sizeof(Colour) * art->width * art->height) > PACK_MAX_BYTES)
        return error_set(error, ERROR_LIMIT, "the atlases are past the limit of 2 GiB, decoded");
    if (bitmap_duplicate(&cut.cut, art, error) && buffer_append(cutter->cuts, &cut, sizeof cut))
        return true;
    bitmap_free(&cut.cut);
    return error_no_memory(error);
}

// The first painted neighbourhood of a tile serves for all that have no paint of their own.
static bool cut_cell(Cutter *cutter, const PackEntry *atlas, const AtlasCell *cell,
                     const PackEntry *plain, const Bitmap *art, Error *error) {
    PackEntry cut = {.key = cell->key,
                     .width = plain->width,
                     .height = plain->height,
                     .file = atlas->file,
                     .palette = plain->palette,
                     .colour_count = plain->colour_count,
                     .imported = true,
                     .json = plain->json};
    cut.context = key_map_get(&cutter->is_cut, cell->key) ? cell->context : 0;
    return add_cut(cutter, cut, art, error) &&
           (key_map_put(&cutter->is_cut, cell->key, cutter) || error_no_memory(error));
}

static bool cut_sheet(Cutter *cutter, const PackEntry *atlas, int number, const Bitmap *sheet,
                      Error *error) {
    int scale = sheet->width / atlas->width;
    bool has_no_gaps = is_opaque(sheet);
    for (Span span = {cutter->layout.bytes, cutter->layout.size}; span.left >= CELL_BYTES;) {
        AtlasCell cell = get_cell(&span);
        const PackEntry *plain =
            cell.key && cell.atlas == number ? key_map_get(&cutter->plain, cell.key) : NULL;
        Point at = cell.corner;
        if (!plain || at.x + plain->width > atlas->width || at.y + plain->height > atlas->height)
            continue;
        if (has_no_gaps && cell.has_gaps)
            return error_set(error, ERROR_FORMAT, "%s has lost its transparency", atlas->file);
        Bitmap art =
            bitmap_part(sheet, (Box){at.x * scale, at.y * scale, (at.x + plain->width) * scale,
                                     (at.y + plain->height) * scale});
        if (hash_enlarged(&art, scale) != cell.hash &&
            !cut_cell(cutter, atlas, &cell, plain, &art, error))
            return false;
    }
    return true;
}

static bool read_layout(Cutter *cutter, Error *error) {
    const Pack *pack = cutter->pack;
    if (cutter->layout.bytes)
        return true;
    for (PackEntry *entry = pack->entries; entry < pack->entries + pack->entry_count; entry++)
        if (!entry->context && !entry->when && !key_map_put(&cutter->plain, entry->key, entry))
            return error_no_memory(error);
    return archive_read(pack->archive, ATLAS_LAYOUT_FILE, (size_t)PACK_MAX_IMAGES * CELL_BYTES,
                        &cutter->layout, error);
}

// One that has been deleted is not missed.
static bool cut_atlas(Cutter *cutter, json_t *json, int number, Error *error) {
    PackEntry atlas;
    const char *fault = entries_parse_atlas(cutter->pack, json, &atlas);
    if (fault)
        return error_set(error, ERROR_FORMAT, "atlas %d is skipped: %s", number + 1, fault);
    if (!archive_stamp(cutter->pack->archive, atlas.file) ||
        pack_authorship(cutter->pack, &atlas) == MADE_BY_TOOLS)
        return true;
    Bitmap sheet = {0};
    bool done = pack_decode(cutter->pack, &atlas, &sheet, error) && read_layout(cutter, error) &&
                cut_sheet(cutter, &atlas, number, &sheet, error);
    bitmap_free(&sheet);
    return done;
}

bool atlases_cut(const Pack *pack, Buffer *cuts, PackComplaint *complain, void *context,
                 Error *error) {
    const json_t *list = json_object_get(pack->manifest, "atlases");
    Cutter cutter = {pack, cuts};
    bool done = json_array_size(list) <= MOST_ATLASES ||
                error_set(error, ERROR_LIMIT, "a pack has at most %d atlases", MOST_ATLASES);
    for (size_t i = 0; done && i < json_array_size(list); i++) {
        Error failure;
        if (cut_atlas(&cutter, json_array_get(list, i), (int)i, &failure))
            continue;
        done = failure.code != ERROR_MEMORY && cutter.bytes <= PACK_MAX_BYTES;
        if (done)
            complain(context, failure.message);
        else
            *error = failure;
    }
    buffer_free(&cutter.layout);
    key_map_free(&cutter.plain);
    key_map_free(&cutter.is_cut);
    return done;
}

uint64_t atlases_stamp(const Pack *pack) {
    const json_t *list = json_object_get(pack->manifest, "atlases");
    uint64_t stamp = 0;
    for (size_t i = 0; i < json_array_size(list) && i < MOST_ATLASES; i++) {
        const char *file = json_string_value(json_object_get(json_array_get(list, i), "file"));
        stamp = key_vary(stamp, file ? archive_stamp(pack->archive, file) : 0);
    }
    return stamp;
}
