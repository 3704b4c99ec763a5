#include "pack/pack.h"

#include "art/shelf.h"
#include "base/file.h"
#include "base/hash.h"
#include "pack/atlases.h"
#include "pack/entries.h"
#include "pack/members.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LARGEST_MANIFEST = 48 << 20,
    // No PNG needs more than its pixels at 16 bits a channel, and this much for an editor's own
    // chunks.
    PNG_BYTES_PER_PIXEL = 9,
    PNG_EXTRAS = 8 << 20,
    LARGEST_PNG = 256 << 20,
};

static bool read_manifest(Pack *pack, Error *error) {
    Buffer text = {0};
    if (!archive_read(pack->archive, PACK_MANIFEST, LARGEST_MANIFEST, &text, error))
        return false;
    size_t mark = byte_order_mark_size((const char *)text.bytes);
    json_error_t fault;
    pack->manifest = json_loadb((const char *)text.bytes + mark, text.size - mark,
                                JSON_REJECT_DUPLICATES, &fault);
    buffer_free(&text);
    if (!pack->manifest)
        return error_set(error, ERROR_FORMAT, PACK_MANIFEST ":%d: %s", fault.line, fault.text);
    int format = member_count_at(pack->manifest, "format");
    if (format < 1)
        return error_set(error, ERROR_FORMAT, PACK_MANIFEST " must say \"format\": %d",
                         PACK_FORMAT);
    if (format > PACK_FORMAT)
        return error_set(error, ERROR_FORMAT, "it has format %d, and this Burnish reads up to %d",
                         format, PACK_FORMAT);
    pack->additions = !json_is_false(json_object_get(pack->manifest, "additions"));
    return true;
}

static Pack *refuse(Pack *pack, const char *path, Error *error) {
    if (pack->archive)
        error_set(error, error->code, "the pack %s: %s", path, error->message);
    pack_close(pack);
    return NULL;
}

Pack *pack_peek(const char *path, Error *error) {
    Pack *pack = allocate(sizeof *pack, error);
    if (!pack)
        return NULL;
    pack->archive = archive_open(path, error);
    return pack->archive && read_manifest(pack, error) ? pack : refuse(pack, path, error);
}

static bool note_named_maps(Pack *pack, Error *error) {
    for (PackEntry *entry = pack->entries; entry < pack->entries + pack->entry_count; entry++) {
        int map = entry->is_layer ? entry->map : entry->when ? entry->when->map : 0;
        if (map && !key_map_put(&pack->named_maps, map, entry))
            return error_no_memory(error);
    }
    return true;
}

Pack *pack_open(const char *path, PackComplaint *complain, void *context, Error *error) {
    Pack *pack = pack_peek(path, error);
    return !pack || (entries_parse(pack, complain, context, error) && note_named_maps(pack, error))
               ? pack
               : refuse(pack, path, error);
}

void pack_close(Pack *pack) {
    if (!pack)
        return;
    for (int i = 0; i < pack->entry_count; i++) {
        free(pack->entries[i].when);
        free(pack->entries[i].seen_when);
        bitmap_free(&pack->entries[i].cut);
    }
    free(pack->entries);
    free(pack->palettes);
    key_map_free(&pack->named_maps);
    json_decref(pack->manifest);
    archive_close(pack->archive);
    free(pack);
}

static bool is_named(const json_t *value, const char *name) {
    return name && json_is_string(value) && strcasecmp(json_string_value(value), name) == 0;
}

// Many games are called game.gb, while "Dr. Mario" and "Version 2.0" are titles.
static bool is_file_name(const char *name) {
    const char *ending = strrchr(name, '.');
    return ending && isalpha((unsigned char)ending[1]) && strlen(ending) >= sizeof ".gb" - 1 &&
           strlen(ending) <= sizeof ".pocket" - 1 && !strchr(ending, ' ');
}

bool pack_check_game(const Pack *pack, const char *game, const char *fingerprint, Error *error) {
    const json_t *name = json_object_get(pack->manifest, "game");
    const json_t *fingerprints = json_object_get(pack->manifest, "fingerprints");
    for (size_t i = 0; i < json_array_size(fingerprints); i++)
        if (is_named(json_array_get(fingerprints, i), fingerprint))
            return true;
    if (!is_named(name, game))
        return (!name && !json_array_size(fingerprints)) ||
               error_set(error, ERROR_FORMAT, "it is for another game: %s, not %s",
                         json_is_string(name) ? json_string_value(name) : "one with no name",
                         game ? game : "this one");
    return !fingerprint || !json_array_size(fingerprints) || !is_file_name(game) ||
           error_set(error, ERROR_FORMAT,
                     "it is for another game that is also called %s. If this is a new release of "
                     "that game, add %s to the fingerprints in " PACK_MANIFEST,
                     game, fingerprint);
}

bool pack_refers_to(const Pack *pack, const PackEntry *place) {
    return key_map_get(&pack->named_maps, place->map);
}

const PackEntry *pack_list_bytes(const Pack *pack, WatchList *list) {
    for (const PackEntry *entry = pack->entries; entry < pack->entries + pack->entry_count; entry++)
        for (int i = 0; entry->when && i < entry->when->byte_count; i++)
            if (!watch_list_add(list, entry->when->bytes[i].address))
                return entry;
    return NULL;
}

uint64_t pack_stamp(const Pack *pack) {
    return archive_stamp(pack->archive, PACK_MANIFEST) ^ atlases_stamp(pack);
}

Point pack_file_size(const PackEntry *entry) {
    Point size = layout_size(&entry->layout, entry->width, entry->height);
    return (Point){size.x * (entry->layout.extra_frames + 1), size.y};
}

static uint64_t most_pixels_of(const PackEntry *entry) {
    Point size = pack_file_size(entry);
    return (uint64_t)size.x * size.y * PACK_MAX_SCALE * PACK_MAX_SCALE;
}

static bool read_file(const Pack *pack, const PackEntry *entry, Buffer *file, Error *error) {
    uint64_t most_bytes = most_pixels_of(entry) * PNG_BYTES_PER_PIXEL + PNG_EXTRAS;
    return archive_read(pack->archive, entry->file,
                        most_bytes < LARGEST_PNG ? most_bytes : LARGEST_PNG, file, error);
}

uint64_t pack_file_hash(const void *bytes, size_t size) {
    return key_vary(XXH3_64bits(bytes, size), 0);
}

static bool may_be_the_tools(const PackEntry *entry) {
    return entry->made && !entry->when && !entry->is_layer;
}

// `file` is NULL if it cannot be read.
static Authorship authorship_of(const PackEntry *entry, const Buffer *file) {
    if (entry->cut.pixels)
        return MADE_BY_IMPORT;
    if (!may_be_the_tools(entry) ||
        (file && pack_file_hash(file->bytes, file->size) != entry->made))
        return MADE_BY_ARTIST;
    return entry->imported ? MADE_BY_IMPORT : MADE_BY_TOOLS;
}

Authorship pack_authorship(const Pack *pack, const PackEntry *entry) {
    Buffer file = {0};
    bool is_read = may_be_the_tools(entry) && read_file(pack, entry, &file, &(Error){0});
    Authorship authorship = authorship_of(entry, is_read ? &file : NULL);
    buffer_free(&file);
    return authorship;
}

bool pack_decode(const Pack *pack, const PackEntry *entry, Bitmap *bitmap, Error *error) {
    return pack_load(pack, entry, bitmap, NULL, error);
}

bool pack_load(const Pack *pack, const PackEntry *entry, Bitmap *bitmap, Authorship *authorship,
               Error *error) {
    if (entry->cut.pixels && authorship)
        *authorship = authorship_of(entry, NULL);
    if (entry->cut.pixels)
        return bitmap_duplicate(bitmap, &entry->cut, error);
    Point size = pack_file_size(entry);
    Buffer file = {0};
    bool done =
        read_file(pack, entry, &file, error) &&
        bitmap_decode_png(bitmap, file.bytes, file.size, entry->file, most_pixels_of(entry), error);
    if (done && authorship)
        *authorship = authorship_of(entry, &file);
    if (!done && file.size && error->code == ERROR_LIMIT)
        error_set(error, ERROR_LIMIT, "%s; art has a limit of %dx the game's %d by %d",
                  error->message, PACK_MAX_SCALE, size.x, size.y);
    buffer_free(&file);
    int scale = done ? bitmap->width / size.x : 0;
    if (done && (bitmap->width != size.x * scale || bitmap->height != size.y * scale)) {
        done = error_set(error, ERROR_SIZE,
                         "%s is %d by %d, which is not %d by %d times one whole number",
                         entry->file, bitmap->width, bitmap->height, size.x, size.y);
        bitmap_free(bitmap);
    }
    return done;
}
